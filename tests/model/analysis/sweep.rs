use std::collections::HashMap;

use shoal::analysis::sweep::Axis;

#[cfg(unix)]
use crate::support::SHOAL;
use crate::support::{TestDirectory, animal_toml, relationship_toml, stationary_animal_toml};

const PREDATION_SCENARIO: &str = "world.size = [12, 6, 12]
species.cod = { count = 30, flocks = true, mate_time = 2 }
species.seal = { count = 2, speed = 2 }
relationships = [{ kind = 'predation', actor = 'seal', target = 'cod', time = 0.5 }]";
const SWEEP: &str = "sweep hunt.toml --vary species.seal.count=0..4:2 \
    --vary world.size=[12,6,12],[9,6,9] --seeds 3 --ticks 90 --series";

fn create_directory() -> TestDirectory {
    TestDirectory::with_files(&[("hunt.toml", PREDATION_SCENARIO)])
}

fn parse_csv(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn read_csv_files(directory: &TestDirectory, name: &str) -> [String; 2] {
    ["csv", "series.csv"].map(|suffix| directory.read(&format!("{name}.{suffix}")))
}

#[test]
fn row_metrics_match_exposure_timers() {
    // One cod is in the seal's range, and dies in tick 15. The other is far away.
    let species = "species.cod.speed = 0\nspecies.seal.speed = 0\n";
    let animals = [
        stationary_animal_toml("seal", 10.0),
        stationary_animal_toml("cod", 11.0),
        stationary_animal_toml("cod", 15.0),
    ]
    .concat();
    let text =
        [species, &relationship_toml("predation", "seal", "cod", "time = 0.5"), &animals].concat();
    let directory = TestDirectory::with_files(&[("still.toml", &text)]);
    directory
        .run_for_stdout("sweep still.toml --vary species.cod.sight=3,6 --ticks 59 --out still.csv");
    let columns = ["final", "mean", "lowest", "highest", "born", "died.predation", "extinct_at"];
    let actual: Vec<_> = parse_csv(&directory.read("still.csv"))
        .iter()
        .map(|row| columns.map(|column| row[&format!("cod.{column}")].clone()).join(" "))
        .collect();
    assert_eq!(actual, ["1 1.250 1 2 0 1 ", "0 0.500 0 2 0 2 0.500"]);
    assert!(directory.read("still.csv").starts_with("species.cod.sight,seed,cod.final,"));
}

#[test]
fn rows_and_series_replay_from_stored_scenario() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --set species.cod.speed=1 --total 40 --out a.csv"));
    let (table, series) =
        (parse_csv(&directory.read("a.csv")), parse_csv(&directory.read("a.series.csv")));
    assert_eq!((table.len(), series.len()), (18, 72));
    for (row, series) in table.iter().zip(series.chunks(4)) {
        let settings =
            ["species.seal.count", "world.size"].map(|key| format!("--set {key}={}", row[key]));
        let run = format!("run a.sweep.toml --ticks 90 --census c.csv --seed {}", row["seed"]);
        let replay = directory.run_for_json(&format!("{run} {}", settings.join(" ")));
        assert_eq!(replay["state_hash"], row["state_hash"]);
        assert_eq!(replay["species"]["cod"]["born"].to_string(), row["cod.born"]);
        let census = parse_csv(&directory.read("c.csv"));
        assert!(
            census.iter().map(|row| &row["cod"]).eq(series.iter().map(|row| &row["cod.alive"]))
        );
    }
    assert!(directory.read("a.sweep.json").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn output_is_independent_of_threads_and_shards() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --threads 1 --out one.csv"));
    directory.run_for_stdout(&format!("{SWEEP} --threads 5 --out five.csv"));
    assert_eq!(read_csv_files(&directory, "one"), read_csv_files(&directory, "five"));
    // More shards than runs leaves some empty.
    for shard_count in [4, 19] {
        let shards: Vec<_> =
            (1..=shard_count).rev().map(|shard| format!("{shard}-of-{shard_count}.csv")).collect();
        for (shard, name) in (1..=shard_count).rev().zip(&shards) {
            directory
                .run_for_stdout(&format!("{SWEEP} --shard {shard}/{shard_count} --out {name}"));
        }
        directory.run_for_stdout(&format!("join {} --out all-{shard_count}.csv", shards.join(" ")));
        assert_eq!(
            read_csv_files(&directory, "one"),
            read_csv_files(&directory, &format!("all-{shard_count}"))
        );
    }

    directory
        .assert_exits_with_error("join 1-of-4.csv 2-of-4.csv 4-of-4.csv --out x.csv", "missing: 3");
    directory.assert_exits_with_error("join 1-of-4.csv 1-of-4.csv --out x.csv", "both shard 1/4");
    directory
        .assert_exits_with_error("join 1-of-4.csv 2-of-19.csv --out x.csv", "different sweeps");
    directory.write("2-of-4.csv", directory.read("2-of-4.csv").trim_end());
    let all = "join 1-of-4.csv 2-of-4.csv 3-of-4.csv 4-of-4.csv --out x.csv";
    directory.assert_exits_with_error(all, "shard 2/4 (2-of-4.csv) lacks 1 of its 5 runs");
    assert!(!directory.path("x.csv").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn gnu_parallel_script_matches_unsharded_sweep() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --out whole.csv"));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cluster/parallel.sh");
    let mut command = directory.create_command(script, &SWEEP.replace("sweep", "3 parts"));
    let output = command.env("SHOAL", SHOAL).env("HOME", directory.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(read_csv_files(&directory, "whole"), read_csv_files(&directory, "parts/all"));
}

#[test]
fn truncated_files_are_resumed() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --out a.csv"));
    let expected_files = read_csv_files(&directory, "a");
    let header_lengths = expected_files.each_ref().map(|text| text.find('\n').unwrap() + 1);
    for step in 0..24 {
        let [rows, series] = [0, 1]
            .map(|index| &expected_files[index][..header_lengths[index] + step * [53, 67][index]]);
        // A series is written before its row, so it is never the shorter of the two.
        let line_count = rows.matches('\n').count().min(series.matches('\n').count().div_ceil(4));
        directory.write(
            "a.csv",
            rows.split_inclusive('\n').take(line_count).collect::<String>() + "2,\"[9",
        );
        directory.write("a.series.csv", series);
        let message = directory.run_for_stdout(&format!("{SWEEP} --out a.csv"));
        assert_eq!(read_csv_files(&directory, "a"), expected_files, "step {step}");
        assert!(
            line_count == 1 || message.contains(&format!("{} were there", line_count - 1)),
            "{message}"
        );
    }
}

#[cfg(unix)]
#[test]
fn terminated_sweep_keeps_rows_and_resumes() {
    use std::process::Stdio;
    use std::thread::sleep;
    use std::time::Duration;

    let directory = create_directory();
    let sweep = "sweep hunt.toml --set species.cod.mate_time=900 --seeds 150 --ticks 600 --out";
    let lines =
        || std::fs::read_to_string(directory.path("a.csv")).map_or(0, |text| text.lines().count());
    for signal in ["KILL", "TERM"] {
        let (before, mut command) =
            (lines(), directory.create_command(SHOAL, &format!("{sweep} a.csv")));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        while lines() < before + 3 && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        let send = |signal| {
            directory
                .create_command("sh", "-c")
                .arg(format!("kill -{signal} {}", child.id()))
                .status()
        };
        send("STOP").unwrap();
        directory
            .assert_exits_with_error(&format!("{sweep} a.csv"), "another sweep is writing a.csv");
        send(signal).and_then(|_| send("CONT")).unwrap();
        let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(signal == "KILL" || message.contains("the same command resumes it"), "{message}");
        assert!((before + 3..151).contains(&lines()));
    }
    directory.run_for_stdout(&format!("{sweep} a.csv"));
    directory.run_for_stdout(&format!("{sweep} b.csv"));
    assert_eq!(directory.read("a.csv"), directory.read("b.csv"));
}

#[test]
fn unrelated_results_are_not_overwritten() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --out a.csv"));
    let before = read_csv_files(&directory, "a");
    for (from, to, expected) in [
        ("--seeds 3", "--seeds 4", "different --seeds"),
        ("--ticks 90", "--ticks 91", "different --ticks"),
        ("0..4:2", "4,2,0", "different --vary"),
        ("--series", "", "different --series"),
        ("--series", "--series --shard 1/2", "different --shard"),
        ("--series", "--series --set species.cod.speed=1", "different scenario"),
    ] {
        directory
            .assert_exits_with_error(&format!("{} --out a.csv", SWEEP.replace(from, to)), expected);
    }
    directory.write(
        "a.sweep.json",
        directory.read("a.sweep.json").replace("\"model\": \"", "\"model\": \"0"),
    );
    directory
        .assert_exits_with_error(&format!("{SWEEP} --out a.csv"), "different version of Shoal");
    assert_eq!(read_csv_files(&directory, "a"), before);

    for (file_name, out) in
        [("b.csv", "b.csv"), ("c.sweep.toml", "c.csv"), ("d.series.csv", "d.csv")]
    {
        directory.write(file_name, "mine");
        directory.assert_exits_with_error(&format!("{SWEEP} --out {out}"), "already exists");
        assert_eq!(directory.read(file_name), "mine");
    }
    directory.assert_exits_with_error(&format!("{SWEEP} --out hunt.toml"), "already exists");
}

