//! To host, which owns the connections to clients and the world's objects.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use collision::Shape;
use runtime::Reply;
use shared::{Setting, link::Datagram};
use types::{DataId, LandblockId, ObjectId, Position, gate::GateOutcome};
use world::Landblock;

use crate::{
    gates::{Picture, Verdict},
    store::{Account, Saved},
};

#[derive(Debug)]
pub enum Message {
    Received(Datagram),
    /// An `@` command from the host's own console, which is an admin with no body.
    Operate {
        line: String,
        reply: Reply<Result<String, String>>,
    },
    /// From the host's own console. It makes the account if need be, and answers once it is stored.
    SetPassword {
        account: String,
        password: wire::Password,
        reply: Reply<Result<(), String>>,
    },
    Configure(Setting<config::Host>),

    // From gates.
    Gates(Arc<Picture>),
    Crossing(ObjectId, Verdict),
    GateAnswer {
        question: u64,
        outcome: Result<GateOutcome, String>,
    },

    // From the store.
    Restored(Result<Saved, String>),
    Committed {
        serial: u64,
        outcome: Result<(), String>,
    },

    // From its own jobs and timer.
    Surveyed(Survey),
    /// The account, if the password is right or is its first.
    PasswordChecked {
        login: u64,
        account: Option<Account>,
    },
    PasswordHashed(Account, Reply<Result<(), String>>),
    Sightlines(world::Sightlines),
    Loaded(LandblockId, Option<Arc<Landblock>>),
    GroundFound(ObjectId, Found),
    Alarm,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Gates(_))
    }
}

/// What the data files have to say about where a player is going.
#[derive(Debug)]
pub enum Found {
    /// The terrain at the map coordinates that it named, if there is any.
    Terrain(Option<Position>),
    /// Its saved places, before it enters the world. `serial` tells one entry from the next.
    SavedPlaces { serial: u64, position: PlaceCheck, lifestone: PlaceCheck },
}

/// What has become of a saved place, in a world that may have been edited since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaceCheck {
    Unchanged,
    /// The same spot is in another cell now.
    Renumbered(Position),
    /// It is gone, and this is the nearest good place.
    Moved(Position),
    /// It is gone, with nothing near.
    Gone,
}

/// What the host learns from the data files before it lets anyone in.
#[derive(Debug, Default)]
pub struct Survey {
    /// `None` if the files have nowhere to stand.
    pub start: Option<Position>,
    /// By Setup and motion table.
    pub builds: BTreeMap<(DataId, DataId), Build>,
}

/// How a kind of body moves.
#[derive(Clone, Debug)]
pub struct Build {
    /// At scale 1, as is the speed.
    pub shape: Shape,
    pub walk_speed: f32,
    /// How long each motion takes to play from rest, by its full command.
    pub motions: BTreeMap<u32, Duration>,
}
