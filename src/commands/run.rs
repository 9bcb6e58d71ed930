//! `waygate run`: the client with no window, driven by a script.

use std::{path::Path, thread};

use anyhow::Result;
use runtime::{Answer, Shutdown};
use shared::console::Message;

use super::{
    client::{self, Driver},
    script::Script,
};
use crate::{
    cli::Options, live::Live, paths::Paths, process::Process, signals::StopOnSignal,
    simulated::Simulated, wiring::LaunchOptions,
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
    let mut process = Process::start(Simulated::new(seed), plan)?;
    let (_signals, client) = (StopOnSignal::new(&process.directory), process.first_client()?);
    let succeeded = script.until_shutdown_of(&client.directory).run(|line| {
        let outcome = process.runner.run(&client, line);
        // What cannot be written now is tried again at the stop, which reports a failure.
        database.map(store::Database::flush);
        Ok(outcome)
    });
    process.stop()?;
    succeeded
}

fn in_real_time(plan: &LaunchOptions, paths: &Paths, script: Script) -> Result<bool> {
    let mut live = Live::start(plan, &paths.data)?;
    let client = live.process.first_client()?;
    let script = thread::Builder::new().name("script".to_owned()).spawn(move || {
        let succeeded = script.until_shutdown_of(&client.directory).run(|line| {
            let (reply, answer) = Answer::awaited();
            client.peers.console.send_or_drop(Message::Run(line.into(), reply));
            Ok(answer.wait())
        });
        client.directory.shut_down(Shutdown::Asked);
        succeeded
    })?;
    live.run_windowless();
    live.stop()?;
    script.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
