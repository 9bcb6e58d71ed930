//! What a body does about what it meets: slides, steps up, steps down, lands, or keeps from an edge.

use glam::Vec3;
use types::EPSILON;
use world::WALKABLE_NORMAL_Z;

use super::{
    Pose, Sweep, Verdict,
    probe::{Brush, Probe},
};
use crate::{
    GroundContact,
    collider::{Collider, Ledge, Lift},
};

/// Anything gentler than 85 degrees can be landed on, if only to slide down it.
pub(super) const LANDABLE_NORMAL_Z: f32 = 0.087_155_7;
/// How far a body steps, up or down, while it is on ground too steep to walk on.
const STEP_ON_STEEP_GROUND: f32 = 0.04;
pub(super) const ROUNDS: usize = 3;
const SETTLING_ROUNDS: usize = 5;

impl<'a> Sweep<'a> {
    /// Makes the trial position good, if it can be made so.
    pub(super) fn advance(&mut self) -> bool {
        let mut probe = Probe::Move { brush: None };
        for _ in 0..ROUNDS {
            let verdict = match (self.pass(&mut probe, ROUNDS), &probe) {
                (Verdict::Clear, &Probe::Land { struck, .. }) => {
                    return self.finish_landing(struck);
                }
                (Verdict::Clear, &Probe::Move { brush: Some(Brush { normal, is_foot }) }) => {
                    if is_foot {
                        self.climb_or_slide(-normal)
                    } else {
                        self.slide(-normal)
                    }
                }
                (Verdict::Clear, _) => self.keep_to_the_ground(),
                (verdict, _) => verdict,
            };
            if verdict != Verdict::Moved {
                return verdict != Verdict::Blocked;
            }
        }
        false
    }

    pub(super) fn walk_into(&mut self, collider: Collider, brush: &mut Option<Brush>) -> Verdict {
        let spheres = self.spheres_at(self.at.point);
        for (sphere, is_foot) in spheres.iter().zip([true, false]) {
            let Some(strike) = collider.strike(sphere, self.movement()) else { continue };
            let reach = sphere.origin.z - sphere.radius + self.mover.shape.step_up;
            if !strike.is_head_on {
                *brush = Some(Brush { normal: strike.normal, is_foot });
            } else if is_foot && strike.top.is_none_or(|top| top <= reach) {
                return self.climb_or_slide(strike.normal);
            } else {
                return self.slide(strike.normal);
            }
        }
        Verdict::Clear
    }

    pub(super) fn fly_into(&mut self, collider: Collider, probe: &mut Probe) -> Verdict {
        let (spheres, movement) = (self.spheres_at(self.at.point), self.movement());
        if let Some(strike) = collider.strike(&spheres[0], movement) {
            *probe = Probe::Land {
                lift: Lift::new(-movement, LANDABLE_NORMAL_Z),
                struck: strike.normal,
            };
            Verdict::Moved
        } else if let Some(strike) = spheres.get(1).and_then(|head| collider.strike(head, movement))
        {
            self.hit = Some(strike.normal);
            Verdict::Blocked
        } else {
            Verdict::Clear
        }
    }

    fn finish_landing(&mut self, struck: Vec3) -> bool {
        let has_landed =
            self.contact.is_some() && self.resolve(&mut Probe::Fit, ROUNDS) == Verdict::Clear;
        if !has_landed {
            match self.last_contact.take() {
                Some(_) => self.is_halted = true,
                None => self.hit = Some(struck),
            }
        }
        has_landed
    }

    /// Keeps the part of the move that runs along both the wall and the ground.
    pub(super) fn slide(&mut self, wall: Vec3) -> Verdict {
        self.hit = Some(wall);
        let ground =
            self.contact.take().or(self.last_contact).map_or(Vec3::Z, |it| it.plane.normal);
        let (along, movement) = (wall.cross(ground), self.movement());
        let kept = if along.length_squared() >= EPSILON {
            Some(movement.project_onto(along)).filter(|kept| kept.length_squared() >= EPSILON)
        } else {
            (wall.dot(ground) >= 0.0).then(|| movement.reject_from_normalized(wall))
        };
        let Some(kept) = kept else { return Verdict::Blocked };
        self.at.point = self.from.point + kept;
        Verdict::Moved
    }

    /// Slides along the crease where steep ground meets the ground underfoot. The steep plane need
    /// not run the way the crease does, so it is not remembered for the next tick to slide along.
    pub(super) fn skirt(&mut self, cliff: Vec3) -> Verdict {
        let hit_before = self.hit;
        let verdict = self.slide(cliff);
        self.hit = hit_before;
        verdict
    }

