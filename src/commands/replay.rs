//! `waygate replay`: a recorded run again, in the simulation and with no server.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use runtime::{Replay, ReplayError, Step};
use serde_json::json;

use super::{print, script::Script, show};
use crate::{
    cli::Options,
    paths::Paths,
    recording,
    simulated::Simulated,
    wiring::{ClientOptions, LaunchOptions, Program},
    worlds,
};

/// Actors tick many times a minute, so only a damaged file has a longer silence than this.
const MAX_GAP: Duration = Duration::from_secs(3600);

/// Returns whether every command of the script `then` succeeded.
pub(super) fn replay(options: &Options, file: &Path, then: Option<&Path>) -> Result<bool> {
    let script = then.map(|script| Script::open(script, options.json)).transpose()?;
    let paths = Paths::open(options)?;
    let attempt =
        |exact| play(options, &paths, file, exact).with_context(|| file.display().to_string());
    let (mut simulated, program, exact) = match attempt(true) {
        Err(error) if matches!(error.downcast_ref(), Some(ReplayError::Diverged(_))) => {
            tracing::warn!(
                "{error:#}. It was made with other data files or another waygate, so only its input is replayed"
            );
            attempt(false).map(|(simulated, program)| (simulated, program, false))?
        }
        played => played.map(|(simulated, program)| (simulated, program, true))?,
    };

    let seconds = simulated.simulation.now().seconds();
    if options.json {
        print(json!({ "command": "replay", "ok": true, "exact": exact, "seconds": seconds }));
    } else {
        print(format_args!("Replayed {seconds:.1} s{}.", if exact { " exactly" } else { "" }));
    }
    if let Some(script) = script {
        let script = script.until_shutdown_of(&program.directory);
        return script.run(|line| Ok(simulated.run(&program, line)));
    }
    if let Some(end) = simulated.run(&program, "loc").filter(|location| location.ok) {
        show(&end, options.json);
    }
    Ok(true)
}

fn play(
    options: &Options,
    paths: &Paths,
    file: &Path,
    exact: bool,
) -> Result<(Simulated, Program)> {
    let (header, entries) = recording::read(file)?;
    let client = ClientOptions {
        // Only ever a number, so that a replay looks up no name.
        server: Some(header.server.map(|server| server.to_string()).unwrap_or_default()),
        account: header.account,
        password: "not recorded".to_owned(),
        entry: header.entry,
        sound: audio::Output::Silent,
        screenshots: paths.screenshots(),
        record: None,
    };
    let settings = config::parse(&header.settings)?.settings;
    let assets = worlds::open_windowless(&worlds::own(options, paths)?)?;
    let plan =
        LaunchOptions { assets, settings, config_file: None, client: Some(client), host: None };
    let mut simulated = Simulated::new(header.seed);
    let program = simulated.start_seeded(&plan, header.seed);

    let mut replay = if exact { Replay::exact } else { Replay::loose }(&mut simulated.simulation);
    recording::follow(&mut replay, program.client.as_ref().context("a replay has a client")?);
    let mut reached = Duration::ZERO;
    for (line, entry) in (2..).zip(entries) {
        let entry = entry.with_context(|| format!("line {line}"))?;
        let at = Duration::from_nanos(entry.0);
        ensure!(at < reached + MAX_GAP, "line {line} leaps ahead by more than {MAX_GAP:?}");
        if entry.2 == Step::Stopped {
            break;
        }
        replay.play(entry).with_context(|| format!("line {line}"))?;
        reached = at;
    }
    drop(replay);
    Ok((simulated, program))
}
