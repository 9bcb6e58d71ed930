//! Players' movement. As with ACE the client owns its position; the host checks that a report
//! makes sense, passes it on, and sees what the player ran into or fell from.

use std::time::Duration;

use collision::{SPEED_LIMIT, Shape};
use content::cue;
use glam::Vec3;
use rules::athletics::{SAFE_LANDING_SPEED, motion_rates};
use types::GRAVITY;
use types::{ObjectId, Position, stats::Vital};
use wire::{ChatType, Jump, MotionAction, MotionState, MoveToState, Movement, PositionReport};

use crate::{
    activity, death,
    gates::{
        crossing::{self, Attempts},
        show::ShownGates,
    },
    objects::announce,
    player::Activity,
    shard::{Shard, Task},
    teleport,
};

/// No point is farther than this from its landblock's corner, even in the largest dungeon.
const MAX_COORDINATE: f32 = 50_000.0;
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

/// The position in its proper form, if it is one that a body could have.
pub(crate) fn valid_position(position: Position) -> Option<Position> {
    let rotation = position.rotation.normalize();
    let position = Position { rotation, ..position };
    let is_valid = position.is_finite() && position.point.abs().max_element() < MAX_COORDINATE;
    if position.cell.is_indoors() { Some(position) } else { position.on_land_cell() }
        .filter(|_| is_valid)
}

/// Returns whether the player is free to move.
pub(crate) fn change_keys(shard: &mut Shard, id: ObjectId, state: &MoveToState) -> bool {
    if matches!(shard.players[&id].doing(), Some(Activity::Dying | Activity::LoggingOff { .. })) {
        return false;
    }
    activity::stop_approaching(shard, id);
    let run_rate = shard.players[&id].athletics().run_rate();
    let mut motion = state.keys.motion(motion_rates(run_rate, state.keys.is_running()));
    let is_emote = |action: &&MotionAction| action.command.is_emote() && action.speed == 1.0;
    motion.actions =
        state.keys.actions.iter().filter(is_emote).take(MAX_EMOTES_AT_ONCE).copied().collect();
    let movement = Movement { standing_long_jump: state.standing_long_jump, ..motion.into() };
    announce::motion(&mut shard.objects, id, movement, true);
    shard.player_mut(id).relays_from = shard.now;
    true
}

pub(crate) fn jump(shard: &mut Shard, id: ObjectId, jump: &Jump) {
    let player = &shard.players[&id];
    let is_valid = jump.extent.is_finite() && jump.velocity.is_finite();
    if !is_valid || player.is_away() {
        return;
    }

    let stamina =
        player.vital(Vital::Stamina).saturating_sub(player.athletics().jump_stamina(jump.extent));
    activity::stop_approaching(shard, id);
    shard.set_vital(id, Vital::Stamina, stamina);

    let from =
        jump.from.and_then(|(from, _)| valid_position(from)).unwrap_or(shard.objects[id].position);
    let velocity = from.rotation * jump.velocity.clamp_length_max(SPEED_LIMIT);
    shard.player_mut(id).fall_from =
        Some(from.point.z + velocity.z.max(0.0).powi(2) / (2.0 * GRAVITY));
    let movement = shard.objects[id].description.physics.movement.clone();
    announce::motion(
        &mut shard.objects,
        id,
        movement.unwrap_or_else(|| MotionState::default().into()),
        true,
    );
    announce::velocity(&mut shard.objects, id, velocity);
}

