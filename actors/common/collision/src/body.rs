//! A moving thing, and one tick of its life: gravity, friction, the sweep, the bounce.
//!
//! Stepping allocates nothing and reads no clock. How time is cut into ticks is the caller's affair.

use arrayvec::ArrayVec;
use dat::Sphere;
use glam::{Quat, Vec3};
use types::GRAVITY;
use types::{EPSILON, ObjectId, Position};
use world::{CellList, Resident};

use crate::{
    GroundContact, Obstacle, Shape, Space,
    contact::Support,
    sweep::{Mover, Sweep, placement::find_a_place, travel::travel},
};

/// In any direction, in metres a second.
pub const SPEED_LIMIT: f32 = 50.0;
/// Slower than this counts as standing still.
const CRAWL: f32 = 0.25;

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
    support: Support,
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
            support: Support::default(),
        }
    }

    pub fn ground_contact(&self) -> GroundContact {
        GroundContact::on(self.support.contact)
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
        CellList::touched(resident, self.position.cell, &self.spheres())
    }

    pub fn overlaps(&self, obstacle: &Obstacle) -> bool {
        obstacle.overlaps_any(self.position.landblock(), &self.spheres())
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
        let mut sweep = Sweep::new(space, self.mover(start.rotation), start);
        if !find_a_place(&mut sweep) {
            return Err(PlaceError::Blocked);
        }
        (self.position, self.support) = sweep.arrival();
        Ok(())
    }

    /// Moves it with no test and keeps its velocity. It finds the ground again by falling.
    pub fn carry_to(&mut self, position: Position) {
        self.position = position;
        self.support = Support::default();
    }

    /// Forgets the wall that it was sliding along, so that its next step may go any way.
    pub fn stop_sliding(&mut self) {
        self.support.sliding = None;
    }

    /// Breaks contact with the ground, as a jump or a push does.
    pub fn launch(&mut self, velocity: Vec3) {
        self.velocity = velocity;
        self.support.contact = None;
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
        let mut sweep = Sweep::new(space, self.mover(self.position.rotation), self.position);
        sweep.resume(self.support, self.velocity);
        if !travel(&mut sweep, offset) {
            // What it last hit may be gone, as when a door opens; the next tick will find out.
            self.support.sliding = None;
            return Step::default();
        }
        let falling_speed = (-self.velocity.z).max(0.0);
        (self.position, self.support) = sweep.arrival();
        if sweep.has_stopped() {
            self.velocity = Vec3::ZERO;
        }
        if let Some(normal) = sweep.hit
            && !(was_on_ground && self.on_ground())
        {
            self.velocity -=
                normal * (self.velocity.dot(normal).min(0.0) * (1.0 + self.elasticity));
        }
        Step {
            landing_speed: (self.on_ground() && !was_on_ground).then_some(falling_speed),
            hit: sweep.hit,
            obstacle: sweep.obstacle,
        }
    }

    fn mover(&self, rotation: Quat) -> Mover {
        let mut mover = Mover::new(self.shape, rotation);
        (mover.id, mover.is_player) = (self.id, self.is_player);
        (mover.gravity, mover.edge_slide) = (self.gravity, self.edge_slide);
        mover
    }

    /// Applies friction and gravity, and returns how far its velocity carries it meanwhile.
    fn coast(&mut self, seconds: f32) -> Vec3 {
        let ground = self.support.contact.filter(|_| self.on_ground());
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
