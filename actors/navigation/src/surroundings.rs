//! What a path must keep clear of, beyond what the data files hold.

use api::{ClientState, objects::Kind};
use client::physics::Surroundings;
use collision::{Body, Obstacle, Obstacles};
use glam::Vec3;
use types::{ObjectId, Position, gate::Site};

/// A body that stays outside this box sets off no portal.
const PORTAL: Vec3 = Vec3::new(1.0, 1.0, 2.0);
const POST: Vec3 = Vec3::new(0.1, 0.1, 1.5);
const GATE_OPENING: Vec3 = Vec3::new(2.5, 0.2, 2.5);

/// The live things that are wanted, and the portals and gates that the player is not already in.
pub(crate) fn obstacles(
    state: &ClientState,
    around: &Surroundings,
    gates: &[Site],
    is_wanted: impl Fn(ObjectId, Kind) -> bool,
) -> Obstacles {
    let mut obstacles = Obstacles::default();
    let kind = |id| state.objects.get(&id).map_or(Kind::Other, |it| it.kind);
    let solid = around.obstacles.iter().filter(|&&(id, _)| is_wanted(id, kind(id)));
    solid.for_each(|(id, obstacle)| obstacles.set(*id, obstacle.clone()));

    let seen =
        state.objects.values().filter(|it| it.kind == Kind::Portal).filter_map(|it| it.position);
    let portals = seen
        .chain(state.places.portals.iter().map(|it| it.at))
        .map(|at| Obstacle::block(at, PORTAL));
    let openings = gates.iter().map(|site| Obstacle::block(site.opening_centre(), GATE_OPENING));
    // Physics numbers gate frames from 1, and servers their objects from 0x50000000.
    for (id, trigger) in (0x4000_0000..).map(ObjectId).zip(portals.chain(openings)) {
        if !around.body.overlaps(&trigger) {
            obstacles.set(id, trigger);
        }
    }
    obstacles
}

pub(crate) fn add_snags(obstacles: &mut Obstacles, snags: &[Position], body: &Body) {
    let posts = snags.iter().map(|&at| Obstacle::block(at, POST)).filter(|it| !body.overlaps(it));
    (0x3000_0000..).map(ObjectId).zip(posts).for_each(|(id, post)| obstacles.set(id, post));
}

/// The live things that the player is up against.
pub(crate) fn in_the_way(around: &Surroundings) -> impl Iterator<Item = ObjectId> {
    let at: Position = around.body.position;
    let ahead = Body::new(around.body.shape, at.moved_by(at.heading().forward() * 0.4));
    around.obstacles.iter().filter(move |(_, it)| ahead.overlaps(it)).map(|&(id, _)| id)
}
