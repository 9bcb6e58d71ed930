//! Picking up, dropping, giving and moving things.

use api::{Answer, Outcome, Refusal, Target, inventory::Command, objects::Kind};
use rules::inventory::FIRST_SLOT;
use types::ObjectId;
use wire::{Action, ServerMessage};

use super::{equipment, moves, navigation, salvage};
use crate::{
    inventory::items,
    names::{self, Among},
    objects::{kind_of, place_of},
    state::State,
    task::{ANSWER_LIMIT, Task},
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    task.take_turn().await;
    let carried = |item| task.find(item, Among::Carried);
    // Something carried, or else something to be had.
    let at_hand = |item| carried(item).or_else(|_| loose(task, item));
    let (name, guid) = match &command {
        Command::Get { item, count } => {
            let item = loose(task, item)?;
            (task.name(item), moves::pick_up(task, item, *count).await?)
        }
        Command::Drop { item, count } => {
            let item = carried(item)?;
            (task.name(item), moves::put_down(task, item, *count).await?)
        }
        Command::Give { item, to, count } => {
            let item = carried(item)?;
            (task.name(item), give(task, item, to, *count).await.map(|()| item)?)
        }
        Command::Put { item, pack, slot, count } => {
            let pack = container(task, pack)?;
            // Of several alike, one that is not there already is meant.
            let elsewhere = task.with(|state| {
                let is_elsewhere = |id| {
                    state.inventory.knows(id) && state.inventory.container_of(id) != Some(pack)
                };
                names::find_where(state, item, |it| it.guid != pack && is_elsewhere(it.guid))
            });
            let item = elsewhere.or_else(|_| at_hand(item))?;
            (
                task.name(item),
                moves::put(task, item, pack, slot.unwrap_or(FIRST_SLOT), *count).await?,
            )
        }
        Command::Split { item, count } => {
            let larger = task.with(|state| {
                names::find_where(state, item, |it| {
                    state.inventory.owns(it.guid) && it.weenie.count() > *count
                })
            });
            let item = larger.or_else(|_| carried(item))?;
            if moves::part_of(task, item, Some(*count))?.is_none() {
                return Err(Refusal::TooFew { name: task.name(item), count: *count });
            }
            (task.name(item), moves::exactly(task, item, Some(*count)).await?)
        }
        Command::Merge { item, into, count } => {
            let item = at_hand(item)?;
            let is_other = |state: &State, id| id != item && state.inventory.knows(id);
            let into =
                task.with(|state| names::find_where(state, into, |it| is_other(state, it.guid)))?;
            (task.name(into), moves::merge(task, item, into, *count).await.map(|()| into)?)
        }
        Command::Wield { item, location } => {
            let item = by_wielded(task, item, false).or_else(|_| at_hand(item))?;
            (task.name(item), equipment::wield(task, item, *location).await.map(|()| item)?)
        }
        Command::Unwield { item } => {
            let item = by_wielded(task, item, true)?;
            (task.name(item), equipment::take_off(task, item).await.map(|()| item)?)
        }
        Command::Salvage(items) => return salvage::run(items, task).await,
        Command::CloseContainer => return close(task).await,
    };
    Ok(Answer::Object { guid, name })
}

/// Something on the ground or in the open container. What cannot be moved is found only if
/// nothing else has the name.
fn loose(task: &Task, item: &Target) -> Result<ObjectId, Refusal> {
    let movable = task.with(|state| {
        names::find_where(state, item, |it| {
            let is_to_be_had = place_of(it).is_some() || state.inventory.knows(it.guid);
            is_to_be_had && !state.inventory.owns(it.guid) && items::is_movable(&it.weenie)
        })
    });
    movable.or_else(|_| {
        Err(Refusal::NotMovable { name: task.name(task.find(item, Among::NotCarried)?) })
    })
}

fn by_wielded(task: &Task, item: &Target, is_wielded: bool) -> Result<ObjectId, Refusal> {
    task.with(|state| {
        let is_so = |id| {
            state.inventory.owns(id) && state.inventory.wielded().contains_key(&id) == is_wielded
        };
        names::find_where(state, item, |it| {
            is_so(it.guid) && !items::equipment(&it.weenie).valid_locations.is_empty()
        })
    })
}

/// The main pack, a side pack, the open container or a pack in that.
fn container(task: &Task, pack: &Target) -> Result<ObjectId, Refusal> {
    let player = task.player()?;
    if matches!(pack, Target::Name(name) if ["main", "main pack"].contains(&name.to_lowercase().as_str()))
    {
        return Ok(player);
    }
    let within_reach = task.with(|state| {
        let is_at_hand = |id| {
            [Some(player), state.inventory.open()].contains(&Some(id)) || state.inventory.knows(id)
        };
        names::find_where(state, pack, |it| {
            is_at_hand(it.guid) && items::takes_pack_slot(&it.weenie)
        })
    });
    within_reach
        .or_else(|_| Err(Refusal::NotAPack { name: task.name(task.find(pack, Among::Anything)?) }))
}

async fn give(task: &Task, item: ObjectId, to: &Target, count: Option<u32>) -> Result<(), Refusal> {
    let (player, whole) = (task.player()?, task.weenie(item)?.count());
    let amount = moves::part_of(task, item, count)?.unwrap_or(whole.cast_signed());
    let is_someone = |it: &wire::ObjectDesc| {
        it.guid != player && (kind_of(it).is_creature() || kind_of(it) == Kind::Player)
    };
    let recipient = task.with(|state| names::find_where(state, to, is_someone))?;
    navigation::approach(task, recipient, |_| false).await?;
    // A townsperson may take only one from a stack.
    let has_left = |_: &ServerMessage, state: &State| {
        let left = state.objects.get(item).filter(|_| state.inventory.owns(item));
        left.is_none_or(|it| it.weenie.count() < whole).then_some(())
    };
    moves::request(task, Action::Give { recipient, item, amount }, has_left).await
}

async fn close(task: &Task) -> Outcome {
    let open = task.with(|state| state.inventory.open()).ok_or(Refusal::NothingOpen)?;
    let answer = task.answer_with(open);
    task.act(Action::StopViewing(open));
    task.wait_for(ANSWER_LIMIT, |state| {
        (state.inventory.open() != Some(open)).then_some(answer.clone())
    })
    .await
}
