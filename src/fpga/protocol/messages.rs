//! The messages. Each is a kind, a length in bytes, and that many bytes, and every number is a
//! little-endian 32-bit word. Replies come in order, so many requests can be sent at once.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

pub const VERSION: u32 = 1;
/// Where a server listens unless told otherwise. The port is SHOL on a telephone's keys.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7465";
pub const FRAME_WIDTH: usize = 640;
pub const FRAME_HEIGHT: usize = 480;
/// The longest message, which is a captured frame.
pub const MAX_WORDS: usize = FRAME_WIDTH * FRAME_HEIGHT;
/// A server disconnects a client that is idle for this long, to serve the next.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// A client sends a message at least this often.
pub const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(1);

const HELLO: [u8; 4] = *b"SHOL";
const READ: [u8; 4] = *b"READ";
const WRITE: [u8; 4] = *b"WRIT";
const AWAIT_READY: [u8; 4] = *b"WAIT";
const HEIGHTS: [u8; 4] = *b"HGTS";
const CAPTURE: [u8; 4] = *b"CAPT";
const KEEPALIVE: [u8; 4] = *b"HERE";
const DONE: [u8; 4] = *b"DONE";
const ERROR: [u8; 4] = *b"FAIL";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Comes first. The reply is 1 from a simulated board, and 0 from a real one.
    Hello { version: u32 },
    /// The reply is the register's value.
    Read { address: u32 },
    /// Writes each value in turn to one register.
    Write { address: u32, values: Vec<u32> },
    /// The reply comes once the pending buffer swap is done.
    AwaitReady,
    /// The reply is the terrain core's next `count` heights.
    Heights { count: u32 },
    /// The reply is the next frame that the VGA pins complete, as 0xRRGGBB.
    Capture,
    /// Resets the idle timeout during a long reply. It is the only request with no reply.
    Keepalive,
}

impl Request {
    pub fn send(&self, output: &mut impl Write) -> io::Result<()> {
        let (kind, words) = match self {
            Self::Hello { version } => (HELLO, vec![*version]),
            Self::Read { address } => (READ, vec![*address]),
            Self::Write { address, values } => (WRITE, [&[*address], &values[..]].concat()),
            Self::AwaitReady => (AWAIT_READY, vec![]),
            Self::Heights { count } => (HEIGHTS, vec![*count]),
            Self::Capture => (CAPTURE, vec![]),
            Self::Keepalive => (KEEPALIVE, vec![]),
        };
        send_message(output, kind, &to_bytes(&words))
    }

    pub fn receive(input: &mut impl Read) -> io::Result<Self> {
        let kinds = [HELLO, READ, WRITE, AWAIT_READY, HEIGHTS, CAPTURE, KEEPALIVE];
        let (kind, body) = receive_message(input, &kinds)?;
        Ok(match (kind, &to_words(&body)?[..]) {
            (HELLO, &[version]) => Self::Hello { version },
            (READ, &[address]) => Self::Read { address },
            (WRITE, &[address, ref values @ ..]) => {
                Self::Write { address, values: values.to_vec() }
            }
            (AWAIT_READY, []) => Self::AwaitReady,
            (HEIGHTS, &[count]) => Self::Heights { count },
            (CAPTURE, []) => Self::Capture,
            (KEEPALIVE, []) => Self::Keepalive,
            _ => {
                let (kind, length) = (kind.escape_ascii(), body.len());
                let message = format!("request {kind} has the wrong length: {length} bytes");
                return Err(invalid_data_error(message));
            }
        })
    }
}

pub fn send_reply(output: &mut impl Write, words: &[u32]) -> io::Result<()> {
    send_message(output, DONE, &to_bytes(words))
}

/// Replaces a reply. The server then closes the connection.
pub fn send_error(output: &mut impl Write, message: &str) -> io::Result<()> {
    send_message(output, ERROR, message.as_bytes())
}

/// The words of a reply. An error message from the server becomes an `Err`.
pub fn receive_reply(input: &mut impl Read) -> io::Result<Vec<u32>> {
    match receive_message(input, &[DONE, ERROR])? {
        (DONE, body) => to_words(&body),
        (_, message) => {
            // The message is printed to a terminal, which would interpret control characters.
            let message = String::from_utf8_lossy(&message).replace(char::is_control, " ");
            Err(io::Error::other(format!("{message:.300}")))
        }
    }
}

/// Rewords socket errors, so that they are the same on every platform. `timeout` is the socket's.
pub fn normalize_error(error: io::Error, timeout: Duration) -> io::Error {
    use ErrorKind::*;
    match error.kind() {
        WouldBlock | TimedOut => {
            io::Error::new(TimedOut, format!("timed out after {} s", timeout.as_secs()))
        }
        kind @ (UnexpectedEof | BrokenPipe | ConnectionReset | ConnectionAborted) => {
            io::Error::new(kind, "the peer closed the connection")
        }
        _ => error,
    }
}

fn send_message(output: &mut impl Write, kind: [u8; 4], body: &[u8]) -> io::Result<()> {
    output.write_all(&[&kind, &(body.len() as u32).to_le_bytes(), body].concat())
}

fn receive_message(input: &mut impl Read, kinds: &[[u8; 4]]) -> io::Result<([u8; 4], Vec<u8>)> {
    let (mut kind, mut length) = ([0; 4], [0; 4]);
    input.read_exact(&mut kind)?;
    if !kinds.contains(&kind) {
        let message = format!("message kind `{}` is not Shoal's protocol", kind.escape_ascii());
        return Err(invalid_data_error(message));
    }
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > 4 * MAX_WORDS {
        let message = format!("a message is too long: {length} bytes exceeds {}", 4 * MAX_WORDS);
        return Err(invalid_data_error(message));
    }
    let mut body = vec![0; length];
    input.read_exact(&mut body)?;
    Ok((kind, body))
}

pub fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn to_words(bytes: &[u8]) -> io::Result<Vec<u32>> {
    match bytes.as_chunks() {
        (words, []) => Ok(words.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(invalid_data_error(format!(
            "message length {} is not a multiple of 4",
            bytes.len()
        ))),
    }
}

pub fn invalid_data_error(message: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message.into())
}
