//! The camera's spring arm: a small sphere sent straight out until it touches something.

use dat::Sphere;
use glam::Vec3;
use types::Position;
use world::Resident;

use super::{MAX_SUB_STEPS, Sweep, Verdict, probe::Probe};
use crate::{Body, Obstacles, Shape, Space};

/// Halvings of the last sub-step: enough that the camera glides along a wall and does not judder.
const REFINEMENTS: u32 = 10;

/// As [`Space::sweep_camera`], with no live objects in the way.
pub fn sweep_camera(resident: &Resident, pivot: &Position, offset: Vec3, radius: f32) -> Position {
    Space { resident, obstacles: &Obstacles::default() }.sweep_camera(pivot, offset, radius)
}

impl Space<'_> {
    /// The farthest point along `offset` from `pivot` that a sphere can reach, in its own cell.
    /// `pivot.cell` need only be near.
    pub fn sweep_camera(self, pivot: &Position, offset: Vec3, radius: f32) -> Position {
        let Some(pivot) = self.resident.locate(pivot) else { return *pivot };
        let lens = Body::new(Shape::new([Sphere { origin: Vec3::ZERO, radius }], 0.0, 0.0), pivot);
        let mut sweep = Sweep::new(self, &lens, pivot);
        if offset.is_finite() {
            sweep.extend_arm(offset);
        }
        sweep.arrival().0
    }
}

impl Sweep<'_> {
    fn extend_arm(&mut self, offset: Vec3) {
        self.departure = Some(self.from.point);
        let radius = self.mover.shape.radius();
        let offset = offset.clamp_length_max(radius * MAX_SUB_STEPS);
        let count = (offset.length() / radius).ceil();
        let mut sub_step = offset / count;
        if !(0..count as u32).all(|_| self.try_view(sub_step)) {
            for _ in 0..REFINEMENTS {
                sub_step /= 2.0;
                self.try_view(sub_step);
            }
        }
    }

    fn try_view(&mut self, sub_step: Vec3) -> bool {
        self.retreat_to(self.from);
        self.at.point += sub_step;
        let has_room = self.pass(&mut Probe::View, 1) == Verdict::Clear;
        if has_room {
            self.from = self.at;
        }
        has_room
    }
}
