//! Levers and transport rings, which move when they are used and then go back.

use std::time::Duration;

use content::Role;
use glam::Vec3;
use types::{
    ObjectId, Position,
    gate::{Facing, GateNews, Passage, Site},
};
use wire::{MotionCommand, ServerMessage};

use crate::{
    approach,
    doors::OPEN_SOUND,
    failure::Failure,
    locks,
    objects::announce,
    shard::{Shard, Task},
    teleport,
};

const RISING: Duration = Duration::from_millis(1400);
const HELD: Duration = Duration::from_millis(2200);
/// Whoever is this near their middle when they have risen goes.
const RINGS_RADIUS: f32 = 1.8;

/// Returns false if it has yet to go back from the last time.
pub(crate) fn set_off(shard: &mut Shard, mechanism: ObjectId) -> bool {
    let is_at_rest = shard.objects[mechanism].posture() != MotionCommand::ON;
    if is_at_rest {
        announce::hold(&mut shard.objects, mechanism, MotionCommand::ON);
        shard.objects.sound(mechanism, OPEN_SOUND);
        shard.after(HELD, Task::Reset(mechanism));
    }
    is_at_rest
}

pub(crate) fn reset(shard: &mut Shard, mechanism: ObjectId) {
    if shard.objects.get(mechanism).is_some() {
        announce::hold(&mut shard.objects, mechanism, MotionCommand::OFF);
    }
}

pub(crate) fn raise_rings(shard: &mut Shard, id: ObjectId, rings: ObjectId) -> Result<(), Failure> {
    let Some(&Role::Rings { destination, ref lock }) = shard.role(rings) else { return Ok(()) };
    locks::check(shard, id, rings, lock.as_ref())?;
    let is_twin = |it: &ObjectId| {
        matches!(shard.role(*it), Some(Role::Rings { .. }))
            && shard.objects[*it].position == destination
    };
    let twin = shard.objects.in_landblock(destination.landblock()).find(is_twin);
    [rings].into_iter().chain(twin).for_each(|it| _ = set_off(shard, it));
    shard.after(RISING, Task::Transport(rings));
    Ok(())
}

pub(crate) fn transport(shard: &mut Shard, rings: ObjectId) {
    let Some(&Role::Rings { destination, .. }) = shard.role(rings) else { return };
    let is_going = |id: &ObjectId| {
        let player = &shard.players[id];
        !player.is_leaving()
            && player.in_portal_space_since.is_none()
            && approach::is_within(&shard.objects, *id, rings, RINGS_RADIUS)
    };
    let travellers =
        shard.objects.viewers_of(shard.objects[rings].position.landblock()).filter(is_going);
    travellers.collect::<Vec<_>>().into_iter().for_each(|id| carry(shard, id, destination));
}

/// A waygate client is moved as by a gate, so with no tunnel if it has the far side loaded.
fn carry(shard: &mut Shard, id: ObjectId, destination: Position) {
    if !shard.objects.is_waygate(id) {
        return teleport::begin(shard, id, destination).unwrap_or_default();
    }
    let here = shard.objects[id].position;
    let from = Site::new(here, Facing::nearest(here.heading().turned(180.0)));
    let passage = Passage {
        from,
        to: Site::new(destination.moved_by(Vec3::Z * 0.05), Facing::nearest(destination.heading())),
    };
    shard.objects.send(id, &ServerMessage::Gate(GateNews::Crossed(passage)));
    teleport::announce_teleport(shard, id, passage.carry(&here), Some(Vec3::ZERO));
    shard.note_move(id, here);
}
