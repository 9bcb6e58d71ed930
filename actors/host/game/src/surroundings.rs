//! What the bodies that the host moves can run into.

use collision::{Obstacle, Obstacles};
use glam::Vec3;
use types::Position;

use crate::{
    gates::show::ShownGates,
    ground::Ground,
    objects::Objects,
    usables::{Usable, Usables},
};

/// Creatures keep clear of doors, portals and the like, as if each were a box of this half size.
const CLEARANCE: Vec3 = Vec3::new(0.9, 0.9, 2.0);

pub(crate) struct Surroundings<'a> {
    pub(crate) ground: &'a mut Ground,
    pub(crate) usables: &'a Usables,
    pub(crate) gates: &'a ShownGates,
}

impl Surroundings<'_> {
    /// What stands within `range` of a place, roughly, for bodies that the host moves.
    pub(crate) fn obstacles_near(
        &self,
        objects: &Objects,
        centre: &Position,
        range: f32,
    ) -> Obstacles {
        let mut obstacles = self.gates.obstacles_near(centre, range);
        let near =
            centre.landblock().around(1).flat_map(|landblock| objects.in_landblock(landblock));
        for (id, usable) in near.filter_map(|id| Some((id, self.usables.get(id)?))) {
            let at = objects[id].position;
            let is_fixture = !matches!(usable, Usable::Creature | Usable::GatePart { .. });
            if is_fixture && at.distance_to(centre) <= range + CLEARANCE.length() {
                obstacles.set(id, Obstacle::block(at, CLEARANCE));
            }
        }

        obstacles
    }
}
