//! Links that are slow, lost or never made.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use shoal::fpga::protocol::messages::{self, Request};
use shoal::fpga::protocol::registers::{DATA, SWAP};
use shoal::fpga::{BoardWorker, Harness, Target};
use shoal::scenario::Terrain;
use tempfile::TempDir;

use crate::fault_injection::{serve, serve_with_hook};
use crate::support::{assert_fails, connect_board, create_command, run_for_json};

fn serve_failing_at(register: u32) -> String {
    serve_with_hook(move |_: &mut Harness, address, _: &[u32]| {
        if address == register { Err(io::Error::other("the cable is out")) } else { Ok(()) }
    })
}

/// A server that reads the handshake, sends `bytes`, and disconnects.
fn serve_canned_reply(bytes: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        Request::receive(&mut client).unwrap();
        client.write_all(&bytes).unwrap();
    });
    address
}

#[cfg(unix)]
#[test]
fn stalled_link_does_not_block_ticks() {
    let (gate, opened) = std::sync::mpsc::channel::<()>();
    let address = serve_with_hook(move |_: &mut Harness, address, _: &[u32]| {
        if address == SWAP {
            let _closed = opened.recv();
        }
        Ok(())
    });
    let directory = TempDir::new().unwrap();
    let run = "run predation --ticks 300 --total 200";
    let mut command =
        create_command(&directory, &format!("{run} --census /dev/stdout --json --fpga {address}"));
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("300,")), "no census row for the last tick");
    drop(gate);
    let slow: serde_json::Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    assert!(process.wait().unwrap().success());
    assert_eq!(slow["fpga"]["pictures"], 2, "the first and the last");
    assert_eq!(slow["state_hash"], run_for_json(&directory, run)["state_hash"]);
}

#[test]
fn slow_reply_does_not_trigger_idle_timeout() {
    let server = TcpStream::connect(serve(Harness::start().unwrap())).unwrap();
    let tunnel = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = tunnel.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let (client, _) = tunnel.accept().unwrap();
        thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &client, &mut &server));
            // 10 kB a second, at which 129 x 129 heights take nearly seven seconds.
            let mut bytes = [0; 1000];
            while let Ok(count @ 1..) = (&server).read(&mut bytes)
                && (&client).write_all(&bytes[..count]).is_ok()
            {
                thread::sleep(Duration::from_millis(100));
            }
        });
    });
    let mut board = connect_board(&address);
    for levels in [7, 2] {
        let params = Terrain { levels, ..Terrain::default() }.generator_params();
        assert!(board.generate_terrain(params, 1).unwrap().0.field == params.generate(1));
    }
}

#[test]
fn lost_link_fails_without_writing_files() {
    let directory = TempDir::new().unwrap();
    for (command, register) in [
        ("terrain --out heights.txt", DATA),
        ("run predation --census counts.csv", DATA),
        ("run predation --census counts.csv --ticks 1000000000", SWAP),
        ("run predation --ticks 0 --animals animals.csv --vga sea.png", SWAP),
    ] {
        let address = serve_failing_at(register);
        let expected = format!("error: lost the link to the FPGA at {address}: the cable is out");
        assert_fails(create_command(&directory, command).args(["--fpga", &address]), 1, &expected);
        assert_eq!(directory.path().read_dir().unwrap().count(), 0, "{command}");
    }
}

#[test]
fn invalid_servers_and_targets_are_errors() {
    let directory = TempDir::new().unwrap();
    let (mut long, mut error_message) = (Vec::new(), Vec::new());
    messages::send_reply(&mut long, &[0; 3]).unwrap();
    messages::send_error(&mut error_message, "go\x1b[2Jaway").unwrap();
    let unresponsive_listener = TcpListener::bind("127.0.0.1:0").unwrap();
    for (address, expected) in [
        (serve_canned_reply(Vec::new()), "closed the connection"),
        (serve_canned_reply(b"SSH-2.0-OpenSSH\r\n".to_vec()), "not Shoal's protocol"),
        (serve_canned_reply(b"DONE\xff\xff\xff\xff".to_vec()), "too long"),
        (serve_canned_reply(long), "wrong length"),
        (serve_canned_reply(error_message), "go [2Jaway"),
        (unresponsive_listener.local_addr().unwrap().to_string(), "handshake timed out after 10 s"),
    ] {
        assert_fails(create_command(&directory, "terrain --fpga").arg(address), 1, expected);
    }
    for target in ["board", "board:", ":7465", "board:99999"] {
        assert_fails(create_command(&directory, "terrain --fpga").arg(target), 2, "HOST:PORT");
    }
}

#[test]
fn keepalive_prevents_idle_timeout_and_detects_disconnect() {
    let directory = TempDir::new().unwrap();
    let mut command = create_command(&directory, "fpga-sim --listen 127.0.0.1:0");
    let mut server = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = log.find_map(|line| line.strip_prefix("listening on ").map(str::to_owned));
    let target = Target::Address(address.unwrap());
    let worker = BoardWorker::open(target);
    thread::sleep(messages::IDLE_TIMEOUT + Duration::from_secs(2));
    let result = worker.submit(|board| board.ping()).wait();
    server.kill().unwrap();
    server.wait().unwrap();
    result.unwrap();

    while worker.is_idle() {
        thread::sleep(Duration::from_millis(20));
    }
    let message = worker.submit(|board| board.ping()).wait().unwrap_err().to_string();
    assert!(
        message.starts_with("lost the link") && message.ends_with("closed the connection"),
        "{message}"
    );
}
