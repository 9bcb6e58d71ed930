//! What gates mean to a body: a solid frame with steps up to it, and an opening worth reporting.

use std::sync::{Arc, LazyLock};

use collision::{Obstacle, Obstacles};
use glam::Vec3;
use types::{
    ObjectId, Position,
    gate::{Nearby, Site},
};
use world::Hull;

/// How far from an opening its plane matters. At the speed limit a tick covers a fifth of this.
const REPORTING_RANGE: f32 = 8.0;

/// A frame as boxes in the gate's own space: centre, then half extents. Its bottom row is a metre
/// high, more than anyone can step, so two half-metre steps lead up to it from either side.
const SOLIDS: [(Vec3, Vec3); 6] = [
    (Vec3::new(0.0, 0.0, -0.5), Vec3::new(3.5, 0.5, 0.5)),
    (Vec3::new(0.0, 0.0, 5.5), Vec3::new(3.5, 0.5, 0.5)),
    (Vec3::new(-3.0, 0.0, 2.5), Vec3::new(0.5, 0.5, 2.5)),
    (Vec3::new(3.0, 0.0, 2.5), Vec3::new(0.5, 0.5, 2.5)),
    (Vec3::new(0.0, 0.0, -1.0), Vec3::new(2.5, 1.5, 0.5)),
    (Vec3::new(0.0, 0.0, -1.5), Vec3::new(2.5, 2.5, 0.5)),
];

const LOOSE_BLOCK: Vec3 = Vec3::splat(0.5);

/// By their half extents. Every gate, and every character, shares them.
static HULLS: LazyLock<Vec<(Vec3, Arc<Hull>)>> = LazyLock::new(|| {
    let sizes = SOLIDS.into_iter().map(|(_, half)| half).chain([LOOSE_BLOCK]);
    sizes.map(|half| (half, Hull::cuboid(half).into())).collect()
});

#[derive(Default)]
pub(crate) struct Gates {
    open: Vec<Site>,
    destinations: Vec<Site>,
    /// Each box's centre and half extents.
    solids: Vec<(Position, Vec3)>,
}

impl Gates {
    /// Returns whether anything solid was built or broken.
    pub(crate) fn follow(&mut self, nearby: &Nearby, obstacles: &mut Obstacles) -> bool {
        let gates = nearby.gates.iter();
        self.open = gates.clone().filter(|gate| gate.is_open()).map(|gate| gate.site).collect();
        self.destinations = gates.clone().filter_map(|gate| gate.destination).collect();

        // A traveller steps out onto the far frame before the host has told them of it.
        let far =
            self.destinations.iter().filter(|&&site| gates.clone().all(|gate| gate.site != site));
        let sites = gates.clone().map(|gate| &gate.site).chain(far);
        let frames = sites.flat_map(|site| SOLIDS.map(|(centre, half)| (site.at(centre), half)));
        let loose = nearby.blocks.iter().map(|block| (block.at, LOOSE_BLOCK));
        let solids: Vec<_> = frames.chain(loose).filter(|(centre, _)| centre.is_finite()).collect();
        if solids == self.solids {
            return false;
        }
        solid_ids().take(self.solids.len()).for_each(|id| obstacles.remove(id));
        for (id, &(centre, half_extents)) in solid_ids().zip(&solids) {
            let hull =
                HULLS.iter().find(|it| it.0 == half_extents).expect("each size has its hull");
            obstacles.set(id, Obstacle::of_hull(centre, Arc::clone(&hull.1)));
        }
        self.solids = solids;
        true
    }

    /// Whether a move passes the plane of an open gate, in or near its opening.
    pub(crate) fn is_crossed(&self, from: &Position, to: &Position) -> bool {
        self.open.iter().any(|site| {
            let is_in_front = |position| site.local(position).y >= 0.0;
            is_in_front(from) != is_in_front(to)
                && site.opening_centre().distance_to(to) < REPORTING_RANGE
        })
    }

    pub(crate) fn far_sides(&self) -> impl Iterator<Item = Position> {
        self.destinations.iter().map(|site| site.origin)
    }
}

/// Servers number their objects from 0x50000000, which leaves the low ids free.
fn solid_ids() -> impl Iterator<Item = ObjectId> {
    (1..).map(ObjectId)
}
