//! Books, letters and signs.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Read(Target),
    Close,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("read NAME", "Read a book or a sign", |args| args.target().map(Command::Read)),
    Row::new("close book", "Stop reading", |_| Ok(Command::Close)),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Book {
    pub guid: ObjectId,
    pub name: String,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub author: String,
    /// `None` until the server has sent it.
    pub text: Option<String>,
}
