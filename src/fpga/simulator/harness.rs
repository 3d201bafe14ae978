use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};

use super::verilate;
use crate::fpga::protocol::messages::{FRAME_HEIGHT, FRAME_WIDTH, to_bytes, to_words};
use crate::fpga::protocol::server::Bus;

/// The commands of `fpga/sim/harness.cpp`.
enum Opcode {
    Read,
    Write,
    Wait,
    Capture,
}

/// The RTL, running under Verilator in a process of its own.
pub struct Harness {
    process: Child,
}

impl Harness {
    /// Whether it can start without first being built.
    pub fn is_built() -> bool {
        verilate::executable_path().is_ok_and(|executable| executable.exists())
    }

    pub fn start() -> io::Result<Self> {
        let executable = verilate::executable_path()?;
        verilate::build(&executable)?;
        let mut command = Command::new(&executable);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().map(|process| Self { process }).map_err(|error| {
            let executable = executable.display();
            io::Error::other(format!(
                "cannot start {executable} (delete it to rebuild it): {error}"
            ))
        })
    }

    /// Sends `command`, and reads a reply of `reply_length` words.
    fn transact(&mut self, command: &[u32], reply_length: usize) -> io::Result<Vec<u32>> {
        let Child { stdin: Some(stdin), stdout: Some(stdout), stderr: Some(stderr), .. } =
            &mut self.process
        else {
            unreachable!("all three are piped");
        };
        let mut reply = vec![0; 4 * reply_length];
        if stdin.write_all(&to_bytes(command)).and_then(|()| stdout.read_exact(&mut reply)).is_err()
        {
            let mut message = String::new();
            stderr.read_to_string(&mut message)?;
            let reason = if message.is_empty() { "its process was terminated" } else { &message };
            return Err(io::Error::other(format!("the simulation of the RTL stopped: {reason}")));
        }
        to_words(&reply)
    }
}

impl Bus for Harness {
    const IS_SIMULATED: bool = true;

    fn read(&mut self, address: u32, count: usize) -> io::Result<Vec<u32>> {
        self.transact(&[Opcode::Read as u32, address, count as u32], count)
    }

    fn write(&mut self, address: u32, values: &[u32]) -> io::Result<()> {
        let command = [Opcode::Write as u32, address, values.len() as u32];
        self.transact(&[&command, values].concat(), 0).map(drop)
    }

    fn wait(&mut self, cycle_count: u32) -> io::Result<()> {
        self.transact(&[Opcode::Wait as u32, 0, cycle_count], 0).map(drop)
    }

    fn capture(&mut self) -> io::Result<Vec<u32>> {
        self.transact(&[Opcode::Capture as u32, 0, 0], FRAME_WIDTH * FRAME_HEIGHT)
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
