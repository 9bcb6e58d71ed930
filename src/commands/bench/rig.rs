//! A whole client with its host, whose frames are drawn on demand and with no window.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use client::renderer::Message;
use config::Settings;
use content::Content;
use parking_lot::Mutex;
use runtime::{Actor, Context};
use scene::{Canvas, Frame, Gates, Gpu, Scene, Stats};
use types::{LANDBLOCK_SIZE, Moment};
use world::{
    Resident,
    snapshot::{RenderSnapshot, ScreenTransition, Skies},
};

use crate::{
    paths::Paths,
    process::{Client, Process},
    wiring::{ClientOptions, HostOptions, LaunchOptions, Runner, ThreadGroup},
    worlds,
};

#[derive(Clone, Default)]
pub(super) struct Snapshots {
    pub(super) resident: Arc<Resident>,
    entities: Arc<RenderSnapshot>,
    skies: Option<Skies>,
    transition: ScreenTransition,
    gates: Gates,
}

/// Takes the renderer's place, and only keeps what it is sent.
#[derive(Clone)]
struct Onlooker {
    latest: Arc<Mutex<Snapshots>>,
    lifts_fog: bool,
}

impl Actor for Onlooker {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        let mut latest = self.latest.lock();
        match message {
            Message::Resident(resident) => latest.resident = resident,
            Message::RenderSnapshot(entities) => latest.entities = entities,
            Message::Skies(skies) => {
                let skies = latest.skies.insert(Arc::unwrap_or_clone(skies));
                skies.overworld.fog.take_if(|_| self.lifts_fog);
            }
            Message::ScreenTransition(transition) => latest.transition = transition,
            Message::Gates(nearby) => latest.gates.update(&nearby, ctx.now()),
            _ => {}
        }
    }
}

pub(super) struct Rig<R> {
    pub(super) process: Process<R>,
    pub(super) client: Client,
    pub(super) latest: Arc<Mutex<Snapshots>>,
    pub(super) gpu: Gpu,
    pub(super) canvas: Canvas,
    settings: Settings,
    scene: Scene,
}

pub(super) type Draw = fn(&mut Scene, &Frame, &scene::Target) -> Stats;

/// A new player in a store of its own, so that every run starts from the same spot.
pub(super) fn launch_options(
    world: &Path,
    draft: Option<editor::Draft>,
    settings: Settings,
) -> Result<LaunchOptions> {
    let host = HostOptions::new(Content::load(world)?, store::Database::in_memory());
    let host =
        Some(HostOptions { owner: Some(("bench".to_owned(), "bench".to_owned())), draft, ..host });
    let assets = worlds::open_for_window(world)?;
    Ok(LaunchOptions {
        assets,
        settings,
        config_file: None,
        folder: None,
        clients: Vec::new(),
        host,
    })
}

impl<R: Runner> Rig<R> {
    pub(super) fn start(
        runner: R,
        launch: &LaunchOptions,
        paths: &Paths,
        [width, height]: [u32; 2],
        lifts_fog: bool,
    ) -> Result<Self> {
        let mut process = Process::start(runner, launch)?;
        let client = ClientOptions {
            server: None,
            account: "bench".to_owned(),
            password: "bench".to_owned(),
            entry: session::Entry::Named("Bench".to_owned()),
            sound: audio::Output::Silent,
            screenshots: paths.screenshots(),
            record: None,
            rewinds: None,
        };
        let latest = Arc::<Mutex<Snapshots>>::default();
        let onlooker = Onlooker { latest: Arc::clone(&latest), lifts_fog };
        let client = process.add_client_with(&client, |runner, parts| {
            runner.start(ThreadGroup::Client, &parts.directory, &parts.peers.renderer, move || {
                onlooker.clone()
            });
        })?;
        let gpu = Gpu::headless()?;
        let (scene, canvas) = (Scene::new(&gpu), Canvas::new(&gpu, width, height)?);
        Ok(Self { process, client, settings: launch.settings.clone(), latest, gpu, scene, canvas })
    }

    /// Times a frame until the device has finished it.
    pub(super) fn draw(&mut self, draw: Draw, now: Moment) -> Result<(Duration, Stats)> {
        let latest = self.latest.lock().clone();
        let frame = Frame {
            resident: &latest.resident,
            snapshot: Some(&latest.entities),
            skies: latest.skies.as_ref(),
            transition: &latest.transition,
            gates: &latest.gates,
            graphics: &self.settings.graphics,
            horizon: f32::from(self.settings.streaming.far_radius) * LANDBLOCK_SIZE,
            overlays: Default::default(),
            ghost: None,
            now,
        };
        let began = Instant::now();
        let stats = draw(&mut self.scene, &frame, &self.canvas.target());
        self.gpu.finish()?;
        Ok((began.elapsed(), stats))
    }
}

pub(super) fn spread(times: impl Iterator<Item = Duration>) -> serde_json::Value {
    let mut times: Vec<_> = times.collect();
    if times.is_empty() {
        return serde_json::Value::Null;
    }
    times.sort();
    let at =
        |percent: usize| (times[(times.len() - 1) * percent / 100].as_micros() / 10) as f64 / 100.0;
    serde_json::json!({ "frames": times.len(), "median": at(50), "p99": at(99), "worst": at(100) })
}
