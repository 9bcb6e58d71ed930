//! Where a path should end, and why there may be none.

use types::Position;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub at: Position,
    /// A path ends as soon as it is this near, in level metres.
    pub radius: f32,
    /// If something is in the way there, it may end this near instead.
    pub tolerance: f32,
}

impl Goal {
    /// What is further above or below than this is on another floor.
    const SAME_FLOOR: f32 = 1.5;

    pub fn exactly(at: Position) -> Self {
        Self { at, radius: 0.1, tolerance: 1.0 }
    }

    pub fn within(radius: f32, at: Position) -> Self {
        Self { at, radius, tolerance: radius + 2.0 }
    }

    pub fn is_reached(&self, from: &Position) -> bool {
        self.gap(from) <= self.radius
    }

    pub fn is_tolerable(&self, from: &Position) -> bool {
        self.gap(from) <= self.tolerance
    }

    /// Level metres, or infinity from another floor. Outdoors the ground may slope on the way.
    pub(crate) fn gap(&self, from: &Position) -> f32 {
        let offset = from.offset_to(&self.at);
        let level = offset.truncate().length();
        let is_outdoors = !from.cell.is_indoors() && !self.at.cell.is_indoors();
        let slope = if is_outdoors { 1.0 } else { 0.3 };
        if offset.z.abs() <= Self::SAME_FLOOR.min(0.6 * self.tolerance) + slope * level {
            level
        } else {
            f32::INFINITY
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoWay {
    #[error("there is no ground to start from")]
    NoStart,
    #[error("the data files have no such place")]
    NoSuchPlace,
    #[error("it is in solid rock")]
    InRock,
    #[error("no passage joins it to here, and no known portal or gate leads there")]
    Apart,
    #[error("sea or cliffs cut it off, and no known portal or gate leads there")]
    CutOff,
    #[error("walls or steep ground bar the last {metres} m")]
    Barred { metres: u32 },
}
