//! The fellowship that the character belongs to.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Create {
        name: String,
        share_xp: bool,
    },
    /// It founds a fellowship if there is none, and ends once the recruit has joined.
    Recruit(Target),
    Dismiss(Target),
    MakeLeader(Target),
    SetOpen(bool),
    Quit {
        disband: bool,
    },
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("fellowship create NAME", "Found a fellowship that shares experience", |args| {
        Ok(Command::Create { name: args.name()?, share_xp: true })
    }),
    Row::new(
        "recruit NAME",
        "Ask a player into your fellowship, founding one if need be",
        |args| args.target().map(Command::Recruit),
    ),
    Row::new("fellowship dismiss NAME", "Send a fellow away", |args| {
        args.target().map(Command::Dismiss)
    }),
    Row::new("fellowship leader NAME", "Hand over the lead", |args| {
        args.target().map(Command::MakeLeader)
    }),
    Row::new("fellowship open on|off", "Let any fellow recruit", |args| {
        args.either("on", "off").map(Command::SetOpen)
    }),
    Row::new("fellowship quit", "Leave it", |_| Ok(Command::Quit { disband: false })),
    Row::new("fellowship disband", "End it for everyone", |_| Ok(Command::Quit { disband: true })),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fellowship {
    pub name: String,
    pub leader: ObjectId,
    pub share_xp: bool,
    pub even_share: bool,
    pub open: bool,
    pub members: Vec<Fellow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fellow {
    pub guid: ObjectId,
    pub name: String,
    pub level: u32,
    /// In the order of [`types::stats::Vital::ALL`].
    pub vitals: [crate::character::Vital; 3],
}
