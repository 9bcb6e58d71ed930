//! Arrows and bolts. Clients fly them from their velocity; the host flies them to see what they hit.

use std::{collections::BTreeMap, time::Duration};

use collision::{Body, Obstacles, Shape, Space};
use content::Missile;
use content::cue;
use dat::Sphere;
use glam::{Quat, Vec3};
use types::{Moment, ObjectId, Position, item::DamageType};
use wire::{ChatType, PhysicsState};

use crate::{
    blows::{self, Blow},
    describe,
    gates::crossing,
    objects::announce,
    shard::{Shard, Task},
    surroundings::Surroundings,
};

const TICK: Duration = Duration::from_millis(50);
const LIFE: Duration = Duration::from_secs(6);
/// Time for clients to show a bolt's burst.
const BURSTING: Duration = Duration::from_secs(1);
const RADIUS: f32 = 0.1;
/// It strikes a target whose middle it passes within this and the target's own radius.
const NEAR_ENOUGH: f32 = 0.6;

pub(crate) enum Payload {
    Blow(Blow),
    Bolt(Bolt),
}

pub(crate) struct Bolt {
    pub(crate) caster: ObjectId,
    pub(crate) casters_name: String,
    pub(crate) spell_name: String,
    /// `None` if it cannot be resisted.
    pub(crate) skill: Option<u32>,
    pub(crate) damage: f32,
    pub(crate) damage_type: DamageType,
    pub(crate) is_critical: bool,
}

#[derive(Default)]
pub(crate) struct Projectiles(BTreeMap<ObjectId, Projectile>);

struct Projectile {
    body: Body,
    shooter: ObjectId,
    target: ObjectId,
    payload: Payload,
    vanishes_at: Moment,
}

impl Projectiles {
    pub(crate) fn launch(
        &mut self,
        shard: &mut Shard,
        shooter: ObjectId,
        target: ObjectId,
        missile: &Missile,
        payload: Payload,
    ) {
        let (Some((from, _)), Some((to, _))) = (middle(shard, shooter), middle(shard, target))
        else {
            return;
        };
        let from = from.moved_by(from.offset_to(&to).normalize_or_zero() * 0.3 + Vec3::Z * 0.3);
        let velocity = rules::missiles::aim(
            from.offset_to(&to),
            drift(shard, target),
            missile.speed,
            missile.arcs,
        );
        let from = Position {
            rotation: Quat::from_rotation_arc(Vec3::Y, velocity.normalize_or(Vec3::Y)),
            ..from
        };
        let mut body =
            Body::new(Shape::new([Sphere { origin: Vec3::ZERO, radius: RADIUS }], 0.0, 0.0), from);
        (body.edge_slide, body.gravity) = (false, missile.arcs);
        body.launch(velocity);

        let id = shard.objects.new_id();
        let mut state = describe::INTANGIBLE
            | PhysicsState::MISSILE
            | PhysicsState::ALIGN_TO_PATH
            | PhysicsState::INELASTIC;
        state.set(PhysicsState::GRAVITY, missile.arcs);
        let mut description = describe::trimming(id, "Missile", &missile.look, state);
        (description.physics.velocity, description.physics.placement) =
            (Some(velocity), Some(dat::Placement::IN_FLIGHT));
        shard.objects.add(description, from, &[]);
        self.0.insert(
            id,
            Projectile { body, shooter, target, payload, vanishes_at: shard.now + LIFE },
        );
        shard.after(TICK, Task::Projectile(id));
    }

    /// Sends on one that a gate has moved. Does nothing for any other object.
    pub(crate) fn redirect(&mut self, shard: &mut Shard, id: ObjectId, velocity: Vec3) {
        if let Some(projectile) = self.0.get_mut(&id) {
            projectile.body.carry_to(shard.objects[id].position);
            projectile.body.launch(velocity);
            shard.objects[id].description.physics.velocity = Some(velocity);
            announce::velocity(&mut shard.objects, id, velocity);
        }
    }

