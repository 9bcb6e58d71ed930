//! Examining something, beside whatever it would take the place of.

use std::sync::Arc;

use api::{
    Answer, Outcome, Refusal, Target,
    appraisal::{Appraisal, Command, Examined},
};
use rules::inventory::Equipment;
use types::ObjectId;

use super::{appraising, equipment, loot, vendors};
use crate::{appraisal, inventory::items, names::Among, task::Task};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    let Command::Examine(target) = command else {
        return task
            .with(|state| state.examined.take())
            .map(|_| Answer::Done)
            .ok_or(Refusal::NothingOpen);
    };
    let (guid, name, equipment) = find(task, &target)?;
    let raw = appraising::ask(task, guid).await?;
    let mut examined = Examined { appraisal: describe(task, &raw, name)?, worn: Vec::new() };
    if task.weenie(guid).is_ok_and(|it| items::is_movable(&it)) {
        let verdict = match loot::judge(task, guid, Some(raw)).await {
            Ok((Some(rule), action)) => Some(format!("{rule} ({})", loot::name_of(action))),
            Ok((None, _)) => Some("none (leave)".to_owned()),
            Err(Refusal::NoProfile) => None,
            Err(refusal) => Some(refusal.to_string()),
        };
        examined.appraisal.properties.extend(verdict.map(|it| ("loot_rule".into(), it.into())));
    }
    let plan = task.with(|state| {
        equipment::plan(state, guid, equipment, None)
            .filter(|_| !state.inventory.wielded().contains_key(&guid))
    });
    for (worn, _) in plan.unwrap_or_default().1 {
        examined.worn.push(appraise(task, worn, task.name(worn)).await?);
    }
    task.with(|state| state.examined = Some(Arc::new(examined.clone())));
    Ok(Answer::Examined(examined))
}

/// An object, or else a ware of the open shop.
fn find(task: &Task, target: &Target) -> Result<(ObjectId, String, Equipment), Refusal> {
    let not_found = match task.find(target, Among::Anything) {
        Ok(guid) => return Ok((guid, task.name(guid), items::equipment(&task.weenie(guid)?))),
        Err(refusal) => refusal,
    };
    let vendor = task.with(|state| state.vendors.open.clone());
    let ware =
        vendor.as_ref().and_then(|it| vendors::find_ware(it, target).ok()).ok_or(not_found)?;
    let api::inventory::Item { valid_locations, coverage, ammunition, .. } = ware.item;
    Ok((ware.id, ware.item.name.to_string(), Equipment { valid_locations, coverage, ammunition }))
}

pub(super) async fn appraise(
    task: &Task,
    guid: ObjectId,
    name: String,
) -> Result<Appraisal, Refusal> {
    describe(task, &appraising::ask(task, guid).await?, name)
}

fn describe(task: &Task, raw: &wire::Appraisal, name: String) -> Result<Appraisal, Refusal> {
    // This is how ACE says that it knows of no such thing.
    Some(task.with(|state| appraisal::describe(raw, name.clone(), &state.data.tables)))
        .filter(|it| it.success || !it.properties.is_empty())
        .ok_or(Refusal::NotFound { name })
}
