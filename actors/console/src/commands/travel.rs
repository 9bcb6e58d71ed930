//! Commands that take the player into, out of and around the world, and that wait.

use std::time::Duration;

use api::{
    Command, Phase, Refusal,
    chat::{self, Channel},
    lobby, split_word, travel,
};
use client::teleport::{self, State, Status};
use serde_json::json;
use types::{CellId, MapCoordinates, Position};

use super::player::{self, perform, state};
use crate::call::{Call, Fields};

const READY_LIMIT: Duration = Duration::from_secs(30);
const TELEPORT_LIMIT: Duration = Duration::from_secs(15);
/// ACE draws out a suicide for 15 s, and then the body falls and lies there.
const DEATH_LIMIT: Duration = Duration::from_secs(40);

pub(super) async fn wait_ready(call: &Call) -> Fields {
    let is_ready = async || {
        let state = player::state(call).await?;
        match (phase(call).await?, &state.lobby.problem) {
            (Phase::Lobby, Some(refusal)) => Err(refusal.as_str().into()),
            (phase, _) => Ok(phase == Phase::InWorld && status(call).await?.state == State::Off),
        }
    };
    // The link gives up on a world that stops coming, so fetching one needs no limit here.
    let fetched = async || Ok::<_, Refusal>(player::state(call).await?.lobby.fetching);
    let mut before = None;
    loop {
        if call.until(READY_LIMIT, is_ready).await? {
            return Ok(json!({}));
        }
        if std::mem::replace(&mut before, fetched().await?) == before {
            break;
        }
    }
    let state = player::state(call).await?;
    let problem =
        state.lobby.problem.as_ref().map(|problem| format!(": {problem}")).unwrap_or_default();
    Err(format!("still {} after {READY_LIMIT:?}{problem}", state.phase.name()).into())
}

pub(super) async fn tele(call: &Call, text: &str) -> Fields {
    let (first, rest) = split_word(text);
    let starts_like_a_position = first.starts_with("0x")
        || (first.parse::<CellId>().is_ok() && rest.starts_with(|c: char| !c.is_alphabetic()));
    let command = if let Some(coordinates) = MapCoordinates::find_in(text) {
        coordinates.position().ok_or_else(|| format!("{coordinates} is off the map"))?;
        format!("@tele {coordinates}")
    } else if starts_like_a_position || text.contains('[') {
        format!("@teleloc {}", text.parse::<Position>().map_err(|error| error.to_string())?)
    } else {
        format!("@telepoi {text}")
    };

    let has_entered = async || {
        let entering = matches!(phase(call).await?, Phase::InPortalSpace | Phase::InWorld);
        Ok(entering && status(call).await?.kind.is_some())
    };
    call.until(READY_LIMIT, has_entered).await?;
    begin_flow(call, chat::Command::Say(command).into(), TELEPORT_LIMIT).await
}

/// The host knows the world's sites, plans and dungeons, and answers in the chat.
pub(super) async fn at(call: &Call) -> Fields {
    let heard = state(call).await?.chat.last_number();
    perform(call, chat::Command::Say("@at".to_owned()).into()).await?;
    let answer = async || {
        let state = state(call).await?;
        let said = state.chat.since(heard).filter(|(_, line)| line.channel == Channel::System);
        Ok::<_, Refusal>(
            said.map(|(_, line)| line.text.clone()).find(|text| text.starts_with("at = ")),
        )
    };
    call.until(Duration::from_secs(5), async || Ok(answer().await?.is_some())).await?;
    let line = answer().await?.ok_or("this place is in no world that was built from a source")?;
    Ok(json!({ "lines": [line] }))
}

pub(super) async fn die(call: &Call) -> Fields {
    begin_flow(call, travel::Command::Die.into(), DEATH_LIMIT).await
}

/// Any of the lobby's commands but `logout` first waits for character selection.
pub(super) async fn in_lobby(call: &Call, command: Command) -> Fields {
    let is_there = async || Ok(phase(call).await? == Phase::Lobby);
    if command != lobby::Command::LogOut.into() && !call.until(READY_LIMIT, is_there).await? {
        return Err(Refusal::NotInLobby);
    }
    Ok(json!(perform(call, command).await?))
}

pub(super) async fn teleport(call: &Call) -> Fields {
    let Status { kind, state, forced, events, .. } = status(call).await?;
    let events = events
        .iter()
        .map(|(event, at)| json!({ "name": format!("{event:?}"), "at": at.as_secs_f64() }));
    Ok(json!({
        "kind": kind.map(|kind| format!("{kind:?}").to_lowercase()),
        "state": format!("{state:?}"),
        "forced": forced,
        "events": events.collect::<Vec<_>>(),
    }))
}

pub(super) async fn session(call: &Call) -> Fields {
    let state = player::state(call).await?;
    let [health, stamina, mana] =
        state.character.vitals.map(|vital| [vital.current, vital.maximum]);
    Ok(json!({
        "phase": state.phase.name(),
        "server": state.lobby.server_name,
        "characters": state.lobby.characters.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "problem": match &state.phase {
            Phase::Disconnected { reason, .. } => Some(reason),
            _ => state.lobby.problem.as_ref(),
        },
        "health": health,
        "stamina": stamina,
        "mana": mana,
        "fetching": state.lobby.fetching,
    "skipped_messages": state.skipped_messages,
    }))
}

/// Sends a request that the server answers with a teleport, or else only with words.
async fn begin_flow(call: &Call, request: Command, limit: Duration) -> Fields {
    let heard = state(call).await?.chat.last_number();
    let begun = status(call).await?.begun;
    perform(call, request).await?;
    if call.until(limit, async || Ok(status(call).await?.begun != begun)).await? {
        return Ok(json!({}));
    }
    let chat = &state(call).await?.chat;
    let from_server = |channel| matches!(channel, Channel::System | Channel::Problem);
    Err(match chat.since(heard).rfind(|(_, line)| from_server(line.channel)) {
        Some((_, line)) => format!("the server sent no teleport; it said: {}", line.text).into(),
        None => "the server sent no teleport".into(),
    })
}

async fn status(call: &Call) -> Result<Status, String> {
    call.ask(&call.client()?.teleport, teleport::Message::Status).await
}

/// Fails once session has given up, since waiting any longer cannot help.
async fn phase(call: &Call) -> Result<Phase, Refusal> {
    match state(call).await?.phase.clone() {
        Phase::Disconnected { reason, retrying: false } => Err(Refusal::Disconnected { reason }),
        phase => Ok(phase),
    }
}
