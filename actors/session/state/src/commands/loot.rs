//! Looting, and asking the loot profile about an item.

use api::{
    Answer, Event, Outcome, Refusal,
    inventory::Taken,
    loot::{Action, Command, Verdict},
    objects::Kind,
};
use automation::loot::{Decision, Find, Looter};
use types::ObjectId;
use wire::IntKey;

use super::{appraising, moves, salvage, uses};
use crate::{
    delegation::Returned,
    names::{self, Among},
    output::Effect,
    state::State,
    task::Task,
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    match command {
        Command::SetProfile(profile) => {
            task.with(|state| state.loot_profile = profile);
            Ok(Answer::Done)
        }
        Command::Judge(item) => {
            let (rule, action) = judge(task, task.find(&item, Among::Anything)?, None).await?;
            Ok(Answer::Judged(Verdict { rule, action: name_of(action) }))
        }
        Command::Take => take(task).await,
    }
}

pub(super) fn name_of(action: Action) -> &'static str {
    match action {
        Action::Leave => "leave",
        Action::Keep | Action::KeepUpTo(_) => "keep",
        Action::Salvage => "salvage",
        Action::Sell => "sell",
    }
}

async fn take(task: &Task) -> Outcome {
    task.player()?;
    task.take_turn().await;
    // A corpse that has been gone through stays open until the player walks off.
    let is_fresh =
        |state: &State, id| state.objects.get(id).is_some_and(|it| !state.objects.is_spent(it));
    let open = task.with(|state| state.inventory.open());
    let fresh = task.with(|state| {
        open.filter(|&it| is_fresh(state, it)).or_else(|| names::nearest(state, Kind::Corpse))
    });
    let container = fresh.or(open).ok_or(Refusal::NothingOpen)?;
    task.with(|state| state.objects.note_looted(container));
    if open != Some(container) {
        uses::use_object(task, container).await?;
    }
    let contents: Vec<_> =
        task.with(|state| state.inventory.pack(container, &state.objects).contents().collect());
    let mut taken = Vec::new();
    for item in contents {
        let (name, weenie) = (task.name(item), task.weenie(item)?);
        let (rule, action) = match judge(task, item, None).await {
            Err(Refusal::NoProfile) => (None, Action::Keep),
            judged => judged?,
        };
        let wanted = match action {
            Action::Leave => 0,
            Action::KeepUpTo(most) => {
                most.saturating_sub(task.with(|state| held(state, &weenie.name)))
            }
            _ => u32::MAX,
        };
        let count = wanted.min(weenie.count());
        if count > 0 {
            let guid = moves::pick_up(task, item, Some(count)).await?;
            if action == Action::Salvage {
                // With no tool, it is kept to be salvaged later.
                salvage::run(&[guid.into()], task).await.ok();
            }
            taken.push(Taken { guid, name: name.clone(), count });
        }
        let (count, action) =
            if count > 0 { (count, action) } else { (weenie.count(), Action::Leave) };
        task.with(|state| {
            state.out.event(Event::Looted { name, count, rule, action: name_of(action).into() })
        });
    }
    Ok(Answer::Taken { taken })
}

fn held(state: &State, name: &str) -> u32 {
    let owned = state.inventory.owned().filter_map(|id| state.objects.get(id));
    owned.filter(|it| it.weenie.name == name).map(|it| it.weenie.count()).sum()
}

/// The name of the rule that decides, if any does, and its action.
pub(super) async fn judge(
    task: &Task,
    item: ObjectId,
    mut appraisal: Option<wire::Appraisal>,
) -> Result<(Option<String>, Action), Refusal> {
    let profile = task.with(|state| state.loot_profile.clone()).ok_or(Refusal::NoProfile)?;
    let desc = task.with(|state| state.objects.get(item).cloned());
    let desc = desc.ok_or(Refusal::NotFound { name: item.to_string() })?;
    let mut colours = Vec::new();
    if profile.looks_at_colours() {
        let sample = Effect::SampleColours(task.id, desc.model.palette_ranges.clone());
        if let Some(Returned::Colours(sampled)) = task.hand_over(sample, |_| false).await {
            colours = sampled;
        }
    }
    loop {
        let find = Find { desc: &desc, appraisal: appraisal.as_ref(), colours: &colours };
        let decision = task.with(|state| {
            let tables = &state.data.tables;
            let pack =
                state.inventory.pack(state.objects.player().unwrap_or_default(), &state.objects);
            let looter = Looter {
                level: state.character.int(IntKey::LEVEL),
                free_slots: pack.free_item_slots(),
                skill: &|skill| state.character.figures(tables).skill(skill),
                spell_name: &|spell| Some(&tables.spells.get(&spell)?.name),
            };
            profile.decide(&find, &looter)
        });
        let name = |index: usize| profile.rules()[index].name.clone();
        match decision {
            Decision::Rule(index) => return Ok((Some(name(index)), profile.rules()[index].action)),
            Decision::NoRule => return Ok((None, Action::Leave)),
            Decision::TooSlow(index) => return Err(Refusal::PatternTooSlow { rule: name(index) }),
            Decision::Appraise => appraisal = Some(appraising::ask(task, item).await?),
        }
    }
}
