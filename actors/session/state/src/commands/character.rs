//! Spending experience and credits, titles and contracts. ACE meets a mistake in any of these with
//! silence, so each is checked here first.

use std::time::Duration;

use api::{
    Answer, Outcome, Refusal,
    character::{Command, Stat},
};
use rules::advancement;
use types::stats::StatId;
use wire::Action;

use crate::{names::pick, state::State, task::Task};

const SILENCE: Duration = Duration::from_secs(10);

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    task.take_turn().await;
    let (data, stats) = task.with(|state| (state.data.clone(), state.character.stats.clone()));
    let sheet = task.with(|state| state.character.sheet(&data.tables));
    let missing = |name: &str| Refusal::NotFound { name: name.to_owned() };
    let find = |name: &str, is_wanted: fn(&&Stat) -> bool| {
        let all: Vec<_> = sheet.stats.iter().filter(is_wanted).collect();
        pick(all.iter().map(|it| it.name.as_str()), name)
            .map(|index| all[index])
            .ok_or(missing(name))
    };
    let stat = match command {
        Command::Raise { stat, ranks } => {
            let stat = find(&stat, |_| true)?;
            let refuse = |why| refusal(why, stat, &stats);
            let xp = advancement::cost(&data.tables, &stats, stat.id, ranks).map_err(refuse)?;
            advancement::raise(&data.tables, &mut stats.clone(), stat.id, xp).map_err(refuse)?;
            let action = match stat.id {
                StatId::Attribute(attribute) => Action::RaiseAttribute { attribute, xp },
                StatId::Vital(vital) => Action::RaiseVital { vital, xp },
                StatId::Skill(skill) => Action::RaiseSkill { skill, xp },
            };
            let spent = stats.get(stat.id).xp.saturating_add(xp);
            ask(task, action, |state| state.character.stats.get(stat.id).xp >= spent).await?;
            stat
        }
        Command::Train { skill: name } => {
            let stat = find(&name, |it| it.training.is_some())?;
            let StatId::Skill(skill) = stat.id else { return Err(missing(&name)) };
            let mut after = stats.clone();
            advancement::train(&data.tables, &mut after, skill)
                .map_err(|why| refusal(why, stat, &stats))?;
            let credits = stats.skill_credits - after.skill_credits;
            let is_paid = |now: &rules::Stats| {
                now.is_trained(skill) && now.skill_credits <= after.skill_credits
            };
            ask(task, Action::TrainSkill { skill, credits }, |state| {
                is_paid(&state.character.stats)
            })
            .await?;
            stat
        }
        Command::SetTitle(name) => {
            let index = pick(sheet.titles.iter().map(|it| it.name.as_str()), &name)
                .ok_or(missing(&name))?;
            let id = sheet.titles[index].id;
            return ask(task, Action::SetTitle(id), |it| it.character.title == id)
                .await
                .map(|()| Answer::Done);
        }
        Command::AbandonContract(name) => {
            let index = pick(sheet.contracts.iter().map(|it| it.name.as_str()), &name)
                .ok_or(missing(&name))?;
            let id = sheet.contracts[index].id;
            let is_gone = |state: &State| !state.character.contracts.contains_key(&id);
            return ask(task, Action::AbandonContract(id), is_gone).await.map(|()| Answer::Done);
        }
    };
    Ok(task.with(|state| Answer::Raised {
        name: stat.name.clone(),
        value: state.character.figures(&data.tables).of(stat.id).current,
        unassigned_xp: state.character.stats.unassigned_xp,
        skill_credits: state.character.stats.skill_credits,
    }))
}

async fn ask(task: &Task, action: Action, is_done: impl Fn(&State) -> bool) -> Result<(), Refusal> {
    task.act_until(action, SILENCE, is_done).await
}

fn refusal(why: advancement::Refusal, stat: &Stat, stats: &rules::Stats) -> Refusal {
    use advancement::Refusal as R;
    let name = stat.name.clone();
    match why {
        R::NoSuchSkill => Refusal::NotFound { name },
        R::Untrained => Refusal::Untrained { name },
        R::AlreadyTrained => Refusal::AlreadyTrained { name },
        R::PastLastRank { left } => Refusal::PastLastRank { left },
        R::TooLittleExperience { needed } => {
            Refusal::TooLittleExperience { needed, held: stats.unassigned_xp }
        }
        R::TooFewCredits { needed } => Refusal::TooFewCredits { needed, held: stats.skill_credits },
    }
}