/// Returns where the player has come from, if the report is accepted.
pub(crate) fn report_position(
    shard: &mut Shard,
    gates: &ShownGates,
    attempts: &mut Attempts,
    id: ObjectId,
    report: &PositionReport,
) -> Option<Position> {
    let to = valid_position(report.position).filter(|_| is_current(shard, id, report))?;
    let from = shard.objects[id].position;
    if from.landblock().distance(to.landblock()) > 1 {
        teleport::push(shard, id, from, Vec3::ZERO);
        return None;
    }
    let now = shard.now;
    let seconds =
        (now - std::mem::replace(&mut shard.player_mut(id).reported_at, now)).as_secs_f32();
    shard.objects[id].position = to;
    relay(shard, id, report.on_ground);
    shard.note_move(id, from);
    attempts.on_moved(id, &to);
    crossing::note_path(shard, gates, id, from, seconds, Shape::HUMAN.height() / 2.0);
    follow_fall(shard, id, from.point.z, report.on_ground);
    Some(from)
}

/// The last report of a walk must get out, even if it came too soon after the one before.
pub(crate) fn relay_if_withheld(shard: &mut Shard, id: ObjectId) {
    let Some(player) = shard.players.get(&id) else { return };
    if let Some(on_ground) =
        player.withheld.filter(|_| player.relays_from + RELAY_GRACE <= shard.now)
    {
        relay(shard, id, on_ground);
    }
}

/// Echoes a report, and passes it on to others as often as the size of the crowd allows.
fn relay(shard: &mut Shard, id: ObjectId, on_ground: bool) {
    let (now, audience) = (shard.now, shard.objects[id].audience() as u32);
    let player = shard.player_mut(id);
    let due = player.relays_from;
    if due <= now {
        player.relays_from = now + (RELAY_PAUSE_PER_WATCHER * audience).min(MAX_RELAY_PAUSE);
        player.withheld = None;
        announce::position(&mut shard.objects, id, on_ground, None);
    } else {
        if player.withheld.replace(on_ground).is_none() {
            shard.scheduler.add(due + RELAY_GRACE, Task::Relay(id));
        }
        announce::echo_position(&mut shard.objects, id, on_ground);
    }
}

/// Whether the client knew, when it made this report, where the host last put it.
fn is_current(shard: &Shard, id: ObjectId, report: &PositionReport) -> bool {
    let (player, counters) = (&shard.players[&id], &shard.objects[id].description.physics.counters);
    let is_behind = counters.teleport.is_newer_than(report.stamps.teleport)
        || counters.force_position.is_newer_than(report.stamps.force_position);
    let keeps_stamps =
        shard.objects.is_waygate(id) || shard.now - player.placed_at < STAMP_PATIENCE;
    player.in_portal_space_since.is_none() && !(is_behind && keeps_stamps)
}

/// Reports are far apart, so the landing speed is worked out from the height fallen.
fn follow_fall(shard: &mut Shard, id: ObjectId, last_height: f32, on_ground: bool) {
    let height = shard.objects[id].position.point.z;
    let player = shard.player_mut(id);
    player.may_be_aloft = false;
    // One who lands while logging off cannot die now, so the landing waits for their return.
    let is_logging_off = matches!(player.doing(), Some(Activity::LoggingOff { .. }));
    if !on_ground {
        player.fall_from = Some(player.fall_from.unwrap_or(last_height).max(height));
    } else if let Some(top) = player.fall_from.take_if(|_| !is_logging_off) {
        let speed = (2.0 * GRAVITY * (top - height).max(0.0)).sqrt().min(SPEED_LIMIT);
        let damage = ((speed - SAFE_LANDING_SPEED) * FALL_DAMAGE).round();
        if damage >= 1.0 {
            hurt_by_fall(shard, id, damage as u32);
        }
    }
}

fn hurt_by_fall(shard: &mut Shard, id: ObjectId, damage: u32) {
    match shard.players[&id].vital(Vital::Health).saturating_sub(damage) {
        0 => _ = death::die(shard, id, "fell too far"),
        health => {
            shard.set_vital(id, Vital::Health, health);
            shard.objects.text(
                id,
                ChatType::BROADCAST,
                format!("The fall costs you {damage} health."),
            );
            shard.objects.sound(id, cue::WOUND_SOUND);
        }
    }
}