#[test]
fn invalid_combination_fails_before_creating_files() {
    let directory = create_directory();
    let shore = "terrain = { amplitude = 0, corners = [0, 1, 0, 1] }\n[species.fish]";
    directory
        .write("shore.toml", shore.to_owned() + &animal_toml("fish", [110.0, 30.0, 5.0], [0.0; 3]));
    for (arguments, expected) in [
        ("hunt.toml --vary species.cod.sight=3,4,-1", "with species.cod.sight=-1"),
        ("hunt.toml --vary species.cod.sight=3,1 --vary species.cod.space=1,2", "sight=1 and"),
        ("hunt.toml --vary species.cod.sihgt=3", "did you mean `sight`"),
        ("shore.toml --vary terrain.relief=10,80", "is on land"),
        ("hunt.toml --vary seed=1,2", "--seeds"),
        ("hunt.toml --vary world.light=1 --vary world.light=2", "twice"),
        ("hunt.toml --vary world.light=1..9999 --seeds 9999", "99980001 runs"),
        ("hunt.toml --vary world.size.0=9 --vary world.size=[9,9,9]", "twice"),
        ("hunt.toml --set seed=2", "--seeds"),
        ("hunt.toml --vary world.light=1 --shard 1/2 --plot p.png", "shoal join"),
        ("hunt.toml --shard 3/2", "I from 1 to N"),
        ("hunt.toml --plot p.png", "--vary"),
        ("hunt.toml --vary world.light=1 --plot p.png --outcome cod.men", "`cod.mean`"),
    ] {
        directory.assert_exits_with_error(&format!("sweep {arguments} --out a.csv"), expected);
    }
    assert_eq!(std::fs::read_dir(directory.path("")).unwrap().count(), 2);
}

