//! Finds room for a body that arrives from nowhere, after a login or a teleport.

use std::f32::consts::PI;

use glam::Vec3;
use types::Heading;

use super::{
    Pose, Sweep, Verdict,
    footwork::{LANDABLE_NORMAL_Z, ROUNDS},
    probe::Probe,
};

const SEARCH_RADIUS: f32 = 4.0;
/// Smaller bodies are searched for as coarsely as a human is.
const FINEST_SPACING: f32 = 0.48;

impl Sweep<'_> {
    /// Out of the walls, then away from objects, then down to the ground if that is near.
    pub(crate) fn find_a_place(&mut self) -> bool {
        let (mut centre, mut freed) = (self.at, self.at);
        if self.resolve(&mut Probe::Escape, ROUNDS) == Verdict::Clear {
            freed = self.at;
        }
        // As in ACE, a body that only overlaps a wall is left to the rings; one behind it is not.
        let radius = self.mover.shape.radius();
        if (freed.point - centre.point).truncate().length() < radius {
            centre.point.z = freed.point.z;
        } else {
            centre = freed;
        }
        let spots =
            spots_around(radius).map(|offset| Pose { point: centre.point + offset, ..centre });
        let has_room = spots.chain([freed]).any(|spot| {
            self.retreat_to(spot);
            self.resolve(&mut Probe::Fit, ROUNDS) == Verdict::Clear
        });
        if !has_room {
            return false;
        }
        let (aloft, contact) = (self.at, self.contact);
        if !self.step_down(self.mover.shape.step_down, LANDABLE_NORMAL_Z) {
            self.retreat_to(aloft);
            self.contact = contact;
        }
        self.from = self.at;
        true
    }
}

/// The centre, and then ever wider rings, each clockwise from north.
fn spots_around(radius: f32) -> impl Iterator<Item = Vec3> {
    let spacing = radius.max(FINEST_SPACING);
    let rings = (SEARCH_RADIUS / spacing).ceil();
    let ring = move |number: u32| {
        let distance = SEARCH_RADIUS * number as f32 / rings;
        let spots = 2.0 * (PI * distance / spacing).ceil();
        (0..spots as u32).map(move |spot| {
            Heading::from_degrees(360.0 * spot as f32 / spots).forward() * distance
        })
    };
    [Vec3::ZERO].into_iter().chain((1..=rings as u32).flat_map(ring))
}
