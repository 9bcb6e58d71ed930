//! Taking a player through portal space.

use std::time::Duration;

use glam::Vec3;
use types::{ObjectId, Position};
use wire::{MotionCommand, MotionState, PhysicsState, ServerMessage};

use super::{Game, fog::NO_FOG, player::Activity};

const FOG_CLEARING: Duration = Duration::from_secs(1);
/// A standing body rests this far above the floor.
const CLEARANCE: Vec3 = Vec3::new(0.0, 0.0, 0.005);

impl Game {
    /// Starts a teleport, unless the player is dying or logging off.
    pub(super) fn teleport(&mut self, id: ObjectId, to: Position) -> Result<(), String> {
        let player = &self.players[&id];
        if let Some(Activity::Dying | Activity::LoggingOff { .. }) = player.doing() {
            return Err(format!("{} cannot be teleported just now.", player.character.name));
        }
        let to = to.moved_by(CLEARANCE);
        if player.fog != NO_FOG && self.fog.contains_key(&self.objects[id].position.landblock()) {
            self.set_fog(id, NO_FOG);
            self.busy_for(id, Activity::Departing(to), FOG_CLEARING);
        } else {
            self.depart(id, to);
        }
        Ok(())
    }

    pub(super) fn depart(&mut self, id: ObjectId, to: Position) {
        let from = self.announce_teleport(id, to, None);
        self.objects.set_state(id, PhysicsState::PLAYER_IN_PORTAL_SPACE);
        self.objects.announce_position(id, true, None);
        let dead = Some(MotionState::holding(MotionCommand::DEAD).into());
        if self.objects[id].description.physics.movement == dead {
            self.objects.hold(id, MotionCommand::READY);
        }
        self.note_move(id, from);
    }

    /// The start of every teleport. Returns where the player was.
    pub(super) fn announce_teleport(
        &mut self,
        id: ObjectId,
        to: Position,
        velocity: Option<Vec3>,
    ) -> Position {
        self.cancel_use(id);
        let (now, rise) = (self.now, to.point.z - self.objects[id].position.point.z);
        let player = self.player_mut(id);
        // A body that keeps its velocity, as through a gate, keeps its fall.
        player.fall_from = velocity.and(player.fall_from).map(|top| top + rise);
        (player.activity, player.withheld, player.may_be_aloft) = (None, None, false);
        (player.in_portal_space_since, player.placed_at) = (Some(now), now);

        let from = std::mem::replace(&mut self.objects[id].position, to);
        let teleport = self.objects[id].counters().teleport.advance();
        self.objects.send(id, &ServerMessage::PlayerTeleport { teleport });
        self.objects.announce_position(id, true, velocity);
        self.save(id, None);
        from
    }

    /// The client has sent LoginComplete.
    pub(super) fn arrive(&mut self, id: ObjectId) {
        let now = self.now;
        let player = self.player_mut(id);
        if player.in_portal_space_since.take().is_none() {
            return;
        }
        player.reported_at = now;
        if player.doing() != Some(Activity::Dying) && std::mem::take(&mut player.is_dead) {
            self.revive(id);
        }
        if self.objects[id].description.physics.state != PhysicsState::PLAYER {
            self.objects.set_state(id, PhysicsState::PLAYER);
        }
        self.update_fog(id);
        self.notice_surroundings(id, self.objects[id].position);
    }
}
