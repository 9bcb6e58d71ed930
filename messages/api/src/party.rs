//! The characters that one process plays.

use serde::{Deserialize, Serialize};

use crate::args::Row;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Join {
        account: String,
        character: String,
    },
    Leave(String),
    List,
    /// `who` is a character, or `all`.
    As {
        who: String,
        line: String,
    },
    Show(String),
    SaveGroup(String),
    StartGroup(String),
    Groups,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("join ACCOUNT CHARACTER", "Play one more character, on the same server", |args| {
        Ok(Command::Join { account: args.quoted_word()?, character: args.name()? })
    }),
    Row::new("leave CHARACTER", "Log one off", |args| args.name().map(Command::Leave)),
    Row::new("clients", "The characters that are being played", |_| Ok(Command::List)),
    Row::new("show CHARACTER", "Give the window to one of them", |args| {
        args.name().map(Command::Show)
    }),
    Row::new("group save NAME", "Remember who is playing", |args| {
        args.name().map(Command::SaveGroup)
    }),
    Row::new("group start NAME", "Join them all", |args| args.name().map(Command::StartGroup)),
    Row::new("groups", "The saved groups", |_| Ok(Command::Groups)),
];

pub(crate) const PLAYER_ROWS: &[Row<Command>] = &[Row::new(
    "as CHARACTER COMMAND",
    "Run a command as another of your characters, or as `all`",
    |args| Ok(Command::As { who: args.quoted_word()?, line: args.text()? }),
)];
