//! A step allocates nothing, wherever it happens.

use glam::Vec3;
use types::{ObjectId, Position};

use super::{
    fixture::{self, Vector},
    walker::TICK,
    walks::replay,
};
use crate::{Obstacle, Obstacles, Shape, Space};

#[test]
fn a_step_allocates_nothing() {
    let (resident, vectors) = (fixture::resident(), fixture::vectors("walks.json"));
    let mut obstacles = Obstacles::default();
    for (walk, id) in vectors["walks"].items().zip(0..) {
        let start = walk["start"].position();
        let beside = |east: f32| Position { point: start.point + Vec3::X * east, ..start };
        obstacles.set(ObjectId(2 * id), Obstacle::creature(&Shape::HUMAN, beside(2.0), false));
        obstacles.set(ObjectId(2 * id + 1), Obstacle::block(beside(-2.0), Vec3::splat(0.5)));
    }
    let space = Space { resident: &resident, obstacles: &obstacles };
    let (mut bodies, mut obstacles_hit) = (Vec::new(), 0);
    for walk in vectors["walks"].items() {
        replay(space, walk, |body| bodies.push(body.clone()));
    }

    let counted = allocation_counter::measure(|| {
        for body in &mut bodies {
            for stride in [Vec3::X, Vec3::NEG_X, Vec3::Y] {
                obstacles_hit += usize::from(body.step(space, stride, TICK).obstacle.is_some());
            }
            body.launch(Vec3::new(20.0, 5.0, 6.0));
            body.step(space, Vec3::ZERO, TICK);
        }
    });

    assert_eq!(counted.count_total, 0);
    assert!(obstacles_hit > 0);
}
