//! `waygate automation check` and `waygate plugin`: what needs no running client.

use std::path::Path;

use anyhow::{Context, Result};
use automation::{MAX_FILE_BYTES, loot::Profile, route::Route};
use serde_json::{Map, Value, json};

use super::print;
use crate::cli::PluginCommand;

pub(super) fn check(file: &Path) -> Result<()> {
    let summary = || -> Result<Value> {
        let text = types::text::read(file, MAX_FILE_BYTES)?;
        let is_route = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("nav"))
            || text.starts_with("uTank2");
        Ok(if is_route {
            text.parse::<Route>()?.summary()
        } else {
            text.parse::<Profile>()?.summary()
        })
    };
    let mut fields = Map::from_iter([(
        "file".to_owned(),
        json!(file.file_name().map(|it| it.to_string_lossy())),
    )]);
    fields.extend(serde_json::from_value::<Map<_, _>>(
        summary().with_context(|| file.display().to_string())?,
    )?);
    print(Value::from(fields));
    Ok(())
}

pub(super) fn plugin(command: &PluginCommand) -> Result<()> {
    let text = match command {
        PluginCommand::Types => scripting::definitions::annotations(),
        PluginCommand::Reference => scripting::definitions::reference(),
        PluginCommand::Show { name } => {
            let names = scripting::SHIPPED.map(|it| it.0).join(", ");
            scripting::SHIPPED
                .iter()
                .find(|it| it.0 == name)
                .with_context(|| format!("these ship: {names}"))?
                .1
                .to_owned()
        }
    };
    print(text.trim_end());
    Ok(())
}
