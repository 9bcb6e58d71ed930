//! `waygate replay`: a recorded run again, in the simulation and with no server.

mod rerun;
mod watched;

use anyhow::{Context, Result};
use console::taps;
use renderer::{Desktop, Timeline};
use runtime::{Delivery, ReplayError};
use serde_json::json;

use self::{
    rerun::{Rerun, Source},
    watched::Watched,
};
use super::{print, script::Script, show};
use crate::{
    cli::{Options, ReplayArgs},
    paths::Paths,
    wiring, worlds,
};

/// Returns whether every command of the script succeeded.
pub(super) fn replay(options: &Options, args: &ReplayArgs) -> Result<bool> {
    let script = args.then.as_ref().map(|script| Script::open(script, options.json)).transpose()?;
    let paths = Paths::open(options)?;
    let in_file = || args.file.display().to_string();
    let wants_window = !(args.no_window || options.json || script.is_some()) && args.tap.is_empty();
    let desktop = wants_window.then(Desktop::open).and_then(Result::ok);
    let open = if desktop.is_some() { worlds::open_for_window } else { worlds::open_windowless };
    let source =
        Source { file: &args.file, assets: open(&worlds::own(options, &paths)?)?, paths: &paths };
    if let Some(mut desktop) = desktop {
        let span = source.span().with_context(in_file)?;
        let timeline = Timeline::new(span.clone(), args.until.map(|it| *span.start() + it));
        desktop.watch(
            &mut Watched::start(&source).with_context(in_file)?,
            timeline,
            paths.settings(),
        )?;
        return Ok(true);
    }

    let mut rerun = match run(&source, args, true, None).with_context(in_file) {
        Err(error) if matches!(error.downcast_ref(), Some(ReplayError::Diverged(_))) => {
            tracing::warn!(
                "{error:#}. It was made with other data files or another waygate, so only its input is replayed"
            );
            run(&source, args, false, None).with_context(in_file)?
        }
        rerun => rerun?,
    };
    // Only now is it known which kind of replay there is to print.
    if !args.tap.is_empty() {
        rerun = run(&source, args, rerun.is_exact, Some(options.json)).with_context(in_file)?;
    }
    let (exact, seconds) = (rerun.is_exact, (rerun.now() - rerun.start).as_secs_f64());
    if options.json {
        print(json!({ "command": "replay", "ok": true, "exact": exact, "seconds": seconds }));
    } else {
        print(format_args!("Replayed {seconds:.1} s{}.", if exact { " exactly" } else { "" }));
    }
    let (mut process, client) = rerun.finish();
    for actor in &args.tap {
        client.directory.unwatch(actor, "replay")?;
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

/// `taps_in_json` is `None` to print nothing.
fn run(
    source: &Source,
    args: &ReplayArgs,
    try_exact: bool,
    taps_in_json: Option<bool>,
) -> Result<Rerun> {
    let mut rerun = Rerun::start(source, try_exact, wiring::start_renderer)?;
    let start = rerun.start;
    for actor in &args.tap {
        rerun.client.directory.watch(actor, "replay", move |seen: &Delivery| match taps_in_json
            .filter(|_| seen.hop.began() >= start && !taps::is_routine(seen))
        {
            Some(true) => print(taps::fields(seen, start)),
            Some(false) => print(taps::line(seen, start)),
            None => {}
        })?;
    }
    rerun.run_to(args.until.map(|it| start + it))?;
    Ok(rerun)
}
