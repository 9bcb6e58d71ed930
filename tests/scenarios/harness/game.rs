//! A host and its players in one simulated process, driven by console commands.

use std::{path::Path, sync::Arc, time::Duration};

use config::{Settings, TeleportStyle};
use content::Content;
use serde_json::Value;
use types::Position;
use waygate::{
    process::{Client, Process},
    simulated::Simulated,
    wiring::{ClientOptions, HostOptions, LaunchOptions},
};
use world::Assets;

use super::position_in;

/// An index into a game's clients.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Player(usize);

pub(crate) struct Begun(runtime::Answer<shared::console::Outcome>);

impl Begun {
    /// Null while the command runs.
    pub(crate) fn result(&self) -> Value {
        self.0.take().map_or(Value::Null, |outcome| outcome.json.into())
    }
}

/// When dropped, it fails the test if an actor panicked without being told to.
pub(crate) struct Game {
    pub(crate) process: Process<Simulated>,
    pub(crate) database: store::Database,
    launch: LaunchOptions,
    seed: u64,
    clients: Vec<Client>,
    pub(crate) crashes_ordered: u64,
}

impl Game {
    /// Ada, who has the embedded host and is its admin.
    pub(crate) const OWNER: Player = Player(0);

    pub(crate) const PASSWORD: &str = "open sesame";
    const OWNERS_SECRET: &str = "for this run only";

    /// With Ada ready to play.
    pub(crate) fn new(world: &Path) -> Self {
        let mut game = Self::starting(world, 0, Self::quick_settings());
        game.run("wait ready");
        game
    }

    /// The same, following a source as it is edited.
    pub(crate) fn editing(source: &Path) -> Self {
        let (built, database) = (source.join("built"), store::Database::in_memory());
        let draft = editor::Draft::open(source, &built, &mut |_, _| ()).unwrap();
        let mut launch = Self::launch_options(&built, Self::quick_settings(), &database);
        launch.host.as_mut().unwrap().draft = Some(draft);
        let mut game = Self::launched(launch, 0, database);
        game.run("wait ready");
        game
    }

    /// Swift teleports and a small view, which is all that most tests need.
    pub(crate) fn quick_settings() -> Settings {
        let mut settings = Settings::default();
        settings.teleport.style = TeleportStyle::Swift;
        (settings.streaming.near_radius, settings.streaming.far_radius) = (1, 1);
        settings
    }

    /// Before any time has passed.
    pub(crate) fn starting(world: &Path, seed: u64, settings: Settings) -> Self {
        let database = store::Database::in_memory();
        Self::launched(Self::launch_options(world, settings, &database), seed, database)
    }

    fn launched(launch: LaunchOptions, seed: u64, database: store::Database) -> Self {
        let process = Process::start(Simulated::new(seed), &launch).unwrap();
        let clients = process.clients().cloned().collect();
        Self { process, database, launch, seed, clients, crashes_ordered: 0 }
    }

    /// A host, and Ada's client.
    pub(crate) fn launch_options(
        world: &Path,
        settings: Settings,
        database: &store::Database,
    ) -> LaunchOptions {
        let host = HostOptions {
            owner: Some(("ada".to_owned(), Self::OWNERS_SECRET.to_owned())),
            admins: ["bram", "cleo", "dara"].map(String::from).into(),
            ..HostOptions::new(Content::load(world).unwrap(), database.clone())
        };
        LaunchOptions {
            assets: Arc::new(Assets::open(world).unwrap()),
            settings,
            config_file: None,
            folder: None,
            clients: vec![Self::client_options("Ada")],
            host: Some(host),
        }
    }

    pub(crate) fn client_options(name: &str) -> ClientOptions {
        ClientOptions {
            server: None,
            account: name.to_lowercase(),
            password: if name == "Ada" { Self::OWNERS_SECRET } else { Self::PASSWORD }.to_owned(),
            entry: session::Entry::Named(name.to_owned()),
            sound: audio::Output::Silent,
            screenshots: env!("CARGO_TARGET_TMPDIR").into(),
            record: None,
            rewinds: None,
        }
    }

    /// Starts another client, without waiting.
    pub(crate) fn start(&mut self, name: &str) -> Player {
        self.clients.push(self.process.add_client(&Self::client_options(name)).unwrap());
        Player(self.clients.len() - 1)
    }

