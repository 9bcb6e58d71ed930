//! Ways of getting elsewhere without walking.

use serde::{Deserialize, Serialize};
use types::gate::Passage;

use crate::{Refusal, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Only the window can ask. It sends `Die` if the answer is yes.
    AskToDie,
    /// The player has been asked, and is sure.
    Die,
    Recall(Recall),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recall {
    Lifestone,
    Marketplace,
    House,
    Mansion,
    Hometown,
    PkArena,
    PkLiteArena,
}

/// Why the player is in portal space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Login,
    /// A portal, a recall or a command.
    Portal,
    Death,
    Gate(Passage),
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("/die", "Die, after asking", |_| Ok(Command::AskToDie)),
    Row::new("/ls", "Recall to your lifestone", |_| recall(Recall::Lifestone)).also(&["lifestone"]),
    Row::new("/mp", "Recall to the marketplace", |_| recall(Recall::Marketplace))
        .also(&["marketplace"]),
    Row::new("/hr", "Recall to your house", |_| recall(Recall::House)),
    Row::new("/hom", "Recall to your allegiance's mansion", |_| recall(Recall::Mansion)),
    Row::new("/alh", "Recall to your allegiance's hometown", |_| recall(Recall::Hometown)),
    Row::new("/pka", "Go to the player killers' arena", |_| recall(Recall::PkArena)),
    Row::new("/pla", "Go to the PK lite arena", |_| recall(Recall::PkLiteArena)),
];

fn recall(to: Recall) -> Result<Command, Refusal> {
    Ok(Command::Recall(to))
}
