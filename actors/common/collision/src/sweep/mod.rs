//! Moves a body through the world in sub-steps no longer than its radius.
//!
//! Each sub-step is an overlap test at its end point, as in the retail client, not a time of
//! impact. A trial position is nudged until every cell finds it clear, or else it is given up, so
//! the body only ever comes to rest where a test has passed. All points are measured from the
//! landblock that the sweep began in.

pub(crate) mod camera;
mod footwork;
mod placement;
mod probe;

use std::f32::consts::SQRT_2;

use arrayvec::ArrayVec;
use dat::Sphere;
use glam::{Quat, Vec3};
use types::{EPSILON, LandblockId, ObjectId, Position};
use world::{
    cell_list::{CellSearch, Site},
    geometry::{enclosing, plane_through, shifted},
};

use crate::{Body, GroundContact, Shape, Space, Step, body::Contact, collider::Ledge};

/// A longer move is refused: at a human's size it is 480 m in one tick.
const MAX_SUB_STEPS: f32 = 1000.0;
/// Following a steep plane downwards lengthens a sub-step; this many radii still cannot skip a face.
const MAX_SUB_STEP: f32 = 1.6;
/// A body that cannot fall loses its velocity at the second try, and gets a floor at the third.
const STALLS_THAT_STOP: u8 = 2;
const STALLS_THAT_WEDGE: u8 = 3;

#[derive(Clone, Copy)]
struct Pose<'a> {
    point: Vec3,
    site: Site<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Clear,
    /// The trial position has been moved, and must be tested again.
    Moved,
    /// Ground has been found, and nothing more need be tested.
    Settled,
    Blocked,
}

/// What a sweep needs to know of its body.
struct Mover {
    /// Turned as the body is, and relative to its origin.
    spheres: ArrayVec<Sphere, 2>,
    /// Holds all that either can touch.
    bounds: Sphere,
    shape: Shape,
    rotation: Quat,
    id: Option<ObjectId>,
    is_player: bool,
    gravity: bool,
    edge_slide: bool,
}

pub(crate) struct Sweep<'a> {
    space: Space<'a>,
    origin: LandblockId,
    mover: Mover,
    /// Where the tick began; `None` during a placement.
    departure: Option<Vec3>,
    /// The last position that passed.
    from: Pose<'a>,
    /// The position on trial.
    at: Pose<'a>,
    search: CellSearch<'a>,
    /// The point that `search` describes.
    surveyed: Option<Vec3>,
    ground: Option<probe::Ground>,
    /// How the body stood at `from`, and on what.
    ground_contact: GroundContact,
    last_contact: Option<Contact>,
    /// What it stands on at `at`.
    contact: Option<Contact>,
    ledge: Option<Ledge<'a>>,
    sliding: Option<Vec3>,
    hit: Option<Vec3>,
    obstacle: Option<ObjectId>,
    stalls: u8,
    is_halted: bool,
}

impl<'a> Sweep<'a> {
    /// Inlined so that the search's list, kilobytes of it, is not copied into place.
    #[inline(always)]
    pub(crate) fn new(space: Space<'a>, body: &Body, start: Position) -> Self {
        let turned = |ball: &Sphere| Sphere { origin: start.rotation * ball.origin, ..*ball };
        let spheres: ArrayVec<_, 2> = body.shape.spheres().iter().map(turned).collect();
        // A cylinder's rim is square, so it is met from farther away than a sphere reaches.
        let with_corners = |ball: &Sphere| Sphere { radius: ball.radius * SQRT_2, ..*ball };
        let pose = Pose { point: start.point, site: Site::find(space.resident, start.cell) };
        let contact =
            body.contact.filter(|contact| body.velocity.dot(contact.plane.normal) <= EPSILON);
        Self {
            space,
            origin: start.landblock(),
            mover: Mover {
                bounds: enclosing(spheres.iter().map(with_corners)),
                spheres,
                shape: body.shape,
                rotation: start.rotation,
                id: body.id,
                is_player: body.is_player,
                gravity: body.gravity,
                edge_slide: body.edge_slide,
            },
            departure: None,
            from: pose,
            at: pose,
            search: CellSearch::new(space.resident, start.landblock()),
            surveyed: None,
            ground: None,
            ground_contact: GroundContact::on(contact),
            last_contact: body.contact,
            contact,
            ledge: None,
            sliding: body.sliding,
            hit: None,
            obstacle: None,
            stalls: body.stalls,
            is_halted: false,
        }
    }

