//! The allegiance that the character belongs to.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// It ends once the patron has accepted.
    Swear(Target),
    /// With the patron, or with a vassal.
    Break(Target),
    /// Servers say nothing of it until they are asked.
    Refresh,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("swear NAME", "Swear allegiance to a player, walking there first", |args| {
        args.target().map(Command::Swear)
    }),
    Row::new("renounce NAME", "Break with your patron, or with a vassal", |args| {
        args.target().map(Command::Break)
    }),
    Row::new("lineage", "Your monarch, patron and vassals", |_| Ok(Command::Refresh)),
];

/// As of when the server last described it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allegiance {
    pub name: String,
    pub monarch: Member,
    pub patron: Option<Member>,
    pub vassals: Vec<Member>,
    pub rank: u32,
    pub followers: u32,
    /// The experience that the character has passed up.
    pub passed_up: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub guid: ObjectId,
    pub name: String,
    pub level: Option<u32>,
    pub online: bool,
    pub passed_up: u32,
}
