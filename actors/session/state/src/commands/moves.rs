//! Single requests to move an item, each of which waits until the server has done it.
//!
//! ACE does no planning: it neither spills into a side pack nor merges stacks, and it loses track
//! of an item's slot when a pack is full. So whatever can be known is checked here first.

use std::{collections::BTreeSet, time::Duration};

use api::{Refusal, inventory::Pack};
use rules::inventory::{FIRST_SLOT, pack_with_room};
use types::ObjectId;
use wire::{Action, Event, ObjectDesc, ServerMessage, WeenieDesc, WeenieError};

use super::navigation;
use crate::{inventory::items, objects::place_of, state::State, task::Task};

/// ACE stays busy until the character has straightened up from its last stoop, and no message says
/// when that is. A request refused for that reason is made again at these intervals.
const STRAIGHTENING: Duration = Duration::from_millis(250);
const MAX_STRAIGHTENING_WAITS: u32 = 10;

/// Sends the action, and waits until `done` finds that it has happened.
pub(super) async fn request<T>(
    task: &Task,
    action: Action,
    mut done: impl FnMut(&ServerMessage, &State) -> Option<T>,
) -> Result<T, Refusal> {
    task.player()?;
    for waits in 0.. {
        task.act(action.clone());
        let ended = task.until(|message, state| match *message {
            ServerMessage::Event { event: Event::InventoryFailed { error, .. }, .. } => {
                Some(Err(error))
            }
            _ => done(message, state).map(Ok),
        });
        match ended.await?.map_err(|error| task.refusal(error)) {
            Err(Refusal::ServerRefused { error, .. })
                if error == WeenieError::BUSY.0 && waits < MAX_STRAIGHTENING_WAITS =>
            {
                task.pause(STRAIGHTENING).await;
            }
            outcome => return outcome,
        }
    }
    Err(Refusal::NoAnswer)
}

/// `None` for the whole stack.
pub(super) fn part_of(
    task: &Task,
    item: ObjectId,
    count: Option<u32>,
) -> Result<Option<i32>, Refusal> {
    let whole = task.weenie(item)?.count();
    match count {
        Some(count) if count > whole || count == 0 => {
            Err(Refusal::TooFew { name: task.name(item), count: whole })
        }
        count => Ok(count.filter(|&count| count < whole).map(u32::cast_signed)),
    }
}

pub(super) fn free_slots(pack: &Pack, weenie: &WeenieDesc) -> u32 {
    match items::takes_pack_slot(weenie) {
        true => pack.pack_capacity.saturating_sub(pack.packs.len() as u32),
        false => pack.free_item_slots(),
    }
}

pub(super) fn own_packs(task: &Task) -> Result<Vec<Pack>, Refusal> {
    let player = task.player()?;
    Ok(task.with(|state| state.inventory.packs_of(player, &state.objects)))
}

/// Onto a stack that it fits, or else into the first pack with room. Gives the stack that the player now has.
pub(super) async fn pick_up(
    task: &Task,
    item: ObjectId,
    count: Option<u32>,
) -> Result<ObjectId, Refusal> {
    let weenie = task.weenie(item)?;
    if !items::is_movable(&weenie) {
        return Err(Refusal::NotMovable { name: task.name(item) });
    }
    navigation::approach(task, item, |_| false).await?;
    let packs = own_packs(task)?;

    let stack =
        rules::inventory::Stack { count: count.unwrap_or(weenie.count()), ..items::stack(&weenie) };
    let fits = |id: &ObjectId| {
        *id != item
            && task
                .weenie(*id)
                .is_ok_and(|it| stack.fits_on(items::stack(&it)) == Some(stack.count))
    };
    if let Some(target) = packs.iter().flat_map(Pack::contents).find(fits) {
        return merge(task, item, target, count).await.map(|()| target);
    }
    let pack = pack_with_room(packs.iter().map(|it| (it.id, free_slots(it, &weenie))));
    put(task, item, pack.ok_or(Refusal::NoRoom)?, FIRST_SLOT, count).await
}

