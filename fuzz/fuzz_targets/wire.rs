//! The FPGA protocol's messages.

#![no_main]

use shoal::fpga::protocol::messages;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_messages(bytes));

/// A request that is accepted encodes to the bytes that it was decoded from.
fn check_messages(bytes: &[u8]) {
    let (mut rest, mut encoded) = (bytes, Vec::new());
    while let Ok(request) = messages::Request::receive(&mut rest) {
        request.send(&mut encoded).unwrap();
    }
    assert!(bytes.starts_with(&encoded));
    let _ = messages::receive_reply(&mut &bytes[..]);
}
