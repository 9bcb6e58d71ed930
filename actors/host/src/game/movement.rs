//! Players' movement. As with ACE the client owns its position; the host checks that a report
//! makes sense, passes it on, and sees what the player ran into or fell from.

use std::time::Duration;

use collision::{GRAVITY, SPEED_LIMIT};
use glam::Vec3;
use types::{ObjectId, Position};
use wire::{
    ChatType, Jump, MotionAction, MotionState, MoveToState, Movement, PositionReport,
    athletics::SAFE_LANDING_SPEED,
};

use super::{
    Game, Task,
    player::{Activity, Vital},
};

/// No point is farther than this from its landblock's corner, even in the largest dungeon.
const FARTHEST_POINT: f32 = 50_000.0;
/// Another maker's client may not keep its stamps, so old ones count against it only this long.
const STAMP_PATIENCE: Duration = Duration::from_secs(2);
/// Health lost for each metre a second beyond a safe landing.
const FALL_DAMAGE: f32 = 87.29 / 11.254;
const MAX_EMOTES_AT_ONCE: usize = 4;
/// So a player's position costs about the same in any crowd, down to retail's one a second.
const RELAY_PAUSE_PER_WATCHER: Duration = Duration::from_millis(3);
const MAX_RELAY_PAUSE: Duration = Duration::from_millis(900);
/// Time for a fresh report to take the place of one that was withheld.
const RELAY_GRACE: Duration = Duration::from_millis(250);
const WOUND_SOUND: u32 = 0x0C;

/// The position in its proper form, if it is one that a body could have.
pub(super) fn sound_position(position: Position) -> Option<Position> {
    let rotation = position.rotation.normalize();
    let position = Position { rotation, ..position };
    let is_sound = position.is_finite() && position.point.abs().max_element() < FARTHEST_POINT;
    if position.cell.is_indoors() { Some(position) } else { position.on_land_cell() }
        .filter(|_| is_sound)
}

impl Game {
    pub(super) fn change_keys(&mut self, id: ObjectId, state: &MoveToState) {
        if matches!(self.players[&id].doing(), Some(Activity::Dying | Activity::LoggingOff { .. }))
        {
            return;
        }
        self.stop_approaching(id);
        let mut motion = state.keys.motion(self.players[&id].athletics().run_rate());
        let is_emote = |action: &&MotionAction| action.command.is_emote() && action.speed == 1.0;
        motion.actions =
            state.keys.actions.iter().filter(is_emote).take(MAX_EMOTES_AT_ONCE).copied().collect();
        let movement = Movement { standing_long_jump: state.standing_long_jump, ..motion.into() };
        self.objects.announce_motion(id, movement, true);
        self.player_mut(id).relays_from = self.now;
        self.report_position(id, &state.report);
    }

    pub(super) fn jump(&mut self, id: ObjectId, jump: &Jump) {
        let player = &self.players[&id];
        let is_sound = jump.extent.is_finite() && jump.velocity.is_finite();
        if !is_sound || player.is_leaving() || player.in_portal_space_since.is_some() {
            return;
        }
        // With no combat to pace, jumping tires a player but never exhausts one.
        let stamina = player
            .vital(Vital::Stamina)
            .saturating_sub(player.athletics().jump_stamina(jump.extent));
        self.stop_approaching(id);
        self.set_vital(id, Vital::Stamina, stamina.max(1));

        let from = jump
            .from
            .and_then(|(from, _)| sound_position(from))
            .unwrap_or(self.objects[id].position);
        let velocity = from.rotation * jump.velocity.clamp_length_max(SPEED_LIMIT);
        self.player_mut(id).fall_from =
            Some(from.point.z + velocity.z.max(0.0).powi(2) / (2.0 * GRAVITY));
        let movement = self.objects[id].description.physics.movement.clone();
        self.objects.announce_motion(
            id,
            movement.unwrap_or_else(|| MotionState::default().into()),
            true,
        );
        self.objects.announce_velocity(id, velocity);
    }

    pub(super) fn report_position(&mut self, id: ObjectId, report: &PositionReport) {
        let Some(to) = sound_position(report.position).filter(|_| self.is_current(id, report))
        else {
            return;
        };
        let from = self.objects[id].position;
        if from.landblock().distance(to.landblock()) > 1 {
            return self.push(id, from, Vec3::ZERO);
        }
        let now = self.now;
        let seconds =
            (now - std::mem::replace(&mut self.player_mut(id).reported_at, now)).as_secs_f32();
        self.objects[id].position = to;
        self.relay(id, report.on_ground);
        self.note_move(id, from);
        self.note_path(id, from, seconds);
        self.follow_fall(id, from.point.z, report.on_ground);
        self.notice_surroundings(id, from);
    }

