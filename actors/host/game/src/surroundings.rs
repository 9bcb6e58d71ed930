//! What the bodies that the host moves can run into.

use collision::{Obstacle, Obstacles};
use glam::Vec3;
use types::Position;

use crate::{
    doors,
    gates::show::ShownGates,
    ground::Ground,
    objects::Objects,
    usables::{Usable, Usables},
};

/// Creatures keep clear of doors, portals and the like, as if each were a box of this half size.
const CLEARANCE: Vec3 = Vec3::new(0.9, 0.9, 2.0);

const BARRIER: Vec3 = Vec3::new(doors::HALF_WIDTH, 0.3, 4.0);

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
            let size = match usable {
                Usable::Door { is_barrier: true, shuts_at: None } => BARRIER,
                Usable::Door { is_barrier: true, .. }
                | Usable::Creature
                | Usable::GatePart { .. } => continue,
                _ => CLEARANCE,
            };
            if at.distance_to(centre) <= range + size.length() {
                obstacles.set(id, Obstacle::block(at, size));
            }
        }

        obstacles
    }
}
