//! Console commands from a file or a pipe.

use std::{fs::File, io, path::Path, thread};

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, never, select_biased};
use runtime::Directory;
use shared::console::{CommandLine, Outcome, without_password};
use types::text::{LineError, Lines};

use super::{print, show};

/// Runs a line at the first client's console. `None` once the program is ending.
pub(super) type Console<'a> = dyn FnMut(&str) -> Option<Outcome> + 'a;

/// Read line by line, so that another program can answer each result with the next command.
pub(super) struct Script {
    source: Lines,
    shutdown: Receiver<()>,
    as_json: bool,
    echoes: bool,
}

impl Script {
    /// `-` is standard input.
    pub(super) fn open(path: &Path, as_json: bool) -> Result<Self> {
        let source = if path == "-" {
            Lines::new(io::stdin(), CommandLine::MAX_BYTES)
        } else {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            Lines::new(file, CommandLine::MAX_BYTES)
        };
        Ok(Self { source, shutdown: never(), as_json, echoes: !as_json })
    }

    pub(super) fn without_echo(self) -> Self {
        Self { echoes: false, ..self }
    }

    /// Makes it end when the program is asked to, even while it waits for input.
    pub(super) fn until_shutdown_of(self, program: &Directory) -> Self {
        let (sender, shutdown) = crossbeam_channel::bounded(0);
        program.on_shutdown(move || drop(sender));
        Self { shutdown, ..self }
    }

    /// Returns whether every command succeeded. `execute` gives `None` to end it early.
    pub(super) fn run(
        self,
        mut execute: impl FnMut(&str) -> Result<Option<Outcome>>,
    ) -> Result<bool> {
        let Self { mut source, shutdown, as_json, echoes } = self;
        let (sender, lines) = crossbeam_channel::bounded(0);
        let reader = thread::Builder::new().name("script-input".to_owned());
        reader.spawn(move || source.try_for_each(|line| sender.send(line)).ok())?;
        let next_line = || {
            select_biased! {
                recv(shutdown) -> _ => None,
                recv(lines) -> line => line.ok(),
            }
        };

        let mut succeeded = true;
        while let Some(line) = next_line() {
            let outcome = match line {
                Ok(line) | Err(LineError::Refused { start: line, .. }) if is_comment(&line) => {
                    continue;
                }
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => {
                    if echoes {
                        print(format_args!("> {}", without_password(&line)));
                    }
                    execute(line.trim())?
                }
                Err(ref error @ LineError::Refused { ref start, .. }) => {
                    Some(console::refusal(start, error.to_string()))
                }
                Err(error) => return Err(error).context("the script"),
            };
            let Some(outcome) = outcome else { break };
            show(&outcome, as_json);
            succeeded &= outcome.ok;
        }
        Ok(succeeded)
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}
