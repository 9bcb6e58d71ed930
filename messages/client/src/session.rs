//! To session, which owns the link and what the server has told us.

use std::{any::Any, sync::Arc};

use api::{ClientState, Command, Outcome};
use glam::Vec3;
use runtime::Reply;
use shared::{Setting, link::Datagram};
use types::{ObjectId, Position};

use crate::physics::Location;

#[derive(Debug)]
pub enum Message {
    Received(Datagram),
    Link(shared::link::News),
    /// From the replay of a rewind, in place of a server.
    Recalled(crate::rewind::Note),
    /// The data files have been replaced, by an edit or by a server's. Session tells the others.
    Files(Arc<world::Assets>),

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

    /// Send these objects again, which were of no account when they came.
    Describe(Vec<ObjectId>),

    // From teleport.
    /// The flow for this teleport sequence is over. A newer teleport makes it stale.
    LoginComplete {
        sequence: u16,
    },
    LogOff,
    /// A line for the player, from the client itself.
    Notice(String),

    // From navigation and scripting.
    Event(api::Event),
    /// How a command that session passed on has ended.
    Delegated(u64, Outcome),
    /// The slash commands of the loaded plugins. `None` if there are no plugins to send the state to.
    Plugins(Option<Vec<String>>),

    // From the player.
    Command(Command, Reply<Outcome>),
    State(Reply<Arc<ClientState>>),
    Configure(Setting<config::Network>),

    // From its own jobs, questions and timer.
    /// The game's tables, whose type only session knows.
    Loaded(Box<dyn Any + Send>),
    /// From teleport: the flow for this `LogOut` command has begun, or why it cannot.
    LogOutBegun(u64, Result<(), String>),
    /// Samples of an item's palettes, for this command.
    Colours(u64, Vec<Option<[u8; 3]>>),
    Sightlines(world::Sightlines),
    /// From physics: it has handled this many pieces of news about objects.
    NewsHandled(u64),
    /// From physics: every report from before this jump of the player's position has been sent.
    CaughtUp {
        jump: u32,
        location: Option<Location>,
    },

    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Files(_))
    }
}
