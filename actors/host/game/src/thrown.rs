//! Stones that players throw, to see where a gate leads without going there.

use std::{collections::BTreeMap, time::Duration};

use collision::{Body, Shape, Space};
use content::Look;
use dat::Sphere;
use glam::Vec3;
use types::{Moment, ObjectId, Position};
use wire::PhysicsState;

use crate::{
    describe,
    gates::crossing,
    objects::announce,
    shard::{Shard, Task},
    surroundings::Surroundings,
};

const TICK: Duration = Duration::from_millis(50);
const LIFE: Duration = Duration::from_secs(10);
const RADIUS: f32 = 0.15;
/// From the thrower's feet, in the thrower's frame.
const HAND: Vec3 = Vec3::new(0.0, 0.6, 1.4);
const THROW: Vec3 = Vec3::new(0.0, 12.0, 4.0);
const MAX_IN_FLIGHT: usize = 3;

#[derive(Default)]
pub(crate) struct Stones(BTreeMap<ObjectId, Stone>);

struct Stone {
    body: Body,
    thrower: ObjectId,
    vanishes_at: Moment,
}

impl Stones {
    pub(crate) fn throw(
        &mut self,
        shard: &mut Shard,
        around: &mut Surroundings<'_>,
        thrower: ObjectId,
    ) -> Result<(), String> {
        if self.0.values().filter(|stone| stone.thrower == thrower).count() >= MAX_IN_FLIGHT {
            return Err("You have no stone left just now.".to_owned());
        }
        let from = shard.objects[thrower].position;
        let shape = Shape::new([Sphere { origin: Vec3::Z * RADIUS, radius: RADIUS }], 0.0, 0.0);
        let mut body = Body::new(shape, from.moved_by(from.rotation * HAND));
        body.edge_slide = false;
        body.launch(from.rotation * THROW);

        let id = shard.objects.new_id();
        let art = &shard.content.gate_art;
        let look = Look {
            scale: 2.0 * RADIUS,
            ..art.materials.values().next().unwrap_or(&art.ring).clone()
        };
        let state = describe::INTANGIBLE | PhysicsState::GRAVITY | PhysicsState::MISSILE;
        shard.objects.add(describe::thing(id, "Stone", &look, state), body.position, &[]);
        self.0.insert(id, Stone { body, thrower, vanishes_at: shard.now + LIFE });
        self.fly(shard, around, id);
        Ok(())
    }

    /// Sends on a stone that a gate has moved. Does nothing for any other object.
    pub(crate) fn redirect(&mut self, id: ObjectId, from: Position, velocity: Vec3) {
        if let Some(stone) = self.0.get_mut(&id) {
            stone.body.carry_to(from);
            stone.body.launch(velocity);
        }
    }

    pub(crate) fn fly(&mut self, shard: &mut Shard, around: &mut Surroundings<'_>, id: ObjectId) {
        let Some(mut stone) = self.0.remove(&id).filter(|stone| shard.now < stone.vanishes_at)
        else {
            return shard.objects.remove(id);
        };
        let from = stone.body.position;
        let seconds = TICK.as_secs_f32();
        for near in [from, from.moved_by(stone.body.velocity)] {
            around.ground.want(near.landblock(), shard.now);
        }
        let obstacles =
            around.obstacles_near(&shard.objects, &from, stone.body.velocity.length() * seconds);
        stone.body.step(
            Space { resident: &around.ground.resident, obstacles: &obstacles },
            Vec3::ZERO,
            seconds,
        );
        let (to, velocity, on_ground) =
            (stone.body.position, stone.body.velocity, stone.body.on_ground());
        self.0.insert(id, stone);
        shard.after(TICK, Task::Fly(id));
        if to != from {
            shard.objects[id].position = to;
            announce::position(&mut shard.objects, id, on_ground, Some(velocity));
            shard.note_move(id, from);
            crossing::note_path(shard, around.gates, id, from, seconds, RADIUS);
        }
    }
}
