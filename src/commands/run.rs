//! `waygate run`: the client with no window, driven by a script.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use mail::console::{Message, Outcome};
use runtime::{Answer, Shutdown};

use super::{
    client::{self, Driver},
    print, show,
};
use crate::{
    cli::Options,
    home::Home,
    live::{ANY_LOOPBACK_PORT, Live},
    recording::Tape,
    simulated::{HOST_ADDRESS, Simulated},
    wiring::Plan,
};

/// Read line by line, so that another program can answer each result with the next command.
pub(super) struct Script {
    lines: Box<dyn BufRead + Send>,
    as_json: bool,
}

/// Returns whether every command succeeded.
pub(super) fn run(options: &Options, script: &Path, seed: u64, realtime: bool) -> Result<bool> {
    let script = Script::open(script, options.json)?;
    let home = Home::open(options)?;
    let plan = client::plan(options, &home, client::remote(options)?, Driver::Script)?;
    if realtime || options.server.is_some() {
        in_real_time(&plan, &home, script)
    } else {
        simulate(&plan, seed, script)
    }
}

fn simulate(plan: &Plan, seed: u64, script: Script) -> Result<bool> {
    let mut simulated = Simulated::new(seed);
    let program = simulated.start(plan);
    let _tape = Tape::start(plan, &program, HOST_ADDRESS)?;
    let _watcher = program.watch_config(plan);
    let succeeded = script.run(|line| simulated.run(&program, line));
    simulated.stop(&program);
    match program.directory.shutdown() {
        Some(Shutdown::Failed(reason)) => bail!("{reason}"),
        _ => succeeded,
    }
}

fn in_real_time(plan: &Plan, home: &Home, script: Script) -> Result<bool> {
    let mut live = Live::start(plan, ANY_LOOPBACK_PORT, &home.data)?;
    let (program, (report, succeeded)) = (live.program.clone(), Answer::awaited());
    let none_failed = Arc::new(AtomicBool::new(true));
    let so_far = Arc::clone(&none_failed);
    thread::Builder::new().name("script".to_owned()).spawn(move || {
        report.send(script.run(|line| {
            let (reply, answer) = Answer::awaited();
            program.console.send_or_drop(Message::Run(line.to_owned(), reply));
            answer.wait().inspect(|outcome| _ = so_far.fetch_and(outcome.ok, Relaxed))
        }));
        program.directory.shut_down(Shutdown::Asked);
    })?;
    live.run_windowless();
    live.stop()?;
    // After Ctrl-C or `quit` the script may be anywhere, even waiting for input.
    succeeded.take().unwrap_or(Ok(none_failed.load(Relaxed)))
}

impl Script {
    pub(super) fn open(path: &Path, as_json: bool) -> Result<Self> {
        let file = || File::open(path).with_context(|| path.display().to_string());
        let bytes: Box<dyn Read + Send> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(file()?) };
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        Ok(Self { lines: Box::new(BufReader::new(text)), as_json })
    }

    /// `execute` gives `None` once the program is ending.
    pub(super) fn run(self, mut execute: impl FnMut(&str) -> Option<Outcome>) -> Result<bool> {
        let mut succeeded = true;
        for (number, line) in (1..).zip(self.lines.lines()) {
            let line = line.with_context(|| format!("line {number} of the script"))?;
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if !self.as_json {
                print(format_args!("> {}", line.replace(char::is_control, " ")));
            }
            let Some(outcome) = execute(line) else { break };
            show(&outcome, self.as_json);
            succeeded &= outcome.ok;
        }
        Ok(succeeded)
    }
}
