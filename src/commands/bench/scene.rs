//! `waygate bench scene`: what drawing costs, on snapshots from a whole simulated client.
//!
//! Only drawing is timed. The other actors run between frames, on the virtual clock.

use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use config::Settings;
use runtime::Reply;
use scene::{Scene, Stats};
use serde_json::{Value, json};

use super::rig::{self, Draw, spread};
use crate::{
    cli::{
        Options,
        bench::{SceneArgs, Work},
    },
    paths::Paths,
    simulated::Simulated,
    worlds,
};

type Rig = rig::Rig<Simulated>;

/// The simulated time between frames.
const TICK: Duration = Duration::from_millis(33);
/// Gives 25 × 25 landblocks.
const WIDE_RADIUS: u8 = 12;

pub(super) fn measure(options: &Options, paths: &Paths, args: &SceneArgs) -> Result<Value> {
    let mut settings = Settings::default();
    config::Edit::typed("graphics.preset", &args.preset)?.apply(&mut settings)?;
    for setting in &args.set {
        let (key, value) = setting.split_once('=').context("--set takes KEY=VALUE")?;
        config::Edit::typed(key, value)?.apply(&mut settings)?;
    }
    if args.work == Work::Wide {
        settings.streaming.far_radius = WIDE_RADIUS;
    }
    let launch = rig::launch_options(&worlds::own(options, paths)?, None, settings)?;
    let rig = &mut Rig::start(
        Simulated::new(0),
        &launch,
        paths,
        [args.width, args.height],
        args.work == Work::Wide,
    )?;
    let script = ["wait ready", "time pin 0.4"].into_iter().chain(args.first.split(';'));
    script.filter(|line| !line.trim().is_empty()).try_for_each(|line| run(rig, line))?;
    run(rig, "wait 10")?;
    frame(rig, Scene::draw_fully)?;
    // Timing starts once what is out of view has been uploaded too, and every pipeline compiled.
    while frame(rig, Scene::draw).map(|(_, it)| !it.upload.is_zero() || it.uncompiled > 0)? {}
    match args.work {
        Work::Frames | Work::Wide => {}
        Work::Running => begin(rig, "walk 180 40 600".to_owned()),
        Work::Arrival => begin(rig, format!("tele {}", args.destination)),
    }
    let frames: Vec<_> =
        (0..args.frames).map(|_| frame(rig, Scene::draw)).collect::<Result<_>>()?;
    if let Some(path) = &args.picture {
        rig.canvas.read()?.save(path).with_context(|| path.display().to_string())?;
    }

    let total: Duration = frames.iter().map(|(time, _)| *time).sum();
    let last = frames.last().map(|(_, stats)| *stats).unwrap_or_default();
    let uploading = frames.iter().filter(|(_, stats)| !stats.upload.is_zero());
    Ok(json!({
        "device": rig.gpu.describe(),
        "frames_per_second": (10.0 * f64::from(args.frames) / total.as_secs_f64()).round() / 10.0,
        "frame_ms": spread(frames.iter().map(|(time, _)| *time)),
        "uploading_frame_ms": spread(uploading.map(|(time, _)| *time)),
        "prepare_ms": spread(frames.iter().map(|(_, stats)| stats.prepare)),
        "upload_ms": spread(frames.iter().map(|(_, stats)| stats.upload)),
        "landblocks": rig.latest.lock().resident.iter().count(),
        "draw_calls": last.draw_calls,
        "batches": last.batches,
        "triangles": last.triangles,
    }))
}

fn run(rig: &mut Rig, line: &str) -> Result<()> {
    let outcome = rig.process.run(&rig.client, line.trim()).context("the client stopped")?;
    ensure!(outcome.ok, "{line}: {}", outcome.text);
    Ok(())
}

/// Starts a command, which goes on while frames are drawn.
fn begin(rig: &Rig, line: String) {
    rig.client
        .peers
        .console
        .send_or_drop(shared::console::Message::Run(line.into(), Reply::ignored()));
}

fn frame(rig: &mut Rig, draw: Draw) -> Result<(Duration, Stats)> {
    let simulation = &mut rig.process.runner.simulation;
    simulation.run_for(TICK);
    rig.client.peers.physics.send_or_drop(client::physics::Message::Frame);
    simulation.run_for(Duration::ZERO);
    let now = simulation.now();
    rig.draw(draw, now)
}
