#![cfg(target_os = "linux")]

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::support::{SHOAL, TestDirectory};

fn count_files(directory: &TestDirectory) -> usize {
    fs::read_dir(directory.path("")).unwrap().count()
}

/// Runs `shoal` where a write fails once a file has 2 kB, as it would on a full disk. `SIGXFSZ` has
/// its default disposition, which ends a process that does not catch it.
fn run_with_full_disk(directory: &TestDirectory, arguments: &str) -> String {
    let script = format!("ulimit -f 4; exec \"$0\" {arguments}");
    let output = directory.create_command("sh", "-c").args([&script, SHOAL]).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn full_disk_leaves_existing_file_unchanged() {
    let directory = TestDirectory::with_files(&[("old.png", "earlier")]);
    for arguments in ["--save", "--animals", "--chart"]
        .map(|option| format!("run reef --ticks 1 {option}"))
        .into_iter()
        .chain(["terrain --out".to_owned()])
    {
        assert!(
            run_with_full_disk(&directory, &format!("{arguments} old.png"))
                .contains("cannot write old.png")
        );
        assert_eq!((directory.read("old.png").as_str(), count_files(&directory)), ("earlier", 1));
    }
}

#[test]
fn sweep_on_full_disk_leaves_no_partial_row() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.fish.count = 3")]);
    let sweep = "sweep sea.toml --seeds 90 --ticks 2 --out";
    assert!(
        run_with_full_disk(&directory, &format!("{sweep} a.csv"))
            .contains("the same command resumes it")
    );
    assert!(directory.read("a.csv").ends_with('\n'));
    assert!(directory.run_for_stdout(&format!("{sweep} a.csv")).contains("were there already"));
    directory.run_for_stdout(&format!("{sweep} b.csv"));
    assert_eq!(directory.read("a.csv"), directory.read("b.csv"));
}

/// Whether process `id` has written to an unnamed file in `directory`.
fn has_written_spool(id: u32, directory: &TestDirectory) -> bool {
    let directory = directory.path("").canonicalize().unwrap();
    fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten().any(|descriptor| {
        fs::read_link(descriptor.path()).is_ok_and(|target| target.parent() == Some(&directory))
            && fs::metadata(descriptor.path()).is_ok_and(|metadata| metadata.len() > 100)
    })
}

#[test]
fn interrupted_or_killed_run_leaves_only_the_earlier_file() {
    for signal in ["INT", "KILL"] {
        let directory = TestDirectory::with_files(&[("old.csv", "earlier")]);
        let mut command = directory
            .create_command(SHOAL, "run predation --total 5 --ticks 999999999 --census old.csv");
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        while !has_written_spool(child.id(), &directory) {
            assert_eq!(child.try_wait().unwrap(), None);
            sleep(Duration::from_millis(2));
        }
        directory
            .create_command("sh", "-c")
            .arg(format!("kill -{signal} {}", child.id()))
            .status()
            .unwrap();
        let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!((directory.read("old.csv").as_str(), count_files(&directory)), ("earlier", 1));
        assert!(signal == "KILL" || message.contains("interrupted at tick"), "{message}");
    }
}

