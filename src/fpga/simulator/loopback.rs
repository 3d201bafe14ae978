use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::{io, thread};

use super::harness::Harness;
use crate::fpga::protocol::server;

/// Starts the harness behind the board's own server, and returns a socket that is connected to it.
/// A client therefore runs the same code for a simulated board as for a real one.
pub fn start_simulator() -> io::Result<TcpStream> {
    let mut harness = Harness::start()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let client_socket = TcpStream::connect(listener.local_addr()?)?;
    loop {
        let (server_socket, peer) = listener.accept()?;
        if peer == client_socket.local_addr()? {
            thread::spawn(move || server::handle_connection(&server_socket, &mut harness));
            return Ok(client_socket);
        }
    }
}