    pub(crate) fn fly(&mut self, shard: &mut Shard, around: &mut Surroundings<'_>, id: ObjectId) {
        let Some(mut projectile) = self.0.remove(&id).filter(|it| shard.now < it.vanishes_at)
        else {
            return shard.objects.remove(id);
        };
        let (from, seconds) = (projectile.body.position, TICK.as_secs_f32());
        let path = projectile.body.velocity * seconds;
        [from, from.moved_by(path * 10.0)]
            .iter()
            .for_each(|it| around.ground.want(it.landblock(), shard.now));
        let touches = middle(shard, projectile.target).is_some_and(|(centre, radius)| {
            let offset = from.offset_to(&centre);
            let nearest = path * (offset.dot(path) / path.length_squared()).clamp(0.0, 1.0);
            offset.distance(nearest) <= radius + NEAR_ENOUGH
        });
        let space = Space { resident: &around.ground.resident, obstacles: &Obstacles::default() };
        // It waits for its ground to be read.
        let is_loaded = [from, from.moved_by(path)]
            .iter()
            .all(|it| space.resident.get(it.landblock()).is_some());
        let is_stopped =
            !touches && is_loaded && projectile.body.step(space, Vec3::ZERO, seconds).hit.is_some();
        if touches || is_stopped {
            return land(shard, id, projectile, touches);
        }
        shard.objects[id].position = projectile.body.position;
        shard.note_move(id, from);
        crossing::note_path(shard, around.gates, id, from, seconds, 0.0);
        self.0.insert(id, projectile);
        shard.after(TICK, Task::Projectile(id));
    }
}

fn land(
    shard: &mut Shard,
    id: ObjectId,
    Projectile { shooter, target, payload, .. }: Projectile,
    has_hit: bool,
) {
    match &payload {
        Payload::Blow(_) => shard.objects.remove(id),
        Payload::Bolt(_) => {
            let state = (shard.objects[id].description.physics.state | PhysicsState::NO_DRAW)
                - PhysicsState::GRAVITY;
            announce::state(&mut shard.objects, id, state);
            shard.objects.effect(id, cue::EXPLODE_EFFECT, 1.0);
            announce::velocity(&mut shard.objects, id, Vec3::ZERO);
            shard.objects[id].description.physics.velocity = None;
            shard.after(BURSTING, Task::Remove(id));
        }
    }
    match payload {
        Payload::Blow(blow) if has_hit => blows::strike(shard, target, &blow),
        Payload::Bolt(bolt) if has_hit => burst(shard, target, &bolt),
        _ if middle(shard, target).is_some() => shard.objects.text(
            shooter,
            ChatType::BLOW_DEALT,
            "Your shot goes wide, or strikes something in the way.",
        ),
        _ => {}
    }
}

/// Neither armour nor evasion counts.
fn burst(shard: &mut Shard, victim: ObjectId, bolt: &Bolt) {
    let Bolt { caster, casters_name, spell_name, .. } = bolt;
    if bolt.skill.is_some_and(|skill| blows::resists(shard, victim, *caster, casters_name, skill)) {
        return;
    }
    let damage =
        (bolt.damage * blows::resistance(shard, victim, bolt.damage_type)).round_ties_even() as u32;
    let (name, start) = (
        shard.objects[victim].name().to_owned(),
        if bolt.is_critical { "Critical hit! " } else { "" },
    );
    if blows::wound(shard, victim, *caster, casters_name, damage).is_some() {
        shard.objects.text(
            *caster,
            ChatType::MAGIC,
            format!("{start}You blast {name} for {damage} points with {spell_name}."),
        );
        shard.objects.text(
            victim,
            ChatType::MAGIC,
            format!("{start}{casters_name} blasts you for {damage} points with {spell_name}."),
        );
    }
}

/// With the body's radius. `None` if it is dead or gone.
fn middle(shard: &Shard, id: ObjectId) -> Option<(Position, f32)> {
    let (height, radius) = match shard.monsters.get(id) {
        Some(monster) => (monster.body.shape.height(), blows::radius(monster)),
        None => {
            shard.players.get(&id).filter(|it| !it.is_dead).map(|_| (Shape::HUMAN.height(), 0.4))?
        }
    };
    Some((shard.objects[id].position.moved_by(Vec3::Z * height * 0.6), radius))
}

/// A running monster is led. A player is not, and so can dodge.
fn drift(shard: &Shard, id: ObjectId) -> Vec3 {
    let running =
        shard.monsters.get(id).filter(|it| it.hunt.as_ref().is_some_and(|hunt| hunt.is_running));
    running.map_or(Vec3::ZERO, |it| it.body.position.heading().forward() * it.run_speed)
}
