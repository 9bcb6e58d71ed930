//! Swearing allegiance, and breaking it.

use api::{
    Answer, Outcome, Refusal,
    allegiance::{Allegiance, Command},
};
use types::ObjectId;
use wire::{Action, Event};

use super::fellowship::{PATIENCE, unanswered};
use crate::{
    names::{self, Candidate},
    task::Task,
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    task.player()?;
    task.act(Action::RequestAllegiance(true));
    task.until_event(|event, _| matches!(event, Event::Allegiance { .. }).then_some(())).await?;
    let own = || task.with(|state| state.allegiance.as_deref().cloned());
    match command {
        Command::Refresh => {}
        Command::Swear(target) => {
            let patron = task.with(|state| names::other_player(state, &target))?;
            let is_sworn = |it: &Allegiance| it.patron.as_ref().is_some_and(|it| it.guid == patron);
            ask(task, Action::Swear(patron), |it| it.is_some_and(is_sworn))
                .await
                .map_err(|why| unanswered(why, task, patron))?;
        }
        Command::Break(target) => {
            let own = own().unwrap_or_default();
            let sworn = own.patron.iter().chain(&own.vassals);
            let other = names::choose(
                sworn.map(|it| Candidate { id: it.guid, name: &it.name, metres: 0.0 }),
                &target,
                None,
            )?;
            ask(task, Action::BreakAllegiance(other), |it| it.is_none_or(|it| !is_tied(it, other)))
                .await?;
        }
    }
    Ok(Answer::Allegiance { allegiance: own() })
}

fn is_tied(own: &Allegiance, other: ObjectId) -> bool {
    own.patron.iter().chain(&own.vassals).any(|it| it.guid == other)
}

async fn ask(
    task: &Task,
    action: Action,
    is_done: impl Fn(Option<&Allegiance>) -> bool,
) -> Result<(), Refusal> {
    task.act_until(action, PATIENCE, |state| is_done(state.allegiance.as_deref())).await
}
