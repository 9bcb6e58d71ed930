//! `waygate bench scene`: what drawing costs, on snapshots from a whole simulated client.
//!
//! Only drawing is timed. The other actors run between frames, on the virtual clock.

use std::{
    cell::RefCell,
    path::Path,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result, ensure};
use client::renderer::Message;
use config::Settings;
use content::Content;
use runtime::{Actor, Context, Reply};
use scene::{Canvas, Frame, Gates, Gpu, Scene, Stats};
use serde_json::{Value, json};
use types::LANDBLOCK_SIZE;
use world::{
    Resident,
    snapshot::{RenderSnapshot, ScreenTransition, Skies},
};

use crate::{
    cli::{
        Options,
        bench::{SceneArgs, Work},
    },
    live::ANY_LOOPBACK_PORT,
    paths::Paths,
    process::{Client, Process},
    simulated::Simulated,
    wiring::{ClientOptions, HostOptions, LaunchOptions},
    worlds,
};

/// The simulated time between frames.
const TICK: Duration = Duration::from_millis(33);
/// Gives 25 × 25 landblocks.
const WIDE_RADIUS: u8 = 12;

pub(super) fn measure(options: &Options, paths: &Paths, args: &SceneArgs) -> Result<Value> {
    let mut rig = Rig::start(options, paths, args)?;
    let script = ["wait ready", "time pin 0.4"].into_iter().chain(args.first.split(';'));
    script.filter(|line| !line.trim().is_empty()).try_for_each(|line| rig.run(line))?;
    rig.run("wait 10")?;
    rig.frame(Scene::draw_fully)?;
    // Timing starts once what is out of view has been uploaded too.
    while !rig.frame(Scene::draw)?.1.upload.is_zero() {}
    match args.work {
        Work::Frames | Work::Wide => {}
        Work::Running => rig.begin("walk 180 40 600".to_owned()),
        Work::Arrival => rig.begin(format!("tele {}", args.destination)),
    }
    let frames: Vec<_> = (0..args.frames).map(|_| rig.frame(Scene::draw)).collect::<Result<_>>()?;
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
        "landblocks": rig.latest.borrow().resident.iter().count(),
        "draw_calls": last.draw_calls,
        "triangles": last.triangles,
    }))
}

fn spread(times: impl Iterator<Item = Duration>) -> Value {
    let mut times: Vec<_> = times.collect();
    if times.is_empty() {
        return Value::Null;
    }
    times.sort();
    let at =
        |percent: usize| (times[(times.len() - 1) * percent / 100].as_micros() / 10) as f64 / 100.0;
    json!({ "frames": times.len(), "median": at(50), "p99": at(99), "worst": at(100) })
}

#[derive(Default)]
struct Latest {
    resident: Arc<Resident>,
    stage: Arc<RenderSnapshot>,
    skies: Option<Skies>,
    transition: ScreenTransition,
    gates: Gates,
}

/// Takes the renderer's place, and only keeps what it is sent.
struct Onlooker {
    latest: Rc<RefCell<Latest>>,
    lifts_fog: bool,
}

impl Actor for Onlooker {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        let mut latest = self.latest.borrow_mut();
        match message {
            Message::Resident(resident) => latest.resident = resident,
            Message::RenderSnapshot(stage) => latest.stage = stage,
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

struct Rig {
    process: Process<Simulated>,
    client: Client,
    settings: Settings,
    latest: Rc<RefCell<Latest>>,
    gpu: Gpu,
    scene: Scene,
    canvas: Canvas,
}

impl Rig {
    fn start(options: &Options, paths: &Paths, args: &SceneArgs) -> Result<Self> {
        let mut settings = Settings::default();
        config::Edit::typed("graphics.preset", &args.preset)?.apply(&mut settings)?;
        let lifts_fog = args.work == Work::Wide;
        if lifts_fog {
            settings.streaming.far_radius = WIDE_RADIUS;
        }
        let (plan, client) = plan(&worlds::own(options, paths)?, paths, settings.clone())?;
        let mut process = Process::start(Simulated::new(0), &plan)?;
        let latest = Rc::<RefCell<Latest>>::default();
        let kept = Rc::clone(&latest);
        let onlooker = move || Onlooker { latest: Rc::clone(&kept), lifts_fog };
        let client = process.add_client_with(&client, |runner, parts| {
            runner.simulation.start(&parts.directory, &parts.peers.renderer, onlooker);
        })?;
        let gpu = Gpu::headless()?;
        let (scene, canvas) = (Scene::new(&gpu), Canvas::new(&gpu, args.width, args.height)?);
        Ok(Self { process, client, settings, latest, gpu, scene, canvas })
    }

    fn run(&mut self, line: &str) -> Result<()> {
        let outcome = self.process.run(&self.client, line.trim()).context("the client stopped")?;
        ensure!(outcome.ok, "{line}: {}", outcome.text);
        Ok(())
    }

    /// Starts a command, which goes on while frames are drawn.
    fn begin(&self, line: String) {
        self.client
            .peers
            .console
            .send_or_drop(shared::console::Message::Run(line.into(), Reply::ignored()));
    }

    /// Times a frame until the device has finished it.
    fn frame(
        &mut self,
        draw: fn(&mut Scene, &Frame, &scene::Target) -> Stats,
    ) -> Result<(Duration, Stats)> {
        self.process.runner.simulation.run_for(TICK);
        self.client.peers.physics.send_or_drop(client::physics::Message::Frame);
        self.process.runner.simulation.run_for(Duration::ZERO);

        let latest = self.latest.borrow();
        let frame = Frame {
            resident: &latest.resident,
            snapshot: Some(&latest.stage),
            skies: latest.skies.as_ref(),
            transition: &latest.transition,
            gates: &latest.gates,
            graphics: &self.settings.graphics,
            horizon: f32::from(self.settings.streaming.far_radius) * LANDBLOCK_SIZE,
            overlays: Default::default(),
            ghost: None,
            now: self.process.runner.simulation.now(),
        };
        let began = Instant::now();
        let stats = draw(&mut self.scene, &frame, &self.canvas.target());
        self.gpu.finish()?;
        Ok((began.elapsed(), stats))
    }
}

/// A new player in a store of its own, so that every run starts from the same spot.
fn plan(world: &Path, paths: &Paths, settings: Settings) -> Result<(LaunchOptions, ClientOptions)> {
    let (account, password) = ("bench".to_owned(), "bench".to_owned());
    let host = HostOptions {
        listen: ANY_LOOPBACK_PORT,
        content: Arc::new(Content::load(world)?),
        database: store::Database::in_memory(),
        owner: Some((account.clone(), password.clone())),
        admins: Vec::new(),
        one_time_passwords: host::OneTimePasswords::default(),
    };
    let client = ClientOptions {
        server: None,
        account,
        password,
        entry: session::Entry::Named("Bench".to_owned()),
        sound: audio::Output::Silent,
        screenshots: paths.screenshots(),
        record: None,
    };
    let assets = worlds::open_for_window(world)?;
    let (clients, host) = (Vec::new(), Some(host));
    Ok((LaunchOptions { assets, settings, config_file: None, folder: None, clients, host }, client))
}