    /// Goes as far along `offset` as the world allows. False if the body could not even set out.
    pub(crate) fn travel(&mut self, offset: Vec3) -> bool {
        self.departure = Some(self.from.point);
        let count = (offset.length() / self.mover.shape.radius()).ceil();
        if !(1.0..=MAX_SUB_STEPS).contains(&count) {
            return false;
        }
        for taken in 0..count as u32 {
            let sub_step = self.bend(offset / count);
            if sub_step.length_squared() < EPSILON * EPSILON {
                return taken > 0;
            }
            self.at.point += sub_step + self.rise_clear_of_contact();
            (self.contact, self.ledge) = (None, None);
            let got_there = self.advance();
            self.finish_sub_step(got_there);
            if self.stalls > 0 {
                break;
            }
        }
        true
    }

    /// Turns a sub-step along the last thing hit, or along the ground.
    fn bend(&mut self, sub_step: Vec3) -> Vec3 {
        self.sliding = self.sliding.filter(|wall| wall.dot(sub_step) < 0.0);
        match (self.sliding, self.contact.map(|contact| contact.plane.normal)) {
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
                let downhill =
                    sub_step.with_z(-sub_step.truncate().dot(ground.truncate()) / ground.z);
                downhill.clamp_length_max(MAX_SUB_STEP * self.mover.shape.radius())
            }
        }
    }

    /// Terrain is stood on by the foot's lowest point, so on a slope the sphere cuts its plane.
    fn rise_clear_of_contact(&self) -> Vec3 {
        let Some(Contact { plane, is_wet: false }) = self.contact else { return Vec3::ZERO };
        let foot = self.foot();
        let depth = foot.radius - plane.distance(foot.origin);
        let rise = depth / plane.normal.z;
        if depth > EPSILON && rise < foot.radius { Vec3::Z * rise } else { Vec3::ZERO }
    }

    fn finish_sub_step(&mut self, got_there: bool) {
        let is_making_progress = if got_there {
            let has_moved = !self.at.point.abs_diff_eq(self.from.point, EPSILON);
            self.from = self.at;
            has_moved
        } else {
            self.give_up();
            self.ground_contact == GroundContact::Ground && self.contact.is_some()
        };
        if self.mover.gravity {
            self.count_stall(is_making_progress);
        }
        self.sliding = self.hit.map(|normal| direction_or_zero(normal.with_z(0.0)));
        self.last_contact = self.contact;
        self.ground_contact = GroundContact::on(self.contact);
    }

    fn give_up(&mut self) {
        self.retreat_to(self.from);
        let foot = self.foot();
        let is_in_reach =
            |last: &Contact| last.plane.distance(foot.origin).abs() < foot.radius + EPSILON;
        self.contact = self.last_contact.filter(is_in_reach);
        self.is_halted |= self.last_contact.is_some();
        self.hit.get_or_insert(Vec3::Z);
    }

    fn count_stall(&mut self, is_making_progress: bool) {
        self.stalls = if is_making_progress { 0 } else { self.stalls + 1 };
        if self.stalls >= STALLS_THAT_WEDGE {
            let foot = self.foot();
            let floor = plane_through(foot.origin - Vec3::Z * foot.radius, Vec3::Z);
            self.contact = Some(Contact::dry(floor));
        }
    }

    /// Where the body has got to, and what it stands on, measured from that place's landblock.
    pub(crate) fn arrival(&self) -> (Position, Option<Contact>) {
        let cell = self.from.site.id;
        let point = self.from.point + cell.landblock().offset_to(self.origin);
        let contact = self.contact.map(|contact| contact.rebased(self.origin, cell.landblock()));
        (Position { cell, point, rotation: self.mover.rotation }, contact)
    }

    pub(crate) fn conclude(&self, body: &mut Body) -> Step {
        (body.position, body.contact) = self.arrival();
        body.sliding = self.sliding;
        body.stalls = self.stalls % STALLS_THAT_WEDGE;
        if self.is_halted || self.stalls >= STALLS_THAT_STOP {
            body.velocity = Vec3::ZERO;
        }
        Step { hit: self.hit, obstacle: self.obstacle, landing_speed: None }
    }

    fn retreat_to(&mut self, pose: Pose<'a>) {
        (self.at, self.contact, self.surveyed) = (pose, None, None);
    }

    fn foot(&self) -> Sphere {
        shifted(&self.mover.spheres[0], self.at.point)
    }

    fn spheres_at(&self, point: Vec3) -> ArrayVec<Sphere, 2> {
        self.mover.spheres.iter().map(|sphere| shifted(sphere, point)).collect()
    }

    fn movement(&self) -> Vec3 {
        self.at.point - self.from.point
    }
}

/// Zero for a vector too short to have a direction worth trusting.
fn direction_or_zero(vector: Vec3) -> Vec3 {
    let length = vector.length();
    if length < EPSILON { Vec3::ZERO } else { vector / length }
}
