//! A moving thing, and one tick of its life: gravity, friction, the sweep, the bounce.
//!
//! Stepping allocates nothing and reads no clock. How time is cut into ticks is the caller's affair.

use arrayvec::ArrayVec;
use dat::{Plane, Sphere};
use glam::Vec3;
use types::{EPSILON, LandblockId, ObjectId, Position};
use world::{CellList, Resident, WALKABLE_NORMAL_Z};

use crate::{Obstacles, Shape, sweep::Sweep};

pub const GRAVITY: f32 = 9.8;
/// In any direction, in metres a second.
pub const SPEED_LIMIT: f32 = 50.0;
/// Slower than this counts as standing still.
const CRAWL: f32 = 0.25;

/// Everything that a body can collide with.
#[derive(Clone, Copy, Debug)]
pub struct Space<'a> {
    pub resident: &'a Resident,
    pub obstacles: &'a Obstacles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroundContact {
    Air,
    /// Against something too steep to walk on.
    Steep,
    Ground,
}

impl GroundContact {
    pub(crate) fn on(contact: Option<Contact>) -> Self {
        match contact {
            None => Self::Air,
            Some(contact) if contact.plane.normal.z < WALKABLE_NORMAL_Z => Self::Steep,
            Some(_) => Self::Ground,
        }
    }
}

/// The surface that a body rests against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub(crate) plane: Plane,
    /// In water the body is sunk below the plane on purpose.
    pub(crate) is_wet: bool,
}

impl Contact {
    pub(crate) fn dry(plane: Plane) -> Self {
        Self { plane, is_wet: false }
    }

    /// The same surface, measured from another landblock's corner.
    pub(crate) fn rebased(self, from: LandblockId, to: LandblockId) -> Self {
        let d = self.plane.distance(from.offset_to(to));
        Self { plane: Plane { d, ..self.plane }, ..self }
    }
}

/// What happened in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// The normal of the last thing that got in the way.
    pub hit: Option<Vec3>,
    pub obstacle: Option<ObjectId>,
    /// How fast the body was falling, if it has just reached walkable ground.
    pub landing_speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaceError {
    #[error("that place is not loaded")]
    NotResident,
    #[error("that point is in no cell")]
    NoCell,
    #[error("there is no room within 4 m of that point")]
    Blocked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Turn it freely. To move it, use [`Self::place`] or [`Self::carry_to`].
    pub position: Position,
    pub velocity: Vec3,
    pub shape: Shape,
    /// The obstacle that stands for this body, which it never hits.
    pub id: Option<ObjectId>,
    pub is_player: bool,
    pub gravity: bool,
    /// Whether it refuses to walk off a drop deeper than it can step down.
    pub edge_slide: bool,
    /// The share of its speed that it loses in a second on the ground.
    pub friction: f32,
    pub elasticity: f32,
    pub(crate) contact: Option<Contact>,
    /// The level normal of the last thing hit, which the next tick slides along.
    pub(crate) sliding: Option<Vec3>,
    /// How many tries in a row have failed to fall.
    pub(crate) stalls: u8,
}

