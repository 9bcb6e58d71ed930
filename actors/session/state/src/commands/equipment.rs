//! Wielding, with the swap that ACE will not make.

use api::Refusal;
use rules::inventory::{Equipment, FIRST_SLOT, Wielded, pack_with_room};
use types::{ObjectId, item::Locations};
use wire::{Action, Event, ServerMessage};

use super::moves;
use crate::{inventory::items, state::State, task::Task};

/// Where an item would go, and what is in its way. `None` if it cannot go where it is asked to.
pub(super) fn plan(
    state: &State,
    item: ObjectId,
    equipment: Equipment,
    asked: Option<Locations>,
) -> Option<(Locations, Vec<(ObjectId, Locations)>)> {
    let others = state.inventory.wielded().iter().filter(|&(&id, _)| id != item);
    let others = others.filter_map(|(&id, &location)| {
        Some((
            id,
            Wielded { equipment: items::equipment(&state.objects.get(id)?.weenie), location },
        ))
    });
    let place = match asked {
        Some(asked) => equipment.at(asked),
        None => equipment.best_place(others.clone().map(|(_, it)| it)),
    }?;
    let in_the_way = others.filter(|&(_, it)| place.conflicts_with(it));
    Some((place.location, in_the_way.map(|(id, it)| (id, it.location)).collect()))
}

/// If the server refuses, what was taken off is put back on.
pub(super) async fn wield(
    task: &Task,
    item: ObjectId,
    asked: Option<Locations>,
) -> Result<(), Refusal> {
    let equipment = items::equipment(&task.weenie(item)?);
    let planned = task.with(|state| plan(state, item, equipment, asked));
    let (location, in_the_way) =
        planned.ok_or_else(|| Refusal::NotWieldable { name: task.name(item) })?;
    let now_at = task.with(|state| state.inventory.wielded().get(&item).copied());
    if now_at.is_some_and(|at| asked.is_none() || at == location) {
        return Ok(());
    }
    let room = |pack: &api::inventory::Pack| pack.free_item_slots() as usize;
    if moves::own_packs(task)?.iter().map(room).sum::<usize>() < in_the_way.len() {
        return Err(Refusal::NoRoom);
    }
    let swap = async {
        for &(worn, _) in &in_the_way {
            take_off(task, worn).await?;
        }
        put_on(task, item, location).await
    };
    let outcome = swap.await;
    for &(worn, location) in in_the_way.iter().filter(|_| outcome.is_err()) {
        if task.with(|state| state.inventory.container_of(worn).is_some()) {
            put_on(task, worn, location).await.ok();
        }
    }
    outcome
}

pub(super) async fn take_off(task: &Task, item: ObjectId) -> Result<(), Refusal> {
    let (weenie, packs) = (task.weenie(item)?, moves::own_packs(task)?);
    let pack = pack_with_room(packs.iter().map(|it| (it.id, moves::free_slots(it, &weenie))));
    moves::put(task, item, pack.ok_or(Refusal::NoRoom)?, FIRST_SLOT, None).await.map(drop)
}

async fn put_on(task: &Task, item: ObjectId, location: Locations) -> Result<(), Refusal> {
    let is_on = |message: &ServerMessage, _: &State| {
        matches!(*message, ServerMessage::Event { event: Event::Wielded { item: worn, .. }, .. } if worn == item)
            .then_some(())
    };
    moves::request(task, Action::Wield { item, location }, is_on).await
}
