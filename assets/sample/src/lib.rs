//! The stock art, the meshes and records that it is made of, and the sample world's source.

pub mod art;
pub mod geometry;
pub mod mesh;
mod random;
pub mod records;

/// Changes with this crate's code and the sample world's source.
pub const FINGERPRINT: &str = env!("FINGERPRINT");

macro_rules! embedded {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../world/", $name)))),*]
    };
}

/// The sample world's files, by name.
pub const WORLD: &[(&str, &str)] = embedded![
    "world.toml",
    "overworld.toml",
    "town.toml",
    "dungeon.toml",
    "realms.toml",
    "goods.toml",
    "story/1-ember.toml",
    "story/2-glade.toml",
    "story/3-workshop.toml",
    "story/4-first-gate.toml",
    "story/errands.toml"
];
