//! `waygate run`: the client with no window, driven by a script or by a plugin.

use std::thread;

use anyhow::Result;
use runtime::{Answer, Directory, Shutdown};
use shared::console::Message;

use super::{
    client::{self, Driver},
    rehearsal::{self, Rehearsal},
    script::{Console, Script},
    show,
};
use crate::{
    cli::{Options, RunArgs},
    live::Live,
    paths::Paths,
    process::Process,
    signals::StopOnSignal,
    simulated::Simulated,
    wiring::LaunchOptions,
    worlds,
};

/// Returns whether all went well.
type Job = Box<dyn FnOnce(&Directory, &mut Console) -> Result<bool> + Send>;

pub(super) fn run(options: &Options, args: RunArgs) -> Result<bool> {
    let (is_real, seed) = (args.realtime || options.server.is_some(), args.seed);
    let is_plugin = rehearsal::is_plugin(&args.script);
    let job: Job = if is_plugin {
        let rehearsal = Rehearsal::new(args, is_real, options.json);
        Box::new(|_, console| rehearsal.run(console))
    } else {
        args.refuse_plugins_options()?;
        let script = Script::open(&args.script, options.json)?;
        Box::new(|program, console| script.until_shutdown_of(program).run(|line| Ok(console(line))))
    };
    let job = after_group(options, job);

    let mut paths = Paths::open(options)?;
    let scratch = (is_plugin && !is_real).then(tempfile::tempdir).transpose()?;
    if let Some(scratch) = &scratch {
        paths = worlds::copy_of_own(options, paths, scratch.path())?;
    }
    let plan = client::plan(options, &paths, client::remote(options)?, Driver::Script)?;
    if is_real { in_real_time(&plan, &paths, job) } else { simulate(&plan, seed, job) }
}

fn after_group(options: &Options, job: Job) -> Job {
    let (Some(group), as_json) = (options.group.clone(), options.json) else { return job };
    Box::new(move |program, console| {
        let failure = ["wait ready".to_owned(), format!("group start {group}")]
            .iter()
            .find_map(|line| console(line).filter(|it| !it.ok));
        failure.iter().for_each(|outcome| show(outcome, as_json));
        Ok(failure.is_none() && job(program, console)?)
    })
}

fn simulate(plan: &LaunchOptions, seed: u64, job: Job) -> Result<bool> {
    let database = plan.host.as_ref().map(|host| &host.database);
    database.inspect(|database| database.defer_checkpoints());
    let mut process = Process::start(Simulated::new(seed), plan)?;
    let _signals = StopOnSignal::new(&process.directory);
    let succeeded = job(&process.directory.clone(), &mut |line| {
        let outcome = process.run(&process.first_client().ok()?, line);
        // What cannot be written now is tried again at the stop, which reports a failure.
        database.map(store::Database::flush);
        outcome
    });
    process.stop()?;
    succeeded
}

fn in_real_time(plan: &LaunchOptions, paths: &Paths, job: Job) -> Result<bool> {
    let mut live = Live::start(plan, paths)?;
    let (program, party) = (live.process.directory.clone(), live.process.party.clone());
    let script = thread::Builder::new().name("script".to_owned()).spawn(move || {
        let succeeded = job(&program, &mut |line| {
            let (reply, answer) = Answer::awaited();
            party.members().first()?.peers.console.send_or_drop(Message::Run(line.into(), reply));
            answer.wait()
        });
        program.shut_down(Shutdown::Asked);
        succeeded
    })?;
    live.run_windowless();
    live.stop()?;
    script.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
