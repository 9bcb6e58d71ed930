//! The questions that a sweep asks of what it touches, and the answers.

use glam::Vec3;

use crate::collider::Lift;

pub(super) enum Probe {
    /// An ordinary move. A face touched but not moved against is noted, and dealt with last.
    Move { brush: Option<Brush> },
    /// The foot has met something in mid-air: back up along the move until it rests there.
    Land { lift: Lift, struck: Vec3 },
    /// The body has been lowered, or is up against a step: lift it onto the ground.
    Settle(Lift),
    /// Is there ground under the middle of the lowered foot? `Settled` is a yes.
    Bear { least_normal_z: f32 },
    /// Is there room here?
    Fit,
    /// Move out of walls, ignoring objects.
    Escape,
    /// Is there room for a camera, which ignores water and the edge of the world?
    View,
}

#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub(super) normal: Vec3,
    pub(super) is_foot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Clear,
    /// The trial position has been moved, and must be tested again.
    Moved,
    /// Ground has been found, and nothing more need be tested.
    Settled,
    Blocked,
}

impl Verdict {
    pub(super) fn if_so(self, condition: bool) -> Self {
        if condition { self } else { Self::Clear }
    }

    pub(super) fn or_else(self, next_test: impl FnOnce() -> Self) -> Self {
        if self == Self::Clear { next_test() } else { self }
    }
}
