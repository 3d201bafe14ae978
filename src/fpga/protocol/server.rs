//! The server, which drives the registers. It validates every request.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::messages::{self, IDLE_TIMEOUT, MAX_WORDS, Request, invalid_data_error};
use super::registers::{self, AVAILABLE, DATA, DESIGN_ID, READY, STATUS, TONE_VOLUME};

/// The timeout for polling a register: 0.1 s at 50 MHz.
const TIMEOUT_CYCLES: u32 = 5_000_000;

/// Access to the design's registers: the board's bridge, or a simulation.
pub trait Bus {
    const IS_SIMULATED: bool;

    /// Reads one register `count` times.
    fn read(&mut self, address: u32, count: usize) -> io::Result<Vec<u32>>;

    /// Writes each value in turn to one register.
    fn write(&mut self, address: u32, values: &[u32]) -> io::Result<()>;

    /// Waits for at least `cycle_count` clock cycles.
    fn wait(&mut self, cycle_count: u32) -> io::Result<()>;

    /// The next frame that the VGA pins complete.
    fn capture(&mut self) -> io::Result<Vec<u32>> {
        Err(invalid_data_error("only a simulated board can capture a frame"))
    }
}

/// Serves one client at a time, forever, and logs each connection.
pub fn serve(listener: &TcpListener, bus: &mut impl Bus, mut log: impl Write) -> ! {
    // Write errors are ignored, since the log's terminal may have closed.
    let mut log = |line: String| drop(writeln!(log, "{line}"));
    if let Ok(address) = listener.local_addr() {
        log(format!("listening on {address}"));
        if !address.ip().is_loopback() {
            log("warning: there is no password, so anyone who can reach it can use it".to_owned());
        }
    }
    loop {
        match listener.accept() {
            Ok((client, peer)) => {
                log(format!("{peer} connected"));
                let result = client
                    .set_read_timeout(Some(IDLE_TIMEOUT))
                    .and_then(|()| client.set_write_timeout(Some(IDLE_TIMEOUT)))
                    .and_then(|()| handle_connection(&client, bus));
                log(match result {
                    Ok(()) => format!("{peer} disconnected"),
                    Err(error) => format!("{peer} was dropped: {error}"),
                });
            }
            Err(error) => {
                log(format!("cannot accept a client: {error}"));
                thread::sleep(Duration::from_secs(1));
            }
        }
    }
}

/// Serves `client` until it disconnects or a request fails.
pub fn handle_connection(mut client: &TcpStream, bus: &mut impl Bus) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut input = BufReader::new(client);
    let result = perform_handshake(&mut input, bus).and_then(|reply| {
        messages::send_reply(&mut client, &reply)?;
        let result = serve_requests(&mut input, client, bus);
        // Mutes the tone, which a disconnected client can no longer do.
        result.and(bus.write(TONE_VOLUME, &[0]))
    });
    let result = result.map_err(|error| messages::normalize_error(error, IDLE_TIMEOUT));
    if let Err(error) = &result {
        // A client that has stopped reading must not hold the board for a second timeout.
        client.set_nonblocking(true)?;
        let _ = messages::send_error(&mut client, &error.to_string());
    }
    result
}

/// Checks the client's version, and the design's before anything is written to it.
fn perform_handshake<B: Bus>(input: &mut impl BufRead, bus: &mut B) -> io::Result<[u32; 1]> {
    let Request::Hello { version } = Request::receive(input)? else {
        return Err(invalid_data_error("the first request must be the handshake"));
    };
    if version != messages::VERSION {
        return Err(invalid_data_error(format!(
            "the client uses version {version} of the protocol, and the server version {}",
            messages::VERSION
        )));
    }
    let actual =
        [read_register(bus, registers::IDENTITY)?, read_register(bus, registers::VERSION)?];
    if actual != DESIGN_ID {
        return Err(invalid_data_error(format!(
            "the FPGA does not hold this release of Shoal's design: its first registers read \
             {actual:X?}, not {DESIGN_ID:X?}"
        )));
    }
    Ok([B::IS_SIMULATED.into()])
}

fn serve_requests(
    input: &mut impl BufRead,
    mut output: impl Write,
    bus: &mut impl Bus,
) -> io::Result<()> {
    while !input.fill_buf()?.is_empty() {
        if let Some(reply) = handle_request(Request::receive(input)?, bus).transpose()? {
            messages::send_reply(&mut output, &reply)?;
        }
    }
    Ok(())
}

fn handle_request(request: Request, bus: &mut impl Bus) -> Option<io::Result<Vec<u32>>> {
    Some(match request {
        Request::Keepalive => return None,
        Request::Hello { .. } => Err(invalid_data_error("the handshake may be sent only once")),
        Request::Read { address } if registers::can_read(address) => bus.read(address, 1),
        Request::Read { address } => {
            Err(invalid_data_error(format!("{address:#X} cannot be read")))
        }
        Request::Write { address, values } if registers::can_write(address) => {
            bus.write(address, &values).map(|()| Vec::new())
        }
        Request::Write { address, .. } => {
            Err(invalid_data_error(format!("{address:#X} cannot be written")))
        }
        Request::AwaitReady => poll_register(bus, STATUS, READY).map(|_| Vec::new()),
        Request::Heights { count } => read_heights(bus, count as usize),
        Request::Capture => bus.capture(),
    })
}

/// The core buffers only a few rows, so the server polls for them, to save network round trips.
fn read_heights(bus: &mut impl Bus, count: usize) -> io::Result<Vec<u32>> {
    if count > MAX_WORDS {
        return Err(invalid_data_error(format!("{count} heights are more than a reply can hold")));
    }
    let mut heights = Vec::with_capacity(count);
    while heights.len() < count {
        let available = poll_register(bus, AVAILABLE, u32::MAX)? as usize;
        let data = bus.read(DATA, available.min(count - heights.len()))?;
        heights.extend(data.iter().map(|word| word & 0xFFFF));
    }
    Ok(heights)
}

/// Reads a register with exponential backoff, until any bit of `mask` is set.
fn poll_register(bus: &mut impl Bus, address: u32, mask: u32) -> io::Result<u32> {
    let mut elapsed_cycles = 0;
    while elapsed_cycles < TIMEOUT_CYCLES {
        let value = read_register(bus, address)?;
        if value & mask != 0 {
            return Ok(value);
        }
        let delay = elapsed_cycles.clamp(64, 8192);
        bus.wait(delay)?;
        elapsed_cycles += delay;
    }
    Err(invalid_data_error(format!(
        "polling register {address:#X} timed out after {TIMEOUT_CYCLES} cycles"
    )))
}

fn read_register(bus: &mut impl Bus, address: u32) -> io::Result<u32> {
    Ok(bus.read(address, 1)?[0])
}
