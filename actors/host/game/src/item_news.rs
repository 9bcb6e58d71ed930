//! Tells of what has happened to items, with the messages that ACE sends.
//!
//! A client has its own possessions, the contents of the container that it has open, and what lies
//! on the ground in its sight. Each step is told to whoever has the item before it or after it.

use records::{Entity, Place};
use types::{ObjectId, Position};
use wire::{Event, GuidKey, IntKey, ObjectDesc, PlayerDescription, ServerMessage, SlotKind, Worn};

use crate::{
    entities::Entities,
    equipment, item_desc,
    objects::announce,
    placement::MAIN_PACK_PACKS,
    shard::Shard,
    step::{Arrival, Source, Step},
};

const NOWHERE: ObjectId = ObjectId(0);

pub(crate) fn tell(shard: &mut Shard, steps: &[Step]) {
    for step in steps {
        match step {
            Step::Created(arrival) => {
                appear(shard, arrival);
                reload(shard, &arrival.item, None, arrival.keeper);
            }
            Step::Moved(source, arrival) => moved(shard, source, arrival),
            Step::Split(source, arrival) => split(shard, source, arrival),
            Step::Merged(source, arrival) => merged(shard, source, arrival),
            Step::Spent(source) => {
                shrink(shard, source);
                reload(shard, &source.item, source.keeper, None);
            }
            Step::Edited(source, item) => edited(shard, source, item),
        }
    }
}

/// Tells a giver that all of an item has gone to a recipient.
pub(crate) fn hand_over(shard: &mut Shard, source: &Source, recipient: ObjectId) {
    let Some(giver) = audience(shard, source.keeper) else { return };
    leave_body(shard, &source.item);
    shard.objects.send(giver, &ServerMessage::InventoryRemove { guid: source.item.id });
    load(shard, giver, &source.item);
    contained(shard, giver, &source.item, recipient, 0);
    if shard.entities().get(source.item.id).is_some() {
        delete(shard, giver, source.item.id);
    }
}

/// Tells a seller that an item has gone to a vendor.
pub(crate) fn sold(shard: &mut Shard, item: &Entity, seller: ObjectId, vendor: ObjectId) {
    leave_body(shard, item);
    load(shard, seller, item);
    contained(shard, seller, item, vendor, 0);
}

/// Puts in the world all that the store has lying on the ground.
pub(crate) fn show_ground(shard: &mut Shard) {
    for item in shard.entities().iter().cloned().collect::<Vec<_>>() {
        if let Place::Ground(at) = item.place {
            let description = shard.describe_item(&item);
            shard.objects.add(description, at, &[]);
        }
    }
}

/// Adds what a character has to the description that it enters the world with.
pub(crate) fn list_possessions(entities: &Entities, id: ObjectId, into: &mut PlayerDescription) {
    let ints = &mut into.properties.ints;
    ints.set(IntKey::ENCUMBRANCE, entities.burden(id).cast_signed());
    ints.set(IntKey::COINS, entities.coins(id).cast_signed());
    ints.set(IntKey::PACK_SLOTS, MAIN_PACK_PACKS.into());
    into.carried = listing(entities, id);
    let worn = entities.worn(id).map(|(item, location)| Worn {
        item: item.id,
        location,
        coverage: entities.kind(item).coverage,
    });
    into.worn = worn.collect();
}

/// What a character wears and holds, those in its hands first.
pub(crate) fn describe_worn(shard: &mut Shard, id: ObjectId) -> (Vec<ObjectDesc>, Vec<ObjectDesc>) {
    let worn: Vec<_> = shard.entities().worn(id).map(|(item, _)| item.clone()).collect();
    worn.iter().map(|item| shard.describe_item(item)).partition(|it| it.physics.parent.is_some())
}

/// Creates for a player all that is in a container, and lists each pack among it.
pub(crate) fn create_contents(shard: &mut Shard, player: ObjectId, container: ObjectId) {
    for item in shard.entities().contents(container).into_iter().cloned().collect::<Vec<_>>() {
        create(shard, player, &item);
    }
}

pub(crate) fn view_contents(shard: &mut Shard, player: ObjectId, container: ObjectId) {
    let items = listing(shard.entities(), container);
    shard.objects.event(player, Event::ViewContents { container, items });
}

