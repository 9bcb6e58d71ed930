//! Using things: going to them, and what each kind then does.
//!
//! Every Use ends in exactly one UseDone, which has an error unless it was carried out.

use content::cue;
use glam::Vec3;
use types::{ObjectId, Position, gate::GateAction, stats::Vital};
use wire::{ChatType, Event, MotionCommand, WeenieError};

use crate::{
    activity,
    approach::{self, SAME_FLOOR},
    creatures::Creatures,
    doors,
    effect::Awaited,
    errand::Errand,
    failure::Failure,
    gates::requests::Requests,
    item_use, mechanisms,
    objects::{Objects, announce},
    player::Activity,
    saving,
    shard::Shard,
    story::{self, Deed},
    teleport,
    usables::{PORTAL_RADIUS, Usable, Usables},
};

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
    if player.is_away() {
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
    gate_requests: &mut Requests,
    id: ObjectId,
    target: ObjectId,
) {
    let Some(name) = shard.objects.get(target).map(|it| it.name().to_owned()) else {
        return use_done(shard, id, WeenieError::GONE);
    };
    let usable = usables.get(target).cloned();
    let worked = match usable {
        Some(Usable::Door { .. }) => doors::toggle(shard, usables, id, target),
        Some(Usable::Rings) => mechanisms::raise_rings(shard, id, target),
        Some(Usable::Lever) if !mechanisms::set_off(shard, target) => {
            Err(Failure::words(format!("The {name} has yet to swing back.")))
        }
        _ => Ok(()),
    };
    if let Err(failure) = worked {
        return failure.end_use(&mut shard.objects, id);
    }
    let deed =
        if let Some(Usable::Creature) = usable { Deed::Talk(target) } else { Deed::Use(&name) };
    let has_scene = story::on_deed(shard, id, deed);
    match usable {
        Some(Usable::Lifestone) => return kneel(shard, id),
        Some(Usable::Portal(destination)) => take_portal(shard, id, destination),
        Some(Usable::Creature) if has_scene => creatures.listen(shard, target, id),
        Some(Usable::Creature) => creatures.attend(shard, target, id),
        Some(Usable::Sign(text)) if !text.is_empty() && !has_scene => {
            shard.objects.text(id, ChatType::BROADCAST, text)
        }
        Some(Usable::GatePart { block, .. }) => {
            gate_requests.ask_in_chat(shard, id, GateAction::Use { at: block })
        }

        None => item_use::read(shard, id, target),
        // The game has seen to a chest, a shop or a contract already.
        Some(_) => {}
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

fn kneel(shard: &mut Shard, id: ObjectId) {
    shard.objects.sound(id, cue::LIFESTONE_SOUND);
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