/// `index` is the place that it will have among the others. Gives the stack that was put there.
pub(super) async fn put(
    task: &Task,
    item: ObjectId,
    container: ObjectId,
    index: u32,
    count: Option<u32>,
) -> Result<ObjectId, Refusal> {
    let (weenie, part) = (task.weenie(item)?, part_of(task, item, count)?);
    let pack = task.with(|state| state.inventory.pack(container, &state.objects));
    let leaving = pack.contents().find(|&it| it == item && part.is_none());
    let capacity =
        if items::takes_pack_slot(&weenie) { pack.pack_capacity } else { pack.item_capacity };
    if capacity == 0 || container == item {
        return Err(Refusal::NotAPack { name: task.name(container) });
    } else if leaving.is_none() && free_slots(&pack, &weenie) == 0 {
        return Err(Refusal::NoRoom);
    }
    let slot =
        if items::takes_pack_slot(&weenie) { index } else { slot_for(&pack, index, leaving) };
    if let Some(amount) = part {
        let action = Action::SplitToContainer { stack: item, container, slot, amount };
        let is_there = |desc: &ObjectDesc, state: &State| {
            state.inventory.container_of(desc.guid) == Some(container)
        };
        return split(task, item, action, is_there).await;
    }
    let is_there = |message: &ServerMessage, _: &State| {
        matches!(*message, ServerMessage::Event { event: Event::Contained { item: moved, .. }, .. } if moved == item)
            .then_some(item)
    };
    request(task, Action::PutInContainer { item, container, slot }, is_there).await
}

/// The server's number for a place among the items, once `leaving` has closed its gap.
fn slot_for(pack: &Pack, index: u32, leaving: Option<ObjectId>) -> u32 {
    let gap = pack.items.iter().position(|&it| Some(it) == leaving).unwrap_or(usize::MAX);
    let others = pack.positions.iter().enumerate().filter(|&(at, _)| at != gap);
    let slots: Vec<_> = others.map(|(at, slot)| slot.saturating_sub(u32::from(at > gap))).collect();
    match slots.get(index as usize) {
        _ if index == FIRST_SLOT => FIRST_SLOT,
        Some(&slot) => slot,
        None => slots.last().map_or(FIRST_SLOT, |last| last.saturating_add(1)),
    }
}

/// Gives the stack that lies on the ground.
pub(super) async fn put_down(
    task: &Task,
    item: ObjectId,
    count: Option<u32>,
) -> Result<ObjectId, Refusal> {
    let lies = |desc: &ObjectDesc, state: &State| {
        place_of(desc).is_some() && !state.inventory.owns(desc.guid)
    };
    if let Some(amount) = part_of(task, item, count)? {
        return split(task, item, Action::SplitToGround { stack: item, amount }, lies).await;
    }
    request(task, Action::Drop(item), |_, state| {
        lies(state.objects.get(item)?, state).then_some(item)
    })
    .await
}

/// No message names the new stack as such: it is the one of that class that was not there before.
async fn split(
    task: &Task,
    stack: ObjectId,
    action: Action,
    is_there: impl Fn(&ObjectDesc, &State) -> bool,
) -> Result<ObjectId, Refusal> {
    let source = task.weenie(stack)?;
    let alike = |state: &State| -> BTreeSet<ObjectId> {
        state
            .objects
            .iter()
            .filter(|it| it.weenie.class_id == source.class_id)
            .map(|it| it.guid)
            .collect()
    };
    let before = task.with(|state| alike(state));
    let new_stack = |_: &ServerMessage, state: &State| {
        let taken = source.count().checked_sub(state.objects.get(stack)?.weenie.count())?;
        let is_it = |desc: &ObjectDesc| desc.weenie.count() == taken && is_there(desc, state);
        alike(state)
            .difference(&before)
            .copied()
            .find(|&id| state.objects.get(id).is_some_and(|it| is_it(it)))
    };
    request(task, action, new_stack).await
}

pub(super) async fn merge(
    task: &Task,
    source: ObjectId,
    target: ObjectId,
    count: Option<u32>,
) -> Result<(), Refusal> {
    part_of(task, source, count)?;
    let (from, onto) = (items::stack(&task.weenie(source)?), items::stack(&task.weenie(target)?));
    let amount =
        match from.fits_on(onto).filter(|_| source != target).ok_or(Refusal::NotMergeable)? {
            0 => return Err(Refusal::StackFull),
            fits => fits.min(count.unwrap_or(fits)).cast_signed(),
        };
    // The target's new size comes last.
    let has_grown = |_: &ServerMessage, state: &State| {
        (state.objects.get(target)?.weenie.count() > onto.count).then_some(())
    };
    request(task, Action::Merge { source, target, amount }, has_grown).await
}

/// Gives a stack of just so many, splitting one off if need be.
pub(super) async fn exactly(
    task: &Task,
    item: ObjectId,
    count: Option<u32>,
) -> Result<ObjectId, Refusal> {
    if part_of(task, item, count)?.is_none() {
        return Ok(item);
    }
    let (weenie, mut packs) = (task.weenie(item)?, own_packs(task)?);
    packs.sort_by_key(|pack| !pack.items.contains(&item));
    let pack = pack_with_room(packs.iter().map(|it| (it.id, free_slots(it, &weenie))));
    put(task, item, pack.ok_or(Refusal::NoRoom)?, FIRST_SLOT, count).await
}
