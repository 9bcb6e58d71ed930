//! Secure trade between two players.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Open(Target),
    /// With no `count`, the whole stack. Both acceptances lapse.
    Offer {
        item: Target,
        count: Option<u32>,
    },
    Accept,
    /// Takes back the acceptance.
    Decline,
    /// Empties both offers, which is the only way to take an item back.
    Reset,
    Close,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("barter NAME", "Open a secure trade with a player", |args| {
        args.target().map(Command::Open)
    }),
    Row::new("offer ITEM [COUNT]", "Add it to your side of the trade", |args| {
        args.counted_target().map(|(item, count)| Command::Offer { item, count })
    }),
    Row::new("accept", "Agree to the trade as it stands", |_| Ok(Command::Accept)),
    Row::new("decline", "Take back your agreement", |_| Ok(Command::Decline)),
    Row::new("withdraw", "Empty both sides of the trade", |_| Ok(Command::Reset)),
    Row::new("close trade", "End the trade", |_| Ok(Command::Close)),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trade {
    pub partner: ObjectId,
    /// Whether the player opened it.
    pub is_initiator: bool,
    pub mine: Vec<ObjectId>,
    pub theirs: Vec<ObjectId>,
    pub i_accept: bool,
    pub they_accept: bool,
}
