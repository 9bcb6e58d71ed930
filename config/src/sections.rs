//! The settings themselves. `default.toml` says the same to players, and a test keeps it true.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use types::keywords;

use crate::{
    Action, Chord, InputPreset, Key, Problem, Value, lookup,
    schema::{Ranged, settings},
};

settings! {
    /// Everything in the config file.
    pub struct Settings;

    /// Where the game's own files are.
    game: Game {
        /// The folder with the game's DAT files, for servers. Unset, the usual places are searched.
        dat_dir: Option<PathBuf> = None;
    }

    /// The window, and how much is drawn in it.
    graphics: Graphics {
        /// "auto", "low", "medium" or "high". Auto is low on a software renderer.
        preset: GraphicsPreset = GraphicsPreset::Auto;
        /// The original game's look: its light and water, and no grass or grading.
        classic: bool = false;
        /// The sun's shadows, on medium and high.
        shadows: bool = true;
        /// Darker corners, bloom and tone mapping, on medium and high.
        grading: bool = true;
        /// Grass and flowers.
        grass: bool = true;
        /// No lightning flashes, and no rolling or stretching in portals.
        reduce_motion: bool = false;
        /// The vertical field of view, in degrees.
        field_of_view: f32 = 60.0, 30.0..=120.0;
        /// Wait for the display between frames.
        vsync: bool = true;
        /// The most frames drawn in a second.
        max_fps: u32 = 144, 1..=1000;
        /// Cover the whole screen.
        fullscreen: bool = false;
        /// The window's width at the start, in points.
        window_width: u32 = 1280, 320..=7680;
        /// The window's height at the start, in points.
        window_height: u32 = 720, 240..=4320;
    }

    /// Keys and mouse.
    input: Input {
        /// "wasd", or "retail" for the original game's keys.
        preset: InputPreset = InputPreset::Wasd;
        /// Degrees turned for each pixel that the mouse moves.
        mouse_sensitivity: f32 = 0.2, 0.01..=2.0;
        /// Moving the mouse forward looks down.
        invert_mouse: bool = false;
        /// Listen to gamepads.
        gamepad: bool = true;
        /// Degrees turned in a second by the right stick.
        stick_sensitivity: f32 = 170.0, 20.0..=720.0;
        /// Keys that replace the preset's, by action.
        bindings: BTreeMap<Action, Vec<Chord>> = BTreeMap::new();
    }

    /// The chase camera.
    camera: Camera {
        /// How far behind the player it starts, in metres.
        distance: f32 = 4.5, 0.0..=100.0;
        /// How far out it can be zoomed, in metres.
        max_distance: f32 = 30.0, 1.0..=500.0;
        /// How far to the right of the player it looks, in metres, so that their back hides nothing.
        shoulder: f32 = 0.6, -1.5..=1.5;
        /// How far it looks down at the start, in degrees.
        pitch: f32 = 12.0, -80.0..=89.0;
        /// How quickly it catches up with the player, per second.
        stiffness: f32 = 12.0, 0.1..=1000.0;
        /// Turn to a gate while it dials, if the player is standing near it.
        frame_gates: bool = true;
    }

    /// The panels drawn over the world.
    interface: Interface {
        /// The size of text and panels, on top of the screen's own scale.
        scale: f32 = 1.0, 0.5..=3.0;
        /// Open on the choice of worlds, not straight in the sample world.
        start_screen: bool = false;
        /// Show the hints that lead a newcomer to the gate.
        hints: bool = true;
        /// Show names over heads.
        names: bool = true;
        /// Keep the panels from being moved or resized.
        locked: bool = false;
        /// Where panels have been put: shares of the screen across and down, then width and height.
        places: BTreeMap<String, [f32; 4]> = BTreeMap::new();
        /// Show each blow in the chat.
        combat_log: bool = true;
        /// Show damage as numbers that float up.
        damage_numbers: bool = true;
        /// How far the radar sees, in metres.
        radar_range: f32 = 60.0, 10.0..=200.0;
        /// How many lines of chat are kept.
        chat_lines: usize = 500, 10..=10000;
        /// Show the time of each line of chat.
        timestamps: bool = false;
    }

    /// Volumes, from 0 (silent) to 1.
    audio: Audio {
        /// Everything.
        master: f32 = 0.8, 0.0..=1.0;
        /// Footsteps, doors, creatures and gates.
        effects: f32 = 1.0, 0.0..=1.0;
        /// Wind, water, birds and weather.
        ambient: f32 = 0.7, 0.0..=1.0;
        /// Music.
        music: f32 = 0.4, 0.0..=1.0;
        /// Buttons and the portal tunnel.
        interface: f32 = 0.8, 0.0..=1.0;
        /// The most sounds heard at once.
        max_voices: usize = 32, 1..=256;
        /// Silence everything.
        muted: bool = false;
        /// Put important sounds into words.
        captions: bool = false;
    }

    /// Which landblocks (192 m squares) are kept around the player.
    streaming: Streaming {
        /// Landblocks within this many steps have buildings, scenery and collision.
        near_radius: u8 = 2, 0..=16;
        /// Landblocks within this many steps have terrain.
        far_radius: u8 = 6, 0..=32;
        /// How many steps beyond its radius a landblock stays loaded.
        unload_margin: u8 = 1, 0..=8;
        /// The most landblocks decoded at once.
        max_jobs: usize = 2, 1..=64;
    }

    /// Logging in and out, dying, and portals.
    teleport: Teleport {
        /// "fade", "warp" (the original game's stretch) or "swift" (no minimum stay).
        style: TeleportStyle = TeleportStyle::Fade;
        /// How long each fade takes.
        fade_seconds: f64 = 1.0, 0.0..=10.0;
        /// The longest fade in the swift style.
        swift_fade_seconds: f64 = 0.25, 0.0..=10.0;
        /// How long the tunnel goes on once the destination is ready.
        min_tunnel_seconds: f64 = 2.0, 0.0..=60.0;
        /// The longest that it goes on from then, ready or not. It caps min_tunnel_seconds.
        max_tunnel_seconds: f64 = 5.0, 0.0..=60.0;
        /// How long to wait for the destination before arriving anyway.
        hold_timeout_seconds: f64 = 10.0, 0.1..=600.0;
    }

    /// Time of day, sky and weather.
    environment: Environment {
        /// Hold the time of day: 0 is midnight and 0.5 is noon. Less than 1.
        pin_day_fraction: Option<f64> = None, 0.0..=1.0;
        /// Hold the kind of day, by its number in the world's list.
        pin_day_group: Option<usize> = None, 0..=1000;
        /// Hold the clouds, rain and snow still, this many seconds into their animation.
        pin_sky_phase: Option<f64> = None, 0.0..=1e9;
        /// Hold the weather: "clear", "overcast", "rain", "snow" or "storm".
        weather: Option<Weather> = None;
        /// How long a change of weather takes.
        weather_ease_seconds: f64 = 10.0, 0.0..=600.0;
        /// The shortest time between flashes in a storm.
        lightning_min_seconds: f64 = 8.0, 0.1..=3600.0;
        /// The longest time between flashes in a storm.
        lightning_max_seconds: f64 = 30.0, 0.1..=3600.0;
        /// The time constant of a flash's fading.
        lightning_decay_seconds: f64 = 0.2, 0.01..=10.0;
    }

    /// The gate network, on a host.
    gates: Gates {
        /// How long a connection lasts, from the start of dialling.
        timeout_seconds: f64 = 60.0, 0.1..=86400.0;
        /// How near a dial device must be to its user and, unless linked, to its gate, in metres.
        dhd_radius: f32 = 8.0, 0.0..=192.0;
        /// How long after a crossing before the same traveller can cross again.
        cooldown_seconds: f64 = 2.0, 0.0..=3600.0;
        /// How long the seven chevrons take to lock.
        dial_seconds: f64 = 3.5, 0.0..=600.0;
        /// The least speed at which a gate pushes back, in metres a second.
        push_speed: f32 = 3.0, 0.0..=50.0;
        /// The most blocks that one account may place.
        max_blocks_per_account: usize = 5000, 0..=10000000;
    }

    /// The link to a server.
    network: Network {
        /// How long to wait for a server to answer a login.
        connect_timeout_seconds: f64 = 10.0, 0.1..=600.0;
        /// How long a silence means that the link is lost.
        silence_timeout_seconds: f64 = 20.0, 1.0..=600.0;
        /// How many times a reconnect tries before giving up.
        reconnect_attempts: u32 = 5, 0..=1000;
        /// The pause between those tries.
        reconnect_delay_seconds: f64 = 2.0, 0.0..=600.0;
    }

    /// The limits of `waygate host` and of the embedded host.
    host: Host {
        /// The most clients connected at once.
        max_connections: usize = 512, 1..=65535;
        /// The most characters on one account.
        max_characters: usize = 11, 1..=100;
        /// The most wrong passwords from one address for one account in a minute.
        max_login_attempts_per_minute: u32 = 20, 1..=100000;
        /// The most messages from one client in a second.
        max_messages_per_second: u32 = 200, 1..=100000;
        /// How long a silent client stays connected.
        idle_timeout_seconds: f64 = 60.0, 1.0..=3600.0;
        /// Make an account at its first login.
        create_accounts: bool = true;
        /// How many daily backups `waygate host` keeps. With 0 it makes none.
        backups: usize = 7, 0..=3650;
    }
}

