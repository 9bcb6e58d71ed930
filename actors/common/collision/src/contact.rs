//! What a body rests against.

use dat::Plane;
use glam::Vec3;
use types::LandblockId;
use world::WALKABLE_NORMAL_Z;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroundContact {
    Air,
    /// Against something too steep to walk on.
    Steep,
    Ground,
}

impl GroundContact {
    pub(crate) fn on(contact: Option<Contact>) -> Self {
        match contact {
            None => Self::Air,
            Some(contact) if contact.plane.normal.z < WALKABLE_NORMAL_Z => Self::Steep,
            Some(_) => Self::Ground,
        }
    }
}

/// The surface that a body rests against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub(crate) plane: Plane,
    /// In water the body is sunk below the plane on purpose.
    pub(crate) is_wet: bool,
}

impl Contact {
    pub(crate) fn dry(plane: Plane) -> Self {
        Self { plane, is_wet: false }
    }

    /// The same surface, measured from another landblock's corner.
    pub(crate) fn rebased(self, from: LandblockId, to: LandblockId) -> Self {
        let d = self.plane.distance(from.offset_to(to));
        Self { plane: Plane { d, ..self.plane }, ..self }
    }
}

/// What one tick's sweep leaves for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Support {
    pub(crate) contact: Option<Contact>,
    /// The level normal of the last thing hit, which the next tick slides along.
    pub(crate) sliding: Option<Vec3>,
    /// How many tries in a row have failed to fall.
    pub(crate) stalls: u8,
}
