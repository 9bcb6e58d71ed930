//! `waygate bench idle` and `start`: the real client, measured from outside.

use std::{
    env,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::Subject;
use crate::{cli::Options, paths::Paths, worlds};

const IDLE_SECONDS: u32 = 30;
const LATER_STARTS: usize = 5;

pub(super) fn idle(options: &Options, paths: &Paths) -> Result<Value> {
    let data = tempfile::tempdir()?;
    let mut command = waygate(data.path())?;
    command
        .args(["--json", "run", "-", "--realtime", "--dat-dir"])
        .arg(worlds::own(options, paths)?);
    let mut client = Subject(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let mut commands = client.0.stdin.take().context("the client has no input")?;
    let mut results =
        BufReader::new(client.0.stdout.take().context("the client has no output")?).lines();
    let mut run = |line: &str| {
        writeln!(commands, "{line}")?;
        let result: Value = serde_json::from_str(&results.next().context("the client has gone")??)?;
        ensure!(result["ok"] == true, "{result}");
        Ok(())
    };

    run("wait ready")?;
    run("wait 3")?;
    let (before, _) = client.usage()?;
    run(&format!("wait {IDLE_SECONDS}"))?;
    let (after, megabytes) = client.usage()?;
    let percent = (after - before).as_secs_f64() / f64::from(IDLE_SECONDS) * 100.0;
    Ok(json!({ "megabytes": megabytes, "percent_of_a_core": (percent * 100.0).round() / 100.0 }))
}

pub(super) fn start() -> Result<Value> {
    let data = tempfile::tempdir()?;
    let first = time_to_first_frame(data.path())?;
    let mut later =
        (0..LATER_STARTS).map(|_| time_to_first_frame(data.path())).collect::<Result<Vec<_>>>()?;
    later.sort_unstable();
    Ok(
        json!({ "first_run_ms": first.as_millis(), "median_later_ms": later[LATER_STARTS / 2].as_millis() }),
    )
}

fn time_to_first_frame(data: &Path) -> Result<Duration> {
    let began = Instant::now();
    let mut client = Subject(
        waygate(data)?.args(["--log", "waygate_renderer=info"]).stderr(Stdio::piped()).spawn()?,
    );
    let log = BufReader::new(client.0.stderr.take().context("the client has no log")?);
    let mut said = String::new();
    for line in log.lines() {
        said = line?;
        if said.contains("first frame") {
            return Ok(began.elapsed());
        }
    }
    bail!("the client drew nothing: {said}")
}

fn waygate(data: &Path) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("--data-dir").arg(data);
    Ok(command)
}