impl Body {
    /// A body in the air at `position`, with a player's constants.
    pub fn new(shape: Shape, position: Position) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            shape,
            id: None,
            is_player: false,
            gravity: true,
            edge_slide: true,
            friction: 0.95,
            elasticity: 0.05,
            contact: None,
            sliding: None,
            stalls: 0,
        }
    }

    pub fn ground_contact(&self) -> GroundContact {
        GroundContact::on(self.contact)
    }

    pub fn on_ground(&self) -> bool {
        self.ground_contact() == GroundContact::Ground
    }

    /// Its spheres, measured from its landblock's corner.
    pub fn spheres(&self) -> ArrayVec<Sphere, 2> {
        let Position { point, rotation, .. } = self.position;
        let placed = |ball: &Sphere| Sphere { origin: point + rotation * ball.origin, ..*ball };
        self.shape.spheres().iter().map(placed).collect()
    }

    pub fn cells(&self, resident: &Resident) -> CellList {
        resident.cells_touched(self.position.cell, &self.spheres())
    }

    /// Arrives as after a teleport: at rest, in the right cell, clear of walls and objects, and on
    /// the ground if there is any within a step. On failure it hangs at `position` as given.
    pub fn place(&mut self, space: Space, position: Position) -> Result<(), PlaceError> {
        self.carry_to(position);
        self.velocity = Vec3::ZERO;
        let foot = Position { point: self.spheres()[0].origin, ..position };
        let cell = space.resident.locate(&foot).filter(Position::is_finite).map(|foot| foot.cell);
        space
            .resident
            .in_full(cell.unwrap_or(position.cell).landblock())
            .ok_or(PlaceError::NotResident)?;
        let cell = cell.ok_or(PlaceError::NoCell)?;
        let start = Position { cell, point: position.point_from(cell.landblock()), ..position };
        let mut sweep = Sweep::new(space, self, start);
        if !sweep.find_a_place() {
            return Err(PlaceError::Blocked);
        }
        (self.position, self.contact) = sweep.arrival();
        Ok(())
    }

    /// Moves it with no test and keeps its velocity. It finds the ground again by falling.
    pub fn carry_to(&mut self, position: Position) {
        self.position = position;
        (self.contact, self.sliding, self.stalls) = (None, None, 0);
    }

    /// Breaks contact with the ground, as a jump or a push does.
    pub fn launch(&mut self, velocity: Vec3) {
        self.velocity = velocity;
        self.contact = None;
    }

    /// One tick. `walk` is the offset that its legs ask for, which counts only on walkable ground.
    /// A body whose cell is not resident stays exactly as it is.
    pub fn step(&mut self, space: Space, walk: Vec3, seconds: f32) -> Step {
        if !(space.resident.has_cell(self.position.cell) && seconds > 0.0 && seconds.is_finite()) {
            return Step::default();
        }
        let was_on_ground = self.on_ground();
        let walk = if was_on_ground && walk.is_finite() { walk } else { Vec3::ZERO };
        let offset = walk + self.coast(seconds);
        if offset.abs().max_element() < EPSILON {
            return Step::default();
        }
        let mut sweep = Sweep::new(space, self, self.position);
        if !sweep.travel(offset) {
            // What it last hit may be gone, as when a door opens; the next tick will find out.
            self.sliding = None;
            return Step::default();
        }
        let falling_speed = (-self.velocity.z).max(0.0);
        let step = sweep.conclude(self);
        if let Some(normal) = step.hit
            && !(was_on_ground && self.on_ground())
        {
            self.velocity -=
                normal * (self.velocity.dot(normal).min(0.0) * (1.0 + self.elasticity));
        }
        Step {
            landing_speed: (self.on_ground() && !was_on_ground).then_some(falling_speed),
            ..step
        }
    }

    /// Applies friction and gravity, and returns how far its velocity carries it meanwhile.
    fn coast(&mut self, seconds: f32) -> Vec3 {
        let ground = self.contact.filter(|_| self.on_ground());
        let pull =
            if self.gravity && ground.is_none() { Vec3::NEG_Z * GRAVITY } else { Vec3::ZERO };
        let mut offset = Vec3::ZERO;
        if self.velocity != Vec3::ZERO {
            let velocity = self.velocity.clamp_length_max(SPEED_LIMIT);
            let is_moving = velocity.length_squared() >= CRAWL * CRAWL + EPSILON;
            self.velocity = match ground.map(|ground| ground.plane.normal) {
                _ if !is_moving => Vec3::ZERO,
                Some(normal) if velocity.dot(normal) < CRAWL => {
                    velocity.reject_from_normalized(normal)
                        * (1.0 - self.friction).max(0.0).powf(seconds)
                }
                _ => velocity,
            };
            offset = (self.velocity + pull * (seconds / 2.0)) * seconds;
        }
        self.velocity += pull * seconds;
        offset
    }
}
