//! To the link: the edge that owns the sockets, or stands in for them in a simulation.

use std::{fmt, net::SocketAddr};

#[derive(Debug)]
pub enum Message {
    Send(Datagram),
    /// From a simulated link's own timer: this datagram has been delayed long enough.
    Arrive(Datagram),
}

impl runtime::Message for Message {
    fn may_be_lost(&self) -> bool {
        true
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Datagram {
    /// Where it goes, or where it came from.
    pub peer: SocketAddr,
    /// Which of our own ports: a host has P (0) and P + 1 (1), a client only 0.
    pub local_port: u8,
    pub bytes: Vec<u8>,
}

/// Leaves out the bytes, since a login request holds the password in the clear.
impl fmt::Debug for Datagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes, peer {}", self.bytes.len(), self.peer)
    }
}
