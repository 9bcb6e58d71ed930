//! `waygate run`: the client with no window, driven by a script.

use std::{path::Path, thread};

use anyhow::{Error, Result};
use runtime::{Answer, Shutdown};
use shared::console::Message;

use super::{
    client::{self, Driver},
    script::Script,
};
use crate::{
    cli::Options,
    live::{ANY_LOOPBACK_PORT, Live},
    paths::Paths,
    recording::Recorder,
    signals::StopOnSignal,
    simulated::{HOST_ADDRESS, Simulated},
    wiring::LaunchOptions,
};

/// Returns whether every command succeeded.
pub(super) fn run(options: &Options, script: &Path, seed: u64, realtime: bool) -> Result<bool> {
    let script = Script::open(script, options.json)?;
    let paths = Paths::open(options)?;
    let plan = client::plan(options, &paths, client::remote(options)?, Driver::Script)?;
    if realtime || options.server.is_some() {
        in_real_time(&plan, &paths, script)
    } else {
        simulate(&plan, seed, script)
    }
}

fn simulate(plan: &LaunchOptions, seed: u64, script: Script) -> Result<bool> {
    let database = plan.host.as_ref().map(|host| &host.database);
    database.inspect(|database| database.defer_checkpoints());
    let mut simulated = Simulated::new(seed);
    let program = simulated.start(plan);
    let _signals = StopOnSignal::new(&program.directory);
    let recorder = Recorder::start(plan, &program, HOST_ADDRESS)?;
    let _watcher = program.watch_config(plan);
    let succeeded = script.until_shutdown_of(&program.directory).run(|line| {
        let outcome = simulated.run(&program, line);
        // What cannot be written now is tried again at the stop, which reports a failure.
        database.map(store::Database::flush);
        Ok(outcome)
    });
    simulated.stop(&program);
    drop(recorder);
    program.directory.outcome().map_err(Error::msg)?;
    succeeded
}

fn in_real_time(plan: &LaunchOptions, paths: &Paths, script: Script) -> Result<bool> {
    let mut live = Live::start(plan, ANY_LOOPBACK_PORT, &paths.data)?;
    let program = live.program.clone();
    let script = thread::Builder::new().name("script".to_owned()).spawn(move || {
        let succeeded = script.until_shutdown_of(&program.directory).run(|line| {
            let (reply, answer) = Answer::awaited();
            program.console.send_or_drop(Message::Run(line.into(), reply));
            Ok(answer.wait())
        });
        program.directory.shut_down(Shutdown::Asked);
        succeeded
    })?;
    live.run_windowless();
    live.stop()?;
    script.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
