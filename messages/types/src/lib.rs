//! Ids, positions and time: the words that every waygate crate shares.

pub mod creation;
pub mod gate;
mod id;
pub mod item;
pub mod keyword;
mod location_text;
mod mailbox;
pub mod options;
pub mod places;
mod position;
pub mod private;
pub mod stats;
mod swaps;
pub mod text;
mod time;

pub use id::{CellId, DataId, LANDBLOCK_SIZE, LandblockId, ObjectId, ParseIdError};
pub use location_text::{MapCoordinates, ParsePositionError};
pub use mailbox::MailboxReport;
pub use position::{CELL_SIZE, EPSILON, GRAVITY, Heading, Position};
pub use swaps::{PaletteRange, PartSwap, TextureSwap};
pub use text::plain_text;
pub use time::Moment;

/// Changes with this crate's code.
pub const FINGERPRINT: &str = env!("FINGERPRINT");

#[cfg(test)]
mod tests;
