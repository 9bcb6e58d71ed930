//! The world at one instant, as plain values for the renderer to draw.

mod bodies;
mod sky;
mod transition;
mod viewpoint;

use types::Position;

pub use self::{bodies::*, sky::*, transition::*, viewpoint::*};

/// Debug drawing, switched from the console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    pub cells: bool,
    pub portals: bool,
    pub collision: bool,
}

/// Where build mode would put a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    /// The centre of the 1 m cube.
    pub position: Position,
    pub allowed: bool,
}
