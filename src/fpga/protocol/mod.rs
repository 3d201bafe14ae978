//! What the client and the server share. The board's daemon compiles this directory too, so it
//! depends only on `std`.

pub mod messages;
pub mod registers;
pub mod server;
