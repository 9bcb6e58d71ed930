//! Combat modes, and the stance that each has with what is wielded.

use rules::combat;
use types::{ObjectId, item::Locations};
use wire::{CombatMode, Event, IntKey, MotionCommand, WeenieError};

use crate::{activity, objects::announce, player::Activity, shard::Shard};

/// A mode that does not suit what is wielded gives peace.
pub(crate) fn request(shard: &mut Shard, id: ObjectId, mode: CombatMode) {
    if shard.players[&id].is_leaving() {
        return shard.objects.event(id, Event::WeenieError(WeenieError::BUSY));
    }
    let (suitable, stance) = suited(shard, id);
    let lacks_ammunition = mode == CombatMode::MISSILE
        && shard.entities().wielded_at(id, Locations::AMMUNITION).is_none();
    if mode == suitable && lacks_ammunition {
        shard.objects.event(id, Event::TransientString("You have no ammunition.".to_owned()));
    }
    match mode == suitable && !lacks_ammunition {
        true if shard.players[&id].mode == mode => {}
        true => take(shard, id, mode, stance),
        false => take(shard, id, CombatMode::PEACE, MotionCommand::NON_COMBAT),
    }
}

/// Out of peace, the mode follows what is wielded.
pub(crate) fn follow_equipment(shard: &mut Shard, id: ObjectId) {
    let Some(player) =
        shard.players.get(&id).filter(|it| it.mode != CombatMode::PEACE && !it.is_leaving())
    else {
        return;
    };
    let (mode, stance) = suited(shard, id);
    if (mode, stance) != (player.mode, shard.objects[id].stance) {
        take(shard, id, mode, stance);
    }
}

fn suited(shard: &Shard, id: ObjectId) -> (CombatMode, MotionCommand) {
    let wielded: Locations = shard.entities().worn(id).map(|(_, location)| location).collect();
    let has_second_weapon = shard
        .entities()
        .wielded_at(id, Locations::SHIELD)
        .is_some_and(|(_, kind)| kind.weapon.is_some());
    (combat::mode_for(wielded), combat::stance_for(wielded, has_second_weapon))
}

fn take(shard: &mut Shard, id: ObjectId, mode: CombatMode, stance: MotionCommand) {
    if let Some(Activity::Attacking(_) | Activity::Casting(_)) = shard.players[&id].doing() {
        activity::cancel(shard, id);
    }
    let player = shard.player_mut(id);
    player.mode = mode;
    let update = player.int_update(IntKey::COMBAT_MODE, mode.0);
    shard.objects.send(id, &update);
    shard.objects[id].stance = stance;
    announce::hold(&mut shard.objects, id, MotionCommand::READY);
}
