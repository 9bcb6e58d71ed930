//! The plain data that a host's game, gates and store have in common.
//!
//! It is what their messages carry, kept apart from those so that the game needs no actor. None of
//! it is a stored format: the store has types of its own for that.

mod character;
pub mod gates;
mod survey;

pub use crate::{
    character::{Character, GameClock, Sighting},
    survey::{BodyType, Found, PlaceCheck, WorldInfo},
};
