//! Commands that take the player into, out of and around the world, and that wait.

use std::time::Duration;

use client::{
    session::{self, Channel, Phase, Survey},
    teleport::{self, State, Status},
};
use serde_json::json;
use types::{CellId, MapCoordinates, Position};
use wire::names;

use super::{
    Args, Fields,
    args::split_word,
    player::{require_character, survey},
};
use crate::call::Call;

const READY_LIMIT: Duration = Duration::from_secs(30);
const TELEPORT_LIMIT: Duration = Duration::from_secs(15);
/// ACE draws out a suicide for 15 s, and then the body falls and lies there.
const DEATH_LIMIT: Duration = Duration::from_secs(40);
const MAX_WAIT_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

pub(super) async fn wait(call: Call, mut args: Args) -> Fields {
    let seconds = args.number_in(0.0..=MAX_WAIT_SECONDS)?;
    args.end()?;
    call.sleep(Duration::from_secs_f64(seconds)).await;
    Ok(json!({}))
}

pub(super) async fn wait_ready(call: Call, args: Args) -> Fields {
    args.end()?;
    let is_ready = async || {
        let view = survey(&call).await?.view;
        match (phase(&call).await?, &view.problem) {
            (Phase::Lobby, Some(refusal)) => Err(refusal.clone()),
            (phase, _) => Ok(phase == Phase::InWorld && status(&call).await?.state == State::Off),
        }
    };
    if call.until(READY_LIMIT, is_ready).await? {
        return Ok(json!({}));
    }
    let view = survey(&call).await?.view;
    let problem = view.problem.as_ref().map(|problem| format!(": {problem}")).unwrap_or_default();
    Err(format!("still {} after {READY_LIMIT:?}{problem}", phase_name(&view.phase)))
}

pub(super) async fn tele(call: Call, args: Args) -> Fields {
    let text = args.name()?;
    let (first, rest) = split_word(&text);
    let starts_like_a_position = first.starts_with("0x")
        || (first.parse::<CellId>().is_ok() && rest.starts_with(|c: char| !c.is_alphabetic()));
    let command = if let Some(coordinates) = MapCoordinates::find_in(&text) {
        coordinates.position().ok_or_else(|| format!("{coordinates} is off the map"))?;
        format!("@tele {coordinates}")
    } else if starts_like_a_position || text.contains('[') {
        format!("@teleloc {}", text.parse::<Position>().map_err(|error| error.to_string())?)
    } else {
        format!("@telepoi {text}")
    };

    let has_entered = async || {
        let entering = matches!(phase(&call).await?, Phase::InPortalSpace | Phase::InWorld);
        Ok(entering && status(&call).await?.kind.is_some())
    };
    call.until(READY_LIMIT, has_entered).await?;
    begin_flow(&call, session::Message::Say(command), TELEPORT_LIMIT).await
}

pub(super) async fn die(call: Call, args: Args) -> Fields {
    args.end()?;
    begin_flow(&call, session::Message::Die, DEATH_LIMIT).await
}

pub(super) async fn logout(call: Call, args: Args) -> Fields {
    args.end()?;
    require_character(&call).await?;
    call.ask(&call.client()?.teleport, teleport::Message::LogOut).await??;
    Ok(json!({}))
}

pub(super) async fn login(call: Call, args: Args) -> Fields {
    let name = args.name().ok();
    if !call.until(READY_LIMIT, async || Ok(phase(&call).await? == Phase::Lobby)).await? {
        return Err("this is not character selection; `logout` first".to_owned());
    }
    let view = survey(&call).await?.view;
    let character = match name {
        Some(name) => names::find(view.characters.iter().map(|it| (it.name.as_str(), it)), &name),
        None => view.characters.first(),
    };
    let character = character.ok_or("this account has no such character; `session` lists them")?;
    call.tell(&call.client()?.session, session::Message::EnterWorld(character.id));
    Ok(json!({ "name": character.name }))
}

pub(super) async fn teleport(call: Call, args: Args) -> Fields {
    args.end()?;
    let Status { kind, state, forced, events, .. } = status(&call).await?;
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

pub(super) async fn session(call: Call, args: Args) -> Fields {
    args.end()?;
    let Survey { view, skipped_messages, .. } = survey(&call).await?;
    let [health, stamina, mana] = view.vitals.map(|vital| [vital.current, vital.maximum]);
    Ok(json!({
        "phase": phase_name(&view.phase),
        "server": view.server_name,
        "characters": view.characters.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "problem": match &view.phase {
            Phase::Disconnected { reason, .. } => Some(reason),
            _ => view.problem.as_ref(),
        },
        "health": health,
        "stamina": stamina,
        "mana": mana,
        "skipped_messages": skipped_messages,
    }))
}

/// Sends a request that the server answers with a teleport, or else only with words.
async fn begin_flow(call: &Call, request: session::Message, limit: Duration) -> Fields {
    require_character(call).await?;
    let heard = survey(call).await?.chat.last().map_or(0, |line| line.number);
    let begun = status(call).await?.begun;
    call.tell(&call.client()?.session, request);
    if call.until(limit, async || Ok(status(call).await?.begun != begun)).await? {
        return Ok(json!({}));
    }
    let chat = survey(call).await?.chat;
    let from_server = |channel| matches!(channel, Channel::System | Channel::Problem);
    Err(match chat.iter().rfind(|line| line.number > heard && from_server(line.channel)) {
        Some(line) => format!("the server sent no teleport; it said: {}", line.text),
        None => "the server sent no teleport".to_owned(),
    })
}

async fn status(call: &Call) -> Result<Status, String> {
    call.ask(&call.client()?.teleport, teleport::Message::Status).await
}

/// Fails once session has given up, since waiting any longer cannot help.
async fn phase(call: &Call) -> Result<Phase, String> {
    match survey(call).await?.view.phase.clone() {
        Phase::Disconnected { reason, retrying: false } => Err(reason),
        phase => Ok(phase),
    }
}

fn phase_name(phase: &Phase) -> &'static str {
    match phase {
        Phase::Connecting => "connecting",
        Phase::Lobby => "in the lobby",
        Phase::InPortalSpace => "in portal space",
        Phase::InWorld => "in the world",
        Phase::Disconnected { .. } => "disconnected",
    }
}
