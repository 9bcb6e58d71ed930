//! `waygate bench idle`, `hunt` and `start`: the real client, measured from outside.

use std::{
    env,
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Subject;
use crate::{cli::Options, paths::Paths, worlds};

const IDLE_SECONDS: u32 = 30;
const LATER_STARTS: usize = 5;

/// `waygate run -`, with a data folder of its own, once its player is in the world.
pub(super) struct Scripted {
    pub(super) subject: Subject,
    commands: ChildStdin,
    results: Lines<BufReader<ChildStdout>>,
    _data: TempDir,
}

impl Scripted {
    pub(super) fn start(world: &Path, options: &[&str]) -> Result<Self> {
        let _data = tempfile::tempdir()?;
        let mut command = waygate(_data.path())?;
        command
            .args(["--json", "run", "-", "--dat-dir"])
            .arg(world)
            .args(options)
            .env("WAYGATE_PASSWORD", "benchmark");
        let mut subject = Subject(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let (commands, output) = subject
            .0
            .stdin
            .take()
            .zip(subject.0.stdout.take())
            .context("the client has no pipes")?;
        let mut client = Self { subject, commands, results: BufReader::new(output).lines(), _data };
        client.run("wait ready")?;
        Ok(client)
    }

    pub(super) fn run(&mut self, line: &str) -> Result<Value> {
        writeln!(self.commands, "{line}")?;
        let result: Value =
            serde_json::from_str(&self.results.next().context("the client has gone")??)?;
        ensure!(result["ok"] == true, "{result}");
        Ok(result)
    }

    /// The share of a core that it takes over so many seconds, and its megabytes at their end.
    pub(super) fn watch(&mut self, seconds: u32) -> Result<(f64, f64)> {
        let (before, _) = self.subject.usage()?;
        self.run(&format!("wait {seconds}"))?;
        let (after, megabytes) = self.subject.usage()?;
        Ok(((after - before).as_secs_f64() / f64::from(seconds), megabytes))
    }
}

pub(super) fn idle(options: &Options, paths: &Paths) -> Result<Value> {
    let mut client = Scripted::start(&worlds::own(options, paths)?, &["--realtime"])?;
    client.run("wait 3")?;
    let (cores, megabytes) = client.watch(IDLE_SECONDS)?;
    Ok(json!({ "megabytes": megabytes, "percent_of_a_core": (cores * 10_000.0).round() / 100.0 }))
}

pub(super) fn hunt(options: &Options, paths: &Paths, hours: u16) -> Result<Value> {
    let mut client = Scripted::start(&worlds::own(options, paths)?, &[])?;
    client.run("wield Dagger")?;
    client.run("plugin load hunt")?;
    let hour = |_| {
        let began = Instant::now();
        let (_, megabytes) = client.watch(3600)?;
        let seconds = (began.elapsed().as_secs_f64() * 10.0).round() / 10.0;
        Ok(
            json!({ "seconds": seconds, "megabytes": megabytes, "total_xp": client.run("state")?["total_xp"] }),
        )
    };
    Ok(json!({ "hours": (0..hours).map(hour).collect::<Result<Vec<_>>>()? }))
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

pub(super) fn waygate(data: &Path) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("--data-dir").arg(data);
    Ok(command)
}
