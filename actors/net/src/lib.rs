//! The real link: an actor for each client and for the host, and the tasks that read their sockets.
//!
//! Session and host see the game's datagrams whichever way those travel: in the clear, as ACE and other
//! clients need; in a QUIC tunnel, between two waygates; or in memory, within one program. A tunnel
//! also brings the client the host's world.

mod address;
mod cache;
mod client;
mod control;
mod door;
mod fetch;
mod host;
mod identity;
mod invitations;
mod jobs;
mod known_hosts;
mod manifest;
mod opening;
mod probe;
mod profile;
mod quic;
mod routes;
mod socket;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use shared::link::{Datagram, News};

pub use crate::{
    address::resolve, client::start_client, door::HostSetup, host::HostLink, opening::ClientSetup,
    probe::is_up, profile::Profile, quic::Closing,
};

/// What a link does with each datagram that arrives.
pub type Inbox = Arc<dyn Fn(Datagram) + Send + Sync>;
/// What a client's link does with all else that it has to say.
pub type NewsInbox = Arc<dyn Fn(News) + Send + Sync>;
