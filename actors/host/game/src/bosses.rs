//! What sets some monsters apart: a shield, others that mend them, or a blast to be dodged.

use std::time::Duration;

use content::Blast;
use content::cue;
use types::{ObjectId, stats::Vital};
use wire::ChatType;

use crate::{
    approach, blows, describe,
    monster::Hunt,
    objects::announce,
    shard::{Shard, Task},
};

/// These reach about as far as a large room, in metres.
const MENDING_DISTANCE: f32 = 25.0;
const EXPOSING_DISTANCE: f32 = 60.0;
const MENDING_INTERVAL: Duration = Duration::from_secs(2);
/// The share of its health that each mender gives back in an interval.
const MENDING: f32 = 0.08;
const WARNING: Duration = Duration::from_secs(3);
const BURSTING: Duration = Duration::from_secs(1);
const HEAL_EFFECT: u32 = 0x1F;
const WEAKEN_EFFECT: u32 = 0x07;

/// Comes with each thought of a monster that is awake.
pub(crate) fn think(shard: &mut Shard, id: ObjectId, hunt: &mut Hunt) {
    let (Some(monster), Some(target), now) = (shard.monsters.get(id), hunt.target, shard.now)
    else {
        return;
    };
    let kind = monster.kind.clone();
    if let Some(mender) = kind.mended_by.as_ref().filter(|_| now >= hunt.mends_at) {
        hunt.mends_at = now + MENDING_INTERVAL;
        mend(shard, id, mender, target);
    }
    let Some(blast) = &kind.blast else { return };
    let every = Duration::from_secs(blast.every_seconds.into());
    if now >= *hunt.blasts_at.get_or_insert(now + every / 2) {
        hunt.blasts_at = Some(now + every);
        let (mark, at) = (shard.objects.new_id(), shard.objects[target].position);
        shard.objects.add(
            describe::thing(mark, "Blast Mark", &blast.mark, describe::INTANGIBLE),
            at,
            &[],
        );
        shard.objects.text(target, ChatType::EMOTE, "The ground under you glows. Move!");
        shard.after(WARNING, Task::Blast { mark, monster: id });
    }
}

/// It comes to nothing if its monster has died meanwhile.
pub(crate) fn blast(shard: &mut Shard, mark: ObjectId, monster: ObjectId) {
    let kind = shard.monsters.get(monster).map(|it| it.kind.clone());
    let Some((name, blast)) = kind.as_ref().and_then(|it| Some((&it.name, it.blast.as_ref()?)))
    else {
        return shard.objects.remove(mark);
    };
    announce::state(&mut shard.objects, mark, describe::INTANGIBLE | wire::PhysicsState::NO_DRAW);
    shard.objects.effect(mark, cue::EXPLODE_EFFECT, 1.0);
    shard.after(BURSTING, Task::Remove(mark));
    let is_caught = |id: &ObjectId| {
        shard.is_prey(*id) && approach::is_within(&shard.objects, *id, mark, Blast::RADIUS)
    };
    let caught: Vec<_> = shard
        .objects
        .viewers_of(shard.objects[mark].position.landblock())
        .filter(is_caught)
        .collect();
    for id in caught {
        let damage = shard.players[&id].full(Vital::Health).saturating_mul(blast.damage) / 100;
        shard.objects.text(
            id,
            ChatType::BLOW_TAKEN,
            format!("The blast catches you for {damage} health!"),
        );
        blows::wound(shard, id, monster, name, damage);
    }
}

/// Drops the shields of those of a kind that are near a player.
pub(crate) fn expose(shard: &mut Shard, kind: &str, player: ObjectId) {
    for id in near(shard, player, kind, EXPOSING_DISTANCE) {
        let Some(monster) = shard.monsters.get_mut(id) else { continue };
        monster.exposed_until =
            shard.now + Duration::from_secs(monster.kind.shield.unwrap_or(0).into());
        shard.objects.effect(id, WEAKEN_EFFECT, 1.0);
    }
}

fn mend(shard: &mut Shard, id: ObjectId, mender: &str, watcher: ObjectId) {
    let menders = near(shard, id, mender, MENDING_DISTANCE);
    let Some(monster) = shard.monsters.get_mut(id) else { return };
    let gain = ((monster.kind.health as f32 * MENDING) as u32)
        .saturating_mul(menders.len() as u32)
        .min(monster.kind.health - monster.health);
    if gain > 0 {
        monster.health += gain;
        let news = format!(
            "{} mends {} for {gain} health.",
            shard.objects[menders[0]].name(),
            monster.kind.name
        );
        shard.objects.text(watcher, ChatType::MAGIC, news);
        menders.into_iter().chain([id]).for_each(|it| shard.objects.effect(it, HEAL_EFFECT, 1.0));
        shard.tell_health(id);
    }
}

fn near(shard: &Shard, centre: ObjectId, kind: &str, metres: f32) -> Vec<ObjectId> {
    let at = shard.objects[centre].position;
    let is_wanted = |id: &ObjectId| {
        let monster =
            shard.monsters.get(*id).filter(|it| shard.content.spawns[it.spawn].monster == kind);
        *id != centre && monster.is_some_and(|it| it.body.position.distance_to(&at) <= metres)
    };
    at.landblock()
        .around(1)
        .flat_map(|it| shard.objects.in_landblock(it))
        .filter(is_wanted)
        .collect()
}
