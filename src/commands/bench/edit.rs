//! `waygate bench edit`: from saving an edit of the sample world to a frame that shows it, on real
//! threads and in real time.
//!
//! A cottage is put in front of the player and taken away again. A frame shows the edit once it is
//! nearer to the picture that the edit ends in than to the one before.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use runtime::Answer;
use scene::Scene;
use serde_json::{Value, json};

use super::rig::{self, Rig};
use crate::{live::Threaded, paths::Paths};

const EDITS: usize = 10;
const SIZE: [u32; 2] = [640, 360];
/// For whatever an edit goes on to load.
const REST: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(30);
const ANCHOR: &str = "{ place = \"start\"";
const COTTAGE: &str = "{ building = \"cottage\", at = [0, 2] }, ";

pub(super) fn measure(paths: &Paths) -> Result<Value> {
    let scratch = tempfile::tempdir()?;
    let (source, built) = (
        compiler::scaffold(&scratch.path().join("source"), 0, true)?,
        scratch.path().join("built"),
    );
    let draft = editor::Draft::open(&source, &built, &mut |_, _| ())?;
    let launch = rig::launch_options(&built, Some(draft), Default::default())?;
    let mut rig =
        Rig::start(Threaded::new(&launch, paths.profile()?)?, &launch, paths, SIZE, false)?;
    for line in ["wait ready", "time pin 0.4"] {
        let (reply, answer) = Answer::awaited();
        rig.client.peers.console.send_or_drop(shared::console::Message::Run(line.into(), reply));
        ensure!(answer.wait().is_some_and(|it| it.ok), "`{line}` failed");
    }

    let town = source.with_file_name("town.toml");
    let before = fs::read_to_string(&town)?;
    let texts = [before.replacen(ANCHOR, &format!("{COTTAGE}{ANCHOR}"), 1), before];
    let mut pictures = Vec::new();
    for text in &texts {
        fs::write(&town, text)?;
        pictures.push(rest(&mut rig)?);
    }
    let apart = difference(&pictures[0], &pictures[1]);
    ensure!(apart > 5.0, "the edit does not show");

    let mut times = Vec::new();
    for (text, wanted) in texts.iter().zip(&pictures).cycle().take(EDITS) {
        let saved = Instant::now();
        fs::write(&town, text)?;
        while difference(&picture(&mut rig)?, wanted) > apart / 3.0 {
            ensure!(saved.elapsed() < PATIENCE, "an edit did not show");
        }
        times.push(saved.elapsed().as_millis());
        rest(&mut rig)?;
    }
    rig.process.stop()?;
    times.sort();
    Ok(
        json!({ "device": rig.gpu.describe(), "edits": EDITS, "median_ms": times[EDITS / 2], "worst_ms": times.last() }),
    )
}

fn rest(rig: &mut Rig<Threaded>) -> Result<RgbaImage> {
    let began = Instant::now();
    while began.elapsed() < REST {
        picture(rig)?;
    }
    picture(rig)
}

fn picture(rig: &mut Rig<Threaded>) -> Result<RgbaImage> {
    rig.client.peers.physics.send_or_drop(client::physics::Message::Frame);
    rig.draw(Scene::draw, rig.process.directory.clock().now())?;
    rig.canvas.read().context("reading the picture")
}

/// The mean, in levels of 255.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let pairs = a.as_raw().iter().zip(b.as_raw());
    pairs.map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>() as f64 / a.as_raw().len() as f64
}
