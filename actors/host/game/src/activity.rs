//! What a player is in the middle of: starting it, and breaking it off.

use std::time::Duration;

use types::ObjectId;
use wire::{Event, MotionCommand, WeenieError};

use crate::{
    objects::announce,
    player::{Activity, Attack, Phase},
    shard::{Shard, Task},
};

/// Starts something that ends by itself, in place of whatever the player was doing.
pub(crate) fn begin(shard: &mut Shard, id: ObjectId, activity: Activity, time: Duration) {
    cancel(shard, id);
    let ends = shard.now + time;
    shard.player_mut(id).activity = Some((activity, Some(ends)));
    shard.scheduler.add(ends, Task::FinishActivity(id));
}

/// A player who steers has given up the walk that the host ordered.
pub(crate) fn stop_approaching(shard: &mut Shard, id: ObjectId) {
    if let Some(
        Activity::Approaching { .. }
        | Activity::Attacking(Attack { phase: Phase::Closing { .. }, .. }),
    ) = shard.players[&id].doing()
    {
        cancel(shard, id);
    }
}

pub(crate) fn cancel(shard: &mut Shard, id: ObjectId) {
    use Activity::{Approaching, Attuning, Kneeling, Stooping, Turning};
    let error = WeenieError::CANCELLED;
    let ending = match shard.players[&id].doing() {
        Some(Approaching { errand, .. } | Turning(errand)) => errand.failure(error),
        Some(Stooping(request)) => Event::InventoryFailed { item: request.item, error },
        Some(Kneeling | Activity::Applying { .. } | Activity::Casting(_)) => Event::UseDone(error),
        Some(Activity::Attacking(_)) => Event::AttackDone(error),
        // The lifestone is set, and only the store's answer is not waited for.
        Some(Attuning { .. }) => Event::UseDone(WeenieError::NONE),
        _ => return,
    };
    shard.player_mut(id).activity = None;
    shard.objects.event(id, ending);
}

/// Something has left the world, so nobody goes on walking to it.
pub(crate) fn abandon_errands(shard: &mut Shard, target: ObjectId) {
    for (&id, player) in &mut shard.players {
        if let Some(Activity::Approaching { errand, .. }) = player.doing()
            && errand.target() == target
        {
            player.activity = None;
            announce::hold(&mut shard.objects, id, MotionCommand::READY);
            shard.objects.event(id, errand.failure(WeenieError::GONE));
        }
    }
}

/// Takes a chest's or a corpse's object away from whoever is going to it or looking in it.
pub(crate) fn withdraw_container(shard: &mut Shard, id: ObjectId) {
    abandon_errands(shard, id);
    if let Some(viewer) = shard.open.remove(&id) {
        shard.objects.event(viewer, Event::ContainerClosed(id));
    }
    shard.objects.remove(id);
}

/// Ends a gesture, unless the player has left or has begun on something else.
pub(crate) fn stand_up(shard: &mut Shard, id: ObjectId) {
    if shard.players.get(&id).is_some_and(|player| player.activity.is_none()) {
        announce::hold(&mut shard.objects, id, MotionCommand::READY);
    }
}
