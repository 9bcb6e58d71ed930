//! The actor that watches the config file, and sends each other actor its section when it changes.
//!
//! A key with a mistake keeps its last good value, and the player is told the line, the key and
//! the cause.

mod actor;
mod layers;
mod owners;
#[cfg(test)]
mod tests;
mod watcher;

pub use actor::SettingsActor;
pub use watcher::{Watcher, watch};
