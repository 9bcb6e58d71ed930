//! What the store is told of the characters in the world.

use records::{Character, Sighting};
use types::{ObjectId, Position, stats::Vital};

use crate::{
    effect::{Awaited, Effect},
    player::Activity,
    shard::Shard,
};

pub(crate) fn report_whereabouts(shard: &mut Shard) {
    (shard.are_whereabouts_due, shard.whereabouts_sent_at) = (false, shard.now);
    let sightings = shard.players.keys().map(|&id| (id, sighting(shard, id))).collect();
    shard.effects.push(Effect::Whereabouts(sightings));
}

pub(crate) fn save(shard: &mut Shard, id: ObjectId, awaited: Option<Awaited>) {
    let player = &shard.players[&id];
    let mut character = Character {
        seen: sighting(shard, id),
        seconds_played: player.seconds_played(shard.now),
        ..player.character.clone()
    };
    if player.vital(Vital::Health) == 0 {
        character.vitals = Vital::ALL.map(|vital| player.on_revival(vital));
    }
    shard.effects.push(Effect::Save(character.into(), awaited));
}

/// Where a player would be found if it entered the world again now.
fn sighting(shard: &Shard, id: ObjectId) -> Sighting {
    let (player, here) = (&shard.players[&id], shard.objects[id].position);
    let (position, fall_from) = match bound_for(shard, id) {
        Some(destination) => (destination, None),
        None => (here, player.fall_from.or(player.may_be_aloft.then_some(here.point.z))),
    };
    Sighting { position, fall_from, clock: shard.clock.read(shard.now) }
}

pub(crate) fn bound_for(shard: &Shard, id: ObjectId) -> Option<Position> {
    match shard.players[&id].doing()? {
        Activity::Dying => Some(shard.home_of(id)),
        Activity::Departing(to) => Some(to),
        Activity::LoggingOff { bound_for } => bound_for,
        _ => None,
    }
}
