//! One tick's move, cut into sub-steps that follow walls and the ground.

use glam::Vec3;
use types::EPSILON;
use world::geometry::plane_through;

use super::{MAX_SUB_STEPS, STALLS_THAT_WEDGE, Sweep, footwork::advance};
use crate::{GroundContact, contact::Contact};

/// Following a steep plane downwards lengthens a sub-step; this many radii still cannot skip a face.
const MAX_SUB_STEP: f32 = 1.6;

/// Goes as far along `offset` as the world allows. False if the body could not even set out.
pub(crate) fn travel(sweep: &mut Sweep, offset: Vec3) -> bool {
    sweep.departure = Some(sweep.from.point);
    let radius = sweep.mover.shape.radius();
    let count = if offset.length_squared() <= radius * radius {
        1.0
    } else {
        (offset.length() / radius).ceil()
    };
    if !(1.0..=MAX_SUB_STEPS).contains(&count) {
        return false;
    }
    for taken in 0..count as u32 {
        let sub_step = bend(sweep, offset / count);
        if sub_step.length_squared() < EPSILON * EPSILON {
            return taken > 0;
        }
        sweep.at.point += sub_step + rise_clear_of_contact(sweep);
        (sweep.contact, sweep.ledge) = (None, None);
        let got_there = advance(sweep);
        finish_sub_step(sweep, got_there);
        if sweep.stalls > 0 {
            break;
        }
    }
    true
}

/// Turns a sub-step along the last thing hit, or along the ground.
fn bend(sweep: &mut Sweep, sub_step: Vec3) -> Vec3 {
    sweep.sliding = sweep.sliding.filter(|wall| wall.dot(sub_step) < 0.0);
    match (sweep.sliding, sweep.contact.map(|contact| contact.plane.normal)) {
        (None, None) => sub_step,
        (Some(wall), None) => sub_step.reject_from_normalized(wall),
        (Some(wall), Some(ground)) => {
            let along = direction_or_zero(ground.cross(wall));
            along * along.dot(sub_step)
        }
        (None, Some(ground)) if ground.dot(sub_step) <= 0.0 => {
            sub_step.reject_from_normalized(ground)
        }
        (None, Some(ground)) => {
            let downhill = sub_step.with_z(-sub_step.truncate().dot(ground.truncate()) / ground.z);
            downhill.clamp_length_max(MAX_SUB_STEP * sweep.mover.shape.radius())
        }
    }
}

/// Terrain is stood on by the foot's lowest point, so on a slope the sphere cuts its plane.
fn rise_clear_of_contact(sweep: &Sweep) -> Vec3 {
    let Some(Contact { plane, is_wet: false }) = sweep.contact else { return Vec3::ZERO };
    let foot = sweep.foot();
    let depth = foot.radius - plane.distance(foot.origin);
    let rise = depth / plane.normal.z;
    if depth > EPSILON && rise < foot.radius { Vec3::Z * rise } else { Vec3::ZERO }
}

fn finish_sub_step(sweep: &mut Sweep, got_there: bool) {
    let is_making_progress = if got_there {
        let has_moved = !sweep.at.point.abs_diff_eq(sweep.from.point, EPSILON);
        sweep.from = sweep.at;
        has_moved
    } else {
        give_up(sweep);
        sweep.ground_contact == GroundContact::Ground && sweep.contact.is_some()
    };
    if sweep.mover.gravity {
        count_stall(sweep, is_making_progress);
    }
    sweep.sliding = sweep.hit.map(|normal| direction_or_zero(normal.with_z(0.0)));
    sweep.last_contact = sweep.contact;
    sweep.ground_contact = GroundContact::on(sweep.contact);
}

fn give_up(sweep: &mut Sweep) {
    sweep.retreat_to(sweep.from);
    let foot = sweep.foot();
    let is_in_reach =
        |last: &Contact| last.plane.distance(foot.origin).abs() < foot.radius + EPSILON;
    sweep.contact = sweep.last_contact.filter(is_in_reach);
    sweep.is_halted |= sweep.last_contact.is_some();
    sweep.hit.get_or_insert(Vec3::Z);
}

fn count_stall(sweep: &mut Sweep, is_making_progress: bool) {
    sweep.stalls = if is_making_progress { 0 } else { sweep.stalls + 1 };
    if sweep.stalls >= STALLS_THAT_WEDGE {
        let foot = sweep.foot();
        let floor = plane_through(foot.origin - Vec3::Z * foot.radius, Vec3::Z);
        sweep.contact = Some(Contact::dry(floor));
    }
}

/// Zero for a vector too short to have a direction worth trusting.
fn direction_or_zero(vector: Vec3) -> Vec3 {
    let length = vector.length();
    if length < EPSILON { Vec3::ZERO } else { vector / length }
}