#[test]
fn only_stale_temporary_files_are_removed() {
    let names = [".shoal-stale.partial", ".shoal-notes", ".shoal-recent.partial"];
    let directory = TestDirectory::with_files(&names.map(|name| (name, "contents")));
    for name in &names[..2] {
        let file = fs::File::options().write(true).open(directory.path(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    directory.run_for_stdout("run predation --ticks 0 --census a.csv");
    assert_eq!(names.map(|name| directory.path(name).exists()), [false, true, true]);
}

#[test]
fn sync_accepts_a_file_that_does_not_support_it() {
    let file = fs::File::options().write(true).open("/dev/null").unwrap();
    assert!(file.sync_all().is_err());
    shoal::platform::atomic_file::sync_file(&file).unwrap();
}

#[test]
fn closed_pipe_does_not_panic() {
    for arguments in [
        "presets reef",
        "completions zsh",
        "run reef --ticks 1",
        "run reef --ticks 0 --animals /dev/stdout",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let directory = TestDirectory::with_files(&[]);
        let output = directory.create_command(SHOAL, arguments).stdout(writer).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() || message.starts_with("error: cannot write /dev/stdout"),
            "{message}"
        );
    }
}

#[test]
fn a_path_that_cannot_be_written_is_reported_before_the_run() {
    let directory = TestDirectory::with_files(&[]);
    for arguments in [
        "run reef --census",
        "run reef --animals",
        "run reef --chart",
        "run reef --save",
        "sweep reef --out",
    ] {
        let output = directory.run_shoal(&format!("{arguments} missing/a.png --ticks 999999999"));
        assert!(
            output.status == Some(1) && output.stderr.contains("cannot write missing/a.png"),
            "{arguments}"
        );
    }
}

#[test]
fn redirected_stdout_is_appended_to() {
    let directory = TestDirectory::with_files(&[("log", "earlier\n")]);
    let log = fs::File::options().append(true).open(directory.path("log")).unwrap();
    directory
        .create_command(SHOAL, "run predation --ticks 0 --census /dev/stdout")
        .stdout(log)
        .status()
        .unwrap();
    let log = directory.read("log");
    assert!(log.starts_with("earlier\ntick,seconds,") && log.contains("state hash"), "{log}");
}

#[test]
fn failed_output_does_not_prevent_the_others() {
    let outputs =
        [("census", "c.csv"), ("animals", "a.csv"), ("chart", "c.svg"), ("save", "s.shoal")];
    for (_, failing_name) in outputs {
        let directory = TestDirectory::with_files(&[("sea.toml", "species.fish.count = 3")]);
        std::os::unix::fs::symlink("/dev/full", directory.path(failing_name)).unwrap();
        let options = outputs.map(|(option, name)| format!("--{option} {name}")).join(" ");
        // The census outgrows its buffer, and so fails in the middle of the run.
        let output = directory.run_shoal(&format!("run sea.toml --ticks 24000 --json {options}"));
        assert_eq!(output.status, Some(1));
        assert!(
            output.stderr.contains(&format!("cannot write {failing_name}")),
            "{}",
            output.stderr
        );
        assert!(output.stdout.contains("\"ticks\":24000"), "{}", output.stdout);
        assert_eq!(count_files(&directory), 5, "{failing_name}");
        if failing_name != "s.shoal" {
            assert_eq!(directory.run_for_json("run s.shoal --ticks 0")["ticks"], 24000);
        }
    }
}

/// Runs `shoal` where no file can grow at all. Pipes are not affected.
fn run_with_zero_file_limit(directory: &TestDirectory, arguments: &str) -> [String; 2] {
    let script = format!("ulimit -f 0; exec \"$0\" {arguments}");
    let output = directory.create_command("sh", "-c").args([&script, SHOAL]).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments}: {output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn disk_that_is_full_from_the_start_stops_a_run_only_if_no_output_is_writable() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.fish.count = 3")]);
    let [stdout, stderr] = run_with_zero_file_limit(
        &directory,
        "run sea.toml --ticks 9 --census a.csv --animals /dev/stdout",
    );
    assert!(
        stdout.starts_with("id,species,") && stderr.contains("error: cannot write a.csv"),
        "{stderr}"
    );
    let [stdout, stderr] = run_with_zero_file_limit(
        &directory,
        "run sea.toml --ticks 999999999999 --census a.csv --save b",
    );
    assert!(stdout.is_empty() && stderr.contains("cannot write b"), "{stderr}");
    assert_eq!(count_files(&directory), 1);
}

#[test]
fn run_stops_when_its_only_output_fails() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.fish.count = 3")]);
    let output = directory.run_shoal("run sea.toml --ticks 999999999999 --census /dev/full");
    assert_eq!((output.status, output.stdout.as_str()), (Some(1), ""));
    assert!(output.stderr.contains("cannot write /dev/full"), "{}", output.stderr);
}

#[test]
fn sweep_and_join_plot_although_their_disk_is_full() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.fish.count = 3")]);
    std::os::unix::fs::symlink("/dev/stdout", directory.path("pipe.svg")).unwrap();
    let sweep =
        "sweep sea.toml --vary species.fish.count=1,2 --seeds 2 --ticks 2 --series --out a.csv";
    directory.run_for_stdout(&format!("{sweep} --plot expected.svg"));
    let expected = directory.read("expected.svg");
    let [stdout, stderr] =
        run_with_zero_file_limit(&directory, &format!("{sweep} --plot pipe.svg"));
    assert!(stdout.starts_with(&expected) && stderr.is_empty(), "{stderr}");
    let [stdout, stderr] =
        run_with_zero_file_limit(&directory, "join a.csv --out b.csv --plot pipe.svg");
    assert!(stdout == expected && stderr.contains("cannot write b."), "{stderr}");
}

#[test]
fn sweep_and_join_write_their_rows_although_the_plot_fails() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.fish.count = 3")]);
    std::os::unix::fs::symlink("/dev/full", directory.path("full.svg")).unwrap();
    for command in [
        "sweep sea.toml --vary species.fish.count=1,2 --ticks 2 --out a.csv",
        "join a.csv --out b.csv",
    ] {
        assert_eq!(directory.run_shoal(&format!("{command} --plot full.svg")).status, Some(1));
    }
    assert_eq!(directory.read("b.csv").lines().count(), 3);
}

#[test]
fn sweep_under_nohup_survives_sighup() {
    let directory = TestDirectory::with_files(&[]);
    let mut command = directory.create_command("nohup", "");
    command
        .arg(SHOAL)
        .args("sweep predation --total 30 --seeds 100 --ticks 300 --out a.csv".split(' '));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while fs::read_to_string(directory.path("a.csv")).map_or(0, |rows| rows.lines().count()) < 2 {
        sleep(Duration::from_millis(1));
    }
    directory.create_command("sh", "-c").arg(format!("kill -HUP {}", child.id())).status().unwrap();
    assert!(child.wait().unwrap().success());
}
