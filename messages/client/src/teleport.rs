//! To teleport, which runs the flow for login, logout, death and portals.

use std::{sync::Arc, time::Duration};

pub use api::travel::Cause;
use runtime::Reply;
use shared::Setting;
use types::Position;
use world::{Resident, snapshot::TunnelScene};

#[derive(Debug)]
pub enum Message {
    /// From session: the player is entering the world, or the server has announced a teleport.
    ///
    /// This and `Destination` may come in either order, and are paired by `sequence`. A login is
    /// always announced first, since it starts the sequence afresh.
    Announced {
        cause: Cause,
        sequence: u16,
    },
    /// From session: the player's position, with a teleport sequence that has advanced.
    Destination {
        sequence: u16,
        position: Position,
    },
    /// From session, for the player. The answer comes once the flow has begun, or says why it cannot.
    LogOut(Reply<Result<(), String>>),
    /// From session: the character has left the world, whether or not it asked to.
    LoggedOff,
    /// From session: the link is gone, and any flow with it.
    Abandon,
    Resident(Arc<Resident>),
    /// From session.
    Files(Arc<world::Assets>),
    Status(Reply<Status>),
    Configure(Setting<config::Teleport>),
    /// From its own job.
    Loaded(world::Attempt<Option<Arc<TunnelScene>>>),
    /// From its own timer.
    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Resident(_) | Self::Files(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Login,
    Logout,
    Death,
    Portal,
    /// A gate crossing whose destination was resident: no fade and no lock.
    Gate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    #[default]
    Off,
    WorldFadeOut,
    TunnelFadeIn,
    Tunnel,
    TunnelContinue,
    TunnelFadeOut,
    WorldFadeIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    PlayEnterSound,
    EnterTunnel,
    Place,
    PlayExitSound,
    FireLoginComplete,
}

/// The current flow, or else the last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Counts flows begun and destinations replaced, so that a caller can tell a new one.
    pub begun: u64,
    pub kind: Option<Kind>,
    pub state: State,
    /// Whether the hold ended without the destination being ready.
    pub forced: bool,
    /// With the time of each from the start of the flow.
    pub events: Vec<(Event, Duration)>,
}
