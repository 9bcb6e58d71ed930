//! Makes a trial position good: the body lands, slides, steps down, or keeps from an edge.

use glam::Vec3;
use types::EPSILON;
use world::WALKABLE_NORMAL_Z;

use super::{
    Pose, Sweep,
    pass::{climb_or_slide, fits, pass, resolve, settle},
    probe::{Brush, Probe, Verdict},
};
use crate::{GroundContact, collider::Ledge};

pub(super) const ROUNDS: usize = 3;

/// Adjusts the trial position until the body fits there, if it can.
pub(super) fn advance(sweep: &mut Sweep) -> bool {
    let mut probe = Probe::Move { brush: None };
    for _ in 0..ROUNDS {
        let verdict = match (pass(sweep, &mut probe, ROUNDS), &probe) {
            (Verdict::Clear, &Probe::Land { struck, .. }) => {
                return finish_landing(sweep, struck);
            }
            (Verdict::Clear, &Probe::Move { brush: Some(Brush { normal, is_foot }) }) => {
                if is_foot { climb_or_slide(sweep, -normal) } else { sweep.slide(-normal) }
            }
            (Verdict::Clear, _) => keep_to_the_ground(sweep),
            (verdict, _) => verdict,
        };
        if verdict != Verdict::Moved {
            return verdict != Verdict::Blocked;
        }
    }
    false
}

fn finish_landing(sweep: &mut Sweep, struck: Vec3) -> bool {
    let has_landed =
        sweep.contact.is_some() && resolve(sweep, &mut Probe::Fit, ROUNDS) == Verdict::Clear;
    if !has_landed {
        match sweep.last_contact.take() {
            Some(_) => sweep.is_halted = true,
            None => sweep.hit = Some(struck),
        }
    }
    has_landed
}

/// A body that had contact, and ends a sub-step without, steps down or stops at the edge.
fn keep_to_the_ground(sweep: &mut Sweep) -> Verdict {
    if sweep.contact.is_some() || sweep.ground_contact == GroundContact::Air {
        return Verdict::Clear;
    }
    let aloft = sweep.at;
    let (height, least_normal_z) = sweep.step_of(sweep.mover.shape.step_down);
    if step_down(sweep, height, least_normal_z) {
        return Verdict::Clear;
    }
    let (found, ledge) = (sweep.contact, sweep.ledge.take());
    sweep.retreat_to(aloft);
    if sweep.ground_contact != GroundContact::Ground || !sweep.mover.edge_slide {
        return Verdict::Clear;
    }
    match (found.map(|contact| contact.plane.normal), ledge) {
        (Some(cliff), _) if cliff.z < least_normal_z => sweep.skirt(cliff),
        (Some(_), None) => Verdict::Clear,
        _ => {
            let ledge = ledge.or_else(|| ledge_left_behind(sweep, aloft));
            let Some(back) = ledge.and_then(|ledge| ledge.back_from_edge(&sweep.foot())) else {
                return Verdict::Blocked;
            };
            sweep.slide(if back.dot(sweep.movement()) > 0.0 { -back } else { back })
        }
    }
}

fn ledge_left_behind<'a>(sweep: &mut Sweep<'a>, aloft: Pose<'a>) -> Option<Ledge<'a>> {
    sweep.retreat_to(sweep.from);
    step_down(sweep, sweep.mover.shape.step_down, WALKABLE_NORMAL_Z);
    sweep.retreat_to(aloft);
    sweep.ledge.take()
}

/// Lowers the body from a place where it fits, and lifts it back onto whatever it has sunk into.
pub(super) fn step_down(sweep: &mut Sweep, height: f32, least_normal_z: f32) -> bool {
    let ((drop, drops), known_to_fit) = (drops_for(sweep, height), sweep.at.point);
    (0..drops).any(|_| {
        sweep.at.point.z -= drop;
        settle(sweep, drop, least_normal_z)
            && is_supported(sweep, least_normal_z)
            && (sweep.at.point.abs_diff_eq(known_to_fit, EPSILON / 4.0) || fits(sweep))
    })
}

/// A drop longer than the foot's diameter could pass right through a floor, so it is cut up.
fn drops_for(sweep: &Sweep, height: f32) -> (f32, u32) {
    let radius = sweep.mover.shape.radius();
    match sweep.mover.spheres.len() {
        _ if height <= 2.0 * radius => (height, 1),
        1 => (radius / 2.0, 1),
        _ => ((height / 2.0).min(1.9 * radius), 2),
    }
}

/// A body that stops at edges needs ground under its middle, not just under its rim.
fn is_supported(sweep: &mut Sweep, least_normal_z: f32) -> bool {
    let minds_edges = sweep.mover.edge_slide && sweep.ground_contact == GroundContact::Ground;
    if !minds_edges || sweep.ledge.is_none_or(|ledge| ledge.is_under(&sweep.foot())) {
        return true;
    }
    let (standing, contact) = (sweep.at, sweep.contact);
    sweep.at.point.z -= drops_for(sweep, sweep.mover.shape.step_down).0;
    let is_supported = pass(sweep, &mut Probe::Bear { least_normal_z }, 1) == Verdict::Settled;
    sweep.retreat_to(standing);
    sweep.contact = contact;
    is_supported
}
