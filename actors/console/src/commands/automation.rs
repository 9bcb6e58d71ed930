//! Commands that name a player's own files: routes, loot profiles and plugins.

use std::{fs::File, io::Write, str::FromStr};

use api::{Answer, Refusal, loot, navigation, plugins};
use automation::{MAX_FILE_BYTES, Mistake};
use serde_json::json;

use super::player::perform;
use crate::call::{Call, Fields};

async fn read<T: FromStr<Err = Mistake> + Send + 'static>(
    call: &Call,
    file: &str,
) -> Result<T, Refusal> {
    let path = call.path(file);
    let read = call.task.job(move || {
        let text = types::text::read(&path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
        text.parse().map_err(|mistake: Mistake| mistake.to_string())
    });
    read.await.map_err(|why| format!("{file}: {why}").into())
}

pub(super) async fn load_route(call: &Call, file: &str, walks: bool) -> Fields {
    let route: automation::route::Route = read(call, file).await?;
    Ok(json!(
        perform(call, navigation::Command::LoadRoute { route: route.into(), walks }.into()).await?
    ))
}

/// It writes over no file. If it fails, the route is still loaded and can be saved elsewhere.
pub(super) async fn save_route(call: &Call, file: &str) -> Fields {
    let Answer::Route { route } = perform(call, navigation::Command::TakeRoute.into()).await?
    else {
        return Err(Refusal::NoRoute);
    };
    let (path, text) = (call.path(file), route.to_string());
    let written = call.task.job(move || File::create_new(path)?.write_all(text.as_bytes()));
    written.await.map_err(|error| format!("{file}: {error}"))?;
    Ok(route.summary())
}

pub(super) async fn load_profile(call: &Call, file: Option<String>) -> Fields {
    let profile: Option<loot::Profile> = match file {
        Some(file) => Some(read(call, &file).await?),
        None => None,
    };
    let summary = profile.as_ref().map_or(json!({}), loot::Profile::summary);
    perform(call, loot::Command::SetProfile(profile).into()).await.map(|_| summary)
}

/// A bare word is one that ships. Anything else is a file, as the caller sees it.
pub(super) async fn load_plugin(call: &Call, name: String) -> Fields {
    let is_file = name.contains(['.', '/', '\\']);
    let name = if is_file { call.path(&name).display().to_string() } else { name };
    Ok(json!(perform(call, plugins::Command::Load(name).into()).await?))
}
