//! Commands for what is seen: the renderer, and the rewind.

use std::time::Duration;

use client::{environment, renderer::Message};
use serde_json::json;

use crate::call::{Call, Fields};

/// The first picture opens the graphics driver and compiles every shader, perhaps in software.
const FIRST_PICTURE: Duration = Duration::from_secs(100);

pub(super) async fn screenshot(call: &Call, file: &str) -> Fields {
    let path = call.path(file);
    let client::Peers { renderer, environment, .. } = call.client()?;
    // With no window, the sky is worked out only when it is asked about.
    call.ask(environment, |reply| {
        environment::Message::Adjust(environment::Adjustment::Nothing, reply)
    })
    .await??;
    call.ask_slow(FIRST_PICTURE, renderer, |reply| Message::Screenshot(path, reply)).await??;
    Ok(json!({ "file": file }))
}

pub(super) async fn save_rewind(call: &Call, file: Option<&str>) -> Fields {
    let mut members = call.shared.party.members().into_iter();
    let rewind = members.find(|it| it.directory == call.shared.directory).and_then(|it| it.rewind);
    let rewind = rewind.ok_or("only a program's first character keeps a rewind")?;
    let (now, file) = (call.task.now(), file.map(|it| call.path(it)));
    let (file, length) = call.task.job(move || rewind.save(now, file)).await?;
    Ok(json!({ "file": file.display().to_string(), "seconds": length.as_secs_f64() }))
}

pub(super) fn overlay(call: &Call, name: &str, on: bool) -> Fields {
    let mut overlays = call.shared.overlays.get();
    let switch = match name {
        "cells" => &mut overlays.cells,
        "portals" => &mut overlays.portals,
        _ => &mut overlays.collision,
    };
    *switch = on;

    call.task.tell(&call.client()?.renderer, Message::Overlays(overlays));
    call.shared.overlays.set(overlays);
    Ok(
        json!({ "cells": overlays.cells, "portals": overlays.portals, "collision": overlays.collision }),
    )
}

pub(super) async fn interface(call: &Call) -> Fields {
    let party = &call.shared.party;
    let shown =
        party.members().into_iter().find(|it| Some(&it.directory) == party.shown().as_ref());
    let peers = shown.as_ref().map_or(call.client(), |it| Ok(&it.peers))?;
    Ok(call.ask_slow(FIRST_PICTURE, &peers.renderer, Message::Inspect).await??.into())
}

pub(super) fn free_camera(call: &Call) -> Fields {
    call.task.tell(
        &call.client()?.physics,
        client::physics::Message::Act(client::physics::Action::FreeCamera),
    );
    Ok(json!({}))
}

pub(super) fn lose_device(call: &Call) -> Fields {
    call.task.tell(&call.client()?.renderer, Message::LoseDevice);
    Ok(json!({}))
}
