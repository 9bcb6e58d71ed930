//! Making, deleting and entering as a character.

use api::{Answer, Outcome, Refusal, lobby::Command};
use types::creation::Design;
use wire::{CreateResponse, ServerMessage};

use super::creation;

use crate::{
    output::plain,
    state::State,
    task::{ANSWER_LIMIT, Task},
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    match command {
        Command::Create { name, choices } => {
            let design = task.with(|state| creation::design(&state.data.tables, &name, &choices));
            create(design.map_err(|flaw| Refusal::Flawed { name: plain(&name), flaw })?, task).await
        }
        Command::CreateFrom(design) => create(*design, task).await,
        Command::Delete(target) => {
            let (guid, name) = task.with(|state| state.lobby.find(Some(&target)))?;
            task.with(|state| state.lobby.delete(guid, &mut state.out));
            settled(task, |state| !state.lobby.has(guid)).await?;
            Ok(Answer::Object { guid, name })
        }
        Command::Enter(target) => {
            let (guid, name) = task.with(|state| state.lobby.find(target.as_ref()))?;
            task.with(|state| state.lobby.enter(guid, &mut state.out));
            settled(task, |state| state.objects.player().is_some()).await?;
            Ok(Answer::Object { guid, name })
        }
        // The client hands these to its owner, which has the link.
        Command::LogOut | Command::Reconnect => Err(Refusal::NotInLobby),
    }
}

async fn create(design: Design, task: &Task) -> Outcome {
    task.with(|state| state.lobby.create(design, &state.data.tables, &mut state.out))?;
    let answer = task.until(|message, state| match message {
        ServerMessage::CharacterCreateResponse(CreateResponse::Created(character)) => {
            Some(Ok((character.guid, plain(&character.name))))
        }
        _ => state.lobby.refusal().cloned().map(Err),
    });
    let (guid, name) = answer.await.map_err(|_| Refusal::NotCreated)??;
    Ok(Answer::Object { guid, name })
}

/// Waits until `is_done`, or until the lobby has been refused.
async fn settled(task: &Task, is_done: impl Fn(&State) -> bool) -> Result<(), Refusal> {
    let outcome = |state: &State| match state.lobby.refusal() {
        Some(refusal) => Some(Err(refusal.clone())),
        None => is_done(state).then_some(Ok(())),
    };
    task.wait_for(ANSWER_LIMIT, outcome).await?
}
