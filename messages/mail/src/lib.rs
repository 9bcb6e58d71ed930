//! What waygate's actors say to each other: one module for each recipient.
//!
//! Actors depend on this crate and never on one another. Each module has a `Message` enum, and
//! the types that only make sense as its contents. [`names`] says how all of them compare names.

pub mod audio;
pub mod console;
pub mod environment;
pub mod gates;
pub mod host;
pub mod link;
pub mod names;
pub mod physics;
pub mod renderer;
pub mod session;
pub mod settings;
pub mod store;
pub mod streaming;
pub mod teleport;

mod peers;
mod setting;

pub use peers::{HostMocks, HostPeers, Mocks, Peers};
pub use setting::Setting;
