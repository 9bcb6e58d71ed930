//! Wielding: what may go where, and what is told when something is put on or taken off.
//!
//! As with ACE, nothing is swapped out. Whatever is in the way must come off first.

use content::{ItemKind, Requirement};
use records::Entity;
use rules::{
    Figures,
    inventory::{Equipment, Wielded},
};
use types::{ObjectId, item::Locations};
use wire::{Event, GuidKey, IntKey, ServerMessage, WeenieError};

use crate::{
    appearance, failure::Failure, objects::hands, placement::To, shard::Shard,
    transaction::Transaction,
};

const WIELD_SOUND: u32 = 0x8C;
const UNWIELD_SOUND: u32 = 0x8D;

/// Wields an item, or `count` of a stack.
pub(crate) fn wield(
    tx: &mut Transaction<'_>,
    by: ObjectId,
    item: &Entity,
    count: Option<u32>,
    asked: Locations,
) -> Result<(), Failure> {
    let (entities, kind) = (tx.entities(), tx.entities().kind(item));
    let wanted = equipment(kind).at(asked).ok_or(Failure::UNEXPLAINED)?;
    kind.requirements.iter().try_for_each(|&it| check_requirement(&tx.figures(by), it))?;
    for (worn, location) in entities.worn(by).filter(|(it, _)| it.id != item.id || count.is_some())
    {
        let other = entities.kind(worn);
        if wanted.conflicts_with(Wielded { equipment: equipment(other), location }) {
            let is_same_place =
                location.intersects(wanted.location) || other.coverage.intersects(kind.coverage);
            return Err(match is_same_place {
                true => Failure::words(format!("Take off your {} first.", other.name)),
                false => Failure::UNEXPLAINED,
            });
        }
    }
    tx.transfer(item.id, count, To::Wielded { by, location: wanted.location })?;
    Ok(())
}

/// Tells of an item that a player in the world has put on.
pub(crate) fn put_on(shard: &mut Shard, by: ObjectId, item: &Entity, location: Locations) {
    clear_wielder(shard, by, item.id);
    shard.objects.event(by, Event::Wielded { item: item.id, location });
    take_in_hand(shard, item);
    show_body(shard, by);
    shard.objects.sound(by, WIELD_SOUND);
}

/// Tells of an item that has gone from one of a player's locations to another.
pub(crate) fn shift(shard: &mut Shard, by: ObjectId, item: &Entity, location: Locations) {
    let update = shard.item_counters.int(item.id, IntKey::WIELDED_LOCATION, location.bits());
    shard.objects.send(by, &update);
    shard.objects.event(by, Event::Wielded { item: item.id, location });
    hands::release(&mut shard.objects, by, item.id);
    take_in_hand(shard, item);
}

/// Tells of an item that a player in the world no longer wields.
pub(crate) fn take_off(shard: &mut Shard, by: ObjectId, item: ObjectId) {
    clear_wielder(shard, by, item);
    show_body(shard, by);
    hands::release(&mut shard.objects, by, item);
    shard.objects.send(by, &shard.item_counters.pickup(item));
    shard.objects.sound(by, UNWIELD_SOUND);
}

pub(crate) fn equipment(kind: &ItemKind) -> Equipment {
    let ammunition = kind.ammunition.unwrap_or(0);
    Equipment { valid_locations: kind.locations, coverage: kind.coverage, ammunition }
}

fn check_requirement(figures: &Figures, requirement: Requirement) -> Result<(), Failure> {
    let (is_met, error) = match requirement {
        Requirement::Level { least } => (figures.stats.level >= least, WeenieError::LEVEL_TOO_LOW),
        Requirement::Skill { skill, least } => {
            (figures.skill(skill).current >= least, WeenieError::SKILL_TOO_LOW)
        }
        Requirement::Attribute { attribute, least } => {
            (figures.attribute(attribute).current >= least, WeenieError::SKILL_TOO_LOW)
        }
    };
    if is_met { Ok(()) } else { Err(Failure::code(error)) }
}

/// ACE sends these two zeros both when an item comes off and when it goes on.
fn clear_wielder(shard: &mut Shard, by: ObjectId, item: ObjectId) {
    shard.objects.send(by, &shard.item_counters.guid(item, GuidKey::WIELDER, ObjectId(0)));
    shard.objects.send(by, &shard.item_counters.int(item, IntKey::WIELDED_LOCATION, 0));
}

fn take_in_hand(shard: &mut Shard, item: &Entity) {
    shard.item_counters.physics(item.id).position.advance();
    let description = shard.describe_item(item);
    hands::hold(&mut shard.objects, description);
}

/// Shows everyone a player's body as it is dressed now.
pub(crate) fn show_body(shard: &mut Shard, guid: ObjectId) {
    let model = appearance::of_player(
        shard.entities(),
        &shard.info.wardrobe,
        &shard.players[&guid],
        &shard.look_of(guid),
    );
    let body = &mut shard.objects[guid];
    body.description.model = model.clone();
    let (instance, counter) = (body.counters().instance, body.counters().visual.advance());
    shard.objects.broadcast(guid, &ServerMessage::ObjDescEvent { guid, model, instance, counter });
}
