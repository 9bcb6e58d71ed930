//! Loading plugins, and what they show.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use crate::permission::Permission;
use crate::{
    Refusal,
    args::{Args, Row},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// A file, or the name of one that ships.
    Load(String),
    Unload(String),
    List,
    Permit {
        plugin: String,
        permission: Permission,
        on: bool,
    },
    Press {
        plugin: String,
        button: String,
    },
    /// One of the slash commands that plugins have added.
    Slash {
        verb: String,
        text: String,
    },
    Evaluate(String),
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("plugin load FILE", "Start a Lua file, or by its name a plugin that ships", |args| {
        args.name().map(Command::Load)
    }),
    Row::new("plugin unload NAME", "Stop it", |args| args.name().map(Command::Unload)),
    Row::new(
        "plugin allow NAME drop|give|sell|trade|destroy",
        "Let it part with your things",
        |args| permit(args, true),
    ),
    Row::new("plugin deny NAME drop|give|sell|trade|destroy", "Take that back", |args| {
        permit(args, false)
    }),
    Row::new("plugin press NAME BUTTON", "Press a button of its panel", |args| {
        Ok(Command::Press { plugin: args.quoted_word()?, button: args.name()? })
    }),
    Row::new("plugins", "The loaded plugins, and how they fare", |_| Ok(Command::List)),
    Row::new("lua CODE", "Run some Lua, as a plugin would", |args| {
        args.text().map(Command::Evaluate)
    }),
];

fn permit(args: &mut Args, on: bool) -> Result<Command, Refusal> {
    Ok(Command::Permit { plugin: args.quoted_word()?, permission: args.parse()?, on })
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plugin {
    pub name: String,
    pub state: State,
    pub error: Option<String>,
    pub permissions: BTreeSet<Permission>,
    pub panel: Vec<Widget>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It is doing something, or waiting for something that could happen.
    Running,
    Finished,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Widget {
    Text { text: String },
    Bar { text: String, bar: f32 },
    Button { button: String },
}