/// Keys that are read once, at the start.
const RESTART_KEYS: [&str; 3] = ["game.dat_dir", "graphics.window_width", "graphics.window_height"];

impl Settings {
    /// The value of a key or of a whole section. An unset option is null.
    pub fn get(&self, key: &str) -> Result<Value, Problem> {
        let spelled_out = Self { input: self.input.spelled_out(), ..self.clone() };
        lookup(&spelled_out, key).ok_or_else(|| Problem::unknown(key))
    }

    pub fn needs_restart(key: &str) -> bool {
        RESTART_KEYS.contains(&key)
    }

    /// The keys that differ in `newer` and take effect only after a restart.
    pub fn restart_needed_for(&self, newer: &Self) -> Vec<&'static str> {
        RESTART_KEYS.into_iter().filter(|key| self.get(key) != newer.get(key)).collect()
    }

    pub(crate) fn check_each_key(&self) -> Result<(), Problem> {
        self.check_ranges()?;
        if self.environment.pin_day_fraction == Some(1.0) {
            let cause = "must be less than 1; midnight is 0";
            return Err(Problem::with("environment.pin_day_fraction", cause));
        }
        let dat_dir = self.game.dat_dir.as_deref().and_then(Path::to_str).unwrap_or_default();
        if dat_dir.contains(char::is_control) {
            return Err(Problem::with("game.dat_dir", types::text::BACKSLASH));
        }
        Ok(())
    }
}

