//! Moves a body through the world in sub-steps no longer than its radius.
//!
//! Each sub-step is an overlap test at its end point, as in the retail client, not a time of
//! impact. A trial position is nudged until every cell finds it clear, or else it is given up, so
//! the body only ever comes to rest where a test has passed. All points are measured from the
//! landblock that the sweep began in.

pub(crate) mod camera;
mod footwork;
mod pass;
pub(crate) mod placement;
mod probe;
mod terrain;
pub(crate) mod travel;

use dat::Sphere;
use glam::{Quat, Vec3};
use types::{EPSILON, LandblockId, ObjectId, Position};
use world::{Site, WALKABLE_NORMAL_Z, cell_list::CellSearch, geometry::shifted};

use self::probe::Verdict;
use crate::{
    GroundContact, Obstacle, Shape, Space,
    collider::Ledge,
    contact::{Contact, Support},
    obstacle::ObstacleKind,
};

/// A longer move is refused: at a human's size it is 480 m in one tick.
const MAX_SUB_STEPS: f32 = 1000.0;
/// A body that cannot fall loses its velocity at the second try, and gets a floor at the third.
const STALLS_THAT_STOP: u8 = 2;
const STALLS_THAT_WEDGE: u8 = 3;
/// Anything gentler than 85 degrees can be landed on, if only to slide down it.
const LANDABLE_NORMAL_Z: f32 = 0.087_155_7;
/// How far a body steps, up or down, while it is on ground too steep to walk on.
const STEP_ON_STEEP_GROUND: f32 = 0.04;
/// An obstacle that is this far into a body when a tick begins does not hold it there.
const ENTANGLED_DEPTH: f32 = 0.01;

#[derive(Clone, Copy)]
struct Pose<'a> {
    point: Vec3,
    site: Site<'a>,
}

/// One or two. Both are always worked out, which takes less time than asking how many there are.
struct Spheres {
    both: [Sphere; 2],
    count: usize,
}

impl std::ops::Deref for Spheres {
    type Target = [Sphere];

    fn deref(&self) -> &[Sphere] {
        &self.both[..self.count.min(2)]
    }
}

/// What a sweep needs to know of its body.
pub(crate) struct Mover {
    /// Turned as the body is, and relative to its origin.
    spheres: Spheres,
    /// Holds all that either can touch.
    bounds: Sphere,
    shape: Shape,
    rotation: Quat,
    pub(crate) id: Option<ObjectId>,
    pub(crate) is_player: bool,
    pub(crate) gravity: bool,
    pub(crate) edge_slide: bool,
}

impl Mover {
    #[inline]
    pub(crate) fn new(shape: Shape, rotation: Quat) -> Self {
        let turned = |ball: &Sphere| Sphere { origin: rotation * ball.origin, ..*ball };
        let own = shape.spheres();
        let spheres =
            Spheres { both: [turned(&own[0]), turned(&own[own.len() - 1])], count: own.len() };
        let bounds = turned(&shape.bounds());
        Self {
            spheres,
            bounds,
            shape,
            rotation,
            id: None,
            is_player: false,
            gravity: true,
            edge_slide: true,
        }
    }
}

/// A move in progress. The functions of the modules above work on it.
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
    searched: Option<Vec3>,
    ground: Option<terrain::Ground>,
    /// How the body stood at `from`, and on what.
    ground_contact: GroundContact,
    last_contact: Option<Contact>,
    /// What it stands on at `at`.
    contact: Option<Contact>,
    ledge: Option<Ledge<'a>>,
    sliding: Option<Vec3>,
    pub(crate) hit: Option<Vec3>,
    pub(crate) obstacle: Option<ObjectId>,
    stalls: u8,
    is_halted: bool,
}

