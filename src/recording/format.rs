//! The types of a recording, version 2. Their JSON is released: add to it, and change nothing.
//!
//! They borrow only what has a promise of its own: commands, refusals and events, which scripts depend
//! on, positions, and sections of the config.

use std::{net::SocketAddr, time::Duration};

use anyhow::Result;
use config::{Settings, Weather};
use runtime::{Entry, Step};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use types::{Moment, Position};

use crate::wiring::ClientOptions;

pub(super) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    waygate_recording: u32,
    pub(crate) seed: u64,
    pub(crate) server: Option<SocketAddr>,
    /// Whether session waited for the link to find the server, whose answers are then among the input.
    #[serde(default)]
    pub(crate) asks_link: bool,
    pub(crate) account: String,
    pub(crate) entry: Login,
    /// As a config file would have them, so that they are read and checked like one.
    pub(crate) settings: String,
    /// Set in a rewind, whose first so many seconds only bring the player back into the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lead_in: Option<u8>,
}

/// A recording may be shared, and the saved servers name accounts.
fn without_servers(settings: &Settings) -> Result<String> {
    Ok(toml::to_string(&Settings { servers: Vec::new(), ..settings.clone() })?)
}

impl Header {
    pub(crate) fn new(
        client: &ClientOptions,
        server: &str,
        asks_link: bool,
        seed: u64,
        settings: &Settings,
    ) -> Result<Self> {
        Ok(Self {
            waygate_recording: VERSION,
            seed,
            server: server.parse().ok(),
            asks_link,
            account: client.account.clone(),
            entry: client.entry.clone().into(),
            settings: without_servers(settings)?,
            lead_in: None,
        })
    }

    /// Its session waits for ever for a link, and so takes what it is told from the rewind alone.
    pub(super) fn of_rewind(settings: &Settings, lead_in: u8) -> Result<Self> {
        Ok(Self {
            waygate_recording: VERSION,
            seed: 0,
            server: None,
            asks_link: true,
            account: "rewind".into(),
            entry: Login::Choose,
            settings: without_servers(settings)?,
            lead_in: Some(lead_in),
        })
    }

    /// A rewind has only input, and an older version names messages that today's actors do not send.
    pub(crate) fn has_every_step(&self) -> bool {
        self.waygate_recording == VERSION && self.lead_in.is_none()
    }
}

/// What the client does on reaching the list of characters.
#[derive(Serialize, Deserialize)]
pub(crate) enum Login {
    Choose,
    Named(String),
    LastOrCreate(String),
    LastOrChoose,
}

impl From<session::Entry> for Login {
    fn from(entry: session::Entry) -> Self {
        match entry {
            session::Entry::Choose => Self::Choose,
            session::Entry::LastOrChoose => Self::LastOrChoose,
            session::Entry::Named(name) => Self::Named(name),
            session::Entry::LastOrCreate(name) => Self::LastOrCreate(name),
        }
    }
}

impl From<Login> for session::Entry {
    fn from(login: Login) -> Self {
        match login {
            Login::Choose => Self::Choose,
            Login::LastOrChoose => Self::LastOrChoose,
            Login::Named(name) => Self::Named(name),
            Login::LastOrCreate(name) => Self::LastOrCreate(name),
        }
    }
}

/// Nanoseconds into the run, the actor, and what it did.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Line(pub(super) u64, pub(super) String, pub(super) Act);

/// A [`Step`], as it is stored.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Act {
    Built,
    Crashed,
    Restarted(String),
    From(String, u64),
    Input(Input),
    Stopped,
}

impl From<Entry<Input>> for Line {
    fn from(Entry { at, actor, step }: Entry<Input>) -> Self {
        let act = match step {
            Step::Built => Act::Built,
            Step::Crashed => Act::Crashed,
            Step::Restarted(peer) => Act::Restarted(peer),
            Step::From(sender, serial) => Act::From(sender, serial),
            Step::Input(input) => Act::Input(input),
            Step::Stopped => Act::Stopped,
        };
        Self(at.since_start().as_nanos() as u64, actor, act)
    }
}

impl From<Line> for Entry<Input> {
    fn from(Line(nanoseconds, actor, act): Line) -> Self {
        let step = match act {
            Act::Built => Step::Built,
            Act::Crashed => Step::Crashed,
            Act::Restarted(peer) => Step::Restarted(peer),
            Act::From(sender, serial) => Step::From(sender, serial),
            Act::Input(input) => Step::Input(input),
            Act::Stopped => Step::Stopped,
        };
        Self { at: Moment::START + Duration::from_nanos(nanoseconds), actor, step }
    }
}

/// What reached the recorded actors from a socket, a person, or an actor that is not recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Datagram {
        from: SocketAddr,
        #[serde(with = "hex")]
        bytes: Vec<u8>,
    },
    Command(api::Command),

    Notice(String),

    Link(Link),
    /// The data files were replaced. A replay has only its own.
    Files,
    /// A frame was drawn.
    Frame,
    Keys {
        forward: i8,
        sidestep: i8,
        turn: i8,
        walk: bool,
        jump: bool,
        swing: i8,
        tilt: i8,
        zoom: i8,
    },
    Look {
        yaw: f32,
        pitch: f32,
        steer: bool,
    },
    Zoom(f32),
    Press(Key),
    Walk {
        heading: f32,
        speed: f32,
        seconds: f64,
    },
    Face(f32),
    Jump(f32),
    /// A path for the player, and how many metres early it is answered.
    Follow(Vec<Position>, f32),
    /// How a command ended that navigation or scripting had: with why not, if it was refused.
    Delegated(u64, Option<api::Refusal>),
    Event(api::Event),
    /// The plugins' slash commands.
    Plugins(Option<Vec<String>>),
    Sky(Sky),

    /// Keys that a later release adds take their defaults.
    Settings(Section, Map<String, Value>),
    /// A question changes nothing, but may move an actor's timers.
    Asked(Question),
    // A rewind has these in place of datagrams, which can be read only from a link's beginning.
    Message(#[serde(with = "hex")] Vec<u8>),
    /// The server's.
    Clock(f64),
    /// Where the player reported being.
    Player(Position),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Link {
    Fetching(u64, u64),
    Opened(SocketAddr),
    NotOpened { why: String, may_pass: bool },
    Closed { why: String, restarted: bool },
    Notice(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Key {
    Autorun,
    Stop,
    /// The protocol's number for a posture or an emote.
    Motion(u32),
    CameraDefault,
    FirstPerson,
    LookDown,
    MapView,
    FreeCamera,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sky {
    Report,
    ReportAt(f64),
    Override(f64),
    PinDayFraction(f64),
    PinDayGroup(usize),
    PinSkyPhase(f64),
    Unpin,
    Weather(Option<Weather>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Section {
    Camera,
    Environment,
    Network,
    Streaming,
    Teleport,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    State,
    Location,
    Picture,
    Surroundings,
    Teleport,
    Settings(Section),
}
