//! To the link: the edge that owns the sockets, or stands in for them in a simulation.

use std::{fmt, net::SocketAddr, time::Duration};

use runtime::Reply;
use wire::{Password, ServerAddress};

#[derive(Debug)]
pub enum Message {
    Send(Datagram),
    /// From a host: all that one client is due. The system can often take them in one call.
    SendAll(Vec<Datagram>),
    /// From a simulated link's own timer: this datagram has been delayed long enough.
    Arrive(Datagram),
    /// From session: find out what kind of server this is, and get ready to talk to it. The answer is
    /// [`News::Opened`]. The server has `patience` for each of its replies.
    Open {
        server: String,
        patience: Duration,
    },
    /// From the console: let in those who have the address that this answers with. With nowhere
    /// named, it listens on all networks.
    Invite(Option<SocketAddr>, Reply<Result<ServerAddress, String>>),
    /// From the console: end the invitation, and the visits of those who came by it.
    Uninvite(Reply<Result<(), String>>),
}

impl runtime::Message for Message {
    fn may_be_lost(&self) -> bool {
        matches!(self, Self::Send(_) | Self::SendAll(_) | Self::Arrive(_))
    }
}

impl Message {
    /// Those that it asks to have sent.
    pub fn into_datagrams(self) -> Vec<Datagram> {
        match self {
            Self::Send(datagram) => vec![datagram],
            Self::SendAll(datagrams) => datagrams,
            _ => Vec::new(),
        }
    }
}

/// What a client's link tells session, besides datagrams.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// So many bytes of the server's world have come, of so many.
    Fetching(u64, u64),
    Opened(Result<Opened, NotOpened>),
    /// The tunnel has closed, and why. `restarted` says that its host is there, but has forgotten it.
    Closed {
        why: String,
        restarted: bool,
    },
    Notice(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    /// Where its datagrams are to be sent, and will come from.
    pub server: SocketAddr,
    /// For a player who gave none. Only a waygate host has one, and no two hosts the same.
    pub guest_password: Option<Password>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NotOpened {
    pub why: String,
    /// Whether trying again could help.
    pub may_pass: bool,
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