/// Creates an item for a player, with its contents if it is a pack.
pub(crate) fn create(shard: &mut Shard, player: ObjectId, item: &Entity) {
    let description = shard.describe_item(item);
    shard.objects.send(player, &ServerMessage::CreateObject(description.into()));
    open_if_pack(shard, player, item);
}

pub(crate) fn contained(
    shard: &mut Shard,
    player: ObjectId,
    item: &Entity,
    container: ObjectId,
    slot: u32,
) {
    let kind = item_desc::slot_kind(shard.entities(), item);
    shard.objects.event(player, Event::Contained { item: item.id, container, slot, kind });
}

/// Tells a player its burden, and its coins if `changed` is or holds any.
pub(crate) fn load(shard: &mut Shard, id: ObjectId, changed: &Entity) {
    let Some(player) = shard.players.get_mut(&id) else { return };
    let entities = &shard.transactions.committed().entities;
    shard.objects.send(id, &player.int_update(IntKey::ENCUMBRANCE, player.encumbrance));
    if entities.is_coins(changed) || entities.coins(changed.id) > 0 {
        shard.objects.send(id, &player.int_update(IntKey::COINS, entities.coins(id)));
    }
}

fn moved(shard: &mut Shard, source: &Source, arrival: &Arrival) {
    let (item, old) = (&arrival.item, audience(shard, source.keeper));
    let new = audience(shard, arrival.keeper);
    if let (Place::Wielded { .. }, Place::Wielded { by, location }) =
        (source.item.place, item.place)
        && source.keeper == arrival.keeper
    {
        return if new.is_some() {
            equipment::shift(shard, by, item, location)
        };
    }
    let was_worn = leave_body(shard, &source.item);
    let has_it =
        new.is_some_and(|new| old == Some(new) || shard.objects.is_up_to_date(new, item.id));
    if let Some(object) = shard.objects.get(item.id) {
        *shard.item_counters.physics(item.id) = object.description.physics.counters;
        shard.objects.withdraw(item.id, &[shard.item_counters.pickup(item.id)]);
    }
    if let Some(old) = old.filter(|_| old != new) {
        if !was_worn {
            set_container(shard, old, item.id, NOWHERE);
        }
        reload(shard, item, source.keeper, None);
        if let Place::Ground(_) = item.place {
            set_container(shard, old, item.id, NOWHERE);
            shard.objects.event(old, Event::Dropped(item.id));
        } else {
            delete(shard, old, item.id);
        }
    }
    match new.filter(|_| has_it) {
        Some(new) => {
            if let Place::Container { id, .. } = item.place {
                set_container(shard, new, item.id, id);
            }
            take_place(shard, new, arrival);
        }
        None => appear(shard, arrival),
    }
    if let Place::Ground(_) = item.place {
        // ACE tells of a dropped item's position again once it has settled.
        announce::position(&mut shard.objects, item.id, true, None);
    }
    reload(shard, item, source.keeper.filter(|_| old == new), arrival.keeper);
    if let Some(new) = new.filter(|_| has_it && old != new) {
        open_if_pack(shard, new, item);
    }
}

fn split(shard: &mut Shard, source: &Source, arrival: &Arrival) {
    // A stack is put in its container before the old one shrinks, but anywhere else after.
    let is_contained = matches!(arrival.item.place, Place::Container { .. });
    if is_contained {
        appear(shard, arrival);
    }
    shrink(shard, source);
    if !is_contained {
        appear(shard, arrival);
    }
    reload(shard, &arrival.item, source.keeper, arrival.keeper);
}

fn merged(shard: &mut Shard, source: &Source, arrival: &Arrival) {
    if let (None, 0, Some(taker)) = (source.keeper, source.left, audience(shard, arrival.keeper)) {
        shard.objects.send(taker, &ServerMessage::InventoryRemove { guid: source.item.id });
    }
    shrink(shard, source);
    resize(shard, &arrival.item, arrival.keeper, arrival.item.count);
    reload(shard, &arrival.item, source.keeper, arrival.keeper);
}

fn edited(shard: &mut Shard, source: &Source, item: &Entity) {
    if let Some(uses) = item.properties.uses.filter(|&it| Some(it) != source.item.properties.uses)
        && let Some(player) = audience(shard, source.keeper)
    {
        shard.objects.send(player, &shard.item_counters.int(item.id, IntKey::USES, uses.into()));
    }
}

