//! To host, which owns the connections to clients and the world's objects.

use std::sync::Arc;

use records::{
    Found, WorldInfo,
    gates::{Picture, Verdict},
};
use runtime::Reply;
use shared::{Setting, link::Datagram};
use types::{LandblockId, ObjectId, gate::GateOutcome};
use world::Landblock;

use crate::{store::Account, store::Saved};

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
    WorldRead(Box<WorldInfo>),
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
