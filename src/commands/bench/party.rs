//! `waygate bench party`: many characters in one real process, measured from outside.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use anyhow::{Context, Result};
use content::Content;
use serde_json::{Value, json};

use super::{
    Subject,
    client::{Scripted, waygate},
    host::{battlefield, bot::place_of},
};
use crate::{cli::Options, paths::Paths, worlds};

const CHARACTERS: u8 = 50;
/// Those before this many pay for what is set up once.
const WARM: u8 = 5;
const CROWD: u8 = 5;
const MONSTERS: u16 = 100;
const HUNTING_SECONDS: u32 = 30;

fn name(number: u8) -> String {
    format!("Bot{}{}", char::from(b'a' + number / 26), char::from(b'a' + number % 26))
}

fn join(client: &mut Scripted, numbers: std::ops::Range<u8>) -> Result<()> {
    numbers.map(name).try_for_each(|name| client.run(&format!("join {name} {name}")).map(drop))
}

/// All stand in the square, in sight of each other.
fn megabytes_each(mut client: Scripted) -> Result<f64> {
    join(&mut client, 1..WARM)?;
    let (_, few) = client.watch(5)?;
    join(&mut client, WARM..CHARACTERS)?;
    let (_, all) = client.watch(5)?;
    Ok(((all - few) / f64::from(CHARACTERS - WARM) * 100.0).round() / 100.0)
}

pub(super) fn measure(options: &Options, paths: &Paths) -> Result<Value> {
    let (world, scratch) = (worlds::own(options, paths)?, tempfile::tempdir()?);
    let with_host = megabytes_each(Scripted::start(&world, &["--realtime"])?)?;

    let mut command = waygate(scratch.path())?;
    command.args(["host", "--listen", "127.0.0.1:0", "--dat-dir"]).arg(&world);
    let mut host = Subject(command.stdout(Stdio::piped()).spawn()?);
    let said =
        BufReader::new(host.0.stdout.as_mut().context("the host has no output")?).lines().next();
    let said = said.context("the host has gone")??;
    let address = said.rsplit(' ').next().unwrap_or_default();
    let alone =
        megabytes_each(Scripted::start(&world, &["--server", address, "--account", "first"])?)?;
    drop(host);

    let field = scratch.path().join("battlefield");
    battlefield::build(&field, (CHARACTERS / CROWD).into(), MONSTERS)?;
    let start = Content::load(&field)?.start.context("the battlefield has no start")?;
    let mut client = Scripted::start(&field, &["--realtime", "--character", &name(0)])?;
    join(&mut client, 1..CHARACTERS)?;
    for number in 0..CHARACTERS {
        let place = start.moved_by(place_of((number / CROWD + 1).into()));
        client.run(&format!("as {} tele {place}", name(number)))?;
    }
    for line in ["wait ready", "wield Dagger", "plugin load hunt", "wait 5", "events"] {
        client.run(&format!("as all {line}"))?;
    }
    let (cores, megabytes) = client.watch(HUNTING_SECONDS)?;
    let results = client.run("as all events")?["results"].take();
    let events =
        results.as_array().into_iter().flatten().filter_map(|it| it["events"].as_array()).flatten();
    Ok(json!({
        "megabytes_each": alone,
        "megabytes_each_with_its_host": with_host,
        "hunting_cores_with_their_host": (cores * 100.0).round() / 100.0,
        "hunting_megabytes": megabytes,
        "kills": events.filter(|it| it["kind"] == "killed").count(),
    }))
}
