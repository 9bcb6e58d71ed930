//! Commands that move the player, and that see and speak as them.

use std::time::Duration;

use client::{
    physics::{self, Location},
    session::{self, Survey},
};
use serde_json::json;
use types::{Heading, ObjectId, Position};
use wire::names;

use super::{Args, Fields};
use crate::call::Call;

/// The game's speed limit, in metres a second.
const FASTEST: f64 = 50.0;
const MAX_WALK_SECONDS: f64 = 3600.0;
/// Session waits this long for the server, which allows 15 s for the walk alone.
const USE_TIME: Duration = Duration::from_secs(30);

pub(super) async fn loc(call: Call, args: Args) -> Fields {
    args.end()?;
    locate(&call).await.and_then(describe)
}

pub(super) async fn walk(call: Call, mut args: Args) -> Fields {
    let heading = Heading::from_degrees(args.number()? as f32);
    let speed = args.number_in(0.0..=FASTEST)? as f32;
    let seconds = args.number_in(0.0..=MAX_WALK_SECONDS)?;
    args.end()?;

    let walk = move |reply| physics::Message::Walk { heading, speed, seconds, reply };
    let walked =
        call.ask_slow(Duration::from_secs_f64(seconds), &call.client()?.physics, walk).await??;
    let mut fields = describe(walked.end)?;
    fields["cells"] = json!(walked.cells);
    Ok(fields)
}

pub(super) async fn face(call: Call, mut args: Args) -> Fields {
    let heading = Heading::from_degrees(args.number()? as f32);
    args.end()?;
    describe(call.ask(&call.client()?.physics, move |r| physics::Message::Face(heading, r)).await??)
}

pub(super) async fn jump(call: Call, mut args: Args) -> Fields {
    let power = args.number_in(0.0..=1.0)? as f32;
    args.end()?;
    describe(call.ask(&call.client()?.physics, move |r| physics::Message::Jump(power, r)).await??)
}

pub(super) async fn use_object(call: Call, args: Args) -> Fields {
    let wanted = args.name()?;
    let (here, survey) = (locate(&call).await?.position, survey(&call).await?);
    let id = choose(&survey, &here, &wanted)
        .ok_or_else(|| format!("nothing here is called {wanted:?}; `objects` lists what is"))?;
    let request = move |reply| session::Message::Use(id, reply);
    call.ask_slow(USE_TIME, &call.client()?.session, request).await??;
    Ok(json!({ "guid": id, "name": &*survey.objects[&id].name }))
}

/// A whole name or guid beats part of a name, and then the nearest wins. The player comes last,
/// and only if named in full.
fn choose(survey: &Survey, here: &Position, wanted: &str) -> Option<ObjectId> {
    let is_player = |id: ObjectId| survey.view.player == Some(id);
    let placed = || survey.objects.iter().filter(|(_, known)| known.position.is_some());
    let mut found = names::find_all(placed().map(|(&id, known)| (&*known.name, id)), wanted);
    found.extend(placed().map(|(&id, _)| id).filter(|&id| wanted.parse() == Ok(id)));
    let part = names::key(wanted);
    if found.is_empty() && !part.is_empty() {
        let holders = placed().filter(|(_, known)| names::key(&known.name).contains(&part));
        found.extend(holders.map(|(&id, _)| id).filter(|&id| !is_player(id)));
    }
    let distance = |id| survey.objects[&id].position.map_or(f32::MAX, |at| here.distance_to(&at));
    found
        .into_iter()
        .min_by(|&a, &b| is_player(a).cmp(&is_player(b)).then(distance(a).total_cmp(&distance(b))))
}

pub(super) async fn say(call: Call, args: Args) -> Fields {
    let text = args.text()?;
    require_character(&call).await?;
    call.ask(&call.client()?.session, move |reply| session::Message::TrySay(text, reply)).await??;
    Ok(json!({}))
}

pub(super) async fn chat(call: Call, args: Args) -> Fields {
    args.end()?;
    let chat = survey(&call).await?.chat;
    let newest = chat.last().map_or(0, |line| line.number);
    let seen = call.shared.last_chat_line.replace(newest);
    let unseen = chat.iter().filter(|line| line.number > seen);
    Ok(json!({ "lines": unseen.map(|line| &line.text).collect::<Vec<_>>() }))
}

pub(super) async fn objects(call: Call, args: Args) -> Fields {
    args.end()?;
    let objects = survey(&call).await?.objects;
    let rows = objects.iter().map(|(id, known)| {
        let (cell, position) = known.position.map(|at| (at.cell, point(&at))).unzip();
        json!({ "guid": id, "name": &*known.name, "cell": cell, "position": position })
    });
    Ok(json!({ "objects": rows.collect::<Vec<_>>() }))
}

pub(super) async fn survey(call: &Call) -> Result<Survey, String> {
    call.ask(&call.client()?.session, session::Message::Survey).await
}

pub(super) async fn require_character(call: &Call) -> Result<(), String> {
    let player = survey(call).await?.view.player;
    player.map(drop).ok_or_else(|| "no character is in the world; `wait ready` first".to_owned())
}

/// To a tenth of a millimetre, without the noise of widening an `f32`.
pub(super) fn point(position: &Position) -> [f64; 3] {
    position.point.to_array().map(tidy)
}

fn tidy(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

async fn locate(call: &Call) -> Result<Location, String> {
    call.ask(&call.client()?.physics, physics::Message::Locate).await?
}

fn describe(Location { position, on_ground }: Location) -> Fields {
    Ok(json!({
        "cell": position.cell,
        "position": point(&position),
        "heading": tidy(position.heading().degrees()) % 360.0,
        "on_ground": on_ground,
    }))
}
