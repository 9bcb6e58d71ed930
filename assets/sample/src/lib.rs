//! The world compiler, and the sample world's source.
//!
//! [`build`] turns a [`Source`], which is TOML, into DAT files and the host's content. The sample
//! world is one such source and has no privileges. `docs/world-building.md` describes the format.

mod art;
mod atlas;
mod building;
mod compile;
mod dungeon;
mod error;
mod geometry;
mod interior;
mod land;
mod mesh;
mod placement;
mod population;
mod records;
mod sky;
mod source;
#[cfg(test)]
mod tests;
mod workshop;

pub use compile::{Summary, build};
pub use error::Error;
pub use source::{Source, scaffold};

/// Names a cached copy. It changes with this crate's code, the sample's source and the version.
pub fn fingerprint() -> u64 {
    env!("SAMPLE_FINGERPRINT").parse().expect("the build script prints a number")
}
