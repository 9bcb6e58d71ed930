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
    "plans.toml",
    "dungeon.toml",
    "realms.toml"
];

/// Implements `Deserialize` for an enum of lower-case words that has `#[serde(remote = "Self")]`.
#[macro_export]
macro_rules! in_any_case {
    ($words:ty) => {
        impl<'de> serde::Deserialize<'de> for $words {
            fn deserialize<D: serde::Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
                let word = <String as serde::Deserialize>::deserialize(written)?.to_lowercase();
                Self::deserialize(serde::de::value::StringDeserializer::new(word))
            }
        }
    };
}
