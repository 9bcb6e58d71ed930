//! waygate's typed settings, one section for each actor that owns some.
//!
//! Every value in a [`Settings`] that came from a file or from [`Edit::apply`] is within
//! its stated range, so nobody downstream checks again. Watching the file is the settings actor's job.

mod bindings;
mod chord;
mod edit;
mod gamepad;
mod keys;
mod problem;
mod read;
mod schema;
mod sections;
mod syntax;
#[cfg(test)]
mod tests;

pub use bindings::{Action, InputPreset};
pub use chord::{Button, Chord, Modifiers};
pub use edit::{Edit, SaveError, create_if_missing, save};
pub use keys::{Value, lookup};
pub use problem::Problem;
pub use read::{Loaded, load, parse, reread};
pub use schema::Key;
pub use sections::*;

/// The commented file that a first run writes. It holds every default.
const DEFAULT_TOML: &str = include_str!("../default.toml");

/// The version of the file's format that this release writes. Older ones always load.
const VERSION: u32 = 1;
