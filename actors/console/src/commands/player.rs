//! Commands that move the player, and that see and speak as them.

use std::{sync::Arc, time::Duration};

use api::{
    Answer, ClientState, Command, Refusal,
    navigation::{self, Spot},
    objects::Object,
};
use client::{
    physics::{self, Location},
    session,
};
use serde_json::json;
use types::{Heading, Position};

use crate::call::{Call, Fields};

/// Session ends every command itself. One of many steps, such as `goto`, may take this long.
const MAX_COMMAND_TIME: Duration = Duration::from_secs(24 * 3600);

pub(super) async fn locate(call: &Call) -> Fields {
    describe(call.ask(&call.client()?.physics, physics::Message::Locate).await??)
}

pub(super) async fn walk(call: &Call, heading: f32, speed: f32, seconds: f64) -> Fields {
    let heading = Heading::from_degrees(heading);
    let walk = move |reply| physics::Message::Walk { heading, speed, seconds, reply };
    let walked =
        call.ask_slow(Duration::from_secs_f64(seconds), &call.client()?.physics, walk).await??;
    let mut fields = describe(walked.end)?;
    fields["cells"] = json!(walked.cells);
    Ok(fields)
}

pub(super) async fn face(call: &Call, heading: f32) -> Fields {
    let heading = Heading::from_degrees(heading);
    describe(call.ask(&call.client()?.physics, move |r| physics::Message::Face(heading, r)).await??)
}

pub(super) async fn jump(call: &Call, power: f32) -> Fields {
    describe(call.ask(&call.client()?.physics, move |r| physics::Message::Jump(power, r)).await??)
}

pub(super) async fn report(call: &Call) -> Fields {
    let state = state(call).await?;
    state.player.ok_or(Refusal::NotInWorld)?;
    Ok(api::report::state(&state, call.shared.directory.clock().now()))
}

pub(super) async fn chat(call: &Call) -> Fields {
    let chat = &state(call).await?.chat;
    let unseen = chat.since(call.shared.last_chat_line.replace(chat.last_number()));
    Ok(json!({ "lines": unseen.map(|(_, line)| &line.text).collect::<Vec<_>>() }))
}

pub(super) async fn objects(call: &Call) -> Fields {
    let state = state(call).await?;
    let rows = state.objects.iter().map(|(id, Object { name, position, kind, .. })| {
        let (cell, position) = position.map(|at| (at.cell, point(&at))).unzip();
        json!({ "guid": id, "name": name, "kind": kind, "cell": cell, "position": position })
    });
    Ok(json!({ "objects": rows.collect::<Vec<_>>() }))
}

pub(super) async fn state(call: &Call) -> Result<Arc<ClientState>, String> {
    call.ask(&call.client()?.session, session::Message::State).await
}

pub(super) async fn perform(call: &Call, command: Command) -> Result<Answer, Refusal> {
    // This question has the short limit, and so soon names a session that is paused or stuck.
    state(call).await?;
    let request = |reply| session::Message::Command(command, reply);
    call.ask_slow(MAX_COMMAND_TIME, &call.client()?.session, request).await?
}

pub(super) fn point(position: &Position) -> [f64; 3] {
    Spot::from(*position).position
}

fn describe(Location { position, on_ground }: Location) -> Fields {
    Ok(json!(navigation::Location::new(position, on_ground)))
}
