//! Selecting things, and using them.

use api::{Answer, Outcome, Refusal, Target, objects::Command};
use types::{ObjectId, item::ItemType};
use wire::Action;

use super::{equipment, moves, uses};
use crate::{
    inventory::items,
    names::{self, Among},
    task::Task,
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    match command {
        Command::Select(target) => {
            let guid = target.map(|target| task.find(&target, Among::Anything)).transpose()?;
            task.with(|state| state.objects.selection = guid);
            Ok(guid.map_or(Answer::Done, |guid| task.answer_with(guid)))
        }
        Command::Use(target) => use_alone(task.find(&target, Among::Anything)?, task).await,
        Command::UseOn { item, on } => match named_with_on(&item, &on, task) {
            Some(guid) => use_alone(guid, task).await,
            None => use_on(task.find(&item, Among::Carried)?, &on, task).await,
        },
    }
}

/// Does what a double click would: picks up, puts on, takes off, or uses.
pub(super) async fn use_alone(guid: ObjectId, task: &Task) -> Outcome {
    let (player, weenie, answer) = (task.player()?, task.weenie(guid)?, task.answer_with(guid));
    let (is_owned, is_wielded) =
        task.with(|it| (it.inventory.owns(guid), it.inventory.wielded().contains_key(&guid)));
    let is_equipment = !items::equipment(&weenie).valid_locations.is_empty();
    let is_loose = !is_owned && items::is_movable(&weenie) && weenie.details.burden.is_some();
    if is_loose || is_owned && is_equipment {
        task.take_turn().await;
        match (is_owned, is_wielded) {
            (false, _) => _ = moves::pick_up(task, guid, None).await?,
            (true, false) => equipment::wield(task, guid, None).await?,
            (true, true) => equipment::take_off(task, guid).await?,
        }
    } else if is_owned && weenie.needs_target() {
        return match weenie.details.target_type {
            Some(ItemType::CREATURE) => use_on(guid, &player.into(), task).await,
            _ => Err(Refusal::NeedsTarget { name: task.name(guid) }),
        };
    } else if is_owned && !weenie.is_usable() {
        return Err(Refusal::NotUsable { name: task.name(guid) });
    } else {
        uses::use_object(task, guid).await?;
    }
    Ok(answer)
}

async fn use_on(item: ObjectId, on: &Target, task: &Task) -> Outcome {
    if !task.weenie(item)?.needs_target() {
        return Err(Refusal::NotUsable { name: task.name(item) });
    }
    let target = match on {
        Target::Name(name) if ["me", "self"].contains(&name.to_lowercase().as_str()) => {
            task.player()?
        }
        on => task.with(|state| names::find_where(state, on, |desc| desc.guid != item))?,
    };
    let answer = task.answer_with(item);
    uses::perform(task, Action::UseOn { item, target }, target).await?;
    Ok(answer)
}

/// The one object that has "on" in its name, as a portal on a hill may.
fn named_with_on(item: &Target, on: &Target, task: &Task) -> Option<ObjectId> {
    let (Target::Name(item), Target::Name(on)) = (item, on) else { return None };
    task.find(&Target::Name(format!("{item} on {on}")), Among::Anything).ok()
}