    /// Bram, Cleo and Dara are admins; anyone else is not.
    pub(crate) fn join(&mut self, name: &str) -> Player {
        let player = self.start(name);
        self.run_as(player, "wait ready");
        player
    }

    pub(crate) fn client(&self, player: Player) -> &Client {
        &self.clients[player.0]
    }

    pub(crate) fn simulated(&mut self) -> &mut Simulated {
        &mut self.process.runner
    }

    /// Runs commands separated by `;` as Ada. All must succeed; this gives the last one's result.
    #[track_caller]
    pub(crate) fn run(&mut self, script: &str) -> Value {
        self.run_as(Self::OWNER, script)
    }

    #[track_caller]
    pub(crate) fn run_as(&mut self, player: Player, script: &str) -> Value {
        let mut result = Value::Null;
        for line in script.split(';') {
            result = self.attempt(player, line);
            assert_eq!(result["ok"], true, "{result}");
        }
        result
    }

    /// Runs one command, which may fail.
    #[track_caller]
    pub(crate) fn attempt(&mut self, player: Player, line: &str) -> Value {
        let line = line.trim();
        self.crashes_ordered += u64::from(line.starts_with("crash") && line != "crash gpu");
        let client = &self.clients[player.0];
        let outcome = self.process.run(client, line);
        outcome.unwrap_or_else(|| panic!("{line}: {:?}", client.directory.shutdown())).json.into()
    }

    /// Starts a command, and does not wait for it.
    pub(crate) fn begin(&mut self, player: Player, line: &str) -> Begun {
        let (reply, answer) = runtime::Answer::awaited();
        self.client(player)
            .peers
            .console
            .send_or_drop(shared::console::Message::Run(line.into(), reply));
        Begun(answer)
    }

    /// Events since this was last asked, of one kind.
    pub(crate) fn events(&mut self, player: Player, kind: &str) -> Vec<Value> {
        let events: Vec<Value> =
            serde_json::from_value(self.run_as(player, "events")["events"].take()).unwrap();
        events.into_iter().filter(|it| it["kind"] == kind).collect()
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.simulated().simulation.run_for(Duration::from_secs_f64(seconds));
    }

    pub(crate) fn position(&mut self, player: Player) -> Position {
        position_in(&self.run_as(player, "loc"))
    }

    /// Chat since this was last asked.
    pub(crate) fn heard(&mut self, player: Player) -> Vec<String> {
        serde_json::from_value(self.run_as(player, "chat")["lines"].take()).unwrap()
    }

    /// Where this player's client believes the first object of that name to be.
    pub(crate) fn sees(&mut self, player: Player, name: &str) -> Option<Position> {
        let objects = self.run_as(player, "objects");
        objects["objects"].as_array()?.iter().find(|object| object["name"] == name).map(position_in)
    }

    pub(crate) fn screenshot(&mut self) -> image::RgbaImage {
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap().into_temp_path();
        self.run(&format!("screenshot {}", file.display()));
        image::open(&file).unwrap().into_rgba8()
    }

    /// Stops the process, and starts it again with Ada on the same store.
    pub(crate) fn restart(&mut self) {
        self.check_restarts();
        self.process.stop().unwrap();
        // The store's clock is still going, so time must not start again.
        let mut simulated = Simulated::new(self.seed);
        simulated.simulation.run_for(self.simulated().simulation.now().since_start());
        self.process = Process::start(simulated, &self.launch).unwrap();
        self.clients = self.process.clients().cloned().collect();
        self.crashes_ordered = 0;
        self.run("wait ready");
    }

    fn check_restarts(&self) {
        let shared = &self.process.directory;
        let is_own = |name| name == "console" || !shared.names().contains(&name);
        let of_clients = self.clients.iter().flat_map(|client| client.directory.report());
        let rows = of_clients.filter(|row| is_own(row.name)).chain(shared.report());
        let restarted: Vec<_> =
            rows.filter(|row| row.restarts > 0).map(|row| (row.name, row.restarts)).collect();
        let restarts: u64 = restarted.iter().map(|(_, restarts)| restarts).sum();
        assert!(restarts <= self.crashes_ordered, "an actor panicked: {restarted:?}");
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.check_restarts();
        }
    }
}
