//! The words of the gate network: addresses, the frame's geometry, and what hosts and clients say.

mod address;
mod frame;
mod glyph;
mod nearby;
mod talk;
mod view;

pub use address::{Address, AddressError, GLYPHS};
pub use frame::{Block, BlockKind, FRAME, Facing, OPENING_RADIUS, Passage, Site, UnknownFacing};
pub use glyph::glyph_stars;
pub use nearby::{Nearby, NearbyChange};
pub use talk::{
    BookEntry, DhdScreen, Fragment, GateAction, GateListing, GateNews, GateOutcome, GateRequest,
    RealmSky,
};
pub use view::{FarEnd, GateState, GateView};
