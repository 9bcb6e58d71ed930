//! Stones that players throw, to see where a gate leads without going there.

use std::time::Duration;

use collision::{Body, Shape, Space};
use content::Look;
use dat::Sphere;
use glam::Vec3;
use types::{Moment, ObjectId};
use wire::PhysicsState;

use super::{Game, Task, describe};

const TICK: Duration = Duration::from_millis(50);
const LIFE: Duration = Duration::from_secs(10);
pub(super) const RADIUS: f32 = 0.15;
/// From the thrower's feet, in the thrower's frame.
const HAND: Vec3 = Vec3::new(0.0, 0.6, 1.4);
const THROW: Vec3 = Vec3::new(0.0, 12.0, 4.0);
const MAX_IN_FLIGHT: usize = 3;

pub(super) struct Stone {
    pub(super) body: Body,
    thrower: ObjectId,
    vanishes_at: Moment,
}

impl Game {
    pub(super) fn throw(&mut self, thrower: ObjectId) -> Result<(), String> {
        if self.thrown.values().filter(|stone| stone.thrower == thrower).count() >= MAX_IN_FLIGHT {
            return Err("You have no stone left just now.".to_owned());
        }
        let from = self.objects[thrower].position;
        let shape = Shape::new([Sphere { origin: Vec3::Z * RADIUS, radius: RADIUS }], 0.0, 0.0);
        let mut body = Body::new(shape, from.moved_by(from.rotation * HAND));
        body.edge_slide = false;
        body.launch(from.rotation * THROW);

        let id = self.objects.new_id();
        let art = &self.content.gate_art;
        let look = Look {
            scale: 2.0 * RADIUS,
            ..art.materials.values().next().unwrap_or(&art.ring).clone()
        };
        let state = describe::INTANGIBLE | PhysicsState::GRAVITY | PhysicsState::MISSILE;
        self.objects.add(describe::thing(id, "Stone", &look, state), body.position, &[]);
        self.thrown.insert(id, Stone { body, thrower, vanishes_at: self.now + LIFE });
        self.fly(id);
        Ok(())
    }

    pub(super) fn fly(&mut self, id: ObjectId) {
        let Some(mut stone) = self.thrown.remove(&id).filter(|stone| self.now < stone.vanishes_at)
        else {
            return self.objects.remove(id);
        };
        let from = stone.body.position;
        let seconds = TICK.as_secs_f32();
        for near in [from, from.moved_by(stone.body.velocity)] {
            self.ground.want(near.landblock(), self.now);
        }
        let obstacles = self.obstacles_near(&from, stone.body.velocity.length() * seconds);
        stone.body.step(
            Space { resident: &self.ground.resident, obstacles: &obstacles },
            Vec3::ZERO,
            seconds,
        );
        let (to, velocity, on_ground) =
            (stone.body.position, stone.body.velocity, stone.body.on_ground());
        self.thrown.insert(id, stone);
        self.after(TICK, Task::Fly(id));
        if to != from {
            self.objects[id].position = to;
            self.objects.announce_position(id, on_ground, Some(velocity));
            self.note_move(id, from);
            self.note_path(id, from, seconds);
        }
    }
}
