//! Finds room for a body that arrives from nowhere, after a login or a teleport.

use std::f32::consts::PI;

use glam::Vec3;
use types::{Heading, Position};
use world::{Site, WALKABLE_NORMAL_Z};

use super::{
    LANDABLE_NORMAL_Z, Pose, Sweep,
    footwork::{ROUNDS, step_down},
    pass::{fits, resolve, settle},
    probe::{Probe, Verdict},
};

const SEARCH_RADIUS: f32 = 4.0;
/// Smaller bodies are searched for as coarsely as a human is.
const FINEST_SPACING: f32 = 0.48;

/// Out of the walls, then onto or away from objects, then down to the ground if that is near.
pub(crate) fn find_a_place(sweep: &mut Sweep) -> bool {
    let (centre, freed) = leave_walls(sweep);
    if !(fits_at(sweep, centre)
        || steps_up_at(sweep, centre)
        || fits_around(sweep, centre)
        || fits_at(sweep, freed))
    {
        return false;
    }
    let (aloft, contact) = (sweep.at, sweep.contact);
    if !step_down(sweep, sweep.mover.shape.step_down, LANDABLE_NORMAL_Z) {
        sweep.retreat_to(aloft);
        sweep.contact = contact;
    }
    sweep.from = sweep.at;
    true
}

/// Where to search from, and where being pushed clear of every wall would leave the body.
/// As in ACE, one that only overlaps a wall is left to the search; one behind it is not.
fn leave_walls<'a>(sweep: &mut Sweep<'a>) -> (Pose<'a>, Pose<'a>) {
    let given = sweep.at;
    let freed =
        if resolve(sweep, &mut Probe::Escape, ROUNDS) == Verdict::Clear { sweep.at } else { given };
    if (freed.point - given.point).truncate().length() < sweep.mover.shape.radius() {
        (Pose { point: given.point.with_z(freed.point.z), ..given }, freed)
    } else {
        (freed, freed)
    }
}

/// The cell list reaches only what the body touches, so after a jump its cell is found anew.
fn jump_to<'a>(sweep: &mut Sweep<'a>, spot: Pose<'a>) -> bool {
    sweep.retreat_to(spot);
    let point = sweep.foot().origin + spot.site.id.landblock().offset_to(sweep.origin);
    let resident = sweep.space.resident;
    let foot = resident.locate(&Position { cell: spot.site.id, point, ..Position::default() });
    foot.map(|foot| sweep.at.site = Site::find(resident, foot.cell)).is_some()
}

fn fits_at<'a>(sweep: &mut Sweep<'a>, spot: Pose<'a>) -> bool {
    jump_to(sweep, spot) && resolve(sweep, &mut Probe::Fit, ROUNDS) == Verdict::Clear
}

fn steps_up_at<'a>(sweep: &mut Sweep<'a>, spot: Pose<'a>) -> bool {
    jump_to(sweep, spot)
        && settle(sweep, sweep.mover.shape.step_up, WALKABLE_NORMAL_Z)
        && fits(sweep)
}

fn fits_around<'a>(sweep: &mut Sweep<'a>, centre: Pose<'a>) -> bool {
    let mut offsets = rings(sweep.mover.shape.radius());
    offsets.any(|offset| fits_at(sweep, Pose { point: centre.point + offset, ..centre }))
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
