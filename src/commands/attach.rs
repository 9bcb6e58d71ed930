//! `waygate console`: commands for a waygate that is already running.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    sync::mpsc,
};

use anyhow::{Context, Result, bail, ensure};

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
        top if top.split(' ').next() == Some("top")
            && io::stdout().is_terminal()
            && !options.json =>
        {
            loop {
                let outcome = attached.run(top)?;
                ensure!(outcome.ok, "{}", outcome.text);
                let table = outcome.text;
                io::stdout().write_all(CLEAR_SCREEN.as_bytes())?;
                print(format_args!("{table}\n\nCtrl-C leaves."));
            }
        }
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

pub(super) fn follow(options: &Options, command: &str) -> Result<bool> {
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["events"] | ["as", .., "events"] => follow_events(options, command),
        ["tap", actor, ..] => follow_tap(options, command, actor),
        _ => bail!("--follow goes with `events` or `tap`"),
    }
}

/// Prints each tapped message as a line, until Ctrl-C, which takes the tap off.
fn follow_tap(options: &Options, command: &str, actor: &str) -> Result<bool> {
    let attached = attach(&Paths::find(options)?.data)?;
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || _ = interrupt.send(()))?;
    let begun = attached.run(command)?;
    ensure!(begun.ok, "{}", begun.text);
    let mut last = begun.json["last"].clone();
    while interrupted.try_recv().is_err()
        && let Ok(outcome) = attached.run(&format!("tap after {last}"))
    {
        if outcome.json["missed"] != 0 {
            complain(format_args!(
                "{} messages came too fast, and were missed",
                outcome.json["missed"]
            ));
        }
        let mut seen = outcome.json[if options.json { "tapped" } else { "lines" }]
            .as_array()
            .into_iter()
            .flatten();
        if !seen.all(|it| print_line(options, it)) {
            break;
        }
        last = outcome.json["last"].clone();
    }
    attached.run(&format!("tap {actor} off")).ok();
    Ok(true)
}

/// Returns whether anybody is still reading.
fn print_line(options: &Options, value: &serde_json::Value) -> bool {
    let line = if options.json { value.to_string() } else { console::in_words(value) };
    writeln!(io::stdout(), "{}", types::text::escaped(&line)).is_ok()
}

/// Prints each event from now on as a line, until the program ends or nobody is reading.
fn follow_events(options: &Options, command: &str) -> Result<bool> {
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
        if !outcome.json["events"]
            .as_array()
            .into_iter()
            .flatten()
            .all(|it| print_line(options, it))
        {
            break;
        }
        last = number;
    }
    Ok(true)
}
