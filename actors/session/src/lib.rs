//! The actor that owns the link to the server, and drives the `state` crate with what arrives.
//!
//! It talks to every server the same way, ACE or waygate's own. Whatever its peers are doing it
//! keeps the link alive, and when one of them is rebuilt it tells it everything again. Rebuilt
//! itself, it logs in afresh from its [`Login`].

mod actor;

mod connection;
mod delegating;
mod feed;
mod forgetting;
mod login;
mod publishing;
mod rewinding;
mod sky;
mod tables;
#[cfg(test)]
mod tests;

pub use state::Entry;

pub use crate::{actor::Session, login::Login};

type Ctx = runtime::Context<client::session::Message>;