    fn climb_or_slide(&mut self, wall: Vec3) -> Verdict {
        let before = self.at;
        let (height, least_normal_z) = self.step_of(self.mover.shape.step_up);
        self.contact = None;
        if self.settle(height, least_normal_z) && self.fits() {
            return Verdict::Settled;
        }
        self.retreat_to(before);
        self.ledge = None;
        self.slide(wall)
    }

    /// How far the body can step from its present ground_contact, and onto how steep a surface.
    fn step_of(&self, on_walkable_ground: f32) -> (f32, f32) {
        match self.ground_contact {
            GroundContact::Ground => (on_walkable_ground, WALKABLE_NORMAL_Z),
            _ => (STEP_ON_STEEP_GROUND, LANDABLE_NORMAL_Z),
        }
    }

    /// Lifts the foot straight up onto what it touches. True if that is gentle enough.
    pub(super) fn settle(&mut self, height: f32, least_normal_z: f32) -> bool {
        let mut probe = Probe::Settle(Lift::new(Vec3::Z * height, least_normal_z));
        self.resolve(&mut probe, SETTLING_ROUNDS) == Verdict::Clear
            && self.contact.is_some_and(|contact| contact.plane.normal.z >= least_normal_z)
    }

    pub(super) fn fits(&mut self) -> bool {
        self.resolve(&mut Probe::Fit, 1) == Verdict::Clear
    }

    /// A body that had contact, and ends a sub-step without, steps down or else minds the edge.
    fn keep_to_the_ground(&mut self) -> Verdict {
        if self.contact.is_some() || self.ground_contact == GroundContact::Air {
            return Verdict::Clear;
        }
        let aloft = self.at;
        let (height, least_normal_z) = self.step_of(self.mover.shape.step_down);
        if self.step_down(height, least_normal_z) {
            return Verdict::Clear;
        }
        let (found, ledge) = (self.contact, self.ledge.take());
        self.retreat_to(aloft);
        if self.ground_contact != GroundContact::Ground || !self.mover.edge_slide {
            return Verdict::Clear;
        }
        match (found.map(|contact| contact.plane.normal), ledge) {
            (Some(cliff), _) if cliff.z < least_normal_z => self.skirt(cliff),
            (Some(_), None) => Verdict::Clear,
            _ => {
                let ledge = ledge.or_else(|| self.ledge_left_behind(aloft));
                let Some(back) = ledge.and_then(|ledge| ledge.brink(&self.foot())) else {
                    return Verdict::Blocked;
                };
                self.slide(if back.dot(self.movement()) > 0.0 { -back } else { back })
            }
        }
    }

    fn ledge_left_behind(&mut self, aloft: Pose<'a>) -> Option<Ledge<'a>> {
        self.retreat_to(self.from);
        self.step_down(self.mover.shape.step_down, WALKABLE_NORMAL_Z);
        self.retreat_to(aloft);
        self.ledge.take()
    }

    /// Lowers the body from a place where it fits, and lifts it back onto whatever it has sunk into.
    pub(super) fn step_down(&mut self, height: f32, least_normal_z: f32) -> bool {
        let ((drop, drops), known_to_fit) = (self.drops_for(height), self.at.point);
        (0..drops).any(|_| {
            self.at.point.z -= drop;
            self.settle(drop, least_normal_z)
                && self.is_borne(least_normal_z)
                && (self.at.point.abs_diff_eq(known_to_fit, EPSILON / 4.0) || self.fits())
        })
    }

    /// A drop longer than the foot's diameter could pass right through a floor, so it is cut up.
    fn drops_for(&self, height: f32) -> (f32, u32) {
        let radius = self.mover.shape.radius();
        match self.mover.spheres.len() {
            _ if height <= 2.0 * radius => (height, 1),
            1 => (radius / 2.0, 1),
            _ => ((height / 2.0).min(1.9 * radius), 2),
        }
    }

    /// A body that minds edges needs ground under its middle, not just under its rim.
    fn is_borne(&mut self, least_normal_z: f32) -> bool {
        let minds_edges = self.mover.edge_slide && self.ground_contact == GroundContact::Ground;
        if !minds_edges || self.ledge.is_none_or(|ledge| ledge.is_under(&self.foot())) {
            return true;
        }
        let (standing, contact) = (self.at, self.contact);
        self.at.point.z -= self.drops_for(self.mover.shape.step_down).0;
        let is_borne = self.pass(&mut Probe::Bear { least_normal_z }, 1) == Verdict::Settled;
        self.retreat_to(standing);
        self.contact = contact;
        is_borne
    }
}
