//! Solid things that come and go: doors, creatures, gate blocks.
//!
//! They are found by the land cells under them, indoors too, so their number costs a step nothing.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use dat::{Frame, Sphere};
use glam::Vec3;
use types::{CellId, LandblockId, ObjectId, Position};
use world::{
    Hull, Model, Part, Resident, Solid,
    geometry::{enclosing, shifted, spheres_meet, usable_frame},
    occupancy::{Square, squares_under},
};

use crate::collider::Collider;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObstacleKind {
    Thing,
    /// Its spheres cannot be stood on.
    Creature,
    /// A creature that other players pass through.
    Player,
}

#[derive(Clone, Debug)]
pub struct Obstacle {
    landblock: LandblockId,
    solids: Vec<Solid>,
    bounds: Sphere,
    pub(crate) nature: ObstacleKind,
}

impl Obstacle {
    /// A model with its parts at these unscaled frames; any beyond them are at rest. One with no
    /// hull, cylinder or sphere blocks nothing.
    pub fn of_model(
        model: &Model,
        at: Position,
        scale: f32,
        mut pose: impl Iterator<Item = Frame>,
    ) -> Self {
        let frame = frame_of(&at);
        let posed = |part: &Part| {
            let rest = pose.next().as_ref().and_then(usable_frame).unwrap_or(part.rest);
            Part { rest, ..part.clone() }.solid(&frame, scale)
        };
        let solids = if model.has_hull() {
            model.parts.iter().filter_map(posed).collect()
        } else {
            model.solids(&frame, scale)
        };
        Self::new(at.cell, solids, ObstacleKind::Thing)
    }

    /// A box with its middle at `centre`.
    pub fn block(centre: Position, half_extents: Vec3) -> Self {
        Self::of_hull(centre, Arc::new(Hull::cuboid(half_extents.abs())))
    }

    pub fn of_hull(centre: Position, hull: Arc<Hull>) -> Self {
        let solid = Solid::Hull { hull, frame: frame_of(&centre), scale: 1.0 };
        Self::new(centre.cell, vec![solid], ObstacleKind::Thing)
    }

    /// The same solids as a creature's, or as those of a player whom other players pass through.
    pub fn alive(self, is_player: bool) -> Self {
        Self {
            nature: if is_player { ObstacleKind::Player } else { ObstacleKind::Creature },
            ..self
        }
    }

    #[cfg(test)]
    pub(crate) fn creature(shape: &crate::Shape, at: Position, is_player: bool) -> Self {
        let ball = |sphere| Solid::Ball(world::geometry::placed(sphere, &frame_of(&at), 1.0));
        Self::new(at.cell, shape.spheres().iter().map(ball).collect(), ObstacleKind::Thing)
            .alive(is_player)
    }

    fn new(cell: CellId, mut solids: Vec<Solid>, nature: ObstacleKind) -> Self {
        solids.retain(Solid::is_usable);
        let bounds = enclosing(solids.iter().map(Solid::bounds));
        Self { landblock: cell.landblock(), solids, bounds, nature }
    }

    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    pub(crate) fn overlaps_any(&self, origin: LandblockId, spheres: &[Sphere]) -> bool {
        self.colliders(origin).any(|collider| {
            spheres.iter().any(|sphere| collider.touches(sphere) || collider.buries(sphere))
        })
    }

    pub(crate) fn colliders(&self, origin: LandblockId) -> impl Iterator<Item = Collider<'_>> {
        let offset = origin.offset_to(self.landblock);
        self.solids.iter().map(move |solid| Collider::new(solid, offset))
    }

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        squares_under(self.landblock, &self.bounds)
    }
}

fn frame_of(position: &Position) -> Frame {
    Frame { origin: position.point, orientation: position.rotation.normalize() }
}

/// Everything live that is solid now. Leave out what is ethereal, such as an open door.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    by_id: BTreeMap<ObjectId, Obstacle>,
    by_square: BTreeSet<(Square, ObjectId)>,
}

impl Obstacles {
    pub fn set(&mut self, id: ObjectId, obstacle: Obstacle) {
        self.remove(id);
        self.by_square.extend(obstacle.squares().map(|square| (square, id)));
        self.by_id.insert(id, obstacle);
    }

    pub fn remove(&mut self, id: ObjectId) {
        for square in self.by_id.remove(&id).iter().flat_map(Obstacle::squares) {
            self.by_square.remove(&(square, id));
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn get(&self, id: ObjectId) -> Option<&Obstacle> {
        self.by_id.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Obstacle)> {
        self.by_id.iter().map(|(&id, obstacle)| (id, obstacle))
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Those whose bounds meet a sphere measured from `origin`. One may come more than once.
    pub(crate) fn near(
        &self,
        origin: LandblockId,
        sphere: Sphere,
    ) -> impl Iterator<Item = (ObjectId, &Obstacle)> {
        let listed =
            |square| self.by_square.range((square, ObjectId(0))..=(square, ObjectId(u32::MAX)));
        squares_under(origin, &sphere).flat_map(listed).filter_map(move |(_, id)| {
            let obstacle = self.by_id.get(id)?;
            let bounds = shifted(&obstacle.bounds, origin.offset_to(obstacle.landblock));
            spheres_meet(&bounds, &sphere).then_some((*id, obstacle))
        })
    }
}

/// Everything that a body can collide with.
#[derive(Clone, Copy, Debug)]
pub struct Space<'a> {
    pub resident: &'a Resident,
    pub obstacles: &'a Obstacles,
}
