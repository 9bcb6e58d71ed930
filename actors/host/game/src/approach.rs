//! The turn or walk that the host orders before a player does something to an object.

use std::time::Duration;

use types::{Heading, ObjectId, Position};
use wire::{MotionCommand, MoveOptions, MoveTo, MovementKind, ObjectFlags, TurnTo, WeenieError};

use crate::{
    activity,
    errand::Errand,
    objects::{Objects, announce},
    player::Activity,
    shard::Shard,
};

const TURN_DEGREES_A_SECOND: f32 = 240.0;
const MAX_WALKING_TIME: Duration = Duration::from_secs(15);
/// A player may drift to this many times its reach while it turns or stoops.
const DRIFT: f32 = 2.0;
/// Things this far above or below a body are on its floor.
pub(crate) const SAME_FLOOR: f32 = 2.0;

/// Has a player face an errand's target, or walk to within `reach` of it. Then the errand is run.
pub(crate) fn begin(shard: &mut Shard, id: ObjectId, errand: Errand, reach: f32) {
    if is_within(&shard.objects, id, errand.target(), reach) {
        let time = turn_towards(shard, id, errand.target());
        activity::begin(shard, id, Activity::Turning(errand), time);
    } else {
        walk(shard, id, errand, reach);
    }
}

pub(crate) fn walk(shard: &mut Shard, id: ObjectId, errand: Errand, reach: f32) {
    let (target, run_rate) = (errand.target(), shard.players[&id].athletics().run_rate());
    let object = &shard.objects[target];
    let order = if object.description.weenie.flags.contains(ObjectFlags::PORTAL) {
        MovementKind::MoveToPosition(move_to(&object.position, 0.0, run_rate))
    } else {
        MovementKind::MoveToObject { target, to: move_to(&object.position, reach * 0.7, run_rate) }
    };
    announce::order(&mut shard.objects, id, order);
    activity::begin(shard, id, Activity::Approaching { errand, reach }, MAX_WALKING_TIME);
}

/// Ends a player's walk if it has come near enough, or has touched its target, and returns what it
/// came for. A walk to something that has gone is given up.
pub(crate) fn arrive(
    shard: &mut Shard,
    id: ObjectId,
    has_touched: impl FnOnce(&Objects, ObjectId) -> bool,
) -> Option<Errand> {
    let Activity::Approaching { errand, reach } = shard.players[&id].doing()? else { return None };
    let (objects, target) = (&shard.objects, errand.target());
    if objects.get(target).is_none() {
        shard.player_mut(id).activity = None;
        give_up(shard, id, errand, WeenieError::GONE);
    } else if is_within(objects, id, target, reach) || has_touched(objects, target) {
        shard.player_mut(id).activity = None;
        return Some(errand);
    }
    None
}

pub(crate) fn is_within(objects: &Objects, id: ObjectId, target: ObjectId, reach: f32) -> bool {
    let Some(thing) = objects.get(target) else { return false };
    let offset = objects[id].position.offset_to(&thing.position);
    offset.truncate().length() <= reach && offset.z.abs() <= reach.max(SAME_FLOOR)
}

/// Whether a player who came within `reach` of a target has stayed near enough.
pub(crate) fn is_still_within(
    objects: &Objects,
    id: ObjectId,
    target: ObjectId,
    reach: f32,
) -> bool {
    is_within(objects, id, target, reach * DRIFT)
}

/// How long a client takes to turn a body on the spot.
pub(crate) fn turning_time(from: Heading, to: Heading) -> Duration {
    Duration::try_from_secs_f32(from.turn_to(to).abs() / TURN_DEGREES_A_SECOND).unwrap_or_default()
}

/// An order to walk, or from far off to run, to a place.
pub(crate) fn move_to(place: &Position, stop_distance: f32, run_rate: f32) -> MoveTo {
    MoveTo {
        cell: place.cell,
        point: place.point,
        options: MoveOptions::default() - MoveOptions::USE_SPHERES,
        stop_distance,
        min_distance: 0.0,
        fail_distance: f32::MAX,
        speed: 1.0,
        run_threshold: 2.0,
        heading: 0.0,
        run_rate,
    }
}

/// Orders a body to face a target. Returns how long that takes.
pub(crate) fn turn_towards(shard: &mut Shard, id: ObjectId, target: ObjectId) -> Duration {
    let position = shard.objects[id].position;
    let bearing = Heading::towards(position.offset_to(&shard.objects[target].position));
    let turn = TurnTo { options: MoveOptions::default(), speed: 1.0, heading: 0.0 };
    announce::order(
        &mut shard.objects,
        id,
        MovementKind::TurnToObject { target, target_heading: bearing.degrees(), turn },
    );
    shard.objects[id].position.rotation = bearing.rotation();
    turning_time(position.heading(), bearing)
}

pub(crate) fn give_up(shard: &mut Shard, id: ObjectId, errand: Errand, error: WeenieError) {
    announce::hold(&mut shard.objects, id, MotionCommand::READY);
    shard.objects.event(id, errand.failure(error));
}
