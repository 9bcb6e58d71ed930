//! Putting monsters in the world, and waking them. One that is asleep costs nothing.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use content::{Content, Spawn};

use collision::{Body, Shape};
use types::{Moment, ObjectId};
use wire::MotionCommand;

use crate::{
    describe, doors,
    monster::{Hunt, Monster},
    objects::announce,
    shard::{Shard, Task},
};

pub(crate) const THOUGHT: Duration = Duration::from_millis(200);
/// A monster that neither gets on nor attacks for this long gives up.
pub(crate) const PATIENCE: Duration = Duration::from_secs(8);
/// It takes its stance before it moves.
const STIRRING: Duration = Duration::from_millis(500);
/// The share of its health that a sleeping monster regains in a second.
const RECOVERY: f32 = 0.02;
const SUMMONED_EFFECT: u32 = 0x07;

/// An ambush waits to be summoned.
pub(crate) fn spawn(shard: &mut Shard, index: usize) {
    if shard.content.spawns[index].ambush.is_none() {
        add(shard, index);
    }
}

/// Brings those of an ambush that are not there already, and sets them on a player.
pub(crate) fn summon(shard: &mut Shard, ambush: &String, player: ObjectId) {
    let content = Arc::clone(&shard.content);
    for (index, _) in
        content.spawns.iter().enumerate().filter(|(_, it)| it.ambush.as_ref() == Some(ambush))
    {
        let alive = shard.monsters.iter().find(|(_, it)| it.spawn == index).map(|(id, _)| id);
        let id = alive.unwrap_or_else(|| add(shard, index));
        shard.objects.effect(id, SUMMONED_EFFECT, 1.0);
        provoke(shard, id, player);
    }
}

fn add(shard: &mut Shard, index: usize) -> ObjectId {
    let spawn = &shard.content.spawns[index];
    let (kind, home) = (Arc::new(shard.content.monsters[&spawn.monster].clone()), spawn.position);
    let body_type = shard.body_type(&kind.look);
    let shape =
        body_type.map_or(Shape::HUMAN, |it| crate::creatures::scaled(it.shape, kind.look.scale));
    let run_speed =
        body_type.map_or(rules::athletics::RUN_SPEED, |it| it.run_speed) * kind.look.scale;
    let id = shard.objects.new_id();
    shard.objects.add(describe::monster(id, &kind), home, &kind.look.held);
    let (enchantments, damage_by) = Default::default();
    let (body, health, rested_since) = (Body::new(shape, home), kind.health, shard.now);
    shard.monsters.insert(
        id,
        Monster {
            spawn: index,
            kind,
            home,
            body,
            run_speed,
            health,
            enchantments,
            damage_by,
            rested_since,
            exposed_until: Moment::START,
            hunt: None,
        },
    );
    for player in shard.objects.viewers_of(home.landblock()).collect::<Vec<_>>() {
        notice(shard, player);
    }
    id
}

/// A monster whose home and kind are as they were lives on. Every other home gets a new one at once.
pub(crate) fn follow_edit(shard: &mut Shard, old: &Content) {
    let content = Arc::clone(&shard.content);
    let spot = |it: &Spawn| {
        (it.monster.clone(), it.position.cell, it.position.point.to_array().map(f32::to_bits))
    };
    let mut alive = BTreeMap::<_, Vec<_>>::new();
    for (id, monster) in shard.monsters.iter() {
        alive.entry(spot(&old.spawns[monster.spawn])).or_default().push(id);
    }
    let mut vacant = Vec::new();
    for (index, home) in content.spawns.iter().enumerate() {
        let is_same_kind = old.monsters.get(&home.monster) == content.monsters.get(&home.monster);
        let survivor = alive.get_mut(&spot(home)).filter(|_| is_same_kind).and_then(Vec::pop);
        match survivor.and_then(|id| shard.monsters.get_mut(id)) {
            Some(monster) => monster.spawn = index,
            None => vacant.push(index),
        }
    }
    for id in alive.into_values().flatten() {
        shard.monsters.remove(id);
        shard.objects.remove(id);
    }
    vacant.into_iter().for_each(|index| spawn(shard, index));
}

/// Wakes the monsters that a player has come near.
pub(crate) fn notice(shard: &mut Shard, player: ObjectId) {
    let Some(at) =
        shard.objects.get(player).map(|it| it.position).filter(|_| shard.is_prey(player))
    else {
        return;
    };
    let near = shard.monsters.asleep_near(at).filter(|&(id, it)| {
        !it.kind.is_passive
            && shard.objects.knows(player, id)
            && !doors::is_between(shard, id, player)
    });
    for id in near.map(|(id, _)| id).collect::<Vec<_>>() {
        provoke(shard, id, player);
    }
}

/// Sets a monster on a player, unless it has a target. One that was asleep calls its kind.
pub(crate) fn provoke(shard: &mut Shard, id: ObjectId, player: ObjectId) {
    let Some(monster) =
        shard.monsters.get(id).filter(|it| it.hunt.as_ref().is_none_or(|it| it.target.is_none()))
    else {
        return;
    };
    let kin = shard
        .monsters
        .asleep_near(monster.body.position)
        .filter(|&(other, it)| other != id && it.kind.name == monster.kind.name);
    let kin: Vec<_> = kin.filter(|_| !monster.kind.is_passive).map(|(other, _)| other).collect();
    [id].into_iter().chain(kin).for_each(|id| wake(shard, id, player));
}

fn wake(shard: &mut Shard, id: ObjectId, player: ObjectId) {
    let Some(mut monster) = shard.monsters.remove(id) else { return };
    let now = shard.now;
    if monster.hunt.is_none() {
        let regained =
            monster.kind.health as f32 * RECOVERY * (now - monster.rested_since).as_secs_f32();
        monster.health = monster.kind.health.min(monster.health.saturating_add(regained as u32));
        if monster.health == monster.kind.health {
            monster.damage_by.clear();
        }
        shard.objects[id].stance = MotionCommand::UNARMED_STANCE;
        announce::hold(&mut shard.objects, id, MotionCommand::READY);
        shard.scheduler.add(next_beat(now), Task::Hunt(id));
    }
    monster.hunt = Some(Hunt {
        target: Some(player),
        goal: monster.body.position,
        detour: Default::default(),
        is_running: false,
        chooses_at: now + PATIENCE / 2,
        acts_at: now + STIRRING,
        reports_at: now,
        mends_at: now,
        blasts_at: None,
        gives_up_at: now + PATIENCE,
        attack: None,
    });
    shard.monsters.insert(id, monster);
}

/// Monsters think in step, a few at each beat, so that the host neither wakes for each nor stalls.
fn next_beat(now: Moment) -> Moment {
    const BEAT: Duration = Duration::from_millis(25);
    Moment::START + BEAT.mul_f64(now.since_start().div_duration_f64(BEAT).floor() + 1.0)
}
