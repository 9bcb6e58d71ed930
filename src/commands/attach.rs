//! `waygate console`: commands for a waygate that is already running.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};

use super::{complain, print, script::Script, show};
use crate::{cli::Options, paths::Paths};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Returns whether every command succeeded. At the prompt, a person has seen any failure.
pub(super) fn console(options: &Options, command: &str) -> Result<bool> {
    let data = Paths::find(options)?.data;
    let attached = attach(&data)?;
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
            io::stdout().write_all(CLEAR_SCREEN.as_bytes())?;
            print(format_args!("{table}\n\nCtrl-C leaves."));
        },
        line => {
            let outcome = attached.run(line)?;
            show(&outcome, options.json);
            Ok(outcome.ok)
        }
    }
}

fn attach(data: &Path) -> Result<console::Attached> {
    console::Attached::to(data)
        .with_context(|| format!("no waygate is running with the data folder {}", data.display()))
}

/// Prints each event from now on as a line, until the program ends or nobody is reading.
pub(super) fn follow(options: &Options, command: &str) -> Result<bool> {
    ensure!(
        command == "events" || command.starts_with("as ") && command.ends_with(" events"),
        "--follow goes with `events`"
    );
    let attached = attach(&Paths::find(options)?.data)?;
    let mut last = u64::MAX;
    while let Ok(outcome) = attached.run(&format!("{command} after {last}")) {
        ensure!(outcome.ok || last != u64::MAX, "{}", outcome.text);
        let Some(number) = outcome.json.get("last").and_then(|it| it.as_u64()) else { break };
        if outcome.json["missed"] != 0 {
            complain(format_args!(
                "{} events came too fast, and were missed",
                outcome.json["missed"]
            ));
        }
        for event in outcome.json["events"].as_array().into_iter().flatten() {
            let line = if options.json { event.to_string() } else { console::in_words(event) };
            if writeln!(io::stdout(), "{}", types::text::escaped(&line)).is_err() {
                return Ok(true);
            }
        }
        last = number;
    }
    Ok(true)
}
