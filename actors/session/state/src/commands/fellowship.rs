//! Founding, joining and running a fellowship. ACE meets most mistakes with silence, so they are checked here.

use std::time::Duration;

use api::{
    Answer, Outcome, Refusal, Target,
    fellowship::{Command, Fellowship},
};
use types::ObjectId;
use wire::Action;

use crate::{
    names::{self, Candidate},
    task::Task,
};

/// A little more than a server gives a player to answer a question.
pub(super) const PATIENCE: Duration = Duration::from_secs(35);

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    let (player, own) = (task.player()?, task.with(|state| state.fellowship.clone()));
    let has = |it: &Fellowship, id| it.members.iter().any(|fellow| fellow.guid == id);
    let led = || match own.as_deref() {
        Some(own) if own.leader == player => Ok(own),
        Some(_) => Err(Refusal::NotTheLeader),
        None => Err(Refusal::NoFellowship),
    };
    match command {
        Command::Create { .. } if own.is_some() => return Err(Refusal::InFellowship),
        Command::Create { name, share_xp } => create(task, name, share_xp).await?,
        Command::Recruit(target) => {
            let recruit = task.with(|state| names::other_player(state, &target))?;
            if own.is_none() {
                create(task, format!("{}'s fellowship", task.name(player)), true).await?;
            }
            let joined =
                ask(task, Action::Recruit(recruit), |it| it.is_some_and(|it| has(it, recruit)))
                    .await;
            joined.map_err(|why| unanswered(why, task, recruit))?;
            return Ok(task.answer_with(recruit));
        }
        Command::Dismiss(target) => {
            let fellow = fellow(led()?, &target, player)?;
            ask(task, Action::Dismiss(fellow), |it| it.is_none_or(|it| !has(it, fellow))).await?;
        }
        Command::MakeLeader(target) => {
            let fellow = fellow(led()?, &target, player)?;
            ask(task, Action::MakeLeader(fellow), |it| it.is_some_and(|it| it.leader == fellow))
                .await?;
        }
        Command::SetOpen(open) => {
            led()?;
            ask(task, Action::SetFellowshipOpen(open), |it| it.is_some_and(|it| it.open == open))
                .await?;
        }
        Command::Quit { disband } => {
            if disband {
                led()?
            } else {
                own.as_deref().ok_or(Refusal::NoFellowship)?
            };
            ask(task, Action::QuitFellowship { disband }, |it| it.is_none()).await?;
        }
    }
    Ok(Answer::Done)
}

/// A server need not say that a player has declined.
pub(super) fn unanswered(why: Refusal, task: &Task, asked: ObjectId) -> Refusal {
    if why == Refusal::NoAnswer { Refusal::NotAccepted { name: task.name(asked) } } else { why }
}

async fn create(task: &Task, name: String, share_xp: bool) -> Result<(), Refusal> {
    wire::names::check_text(&name).map_err(|why| Refusal::UnsendableText { why })?;
    ask(task, Action::CreateFellowship { name, share_xp }, |it| it.is_some()).await
}

fn fellow(own: &Fellowship, target: &Target, player: ObjectId) -> Result<ObjectId, Refusal> {
    let others = own.members.iter().filter(|it| it.guid != player);
    names::choose(
        others.map(|it| Candidate { id: it.guid, name: &it.name, metres: 0.0 }),
        target,
        None,
    )
}

async fn ask(
    task: &Task,
    action: Action,
    is_done: impl Fn(Option<&Fellowship>) -> bool,
) -> Result<(), Refusal> {
    task.act_until(action, PATIENCE, |state| is_done(state.fellowship.as_deref())).await
}
