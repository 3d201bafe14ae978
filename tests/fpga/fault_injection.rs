use std::net::TcpListener;
use std::{io, thread};

use shoal::fpga::Harness;
use shoal::fpga::protocol::server::{self, Bus};

/// Heights are read this many at a time, so that a hook can stall in the middle of a row.
const READ_CHUNK_SIZE: usize = 37;

/// The simulated design, with a hook that can record, delay or fail each access.
struct FaultInjectingBus<F>(Harness, F);

/// Is called before an access with its address, and for a write its values.
pub trait AccessHook: FnMut(&mut Harness, u32, &[u32]) -> io::Result<()> + Send + 'static {}
impl<F: FnMut(&mut Harness, u32, &[u32]) -> io::Result<()> + Send + 'static> AccessHook for F {}

impl<F: AccessHook> Bus for FaultInjectingBus<F> {
    const IS_SIMULATED: bool = true;

    fn read(&mut self, address: u32, count: usize) -> io::Result<Vec<u32>> {
        let mut words = Vec::new();
        while words.len() < count {
            self.1(&mut self.0, address, &[])?;
            words.extend(self.0.read(address, READ_CHUNK_SIZE.min(count - words.len()))?);
        }
        Ok(words)
    }

    fn write(&mut self, address: u32, values: &[u32]) -> io::Result<()> {
        self.1(&mut self.0, address, values)?;
        self.0.write(address, values)
    }

    fn wait(&mut self, cycles: u32) -> io::Result<()> {
        self.0.wait(cycles)
    }

    fn capture(&mut self) -> io::Result<Vec<u32>> {
        self.0.capture()
    }
}

/// Serves a bus until the tests end, and returns its address.
pub fn serve(mut bus: impl Bus + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || server::serve(&listener, &mut bus, io::sink()));
    address
}

pub fn serve_with_hook(hook: impl AccessHook) -> String {
    serve(FaultInjectingBus(Harness::start().unwrap(), hook))
}
