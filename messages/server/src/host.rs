//! To host, which owns the connections to clients and the world's objects.

use std::sync::Arc;

use content::Content;
use records::{
    Displacement, Found, WorldInfo,
    gates::{Picture, Verdict},
};
use runtime::Reply;
use shared::{Setting, link::Datagram};
use types::{LandblockId, ObjectId, gate::GateOutcome};
use world::{Assets, Landblock};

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

    // From the editor.
    /// The files or the content have been replaced.
    Edited,
    /// Lines for the admins, who are the ones that can edit.
    EditorNews(Vec<String>),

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
    WorldRead(Box<Edition>),
    /// The account, if the password is right or is its first.
    PasswordChecked {
        login: u64,
        account: Option<Account>,
    },
    PasswordHashed(Account, Reply<Result<(), String>>),
    /// Each with the number of the edition that it was read from.
    Sightlines(u32, world::Sightlines),
    Loaded(u32, LandblockId, Option<Arc<Landblock>>),
    Displaced(u32, Vec<Displacement>),
    GroundFound(ObjectId, Found),
    Alarm,
}

/// The world as one build of it has it.
#[derive(Debug)]
pub struct Edition {
    pub number: u32,
    pub assets: Arc<Assets>,
    pub content: Arc<Content>,
    pub info: WorldInfo,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Gates(_))
    }
}