#[test]
fn axis_parses_lists_and_ranges() {
    let values = |text: &str| {
        format!("key={text}").parse::<Axis>().map(|axis| Vec::from_iter(axis.values).join(" "))
    };
    for (text, expected) in [
        ("1, 2,3", "1 2 3"),
        ("0.1..0.4:0.1", "0.1 0.2 0.3 0.4"),
        ("-1..1,10..31:10", "-1 0 1 10 20 30"),
        ("wrap,turn", "wrap turn"),
        ("[1,2],[3,4]", "[1,2] [3,4]"),
        ("../a.asc,\"b,c.asc\"", "../a.asc \"b,c.asc\""),
    ] {
        assert_eq!(values(text).unwrap(), expected);
    }
    for text in ["", "1,,2", "0,5,0,7", "3..1", "0..1:0", "0..0.5", "1:2:9", "0..1e9", "1..nan"] {
        assert!(values(text).is_err(), "{text}");
    }
}

#[test]
fn spreadsheet_formulas_are_escaped() {
    let directory = TestDirectory::with_files(&[("odd.toml", "species.'cod, \"é\"'.count = 1")]);
    let sweep = "sweep odd.toml --vary about==SUM(A1),@x,-y --ticks 1 --out odd.csv";
    directory.run_for_stdout(sweep);
    assert!(directory.run_for_stdout(sweep).contains("3 were there"));
    let table = parse_csv(&directory.read("odd.csv"));
    assert!(table.iter().map(|row| &row["about"]).eq(["'=SUM(A1)'", "'@x'", "'-y'"]));
    assert_eq!(table[0]["cod, \"é\".final"], "1");
}

#[test]
fn plot_has_error_band_and_label_for_each_series() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --out a.csv --plot a.svg --outcome cod.final"));
    let svg = directory.read("a.svg");
    for label in ["species.seal.count", "cod.final (animals)", "world.size = [9,6,9]"] {
        assert!(svg.contains(label), "no {label}");
    }
    assert_eq!([svg.matches("<polygon").count(), svg.matches("<circle").count()], [2, 6]);
}

