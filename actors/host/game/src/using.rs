//! Using things: going to them, and what doors, portals and lifestones then do.
//!
//! Every Use ends in exactly one UseDone, which has an error unless it was carried out.

use std::time::Duration;

use glam::Vec3;
use types::{ObjectId, Position, gate::GateAction, stats::Vital};
use wire::{ChatType, Event, MotionCommand, WeenieError};

use crate::{
    activity,
    approach::{self, SAME_FLOOR},
    creatures::Creatures,
    describe,
    effect::Awaited,
    errand::Errand,
    gates::questions::Questions,
    item_use,
    objects::{Objects, announce},
    player::Activity,
    saving,
    shard::{Shard, Task},
    teleport,
    usables::{PORTAL_RADIUS, Usable, Usables},
};

const DOOR_OPEN_TIME: Duration = Duration::from_secs(30);
const DOOR_OPENS: u32 = 0x42;
const DOOR_SHUTS: u32 = 0x43;
const LIFESTONE_ON: u32 = 0x51;

pub(crate) fn begin(shard: &mut Shard, usables: &Usables, id: ObjectId, target: ObjectId) {
    activity::stop_approaching(shard, id);
    if shard.players[&id].is_busy() {
        return use_done(shard, id, WeenieError::BUSY);
    }
    if target == id {
        return use_done(shard, id, WeenieError::NONE);
    }
    if shard.entities().keeper(target) == Some(id) {
        return item_use::begin_alone(shard, id, target);
    }
    if !shard.objects.knows(id, target) {
        return use_done(shard, id, WeenieError::GONE);
    }
    approach::begin(shard, id, Errand::Use(target), usables.reach_of(target));
}

/// Reacts to a player who has come from `from`: portals and greetings.
pub(crate) fn notice_surroundings(
    shard: &mut Shard,
    usables: &Usables,
    creatures: &mut Creatures,
    id: ObjectId,
    from: Position,
) {
    let player = &shard.players[&id];
    if player.is_leaving() || player.in_portal_space_since.is_some() {
        return;
    }
    let to = shard.objects[id].position;
    for trigger in usables.triggers_near(to.landblock()).collect::<Vec<_>>() {
        match usables.get(trigger) {
            Some(&Usable::Portal(destination))
                if passes_into(&shard.objects, usables, trigger, &from, id) =>
            {
                return take_portal(shard, id, destination);
            }
            Some(Usable::Creature) => creatures.greet_if_near(shard, trigger, id),
            _ => {}
        }
    }
}

pub(crate) fn finish(
    shard: &mut Shard,
    usables: &mut Usables,
    creatures: &mut Creatures,
    questions: &mut Questions,
    id: ObjectId,
    target: ObjectId,
) {
    match usables.get(target).cloned() {
        Some(Usable::Lifestone) => return kneel(shard, id),
        Some(Usable::Door { shuts_at }) => set_door(shard, usables, target, shuts_at.is_none()),
        Some(Usable::Portal(destination)) => take_portal(shard, id, destination),
        Some(Usable::Creature) => creatures.attend(shard, target, id),
        Some(Usable::Sign(text)) if !text.is_empty() => {
            shard.objects.text(id, ChatType::BROADCAST, text)
        }
        Some(Usable::GatePart { block, .. }) => {
            questions.ask_in_chat(shard, id, GateAction::Use { at: block })
        }
        None if shard.objects.get(target).is_none() => {
            return use_done(shard, id, WeenieError::GONE);
        }
        None => item_use::read(shard, id, target),
        // The game has seen to a chest, a shop or a contract already.
        Some(Usable::Sign(_) | Usable::Chest) => {}
    }
    use_done(shard, id, WeenieError::NONE);
}

pub(crate) fn attune(shard: &mut Shard, id: ObjectId) {
    let here = shard.objects[id].position;
    let player = shard.player_mut(id);
    let previous = player.character.lifestone.replace(here);
    player.activity = Some((Activity::Attuning { previous }, None));
    saving::save(shard, id, Some(Awaited::Lifestone));
}

pub(crate) fn confirm_lifestone(shard: &mut Shard, id: ObjectId, is_saved: bool) {
    let Some(player) = shard.players.get_mut(&id) else { return };
    let Some(Activity::Attuning { previous }) = player.doing() else { return };
    let stamina = player.vital(Vital::Stamina);
    player.activity = None;
    use_done(shard, id, if is_saved { WeenieError::NONE } else { WeenieError::CANCELLED });
    if is_saved {
        shard.objects.text(id, ChatType::MAGIC, "You have attuned your spirit to this lifestone.");
        shard.set_vital(id, Vital::Stamina, stamina.div_ceil(2));
    } else {
        shard.player_mut(id).character.lifestone = previous;
        shard.objects.text(id, ChatType::BROADCAST, "The host could not save your lifestone.");
    }
}

pub(crate) fn shut_door_if_due(shard: &mut Shard, usables: &mut Usables, door: ObjectId) {
    if matches!(usables.get(door), Some(&Usable::Door { shuts_at: Some(at) }) if at <= shard.now) {
        set_door(shard, usables, door, false);
    }
}

fn set_door(shard: &mut Shard, usables: &mut Usables, door: ObjectId, open: bool) {
    let (motion, state, sound) = match open {
        true => (MotionCommand::ON, describe::INTANGIBLE, DOOR_OPENS),
        false => (MotionCommand::OFF, describe::SOLID, DOOR_SHUTS),
    };
    announce::hold(&mut shard.objects, door, motion);
    announce::state(&mut shard.objects, door, state);
    shard.objects.sound(door, sound);
    usables.insert(door, Usable::Door { shuts_at: open.then(|| shard.now + DOOR_OPEN_TIME) });
    if open {
        shard.after(DOOR_OPEN_TIME, Task::ShutDoor(door));
    }
}

fn kneel(shard: &mut Shard, id: ObjectId) {
    shard.objects.sound(id, LIFESTONE_ON);
    announce::perform(&mut shard.objects, id, MotionCommand::SANCTUARY);
    activity::begin(shard, id, Activity::Kneeling, shard.motion_time(id, MotionCommand::SANCTUARY));
}

fn take_portal(shard: &mut Shard, id: ObjectId, destination: Position) {
    shard.objects.event(id, Event::WeenieError(WeenieError::TELEPORTED));
    teleport::begin(shard, id, destination)
        .expect("a player who is leaving neither uses nor touches");
}

/// Whether `target` is a portal that the player has touched on its way from `from`.
pub(crate) fn passes_into(
    objects: &Objects,
    usables: &Usables,
    target: ObjectId,
    from: &Position,
    id: ObjectId,
) -> bool {
    matches!(usables.get(target), Some(Usable::Portal(_)))
        && walks_into(&objects[target].position, from, &objects[id].position)
}

fn use_done(shard: &mut Shard, id: ObjectId, error: WeenieError) {
    shard.objects.event(id, Event::UseDone(error));
}

/// Whether a path touches a portal. One that starts there does not: it may just have arrived.
fn walks_into(portal: &Position, from: &Position, to: &Position) -> bool {
    let (start, path) = (portal.offset_to(from), from.offset_to(to));
    let touches =
        |offset: Vec3| offset.truncate().length() <= PORTAL_RADIUS && offset.z.abs() <= SAME_FLOOR;
    let nearest = (-start.dot(path) / path.length_squared()).clamp(0.0, 1.0);
    !touches(start) && path != Vec3::ZERO && touches(start + path * nearest)
}
