//! `waygate bench`: what whole scenes and whole programs cost. Each prints one JSON object.

mod client;
mod edit;
mod host;
mod party;
mod paths;
mod rig;
mod scene;

use std::{process::Child, time::Duration};

use anyhow::{Context, Result};
use sysinfo::{Pid, ProcessesToUpdate, System};

use super::print;
use crate::{
    cli::{Options, bench::Bench},
    paths::Paths,
};

pub(super) fn bench(options: &Options, bench: &Bench) -> Result<()> {
    let paths = Paths::open(options)?;
    let figures = match bench {
        Bench::Scene(args) => scene::measure(options, &paths, args),
        Bench::Host(args) => host::measure(options, &paths, args),
        Bench::Idle => client::idle(options, &paths),
        Bench::Party => party::measure(options, &paths),
        Bench::Paths => paths::measure(options, &paths),
        Bench::Hunt { hours } => client::hunt(options, &paths, *hours),
        Bench::Edit => edit::measure(&paths),
        Bench::Start => client::start(),
    }?;
    if options.json {
        print(figures)
    } else {
        print(format_args!("{figures:#}"))
    }
    Ok(())
}

/// Another waygate, started to be measured. It is killed when dropped.
struct Subject(Child);

impl Subject {
    /// Processor time so far, and resident megabytes.
    fn usage(&self) -> Result<(Duration, f64)> {
        let (mut system, pid) = (System::new(), Pid::from_u32(self.0.id()));
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
        let process = system.process(pid).context("the process has gone")?;
        Ok((
            Duration::from_millis(process.accumulated_cpu_time()),
            (process.memory() / 100_000) as f64 / 10.0,
        ))
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
