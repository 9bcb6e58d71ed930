//! `waygate console`: commands for a waygate that is already running.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use anyhow::{Context, Result};

use super::{print, script::Script, show};
use crate::{cli::Options, paths::Paths};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Returns whether every command succeeded. At the prompt, a person has seen any failure.
pub(super) fn console(options: &Options, command: &str) -> Result<bool> {
    let data = Paths::find(options)?.data;
    let attached = console::Attached::to(&data).with_context(|| {
        format!("no waygate is running with the data folder {}", data.display())
    })?;
    match command {
        "" if io::stdin().is_terminal() => {
            attached.prompt(&data.join("console-history"), |it| show(it, options.json))?;
            Ok(true)
        }
        "" => Script::open(Path::new("-"), options.json)?
            .without_echo()
            .run(|line| Ok(Some(attached.run(line)?))),
        "top" if io::stdout().is_terminal() && !options.json => loop {
            let table = attached.run("top")?.text;
            io::Write::write_all(&mut io::stdout(), CLEAR_SCREEN.as_bytes())?;
            print(format_args!("{table}\n\nCtrl-C leaves."));
        },
        line => {
            let outcome = attached.run(line)?;
            show(&outcome, options.json);
            Ok(outcome.ok)
        }
    }
}
