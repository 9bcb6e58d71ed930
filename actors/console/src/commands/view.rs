//! Commands for the renderer.

use std::time::Duration;

use client::renderer::Message;
use serde_json::json;

use super::{Args, Fields};
use crate::call::Call;

/// The first picture opens the graphics driver and compiles every shader, perhaps in software.
const FIRST_PICTURE: Duration = Duration::from_secs(100);

pub(super) async fn screenshot(call: Call, args: Args) -> Fields {
    let file = args.name()?;
    let path = call.path(&file);
    let renderer = &call.client()?.renderer;
    call.ask_slow(FIRST_PICTURE, renderer, |reply| Message::Screenshot(path, reply)).await??;
    Ok(json!({ "file": file }))
}

pub(super) async fn overlay(call: Call, mut args: Args) -> Fields {
    let mut overlays = call.shared.overlays.get();
    let switch = match args.word()?.as_str() {
        "cells" => &mut overlays.cells,
        "portals" => &mut overlays.portals,
        "collision" => &mut overlays.collision,
        other => return Err(args.error(format!("there is no overlay {other:?}"))),
    };
    *switch = args.either("on", "off")?;
    args.end()?;

    call.tell(&call.client()?.renderer, Message::Overlays(overlays));
    call.shared.overlays.set(overlays);
    Ok(
        json!({ "cells": overlays.cells, "portals": overlays.portals, "collision": overlays.collision }),
    )
}

pub(super) async fn interface(call: Call, args: Args) -> Fields {
    args.end()?;
    Ok(call.ask_slow(FIRST_PICTURE, &call.client()?.renderer, Message::Inspect).await??.into())
}

pub(super) async fn lose_device(call: Call, args: Args) -> Fields {
    args.end()?;
    call.tell(&call.client()?.renderer, Message::LoseDevice);
    Ok(json!({}))
}
