//! Looting by a profile.

pub use automation::loot::{Action, Profile};
use serde::{Deserialize, Serialize};

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// From the open container, or else the nearest corpse. With no profile it takes everything.
    Take,
    Judge(Target),
    SetProfile(Option<Profile>),
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new(
        "loot",
        "Take what the loot profile wants, or all, from the open container or the nearest corpse",
        |_| Ok(Command::Take),
    ),
    Row::new("judge ITEM", "Which rule of the loot profile takes it, and what for", |args| {
        args.target().map(Command::Judge)
    }),
];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub rule: Option<String>,
    /// `leave`, `keep`, `salvage` or `sell`.
    pub action: &'static str,
}
