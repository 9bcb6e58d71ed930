//! The turn or walk that the host orders before a player does something to an object.

use std::time::Duration;

use types::{Heading, ObjectId, Position};
use wire::{Event, MotionCommand, MoveOptions, MoveTo, MovementKind, TurnTo, WeenieError};

use crate::{objects::announce, shard::Shard};

const TURN_DEGREES_A_SECOND: f32 = 240.0;
/// Things this far above or below a body are on its floor.
pub(crate) const SAME_FLOOR: f32 = 2.0;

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

pub(crate) fn give_up(shard: &mut Shard, id: ObjectId) {
    announce::hold(&mut shard.objects, id, MotionCommand::READY);
    shard.objects.event(id, Event::UseDone(WeenieError::CANNOT_GET_THERE));
}
