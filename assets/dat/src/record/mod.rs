//! The records, one struct for each stored layout.
//!
//! Fields keep their stored values: flags and booleans stay numbers, and shortened ids stay short.
//! A field that the flags leave out is empty, zero or `None`.

mod animation;
mod bsp;
mod cell;
mod effect;
mod game_table;
mod geometry;
mod hook;
mod id_map;
mod iteration;
mod kind;
mod material;
mod primitive;
mod region;
mod setup;
mod sound;

pub use animation::*;
pub use bsp::*;
pub use cell::*;
pub use effect::*;
pub use game_table::*;
pub use geometry::*;
pub use hook::*;
pub use id_map::*;
pub use iteration::*;
pub use kind::*;
pub use material::*;
pub use primitive::*;
pub use region::*;
pub use setup::*;
pub use sound::*;