/// An item has arrived where no client has it yet.
fn appear(shard: &mut Shard, arrival: &Arrival) {
    if let Place::Ground(at) = arrival.item.place {
        lay_down(shard, &arrival.item, at);
    } else if let Some(player) = audience(shard, arrival.keeper) {
        create(shard, player, &arrival.item);
        take_place(shard, player, arrival);
    }
}

fn take_place(shard: &mut Shard, player: ObjectId, Arrival { item, slot, .. }: &Arrival) {
    match item.place {
        Place::Container { id, .. } => contained(shard, player, item, id, *slot),
        Place::Wielded { by, location } => equipment::put_on(shard, by, item, location),
        Place::Ground(_) => {}
    }
}

fn lay_down(shard: &mut Shard, item: &Entity, at: Position) {
    shard.item_counters.physics(item.id).position.advance();
    let description = shard.describe_item(item);
    let state = description.physics.state;
    shard.objects.add(description, at, &[]);
    announce::position(&mut shard.objects, item.id, true, None);
    announce::state(&mut shard.objects, item.id, state);
}

/// Returns whether the item was on the body of a player in the world.
fn leave_body(shard: &mut Shard, item: &Entity) -> bool {
    let Place::Wielded { by, .. } = item.place else { return false };
    let is_present = shard.players.contains_key(&by);
    if is_present {
        equipment::take_off(shard, by, item.id);
    }
    is_present
}

/// A stack has lost some or all of its items.
fn shrink(shard: &mut Shard, Source { item, keeper, left }: &Source) {
    if *left > 0 {
        return resize(shard, item, *keeper, *left);
    }
    leave_body(shard, item);
    match audience(shard, *keeper) {
        Some(player) => {
            shard.objects.send(player, &ServerMessage::InventoryRemove { guid: item.id })
        }
        None => shard.objects.remove(item.id),
    }
}

fn resize(shard: &mut Shard, stack: &Entity, keeper: Option<ObjectId>, count: u32) {
    let weenie = item_desc::weenie(
        &shard.info.wardrobe,
        shard.entities().kind(stack),
        count,
        &stack.properties,
    );
    let update = shard.item_counters.stack_size(stack.id, count, weenie.details.value.unwrap_or(0));
    if let Some(player) = audience(shard, keeper) {
        shard.objects.send(player, &update);
    } else if shard.objects.get(stack.id).is_some() {
        shard.objects[stack.id].description.weenie = weenie;
        shard.objects.broadcast(stack.id, &update);
    }
}

/// Tells both keepers their loads, if something has passed from one to the other.
fn reload(shard: &mut Shard, item: &Entity, from: Option<ObjectId>, to: Option<ObjectId>) {
    for keeper in [from, to].into_iter().flatten().filter(|_| from != to) {
        load(shard, keeper, item);
    }
}

fn open_if_pack(shard: &mut Shard, player: ObjectId, item: &Entity) {
    if shard.entities().is_pack(item) {
        view_contents(shard, player, item.id);
        create_contents(shard, player, item.id);
    }
}

fn set_container(shard: &mut Shard, player: ObjectId, item: ObjectId, container: ObjectId) {
    shard.objects.send(player, &shard.item_counters.guid(item, GuidKey::CONTAINER, container));
}

fn delete(shard: &mut Shard, player: ObjectId, guid: ObjectId) {
    let instance = shard.item_counters.physics(guid).instance;
    shard.objects.send(player, &ServerMessage::DeleteObject { guid, instance });
}

/// The player whose client has what a keeper holds.
pub(crate) fn audience(shard: &Shard, keeper: Option<ObjectId>) -> Option<ObjectId> {
    let keeper = keeper?;
    if shard.players.contains_key(&keeper) {
        Some(keeper)
    } else {
        shard.open.get(&keeper).copied()
    }
}

fn listing(entities: &Entities, container: ObjectId) -> Vec<(ObjectId, SlotKind)> {
    let contents = entities.contents(container).into_iter();
    contents.map(|item| (item.id, item_desc::slot_kind(entities, item))).collect()
}
