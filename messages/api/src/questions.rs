//! What the server asks, and the notices that it wants read.

use serde::{Deserialize, Serialize};

use crate::args::Row;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Answers the oldest open question.
    Answer { yes: bool },
    /// Puts away the oldest notice.
    Dismiss,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("answer yes|no", "Answer the oldest open question", |args| {
        Ok(Command::Answer { yes: args.either("yes", "no")? })
    }),
    Row::new("close notice", "Put away the oldest notice", |_| Ok(Command::Dismiss)),
];

/// Each list has the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Questions {
    pub open: Vec<String>,
    pub notices: Vec<String>,
}
