//! To session, which owns the link and what the server has told us.

use std::{collections::BTreeMap, net::SocketAddr, sync::Arc};

use glam::Vec3;
use runtime::Reply;
use shared::{Setting, link::Datagram};
use types::{
    ObjectId, Position,
    gate::{GateAction, GateOutcome},
};

use crate::physics::Location;

#[derive(Debug)]
pub enum Message {
    Received(Datagram),

    // From physics.
    /// The player's keys have changed.
    KeysChanged {
        keys: wire::Keys,
        position: Position,
        on_ground: bool,
    },
    Moved {
        position: Position,
        on_ground: bool,
    },
    /// `velocity` is in the body's frame.
    Jumped {
        power: f32,
        velocity: Vec3,
        position: Position,
    },

    // From teleport.
    /// The flow for this teleport sequence is over. A newer teleport makes it stale.
    LoginComplete {
        sequence: u16,
    },
    LogOff,
    /// A line for the player, from the client itself.
    Notice(String),

    // From the player.
    /// A line typed in chat: speech, or a `/` or `@` command.
    Say(String),
    /// The same, answered with whether the line was sent or carried out.
    TrySay(String, Reply<Result<(), String>>),
    /// Answered when the server says that the use is done, walking there included.
    Use(ObjectId, Reply<Result<(), String>>),
    /// The player has been asked, and is sure.
    Die,
    CreateCharacter {
        name: String,
    },
    DeleteCharacter(ObjectId),
    EnterWorld(ObjectId),
    Reconnect,
    /// Answered when the host has, or at once if this server has no gates.
    Gate(GateAction, Reply<Result<GateOutcome, String>>),
    Survey(Reply<Survey>),
    Configure(Setting<config::Network>),

    // From its own jobs, questions and timer.
    Loaded(Box<GameData>),
    Sightlines(world::Sightlines),
    /// From physics: it has handled this many pieces of news about objects.
    NewsHandled(u64),
    /// From physics: every report from before this jump of the player's position has been sent.
    CaughtUp {
        jump: u32,
        location: Option<Location>,
    },
    Resolved(Result<SocketAddr, String>),
    Tick,
}

impl runtime::Message for Message {}

/// What session needs from the data files.
#[derive(Clone, Debug, Default)]
pub struct GameData {
    pub versions: Vec<wire::DatVersion>,
    pub skills: Option<dat::Skills>,
    pub vitals: Option<dat::Vitals>,
}

/// All that session knows, for the console.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub view: Arc<View>,
    pub objects: Arc<Roster>,
    pub chat: Arc<Vec<ChatLine>>,
    /// Messages from the server that were of an unknown kind, or malformed.
    pub skipped_messages: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub phase: Phase,
    pub server_name: String,
    pub characters: Vec<Character>,
    /// The last refusal, in plain words.
    pub problem: Option<String>,
    pub player: Option<ObjectId>,
    /// Health, stamina and mana.
    pub vitals: [Vital; 3],
    /// Whether this is a waygate host.
    pub has_gates: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Connecting,
    Lobby,
    /// From the request to enter until LoginComplete, and again during each teleport.
    InPortalSpace,
    InWorld,
    /// `retrying` is false once session has given up; `Reconnect` starts it again.
    Disconnected {
        reason: String,
        retrying: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub id: ObjectId,
    pub name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vital {
    pub current: u32,
    pub maximum: u32,
}

/// The objects that the server has told us of, as last reported.
pub type Roster = BTreeMap<ObjectId, Known>;

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub name: Arc<str>,
    /// `None` for something carried.
    pub position: Option<Position>,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Player,
    Creature,
    Door,
    Portal,
    Lifestone,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChatLine {
    /// Counts from 1 and never repeats in a run, so a reader can tell what is new.
    pub number: u64,
    pub channel: Channel,
    /// The whole line as shown, with no control characters.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Speech,
    Tell,
    Emote,
    System,
    Problem,
}
