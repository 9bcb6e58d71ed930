//! Moves whoever, and whatever a player has left, that an edit has put in the rock or in the air.

use records::{Displaced, Displacement, Generator, Place, Supply};
use types::{ObjectId, Position};
use wire::ChatType;

use crate::{
    activity,
    effect::Effect,
    gates::show::ShownGates,
    placement::To,
    purpose::Purpose,
    relocation::{Places, SAME_PLACE},
    saving,
    shard::Shard,
    teleport,
    transaction::Refusal,
};

pub(crate) fn look_for(shard: &mut Shard, gates: &ShownGates) {
    let state = shard.transactions.committed();
    let standing =
        shard.players.iter().filter(|(_, it)| it.fall_from.is_none() && !it.may_be_aloft);
    let players = standing.map(|(&id, _)| (Displaced::Player(id), shard.objects[id].position));
    let lifestones = shard
        .players
        .iter()
        .filter_map(|(&id, it)| Some((Displaced::LifestoneOf(id), it.character.lifestone?)));
    let supplied = |it: &Generator| {
        if let Supply::LooseItem(item) = it.supply { Some((item, it.position)) } else { None }
    };
    let supplied: std::collections::BTreeMap<_, _> =
        state.generators.values().filter_map(supplied).collect();
    let items = state.entities.iter().filter_map(|item| match item.place {
        Place::Ground(at) if supplied.get(&item.id) != Some(&at) => Some((item.id, at)),
        _ => None,
    });
    let corpses = state
        .generators
        .values()
        .filter(|it| matches!(it.supply, Supply::Corpse(_)))
        .map(|it| (it.id, it.position));
    let dropped = items.chain(corpses).map(|(id, at)| (Displaced::Dropped(id), at));
    let all = players.chain(lifestones).chain(dropped);
    let places: Vec<_> = all
        .map(|(subject, at)| (subject, at, gates.obstacles_near(&at, 2.0 * SAME_PLACE)))
        .collect();
    if !places.is_empty() {
        shard.effects.push(Effect::CheckAfterEdit(Places(places)));
    }
}

/// What has moved by itself since it was checked is left alone.
pub(crate) fn carry_out(shard: &mut Shard, Displacement { subject, from, to }: Displacement) {
    let place = to.unwrap_or(shard.start);
    match subject {
        Displaced::Player(id) => {
            let is_there = shard.players.contains_key(&id)
                && from.offset_to(&shard.objects[id].position).truncate().length() <= SAME_PLACE;
            if is_there && teleport::begin(shard, id, place).is_ok() {
                shard.objects.text(
                    id,
                    ChatType::BROADCAST,
                    "The world has changed where you stood, so you have been moved.",
                );
            }
        }
        Displaced::LifestoneOf(id) => {
            if let Some(player) =
                shard.players.get_mut(&id).filter(|it| it.character.lifestone == Some(from))
            {
                player.character.lifestone = to;
                saving::save(shard, id, None);
            }
        }
        Displaced::Dropped(id) => move_dropped(shard, id, from, place),
    }
}

fn move_dropped(shard: &mut Shard, id: ObjectId, from: Position, to: Position) {
    let is_corpse = shard.corpses.contains_key(&id);
    let moved = shard.transactions.run(|tx| {
        tx.waive_limits();
        if let Some(corpse) = tx.generator(id).cloned() {
            tx.set_generator(id, Some(Generator { position: to, ..corpse }));
            return Ok(Purpose::Corpse(id));
        }
        tx.entities()
            .get(id)
            .filter(|it| it.place == Place::Ground(from))
            .ok_or(Refusal::NoSuchItem)?;
        tx.transfer(id, None, To::Ground(to)).map(|_| Purpose::Supply)
    });
    // It is shown again once the store has answered.
    if moved.is_ok() && is_corpse {
        activity::withdraw_container(shard, id);
    }
}
