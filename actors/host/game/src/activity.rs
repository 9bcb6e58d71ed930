//! What a player is in the middle of: starting it, and breaking it off.

use std::time::Duration;

use types::ObjectId;
use wire::{Event, WeenieError};

use crate::{
    player::Activity,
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
    if let Some(Activity::Approaching(_)) = shard.players[&id].doing() {
        cancel(shard, id);
    }
}

pub(crate) fn cancel(shard: &mut Shard, id: ObjectId) {
    use Activity::{Approaching, Attuning, Kneeling, Turning};
    let error = match shard.players[&id].doing() {
        Some(Approaching(_) | Turning(_) | Kneeling) => WeenieError::CANCELLED,
        // The lifestone is set, and only the store's answer is not waited for.
        Some(Attuning { .. }) => WeenieError::NONE,
        _ => return,
    };
    shard.player_mut(id).activity = None;
    shard.objects.event(id, Event::UseDone(error));
}