impl Input {
    /// An action's keys, and then its gamepad's buttons.
    pub fn chords_with_gamepad(&self, action: Action) -> Vec<Chord> {
        let is_free = |chord: &Chord| self.bindings.values().all(|own| !own.contains(chord));
        self.chords(action)
            .into_iter()
            .chain(crate::gamepad::usual_buttons(action).filter(is_free))
            .collect()
    }

    /// The keys for `action`: the player's own, or else those of the preset that the player has
    /// not given to something else.
    pub fn chords(&self, action: Action) -> Vec<Chord> {
        let taken = |chord: &Chord| {
            let mut own = self.bindings.iter();
            own.any(|(other, chords)| other.competes_with(action) && chords.contains(chord))
        };
        self.bindings.get(&action).cloned().unwrap_or_else(|| {
            let names = action.preset_keys(self.preset).split_whitespace();
            let chords = names.map(|name| name.parse().expect("presets name real keys"));
            chords.filter(|chord| !taken(chord)).collect()
        })
    }

    /// This section with every action's keys written out, the preset's included.
    fn spelled_out(&self) -> Self {
        let bindings = Action::all().map(|action| (action, self.chords(action))).collect();
        Self { bindings, ..self.clone() }
    }
}

impl Environment {
    /// If the shortest time between flashes is over the longest, puts both back as `before`.
    pub(crate) fn order_lightning(&mut self, before: &Self) -> Option<Problem> {
        (self.lightning_min_seconds > self.lightning_max_seconds).then(|| {
            self.lightning_min_seconds = before.lightning_min_seconds;
            self.lightning_max_seconds = before.lightning_max_seconds;
            let cause = "is more than environment.lightning_max_seconds";
            Problem::with("environment.lightning_min_seconds", cause)
        })
    }
}

keywords! {
    #[derive(Default)]
    pub enum GraphicsPreset { #[default] Auto, Low, Medium, High }

    #[derive(Default)]
    pub enum TeleportStyle { #[default] Fade, Warp, Swift }

    #[derive(Default)]
    pub enum Weather { #[default] Clear, Overcast, Rain, Snow, Storm }
}

/// A saved server. Passwords are never saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Server {
    #[serde(default)]
    pub name: String,
    /// `HOST:PORT`.
    pub address: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub account: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
}
