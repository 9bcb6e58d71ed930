//! A source's own art, by name, once it has been imported.

use sample::{art::imported::Imported, mesh::Material};
use types::DataId;

use crate::source::Index;

#[derive(Clone, Copy)]
pub(crate) struct Sound {
    pub wave: DataId,
    /// Scenery that plays it.
    pub source: DataId,
}

#[derive(Clone)]
pub(crate) struct OwnArt {
    pub models: Index<Imported>,
    pub materials: Index<Material>,
    pub sounds: Index<Sound>,
}

impl Default for OwnArt {
    fn default() -> Self {
        Self {
            models: Index::of("model"),
            materials: Index::of("material"),
            sounds: Index::of("sound"),
        }
    }
}

impl OwnArt {
    /// Of its models.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        self.models.names()
    }
}
