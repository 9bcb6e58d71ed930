//! The world compiler.
//!
//! [`build`] turns a [`Source`], which is TOML, into DAT files and the host's content. The sample
//! world is one such source and has no privileges. `docs/world-building.md` describes the format.

mod atlas;
mod building;
mod compile;
mod context;
mod creation;
mod dungeon;
mod error;
mod flags;
mod footprint;
mod goods;
mod import;
mod interior;
mod land;
mod lint;
mod magic;
mod monsters;
mod output;
mod own_art;
mod placement;
mod population;
mod sky;
mod source;
mod story;
mod tables;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub use compile::{Built, Compiler, Summary, build};
pub use error::{Error, Warning};
pub use output::{FILES, finish_build};
pub use source::{Folder, Source, Stamps, json_schema, scaffold};

/// Names a cached copy. It changes with the sample's source, the version, and the code of each of
/// our crates that has a hand in the files.
pub fn fingerprint() -> u64 {
    let own = (env!("FINGERPRINT"), env!("CARGO_PKG_VERSION"));
    let used = (
        types::FINGERPRINT,
        dat::FINGERPRINT,
        world::FINGERPRINT,
        content::FINGERPRINT,
        rules::FINGERPRINT,
        sample::FINGERPRINT,
    );
    BuildHasherDefault::<DefaultHasher>::new().hash_one((own, used))
}
