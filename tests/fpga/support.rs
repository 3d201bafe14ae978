use std::process::{Command, Output};

use serde_json::Value;
use shoal::fpga::{Board, Target};
use tempfile::TempDir;

/// `shoal`, in `directory`. `arguments` is split at whitespace.
pub fn create_command(directory: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shoal"));
    command.current_dir(directory).args(arguments.split_whitespace());
    command
}

#[track_caller]
pub fn parse_json_output(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn run_for_json(directory: &TempDir, arguments: &str) -> Value {
    parse_json_output(create_command(directory, arguments).arg("--json").output().unwrap())
}

#[track_caller]
pub fn assert_fails(command: &mut Command, status: i32, expected: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(expected), "no `{expected}` in:\n{message}");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &[][..]), "{message}");
}

pub fn connect_board(address: &str) -> Board {
    Board::connect(&Target::Address(address.to_owned())).unwrap()
}
