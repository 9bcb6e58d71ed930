//! A reliable, ordered connection over datagrams, as a state machine for each end.
//!
//! The owner feeds a link the datagrams that arrive, sends whatever `transmit` returns, and calls
//! `transmit` again by the link's `deadline`. Messages come out whole, once, and in order. Memory
//! is bounded whatever the peer does: past a limit the link ends, and says which.

mod assembly;
mod channel;
mod client;
mod inbound;
mod outbound;
mod server;

use std::fmt;

pub use client::{ClientLink, LinkEvent};
pub use server::{Arrival, ServerLink, classify, disconnect_datagram};

/// A server listens on two neighbouring ports. Once connected, a client sends to the first and
/// hears from the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerPort {
    First = 0,
    Second = 1,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Datagram {
    /// The server's end of the journey, whichever way it goes.
    pub port: ServerPort,
    pub bytes: Vec<u8>,
}

/// Leaves out the bytes, since a login request holds the password in the clear.
impl fmt::Debug for Datagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes, {:?} port", self.bytes.len(), self.port)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Handshaking,
    Connected,
    /// A server's link that takes no more messages, but still sees its last ones across.
    Closing,
    Ended(LinkEnd),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkEnd {
    #[error("the login request got no answer")]
    NoAnswer,
    #[error("the handshake began but did not finish")]
    HandshakeStalled,
    #[error("the other end went silent")]
    Silence,
    #[error("the other end disconnected")]
    PeerLeft,
    #[error("this end closed the connection")]
    Closed,
    #[error("the other end no longer has a packet that was lost")]
    PacketGone,
    #[error("the other end began a message of more than {limit} bytes")]
    MessageTooLong { limit: usize },
    #[error("the other end left more than {limit} bytes of messages unfinished")]
    TooMuchUnfinished { limit: usize },
    #[error("more than {limit} bytes are waiting for the other end to take them")]
    Backlog { limit: usize },
}
