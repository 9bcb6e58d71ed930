//! Taking a player through portal space.

use std::time::Duration;

use glam::Vec3;
use types::{ObjectId, Position};
use wire::{MotionCommand, MotionState, PhysicsState, ServerMessage};

use crate::{
    activity,
    fog::{self, NO_FOG},
    objects::announce,
    player::Activity,
    saving,
    shard::Shard,
};

const FOG_CLEARING: Duration = Duration::from_secs(1);
/// A standing body rests this far above the floor.
const CLEARANCE: Vec3 = Vec3::new(0.0, 0.0, 0.005);

/// Starts a teleport, unless the player is dying or logging off.
pub(crate) fn begin(shard: &mut Shard, id: ObjectId, to: Position) -> Result<(), String> {
    let player = &shard.players[&id];
    if let Some(Activity::Dying | Activity::LoggingOff { .. }) = player.doing() {
        return Err(format!("{} cannot be teleported just now.", player.character.name));
    }
    let to = to.moved_by(CLEARANCE);
    if player.fog != NO_FOG && shard.fog.contains_key(&shard.objects[id].position.landblock()) {
        fog::set(shard, id, NO_FOG);
        activity::begin(shard, id, Activity::Departing(to), FOG_CLEARING);
    } else {
        depart(shard, id, to);
    }
    Ok(())
}

pub(crate) fn depart(shard: &mut Shard, id: ObjectId, to: Position) {
    let from = announce_teleport(shard, id, to, None);
    announce::state(&mut shard.objects, id, PhysicsState::PLAYER_IN_PORTAL_SPACE);
    announce::position(&mut shard.objects, id, true, None);
    let dead = Some(MotionState::holding(MotionCommand::DEAD).into());
    if shard.objects[id].description.physics.movement == dead {
        announce::hold(&mut shard.objects, id, MotionCommand::READY);
    }
    shard.note_move(id, from);
}

/// The start of every teleport. Returns where the player was.
pub(crate) fn announce_teleport(
    shard: &mut Shard,
    id: ObjectId,
    to: Position,
    velocity: Option<Vec3>,
) -> Position {
    activity::cancel(shard, id);
    let (now, rise) = (shard.now, to.point.z - shard.objects[id].position.point.z);
    let player = shard.player_mut(id);
    // A body that keeps its velocity, as through a gate, keeps its fall.
    player.fall_from = velocity.and(player.fall_from).map(|top| top + rise);
    (player.activity, player.withheld, player.may_be_aloft) = (None, None, false);
    (player.in_portal_space_since, player.placed_at) = (Some(now), now);

    let from = std::mem::replace(&mut shard.objects[id].position, to);
    let teleport = shard.objects[id].counters().teleport.advance();
    shard.objects.send(id, &ServerMessage::PlayerTeleport { teleport });
    announce::position(&mut shard.objects, id, true, velocity);
    saving::save(shard, id, None);
    from
}

/// Forces an object's position and velocity. It is no teleport.
pub(crate) fn push(shard: &mut Shard, id: ObjectId, to: Position, velocity: Vec3) {
    let from = std::mem::replace(&mut shard.objects[id].position, to);
    shard.objects[id].counters().force_position.advance();
    announce::position(&mut shard.objects, id, true, Some(velocity));
    announce::velocity(&mut shard.objects, id, velocity);
    if let Some(player) = shard.players.get_mut(&id) {
        (player.placed_at, player.reported_at) = (shard.now, shard.now);
    }
    shard.note_move(id, from);
}
