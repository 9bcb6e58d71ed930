//! Breaking items into their materials.

use std::time::Duration;

use api::{Answer, Outcome, Refusal, Target, inventory::Salvage};
use types::item::ItemType;
use wire::{Action, Event, ServerMessage};

use crate::{inventory::items::material_name, names, task::Task};

/// ACE skips what it will not salvage in silence, and needs no time for the rest.
const SILENCE: Duration = Duration::from_secs(5);

pub(super) async fn run(targets: &[Target], task: &Task) -> Outcome {
    task.player()?;
    let tool = task.with(|state| {
        let is_tool = |id: &_| {
            state.objects.get(*id).is_some_and(|it| it.weenie.item_type == ItemType::TINKERING_TOOL)
        };
        state.inventory.owned().find(is_tool)
    });
    let (tool, mut items) = (tool.ok_or(Refusal::NoSalvageTool)?, Vec::new());
    for target in targets {
        let found = task.with(|state| {
            names::find_where(state, target, |it| {
                state.inventory.owns(it.guid) && !items.contains(&it.guid)
            })
        });
        let item = found.map_err(|_| Refusal::NotCarried { name: target.to_string() })?;
        let details = task.weenie(item)?.details;
        if details.material.is_none_or(|it| it == 0) || details.workmanship.is_none() {
            return Err(Refusal::NotSalvageable { name: task.name(item) });
        }
        items.push(item);
    }
    task.act(Action::Salvage { tool, items: items.clone() });
    let result = task.until_within(SILENCE, |message, state| match message {
        ServerMessage::Event { event: Event::Salvaged(result), .. } => {
            let salvage = |it: &wire::SalvageYield| Salvage {
                material: material_name(&state.data.tables, it.material),
                workmanship: it.workmanship,
                units: it.units,
            };
            Some(Ok(result.yields.iter().map(salvage).collect()))
        }
        _ => task.complaint().map(Err),
    });
    let salvage = result.await??;
    task.until_described().await?;
    match items.into_iter().find(|&item| task.with(|state| state.inventory.owns(item))) {
        Some(skipped) => Err(Refusal::NotSalvageable { name: task.name(skipped) }),
        None => Ok(Answer::Salvaged { salvage }),
    }
}
