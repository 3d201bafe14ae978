use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::target::Target;
use crate::fpga::protocol::messages::{self, Request, invalid_data_error};
use crate::fpga::simulator::start_simulator;

/// Long enough for the server to disconnect an idle client that is ahead in its queue.
const IO_TIMEOUT: Duration = messages::IDLE_TIMEOUT.saturating_mul(2);
/// A simulated frame takes half a second, and far longer on a busy machine.
const SIMULATOR_TIMEOUT: Duration = Duration::from_secs(60);

/// A socket that sends keepalives while it reads. A tunnel buffers a long reply at once, so the
/// server would otherwise count its whole transfer time towards the idle timeout.
struct KeepaliveStream {
    socket: TcpStream,
    last_send: Instant,
}

impl KeepaliveStream {
    fn send(&mut self, requests: &[Request]) -> io::Result<()> {
        let mut bytes = Vec::new();
        requests.iter().try_for_each(|request| request.send(&mut bytes))?;
        self.last_send = Instant::now();
        self.socket.write_all(&bytes)
    }
}

impl Read for KeepaliveStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.last_send.elapsed() > messages::KEEPALIVE_INTERVAL {
            // If the server has disconnected, the read may still return its error message.
            let _ = self.send(&[Request::Keepalive]);
        }
        self.socket.read(buffer)
    }
}

pub struct Connection {
    stream: BufReader<KeepaliveStream>,
    timeout: Duration,
    pub is_simulated: bool,
}

impl Connection {
    pub fn open(target: &Target) -> io::Result<Self> {
        let socket = match target {
            Target::Sim => start_simulator()?,
            Target::Address(address) => connect_tcp(address)?,
        };
        socket.set_nodelay(true)?;
        let stream = BufReader::new(KeepaliveStream { socket, last_send: Instant::now() });
        let mut connection = Self { stream, timeout: IO_TIMEOUT, is_simulated: false };
        connection.set_timeout(IO_TIMEOUT)?;
        let hello = Request::Hello { version: messages::VERSION };
        connection.is_simulated = match connection.call(&[hello]) {
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                let message = format!("the handshake {error}; another client may be connected");
                return Err(io::Error::new(ErrorKind::TimedOut, message));
            }
            reply => reply? == [1],
        };
        if connection.is_simulated {
            connection.set_timeout(SIMULATOR_TIMEOUT)?;
        }
        Ok(connection)
    }

    /// Pipelines `requests`, and returns their concatenated replies. A request with a long reply
    /// must follow any long request, or both ends could deadlock on full socket buffers.
    pub fn call(&mut self, requests: &[Request]) -> io::Result<Vec<u32>> {
        self.exchange(requests).map_err(|error| messages::normalize_error(error, self.timeout))
    }

    fn exchange(&mut self, requests: &[Request]) -> io::Result<Vec<u32>> {
        self.stream.get_mut().send(requests)?;
        let mut words = Vec::new();
        for request in requests {
            let reply = messages::receive_reply(&mut self.stream)?;
            let (actual, expected) = (reply.len(), get_reply_length(request));
            if actual != expected {
                let message =
                    format!("a reply has the wrong length: {actual} words, not {expected}");
                return Err(invalid_data_error(message));
            }
            words.extend(reply);
        }
        Ok(words)
    }

    fn set_timeout(&mut self, timeout: Duration) -> io::Result<()> {
        self.timeout = timeout;
        self.stream.get_ref().socket.set_read_timeout(Some(timeout))?;
        self.stream.get_ref().socket.set_write_timeout(Some(timeout))
    }
}

fn get_reply_length(request: &Request) -> usize {
    match *request {
        Request::Write { .. } | Request::AwaitReady | Request::Keepalive => 0,
        Request::Hello { .. } | Request::Read { .. } => 1,
        Request::Heights { count } => count as usize,
        Request::Capture => messages::FRAME_WIDTH * messages::FRAME_HEIGHT,
    }
}

fn connect_tcp(address: &str) -> io::Result<TcpStream> {
    let mut result = Err(invalid_data_error(format!("{address} resolves to no address")));
    for address in address.to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&address, IO_TIMEOUT));
    }
    result.map_err(|error| messages::normalize_error(error, IO_TIMEOUT))
}