impl<'a> Sweep<'a> {
    /// Starts in the air. Inlined so that the search's list, kilobytes of it, is not copied into place.
    #[inline(always)]
    pub(crate) fn new(space: Space<'a>, mover: Mover, start: Position) -> Self {
        let pose = Pose { point: start.point, site: Site::find(space.resident, start.cell) };
        Self {
            space,
            origin: start.landblock(),
            mover,
            departure: None,
            from: pose,
            at: pose,
            search: CellSearch::new(space.resident, start.landblock()),
            searched: None,
            ground: None,
            ground_contact: GroundContact::Air,
            last_contact: None,
            contact: None,
            ledge: None,
            sliding: None,
            hit: None,
            obstacle: None,
            stalls: 0,
            is_halted: false,
        }
    }

    /// Carries on from the last tick. A body that is moving away from a surface has left it.
    pub(crate) fn resume(&mut self, last: Support, velocity: Vec3) {
        self.contact = last.contact.filter(|contact| velocity.dot(contact.plane.normal) <= EPSILON);
        self.ground_contact = GroundContact::on(self.contact);
        (self.last_contact, self.sliding, self.stalls) = (last.contact, last.sliding, last.stalls);
    }

    /// Where the body has got to, and what it stands on, measured from that place's landblock.
    pub(crate) fn arrival(&self) -> (Position, Support) {
        let cell = self.from.site.id;
        let point = self.from.point + cell.landblock().offset_to(self.origin);
        let contact = self.contact.map(|contact| contact.rebased(self.origin, cell.landblock()));
        let support =
            Support { contact, sliding: self.sliding, stalls: self.stalls % STALLS_THAT_WEDGE };
        (Position { cell, point, rotation: self.mover.rotation }, support)
    }

    /// Whether the body has lost its velocity.
    pub(crate) fn has_stopped(&self) -> bool {
        self.is_halted || self.stalls >= STALLS_THAT_STOP
    }

    fn retreat_to(&mut self, pose: Pose<'a>) {
        (self.at, self.contact, self.searched) = (pose, None, None);
    }

    fn foot(&self) -> Sphere {
        shifted(&self.mover.spheres.both[0], self.at.point)
    }

    #[inline(always)]
    fn spheres_at(&self, point: Vec3) -> Spheres {
        let Spheres { both: [foot, head], count } = &self.mover.spheres;
        Spheres { both: [shifted(foot, point), shifted(head, point)], count: *count }
    }

    fn movement(&self) -> Vec3 {
        self.at.point - self.from.point
    }

    /// Keeps the part of the move that runs along both the wall and the ground.
    fn slide(&mut self, wall: Vec3) -> Verdict {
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
    fn skirt(&mut self, cliff: Vec3) -> Verdict {
        let hit_before = self.hit;
        let verdict = self.slide(cliff);
        self.hit = hit_before;
        verdict
    }

    /// How far the body can step from where it stands, and onto how steep a surface.
    fn step_of(&self, on_walkable_ground: f32) -> (f32, f32) {
        match self.ground_contact {
            GroundContact::Ground => (on_walkable_ground, WALKABLE_NORMAL_Z),
            _ => (STEP_ON_STEEP_GROUND, LANDABLE_NORMAL_Z),
        }
    }

    #[inline]
    fn update_search(&mut self) {
        // Stepping down and being lifted again ends where it began, but for rounding.
        if self.searched.is_none_or(|it| !it.abs_diff_eq(self.at.point, EPSILON / 4.0)) {
            self.searched = Some(self.at.point);
            self.search.run(self.at.site, &self.spheres_at(self.at.point));
        }
    }

    fn passes_through(&self, obstacle: &Obstacle) -> bool {
        let is_entangled = |departure| {
            let mut spheres = self.spheres_at(departure);
            spheres.both.iter_mut().for_each(|sphere| sphere.radius -= ENTANGLED_DEPTH);
            obstacle.overlaps_any(self.origin, &spheres)
        };
        (self.mover.is_player && obstacle.nature == ObstacleKind::Player)
            || self.departure.is_some_and(is_entangled)
    }
}
