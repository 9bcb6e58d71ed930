//! A monster's death: its experience, what its corpse holds, and its successor.

use std::time::Duration;

use content::Drop;
use records::Properties;
use types::ObjectId;
use wire::{Event, MotionCommand};

use crate::{
    corpses::{self, Fallen},
    experience,
    objects::announce,
    placement::To,
    shard::{Shard, Task},
    story,
    transaction::{Refusal, Transaction},
};

const DEATH_SOUND: u32 = 0x0F;
const CORPSE_SECONDS: u32 = 300;

pub(crate) fn kill(shard: &mut Shard, id: ObjectId, killer: ObjectId) {
    let Some(monster) = shard.monsters.remove(id) else { return };
    let kind = &monster.kind;
    shard.objects.event(killer, Event::Killed(format!("You have slain {}!", kind.name)));
    shard.objects.sound(id, DEATH_SOUND);
    announce::hold(&mut shard.objects, id, MotionCommand::DEAD);
    announce::position(&mut shard.objects, id, true, None);

    let total: u64 = monster.damage_by.values().map(|&it| u64::from(it)).sum();
    let attackers = monster.damage_by.iter().filter(|(it, _)| shard.players.contains_key(it));
    let earned = |damage: u32| u64::from(kind.experience) * u64::from(damage) / total.max(1);
    let rewards: Vec<_> = attackers
        .clone()
        .flat_map(|(&it, &damage)| experience::share(shard, it, earned(damage)))
        .collect();
    let fallen = Fallen {
        body: id,
        owner: None,
        looter: attackers.max_by_key(|(_, damage)| **damage).map(|(&it, _)| it),
        falling: shard.motion_time_of(&kind.look, MotionCommand::DEAD),
        seconds: CORPSE_SECONDS,
    };
    let (mut random, falling) = (shard.random.fork(), fallen.falling);
    corpses::leave(shard, fallen, |tx, corpse| {
        rewards.into_iter().for_each(|(player, xp)| experience::earn(tx, player, xp));
        kind.loot.iter().rev().try_for_each(|drop| roll(tx, corpse, drop, &mut random))
    });
    shard.after(falling, Task::Remove(id));
    let name = shard.content.spawns[monster.spawn].monster.clone();
    story::on_kill(shard, &name, &monster.body.position, monster.damage_by.keys().copied());
    let delay = Duration::from_secs(shard.content.spawns[monster.spawn].respawn_seconds.into());
    shard.after(falling + delay, Task::Spawn { edition: shard.edition, index: monster.spawn });
}

fn roll(
    tx: &mut Transaction<'_>,
    corpse: ObjectId,
    drop: &Drop,
    random: &mut fastrand::Rng,
) -> Result<(), Refusal> {
    let Some(item) = random.choice(&drop.items).filter(|_| random.f32() < drop.chance) else {
        return Ok(());
    };
    let is_gear = tx
        .entities()
        .content()
        .items
        .get(item)
        .is_some_and(|kind| kind.max_stack == 1 && !kind.locations.is_empty());
    let properties = Properties {
        quality: drop.quality.filter(|_| is_gear).map(|[least, most]| random.u8(least..=most)),
        spell: random.choice(&drop.spells).copied().filter(|_| is_gear),
        ..Properties::default()
    };
    tx.create_with(
        item,
        random.u32(drop.count[0]..=drop.count[1]),
        properties,
        To::Container { id: corpse, slot: 0 },
    )
    .map(std::mem::drop)
}
