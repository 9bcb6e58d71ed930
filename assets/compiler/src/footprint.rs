//! Where a building stands.

use glam::Vec2;
use sample::geometry::Hull;
use types::Position;

use crate::source::Area;

/// The ground that a building covers.
pub(crate) struct Footprint {
    pub position: Position,
    pub area: Area,
    pub insides: Vec<Hull>,
}

impl Footprint {
    /// Whether a point is within the building's walls.
    pub(crate) fn encloses(&self, point: &Position) -> bool {
        let local = self.position.rotation.inverse() * self.position.offset_to(point);
        self.area.contains(local.truncate()) && self.insides.iter().any(|it| it.contains(local))
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        !self.is_clear_of(other) && !other.is_clear_of(self)
    }

    /// Whether all of `other` lies beyond one of this one's sides.
    fn is_clear_of(&self, other: &Self) -> bool {
        let offset = self.position.offset_to(&other.position);
        let corners = other.area.corners().map(|corner| {
            let from_here = offset + other.position.rotation * corner.extend(0.0);
            (self.position.rotation.inverse() * from_here).truncate()
        });
        let [low, high] =
            [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        self.area.overlap(Area { min: low, max: high }).is_none()
    }
}
