//! The world as the data files describe it.
//!
//! [`Assets`] turns records into [`Model`]s and [`Landblock`]s, which hold all that drawing and
//! collision need. A [`Resident`] is the landblocks in memory. Only `Assets` touches the disk.

mod appearance;
mod assets;
mod atlas;
mod attempt;
mod building;
mod cache;
mod cell;
pub mod cell_list;
pub mod creation;
mod dye;
mod form;
pub mod geometry;
mod ground_kind;
mod hull;
pub mod icon;
mod landblock;
mod material;
mod merge;
mod mesh;
mod model;
pub mod occupancy;
mod picture;
mod records;
mod resident;
mod scenery;
mod sight;
pub mod snapshot;
mod solid;
mod terrain;
mod terrain_word;
#[cfg(test)]
mod tests;
mod wardrobe;

pub use appearance::Appearance;
pub use assets::{Assets, OpenError};
pub use atlas::{Atlas, chart};
pub use attempt::{Attempt, attempt};
pub use building::{Building, Doorway};
pub use cell::{Cell, Opening, Portal};
pub use cell_list::CellList;
pub use form::{Facing, Form, Level};
pub use geometry::WALKABLE_NORMAL_Z;
pub use ground_kind::GroundKind;
pub use hull::{Face, Hull};
pub use landblock::{Detail, Landblock, LoadError};
pub use material::{Blend, Material};
pub use merge::{Layer, Merge, TerrainTextures, Tile};
pub use mesh::{Batch, Mesh, Vertex, Visual};
pub use model::{Light, Model, Part, Prop};
pub use picture::Image;
pub use resident::{Resident, Site};
pub use sight::{Sight, Sightlines, Visibility};
pub use solid::Solid;
pub use terrain::{Terrain, cuts_sw_to_ne};
pub use terrain_word::TerrainWord;
pub use wardrobe::Wardrobe;

/// Changes with this crate's code, which has a hand in compiled worlds.
pub const FINGERPRINT: &str = env!("FINGERPRINT");
