//! Ids, positions and time: the words that every waygate crate shares.

pub mod gate;
mod id;
mod location_text;
mod position;
mod time;

pub use id::{CellId, DataId, LandblockId, ObjectId, ParseIdError};
pub use location_text::{MapCoordinates, ParsePositionError};
pub use position::{CELL_SIZE, EPSILON, Heading, LANDBLOCK_SIZE, Position};
pub use time::Moment;

#[cfg(test)]
mod tests;