    /// The last report of a walk must get out, even if it came too soon after the one before.
    pub(super) fn relay_if_withheld(&mut self, id: ObjectId) {
        let Some(player) = self.players.get(&id) else { return };
        if let Some(on_ground) =
            player.withheld.filter(|_| player.relays_from + RELAY_GRACE <= self.now)
        {
            self.relay(id, on_ground);
        }
    }

    /// Echoes a report, and passes it on to others as often as the size of the crowd allows.
    fn relay(&mut self, id: ObjectId, on_ground: bool) {
        let (now, audience) = (self.now, self.objects[id].audience() as u32);
        let player = self.player_mut(id);
        let due = player.relays_from;
        if due <= now {
            player.relays_from = now + (RELAY_PAUSE_PER_WATCHER * audience).min(MAX_RELAY_PAUSE);
            player.withheld = None;
            self.objects.announce_position(id, on_ground, None);
        } else {
            if player.withheld.replace(on_ground).is_none() {
                self.agenda.add(due + RELAY_GRACE, Task::Relay(id));
            }
            self.objects.echo_position(id, on_ground);
        }
    }

    /// Forces an object's position and velocity. It is no teleport.
    pub(super) fn push(&mut self, id: ObjectId, to: Position, velocity: Vec3) {
        let from = std::mem::replace(&mut self.objects[id].position, to);
        self.objects[id].counters().force_position.advance();
        self.objects.announce_position(id, true, Some(velocity));
        self.objects.announce_velocity(id, velocity);
        if let Some(player) = self.players.get_mut(&id) {
            (player.placed_at, player.reported_at) = (self.now, self.now);
        }
        self.note_move(id, from);
    }

    /// Keeps views, and the store, in step with an object that has moved.
    pub(super) fn note_move(&mut self, id: ObjectId, from: Position) {
        let changed_landblock = self.objects.refile(id);
        if self.players.contains_key(&id) {
            self.note_whereabouts();
            if changed_landblock {
                self.look_around(id);
                self.update_fog(id);
            } else if from.cell != self.objects[id].position.cell {
                self.refresh_nearest_blocks(id);
            }
        }
    }

    /// Whether the client knew, when it made this report, where the host last put it.
    fn is_current(&self, id: ObjectId, report: &PositionReport) -> bool {
        let (player, counters) =
            (&self.players[&id], &self.objects[id].description.physics.counters);
        let is_behind = counters.teleport.is_newer_than(report.stamps.teleport)
            || counters.force_position.is_newer_than(report.stamps.force_position);
        let keeps_stamps =
            self.objects.is_waygate(id) || self.now - player.placed_at < STAMP_PATIENCE;
        player.in_portal_space_since.is_none() && !(is_behind && keeps_stamps)
    }

    /// Reports are far apart, so the landing speed is worked out from the height fallen.
    fn follow_fall(&mut self, id: ObjectId, last_height: f32, on_ground: bool) {
        let height = self.objects[id].position.point.z;
        let player = self.player_mut(id);
        player.may_be_aloft = false;
        // One who lands while logging off cannot die now, so the landing waits for their return.
        let is_logging_off = matches!(player.doing(), Some(Activity::LoggingOff { .. }));
        if !on_ground {
            player.fall_from = Some(player.fall_from.unwrap_or(last_height).max(height));
        } else if let Some(top) = player.fall_from.take_if(|_| !is_logging_off) {
            let speed = (2.0 * GRAVITY * (top - height).max(0.0)).sqrt().min(SPEED_LIMIT);
            let damage = ((speed - SAFE_LANDING_SPEED) * FALL_DAMAGE).round();
            if damage >= 1.0 {
                self.hurt_by_fall(id, damage as u32);
            }
        }
    }

    fn hurt_by_fall(&mut self, id: ObjectId, damage: u32) {
        match self.players[&id].vital(Vital::Health).saturating_sub(damage) {
            0 => _ = self.die(id, "fell too far"),
            health => {
                self.set_vital(id, Vital::Health, health);
                self.objects.text(
                    id,
                    ChatType::BROADCAST,
                    format!("The fall costs you {damage} health."),
                );
                self.objects.sound(id, WOUND_SOUND);
            }
        }
    }
}
