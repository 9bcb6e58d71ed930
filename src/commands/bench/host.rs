//! `waygate bench host`: what a host process costs while bots fight or run on it, over loopback.

pub(super) mod battlefield;
pub(super) mod bot;
mod fighter;

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::Path,
    process::{Command, Stdio},
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::{task::JoinSet, time::sleep};

use self::bot::Tally;
use super::Subject;
use crate::{
    cli::{Options, bench::HostArgs},
    paths::Paths,
    worlds,
};

const WAR_PARTY: u16 = 10;
/// Each new account costs the host a password hash, so they come a few at a time.
const LOGINS_AT_ONCE: u64 = 4;
/// For the bots to reach their places and learn of each other.
const SETTLING: Duration = Duration::from_secs(3);
/// All start in one place, and the host goes on telling each of those that it has left behind.
const PARTING: Duration = Duration::from_secs(50);

pub(super) fn measure(options: &Options, paths: &Paths, args: &HostArgs) -> Result<Value> {
    let data = tempfile::tempdir()?;
    let crowd = args
        .crowd
        .unwrap_or(if args.monsters > 0 { WAR_PARTY } else { args.players })
        .min(args.players);
    let world = if args.monsters > 0 {
        data.path().join("battlefield")
    } else {
        worlds::own(options, paths)?
    };
    if args.monsters > 0 {
        battlefield::build(&world, args.players.div_ceil(crowd), args.monsters)?;
    }
    let (host, address) = start_host(&world, data.path())?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(load(&host, address, args, crowd))
}

async fn load(host: &Subject, address: SocketAddr, args: &HostArgs, crowd: u16) -> Result<Value> {
    let fights = args.monsters > 0;
    let (_, empty_megabytes) = host.usage()?;
    let (tally, mut bots) = (Arc::<Tally>::default(), JoinSet::new());
    while tally.entered.load(Relaxed) < args.players.into() {
        let started = bots.len() as u16;
        if started < args.players
            && u64::from(started) < tally.entered.load(Relaxed) + LOGINS_AT_ONCE
        {
            bots.spawn(bot::play(
                address,
                started,
                started / crowd + u16::from(fights),
                fights,
                Arc::clone(&tally),
            ));
        }
        watch(&mut bots, Duration::from_millis(5)).await?;
    }
    watch(&mut bots, if crowd < args.players { PARTING } else { SETTLING }).await?;

    let take_waits = || std::mem::take(&mut *tally.waits.lock().expect("no bot panics"));
    take_waits();
    tally.kills.store(0, Relaxed);
    let (began, (cpu_before, _), before) = (Instant::now(), host.usage()?, tally.traffic());
    watch(&mut bots, Duration::from_secs(args.seconds.into())).await?;
    let (seconds, (cpu, megabytes), after) =
        (began.elapsed().as_secs_f64(), host.usage()?, tally.traffic());
    let [reports, messages, datagrams] =
        [0, 1, 2].map(|kind| ((after[kind] - before[kind]) as f64 / seconds) as u64);
    let mut waits = take_waits();
    waits.sort();
    let milliseconds = |percent: usize| {
        waits.get(waits.len() * percent / 100).map(|it| (it.as_secs_f64() * 1e4).round() / 10.0)
    };
    Ok(json!({ "players": args.players,
        "monsters": args.monsters,
        "attacks": waits.len(),
        "kills": tally.kills.load(Relaxed),
        "answer_ms_median": milliseconds(50),
        "answer_ms_99": milliseconds(99),
        "crowd": crowd,
        "host_cores": ((cpu - cpu_before).as_secs_f64() / seconds * 1000.0).round() / 1000.0,
        "host_megabytes": megabytes,
        "empty_host_megabytes": empty_megabytes,
        "reports_sent_per_second": reports,
        "messages_heard_per_second": messages,
        "datagrams_heard_per_second": datagrams,
    }))
}

/// Lets time pass. A bot ends only by failing, and then the figures would mean nothing.
async fn watch(bots: &mut JoinSet<Result<()>>, time: Duration) -> Result<()> {
    tokio::select! {
        () = sleep(time) => Ok(()),
        Some(ended) = bots.join_next() => ended?.context("a bot failed"),
    }
}

/// A `waygate host` with a store of its own, and where it listens.
fn start_host(world: &Path, data: &Path) -> Result<(Subject, SocketAddr)> {
    std::fs::write(data.join("config.toml"), "host.max_connections = 2048")?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--dat-dir").arg(world).arg("--data-dir").arg(data);
    command.args(["host", "--listen", "127.0.0.1:0"]).stdin(Stdio::null()).stdout(Stdio::piped());
    let mut host = Subject(command.spawn()?);
    let mut line = String::new();
    BufReader::new(host.0.stdout.as_mut().context("the host has no output")?)
        .read_line(&mut line)?;
    let address = line.trim().strip_prefix("listening on ").context("the host did not start")?;
    Ok((host, address.parse()?))
}
