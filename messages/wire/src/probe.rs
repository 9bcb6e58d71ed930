//! Asking a server whether it is there, and what kind it is, with no password.
//!
//! The question is the login that server lists use, which ACE answers and then forgets.

use crate::packet::{self, Header, LoginRequest, Packet, Sections};

const TRACKER: &str = "acservertracker:jj9h26hcsggc";
/// Shorter than the question, so that a forged one cannot be used to flood anyone.
pub const WAYGATE_ANSWER: &[u8] = b"\0waygate speaks QUIC here";

pub fn question() -> Vec<u8> {
    let request = LoginRequest {
        password: None,
        ..LoginRequest::new(TRACKER.to_owned(), Default::default())
    };
    packet::plain(Header::new(0, 0, 0), &Sections { login: Some(request), ..Sections::default() })
}

/// Tells the game's datagrams from others on the same port, by the size in the header.
pub fn is_of_the_game(bytes: &[u8]) -> bool {
    bytes
        .get(16..18)
        .is_some_and(|size| usize::from(u16::from_le_bytes([size[0], size[1]])) + 20 == bytes.len())
}

pub fn is_plain_answer(bytes: &[u8]) -> bool {
    is_of_the_game(bytes) && Packet::read(bytes).is_ok()
}
