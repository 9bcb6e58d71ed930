//! `waygate console`: commands for a waygate that is already running.

use anyhow::{Context, Result};

use super::show;
use crate::{cli::Options, home::Home};

pub(super) fn console(options: &Options, command: &str) -> Result<bool> {
    let data = Home::find(options)?.data;
    let attached = console::Attached::to(&data).with_context(|| {
        format!("no waygate is running with the data folder {}", data.display())
    })?;
    match command {
        "" => {
            attached.prompt(&data.join("console-history"), |outcome| show(outcome, options.json))?
        }
        "top" => attached.top()?,
        line => {
            let outcome = attached.run(line)?;
            show(&outcome, options.json);
            return Ok(outcome.ok);
        }
    }
    Ok(true)
}
