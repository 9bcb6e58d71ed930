//! `waygate replay`: a recorded run again, in the simulation and with no server.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use runtime::{Replay, ReplayError, Step};
use serde_json::json;
use types::Moment;

use super::{print, script::Script, show};
use crate::{
    cli::Options,
    paths::Paths,
    process::{Client, Process},
    recording::{self, Recording},
    simulated::Simulated,
    wiring::{ClientOptions, LaunchOptions},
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
    let Played { mut process, client, exact } = match attempt(true) {
        Err(error) if matches!(error.downcast_ref(), Some(ReplayError::Diverged(_))) => {
            tracing::warn!(
                "{error:#}. It was made with other data files or another waygate, so only its input is replayed"
            );
            attempt(false)?
        }
        played => played?,
    };

    let seconds = process.runner.simulation.now().seconds();
    if options.json {
        print(json!({ "command": "replay", "ok": true, "exact": exact, "seconds": seconds }));
    } else {
        print(format_args!("Replayed {seconds:.1} s{}.", if exact { " exactly" } else { "" }));
    }
    if let Some(script) = script {
        let script = script.until_shutdown_of(&client.directory);
        return script.run(|line| Ok(process.run(&client, line)));
    }
    if let Some(end) = process.run(&client, "loc").filter(|location| location.ok) {
        show(&end, options.json);
    }
    Ok(true)
}

struct Played {
    process: Process<Simulated>,
    client: Client,
    exact: bool,
}

fn play(options: &Options, paths: &Paths, file: &Path, try_exact: bool) -> Result<Played> {
    let Recording { header, entries } = recording::read(file)?;
    let exact = try_exact && header.is_current();
    let client = ClientOptions {
        // Only ever a number, so that a replay looks up no name.
        server: Some(header.server.map(|server| server.to_string()).unwrap_or_default()),
        account: header.account,
        password: "not recorded".to_owned(),
        entry: header.entry.into(),
        sound: audio::Output::Silent,
        screenshots: paths.screenshots(),
        record: None,
    };
    let plan = LaunchOptions {
        assets: worlds::open_windowless(&worlds::own(options, paths)?)?,
        settings: config::parse(&header.settings)?.settings,
        config_file: None,
        folder: None,
        clients: vec![client],
        host: None,
    };
    let mut process = Process::start(Simulated::for_replay(header.seed, header.asks_link), &plan)?;
    let client = process.first_client()?;

    let simulation = &mut process.runner.simulation;
    let mut replay = if exact { Replay::exact } else { Replay::loose }(simulation);
    recording::follow(&mut replay, &client.peers);
    let mut reached = Moment::START;
    for (line, entry) in (2..).zip(entries) {
        let entry = entry.with_context(|| format!("line {line}"))?;
        ensure!(entry.at < reached + MAX_GAP, "line {line} leaps ahead by more than {MAX_GAP:?}");
        if matches!(entry.step, Step::Stopped) {
            break;
        }
        reached = entry.at;
        let mut sent = Ok(());
        let played =
            replay.play(entry, |input| sent = recording::send(input, &client.peers, &plan.assets));
        sent.and(played.map_err(Into::into)).with_context(|| format!("line {line}"))?;
    }
    drop(replay);
    Ok(Played { process, client, exact })
}