#[test]
fn modified_or_foreign_rows_are_rejected_and_unchanged() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --out a.csv"));
    // Windows and macOS do not tell `a.CSV` from `a.csv`.
    let other_name = if cfg!(target_os = "linux") { "a.CSV" } else { "b.csv" };
    directory.run_for_stdout(&format!("{SWEEP} --set species.cod.speed=.5 --out {other_name}"));
    let [rows, series] = read_csv_files(&directory, "a");
    let mut by_tick: Vec<_> = series.split_inclusive('\n').collect();
    by_tick[1..].sort_by_key(|row| row.rsplit(',').nth(3));
    let duplicated = rows.clone() + rows.split_inclusive('\n').next_back().unwrap();
    for (file, text) in [
        ("a.csv", directory.read(other_name)),
        ("a.csv", duplicated),
        ("a.series.csv", by_tick.concat()),
    ] {
        let before = directory.read(file);
        directory.write(file, &text);
        directory.assert_exits_with_error(
            &format!("{SWEEP} --out a.csv"),
            "is not as this sweep wrote it",
        );
        assert_eq!(directory.read(file), text);
        directory.write(file, before);
    }
    std::fs::remove_file(directory.path("a.csv"))
        .and(std::fs::remove_file(directory.path("a.series.csv")))
        .unwrap();
    directory.assert_exits_with_error("sweep a.sweep.toml --out a.csv", "would be overwritten");
}

#[test]
fn changed_heightmap_changes_scenario_fingerprint() {
    let directory = create_directory();
    let sweep = "sweep hunt.toml --vary terrain.from=a.asc,b.asc --ticks 1 --out a.csv";
    ["a.asc", "b.asc"].iter().for_each(|name| directory.write(name, "ncols 2 nrows 2 -1 -2 -3 -4"));
    directory.run_for_stdout(sweep);
    directory.write("b.asc", "ncols 2 nrows 2 -4 -3 -2 -1");
    directory.assert_exits_with_error(sweep, "different scenario");
}

/// The files in `tests/sweeps` are the two shards of this command, as Shoal 0.1.0 wrote them.
const FORMAT_1_SWEEP: &str =
    "sweep hunt.toml --vary species.seal.count=0,2 --seeds 2 --ticks 50 --series";

fn copy_format_1_shards() -> TestDirectory {
    let directory = create_directory();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sweeps")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), directory.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    directory
}

#[test]
fn format_1_shards_are_joined_and_plotted() {
    let directory = copy_format_1_shards();
    directory.run_for_stdout("join part-1.csv part-2.csv --out all.csv --plot all.svg");
    let [first, second] =
        ["part-1", "part-2"].map(|name| parse_csv(&directory.read(&format!("{name}.csv"))));
    assert!(
        parse_csv(&directory.read("all.csv"))
            .iter()
            .eq([&first[0], &second[0], &first[1], &second[1]])
    );
    let series = parse_csv(&directory.read("all.series.csv"));
    assert!(series.iter().map(|row| &row["tick"]).eq(["0", "30"].repeat(4)));
    directory.run_for_stdout("join all.csv --out copy.csv --plot copy.svg");
    assert_eq!(directory.read("copy.svg"), directory.read("all.svg"));
}

#[test]
fn unfinished_format_1_shard_is_rejected_and_unchanged() {
    let directory = copy_format_1_shards();
    let first_row: String = directory.read("part-1.csv").split_inclusive('\n').take(2).collect();
    directory.write("part-1.csv", first_row);
    let read_files = || {
        ["csv", "series.csv", "sweep.json", "sweep.toml"]
            .map(|suffix| directory.read(&format!("part-1.{suffix}")))
    };
    let expected = read_files();
    directory.assert_exits_with_error(
        &format!("{FORMAT_1_SWEEP} --shard 1/2 --out part-1.csv"),
        "finish it with that version",
    );
    directory.assert_exits_with_error(
        "join part-1.csv part-2.csv --out all.csv",
        "the version of Shoal that began it",
    );
    assert_eq!(read_files(), expected);
}

#[test]
fn locked_sweep_is_reported_as_running() {
    let directory = create_directory();
    directory.run_for_stdout(&format!("{SWEEP} --out a.csv"));
    let manifest =
        std::fs::File::options().write(true).open(directory.path("a.sweep.json")).unwrap();
    manifest.lock().unwrap();
    directory
        .assert_exits_with_error(&format!("{SWEEP} --out a.csv"), "another sweep is writing a.csv");
    directory.assert_exits_with_error("join a.csv --out b.csv", "another sweep is writing a.csv");
    manifest.unlock().unwrap();
    assert!(directory.run_for_stdout(&format!("{SWEEP} --out a.csv")).contains("18 were there"));
}

#[cfg(windows)]
#[test]
fn join_expands_wildcards() {
    let directory = copy_format_1_shards();
    assert!(directory.run_for_stdout("join part-*.csv --out all.csv").contains("all 4 runs"));
}
