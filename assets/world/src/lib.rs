//! The world as the data files describe it: loading it, and moving bodies through it.
//!
//! [`Assets`] turns records into [`Model`]s and [`Landblock`]s, which hold all that drawing and
//! collision need. A [`Resident`] is the landblocks in memory. A [`Body`] steps through those and
//! through the live [`Obstacles`], by the retail client's rules. Only `Assets` touches the disk.

mod appearance;
mod assets;
mod attempt;
mod body;
mod building;
mod cache;
mod cell;
mod cell_list;
mod collider;
pub mod content;
mod form;
mod geometry;
mod hull;
mod landblock;
mod material;
mod merge;
mod mesh;
mod model;
mod obstacle;
mod occupancy;
mod picture;
mod resident;
mod scenery;
mod shape;
mod sight;
mod solid;
mod sweep;
mod terrain;
#[cfg(test)]
mod tests;

pub use appearance::Appearance;
pub use assets::{Assets, OpenError};
pub use attempt::{Attempt, attempt};
pub use body::{Body, Footing, GRAVITY, PlaceError, SPEED_LIMIT, Space, Step, WALKABLE_NORMAL_Z};
pub use building::{Building, Doorway};
pub use cell::{Cell, Opening, Portal};
pub use cell_list::CellList;
pub use form::{Facing, Form, Level};
pub use hull::{Face, Hull};
pub use landblock::{Detail, Landblock, LoadError};
pub use material::{Blend, Material};
pub use merge::{Layer, Merge, TerrainTextures, Tile};
pub use mesh::{Batch, Mesh, Vertex, Visual};
pub use model::{Light, Model, Part, Prop};
pub use obstacle::{Obstacle, Obstacles};
pub use picture::Image;
pub use resident::Resident;
pub use shape::Shape;
pub use sight::{Sight, Sightlines, Visibility};
pub use solid::Solid;
pub use terrain::{Terrain, TerrainWord, cuts_sw_to_ne};
