//! The journal: a waygate world's quests, and any server's contracts.

use serde::{Deserialize, Serialize};

use crate::{args::Row, navigation::Spot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    List,
}

pub(crate) const ROWS: &[Row<Command>] =
    &[Row::new("quests", "Your quests, and how far each has got", |_| Ok(Command::List))];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub name: String,
    /// The name of its current stage, or once it is done of its last.
    pub stage: String,
    pub done: bool,
    /// What to do next. A word in braces, such as `{use}`, stands for the key of that action.
    pub goal: String,
    /// Such as "2 of 5", if the stage counts something.
    pub count: Option<String>,
    pub mark: Option<Spot>,
    /// The goals that have been met, in order.
    pub history: Vec<String>,
}
