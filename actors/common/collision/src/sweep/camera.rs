//! The camera's spring arm: a small sphere sent straight out until it touches something.

use dat::Sphere;
use glam::Vec3;
use types::Position;

use super::{
    MAX_SUB_STEPS, Mover, Sweep,
    pass::pass,
    probe::{Probe, Verdict},
};
use crate::{Shape, Space};

/// Halvings of the last sub-step: enough that the camera glides along a wall and does not judder.
const REFINEMENTS: u32 = 10;

/// The farthest point along `offset` from `pivot` that a sphere can reach, in its own cell.
/// `pivot.cell` need only be near.
pub fn sweep_camera(space: Space, pivot: &Position, offset: Vec3, radius: f32) -> Position {
    let Some(pivot) = space.resident.locate(pivot) else { return *pivot };
    let shape = Shape::new([Sphere { origin: Vec3::ZERO, radius }], 0.0, 0.0);
    let mut sweep = Sweep::new(space, Mover::new(shape, pivot.rotation), pivot);
    if offset.is_finite() {
        extend_arm(&mut sweep, offset);
    }
    sweep.arrival().0
}

fn extend_arm(sweep: &mut Sweep, offset: Vec3) {
    sweep.departure = Some(sweep.from.point);
    let radius = sweep.mover.shape.radius();
    let offset = offset.clamp_length_max(radius * MAX_SUB_STEPS);
    let count = (offset.length() / radius).ceil();
    let mut sub_step = offset / count;
    if !(0..count as u32).all(|_| try_view(sweep, sub_step)) {
        for _ in 0..REFINEMENTS {
            sub_step /= 2.0;
            try_view(sweep, sub_step);
        }
    }
}

fn try_view(sweep: &mut Sweep, sub_step: Vec3) -> bool {
    sweep.retreat_to(sweep.from);
    sweep.at.point += sub_step;
    let has_room = pass(sweep, &mut Probe::View, 1) == Verdict::Clear;
    if has_room {
        sweep.from = sweep.at;
    }
    has_room
}
