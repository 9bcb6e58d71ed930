//! Where an item goes when it is sent somewhere, and whether there is room for it.

use std::sync::Arc;

use content::Chest;
use records::{Entity, Place};
use types::{ObjectId, Position, item::Locations};

use crate::game_state::GameState;

/// What a character's main pack holds.
pub(crate) const MAIN_PACK_ITEMS: u8 = 102;
pub(crate) const MAIN_PACK_PACKS: u8 = 7;
/// Nothing on the ground decays, so a drop beyond this many in a landblock is refused.
pub(crate) const MAX_ON_GROUND: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum To {
    /// The front of the character's main pack, or else of its first side pack with room. All that
    /// is bought, given, traded or found lands by this.
    Character(ObjectId),
    /// A slot past the end is the end.
    Container {
        id: ObjectId,
        slot: u32,
    },
    /// The caller has checked that it can be wielded there.
    Wielded {
        by: ObjectId,
        location: Locations,
    },
    Ground(Position),
}

/// How many more items, or packs, fit. `None` if it is no container.
pub(crate) fn room(state: &GameState, container: ObjectId, item: &Entity) -> Option<usize> {
    let (items, packs) = match state.entities.get(container) {
        Some(pack) => (state.entities.kind(pack).capacity?, 0),
        None if state.sheets.contains_key(&container) => (MAIN_PACK_ITEMS, MAIN_PACK_PACKS),
        None if state.generators.contains_key(&container) => {
            (Chest::CAPACITY, Chest::PACK_CAPACITY)
        }
        None => return None,
    };
    let slots = if state.entities.is_pack(item) { packs } else { items };
    Some(usize::from(slots).saturating_sub(row(state, container, item).len()))
}

/// The pack that [`To::Character`] means.
pub(crate) fn choose_pack(
    state: &GameState,
    character: ObjectId,
    item: &Entity,
    is_usable: impl Fn(ObjectId) -> bool,
) -> Option<ObjectId> {
    let entities = &state.entities;
    let side_packs = entities.contents(character).into_iter().filter(|it| entities.is_pack(it));
    let packs = [character].into_iter().chain(side_packs.map(|pack| pack.id));
    let free = |pack| (pack, room(state, pack, item).unwrap_or(0) as u32);
    rules::inventory::pack_with_room(packs.filter(|&pack| is_usable(pack)).map(free))
}

/// An item's place in a container, with the slot that this is, and the items that must make way.
pub(crate) fn insert(
    state: &GameState,
    id: ObjectId,
    slot: u32,
    item: &Entity,
) -> (Place, u32, Vec<Entity>) {
    let row = row(state, id, item);
    let (ahead, behind) = row.split_at(row.len().min(slot as usize));
    let order = match (ahead.last(), behind.first()) {
        (Some(previous), _) => order_of(previous).saturating_add(1),
        (None, next) => next.map_or(0, |next| order_of(next).saturating_sub(1)),
    };
    let later = (1..).map(|places| order.saturating_add(places));
    let in_the_way = behind.iter().zip(later).take_while(|(it, order)| order_of(it) < *order);
    let shifted = in_the_way
        .map(|(it, order)| Entity { place: Place::Container { id, order }, ..Entity::clone(it) });
    (Place::Container { id, order }, ahead.len() as u32, shifted.collect())
}

/// A container has one row of slots for items and one for packs. These are the others in `item`'s.
fn row<'a>(state: &'a GameState, container: ObjectId, item: &Entity) -> Vec<&'a Arc<Entity>> {
    let (mut row, is_pack) = (state.entities.contents(container), state.entities.is_pack(item));
    row.retain(|other| other.id != item.id && state.entities.is_pack(other) == is_pack);
    row
}

fn order_of(entity: &Entity) -> i64 {
    if let Place::Container { order, .. } = entity.place { order } else { 0 }
}
