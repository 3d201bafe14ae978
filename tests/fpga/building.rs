//! The first use of `--fpga sim`.
#![cfg(unix)]

use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{assert_fails, create_command, parse_json_output};

/// The program for a new user, whose home directory has a space in its name.
fn create_command_with_empty_cache(directory: &TempDir) -> Command {
    let mut command = create_command(directory, "terrain --levels 2 --fpga sim --json");
    command.env("HOME", directory.path().join("new user")).env_remove("XDG_CACHE_HOME");
    command
}

#[test]
fn concurrent_first_builds_succeed_and_are_cached() {
    let directory = TempDir::new().unwrap();
    let start = |()| {
        create_command_with_empty_cache(&directory)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
    };
    for process in [(); 2].map(start) {
        assert_eq!(parse_json_output(process.unwrap().wait_with_output().unwrap())["side"], 5);
    }
    let next =
        create_command_with_empty_cache(&directory).env("PATH", directory.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&next.stderr), "");
    assert_eq!(parse_json_output(next)["side"], 5);
}

#[test]
fn missing_tools_error_names_the_packages() {
    let directory = TempDir::new().unwrap();
    let advice = "apt-get install verilator g++";
    assert_fails(
        create_command_with_empty_cache(&directory).env("PATH", directory.path()),
        1,
        advice,
    );
    assert_fails(
        create_command_with_empty_cache(&directory).env("CXX", "no-compiler"),
        1,
        "`no-compiler` is not installed",
    );
}
