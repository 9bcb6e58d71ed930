//! The plain data that a host's game, gates and store have in common.
//!
//! It is what their messages carry, kept apart from those so that the game needs no actor. None of
//! it is a stored format: the store has types of its own for that.

mod character;
mod entity;
pub mod gates;
mod sheet;
mod world_info;
mod write_set;

pub use crate::{
    character::{Character, GameClock, Sighting},
    entity::{Colour, Entity, Generator, Inscription, Place, Properties, Supply},
    sheet::{Sheet, Vitae},
    world_info::{BodyType, Displaced, Displacement, Found, PlaceCheck, WorldInfo},
    write_set::{SavedGame, WriteSet},
};
