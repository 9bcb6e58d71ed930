//! Finds room for a body that arrives from nowhere, after a login or a teleport.

use std::f32::consts::PI;

use glam::Vec3;
use types::{Heading, Position};
use world::{WALKABLE_NORMAL_Z, cell_list::Site};

use super::{
    Pose, Sweep, Verdict,
    footwork::{LANDABLE_NORMAL_Z, ROUNDS},
    probe::Probe,
};

const SEARCH_RADIUS: f32 = 4.0;
/// Smaller bodies are searched for as coarsely as a human is.
const FINEST_SPACING: f32 = 0.48;

impl<'a> Sweep<'a> {
    /// Out of the walls, then onto or away from objects, then down to the ground if that is near.
    pub(crate) fn find_a_place(&mut self) -> bool {
        let (centre, freed) = self.leave_walls();
        if !(self.fits_at(centre)
            || self.steps_up_at(centre)
            || self.fits_around(centre)
            || self.fits_at(freed))
        {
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

    /// Where to search from, and where being pushed clear of every wall would leave the body.
    /// As in ACE, one that only overlaps a wall is left to the search; one behind it is not.
    fn leave_walls(&mut self) -> (Pose<'a>, Pose<'a>) {
        let given = self.at;
        let freed = if self.resolve(&mut Probe::Escape, ROUNDS) == Verdict::Clear {
            self.at
        } else {
            given
        };
        if (freed.point - given.point).truncate().length() < self.mover.shape.radius() {
            (Pose { point: given.point.with_z(freed.point.z), ..given }, freed)
        } else {
            (freed, freed)
        }
    }

    /// The cell list reaches only what the body touches, so after a jump its cell is found anew.
    fn jump_to(&mut self, spot: Pose<'a>) -> bool {
        self.retreat_to(spot);
        let point = self.foot().origin + spot.site.id.landblock().offset_to(self.origin);
        let resident = self.space.resident;
        let foot = resident.locate(&Position { cell: spot.site.id, point, ..Position::default() });
        foot.map(|foot| self.at.site = Site::find(resident, foot.cell)).is_some()
    }

    fn fits_at(&mut self, spot: Pose<'a>) -> bool {
        self.jump_to(spot) && self.resolve(&mut Probe::Fit, ROUNDS) == Verdict::Clear
    }

    fn steps_up_at(&mut self, spot: Pose<'a>) -> bool {
        self.jump_to(spot)
            && self.settle(self.mover.shape.step_up, WALKABLE_NORMAL_Z)
            && self.fits()
    }

    fn fits_around(&mut self, centre: Pose<'a>) -> bool {
        let mut offsets = rings(self.mover.shape.radius());
        offsets.any(|offset| self.fits_at(Pose { point: centre.point + offset, ..centre }))
    }
}

/// Spots on ever wider rings, each clockwise from north.
fn rings(radius: f32) -> impl Iterator<Item = Vec3> {
    let spacing = radius.max(FINEST_SPACING);
    let rings = (SEARCH_RADIUS / spacing).ceil();
    let ring = move |number: u32| {
        let distance = SEARCH_RADIUS * number as f32 / rings;
        let spots = 2.0 * (PI * distance / spacing).ceil();
        (0..spots as u32).map(move |spot| {
            Heading::from_degrees(360.0 * spot as f32 / spots).forward() * distance
        })
    };
    (1..=rings as u32).flat_map(ring)
}
