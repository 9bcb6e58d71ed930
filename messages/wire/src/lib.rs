//! The Asheron's Call network protocol as ACE speaks it, for both ends.
//!
//! Nothing here owns a socket or a clock. A [`ClientLink`] or [`ServerLink`] takes datagrams and
//! the time, and gives datagrams and whole [`ServerMessage`]s or [`ClientMessage`]s.

mod address;
mod codec;
mod game;
mod link;
pub mod names;
mod packet;
mod password;
pub mod probe;
mod summary;

pub use address::{HostKey, Invitation, ServerAddress};
pub use codec::{DecodeError, Table, as_received};
pub use game::*;
pub use link::{
    Arrival, ClientLink, Datagram, LinkEnd, LinkEvent, LinkState, ServerLink, ServerPort, classify,
    disconnect_datagram,
};
pub use packet::{LoginRequest, Offer};
pub use password::Password;
pub use summary::describe;

#[cfg(test)]
mod tests;
