//! The records, one struct for each stored layout.
//!
//! Fields keep their stored values: flags and booleans stay numbers, and shortened ids stay short.
//! A field that the flags leave out is empty, zero or `None`.

mod animation;
mod bsp;
mod cell;
mod clothing;
mod combat;
mod contract;
mod creation;
mod effect;
mod experience;
mod geometry;
mod hook;
mod id_map;
mod iteration;
mod kind;
mod language;
mod material;
mod naming;
mod pose;
mod primitive;
mod region;
mod render_surface;
mod setup;
mod skill;
mod sound;
mod spell;

pub use animation::*;
pub use bsp::*;
pub use cell::*;
pub use clothing::*;
pub use combat::*;
pub use contract::*;
pub use creation::*;
pub use effect::*;
pub use experience::*;
pub use geometry::*;
pub use hook::*;
pub use id_map::*;
pub use iteration::*;
pub use kind::*;
pub use language::*;
pub use material::*;
pub use naming::*;
pub use pose::*;
pub use primitive::*;
pub use region::*;
pub use render_surface::*;
pub use setup::*;
pub use skill::*;
pub use sound::*;
pub use spell::*;
