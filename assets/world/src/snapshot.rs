//! The world at one instant, as plain values for the renderer to draw.

mod bodies;
mod sky;
mod transition;

pub use self::{bodies::*, sky::*, transition::*};

/// Debug drawing, switched from the console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    pub cells: bool,
    pub portals: bool,
    pub collision: bool,
}
