//! The account's characters, and getting into the world and out of it.

use serde::{Deserialize, Serialize};
use types::{ObjectId, creation::Design};

use crate::{
    Refusal, Target,
    args::{Args, Row},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Each choice is a key and a value, such as `template` and `Soldier`. What is not chosen is the
    /// table's first.
    Create {
        name: String,
        #[serde(default)]
        choices: Vec<(String, String)>,
    },
    CreateFrom(Box<Design>),
    Delete(Target),
    /// With no character, the one last played.
    Enter(Option<Target>),
    LogOut,
    Reconnect,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub server_name: String,
    pub characters: Vec<CharacterSummary>,
    /// The character that was made last, on this connection.
    pub newest: Option<ObjectId>,
    /// The last refusal, in plain words.
    pub problem: Option<String>,
    /// While a host's world is being fetched: the bytes that have come, and all that are to.
    pub fetching: Option<[u64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterSummary {
    pub id: ObjectId,
    pub name: String,
    /// Known once it has been played in this run.
    #[serde(skip)]
    pub body: Option<std::sync::Arc<Body>>,
}

/// A model, in its colours and clothes.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub setup: types::DataId,
    pub palette: types::DataId,
    pub palette_ranges: Vec<types::PaletteRange>,
    pub textures: Vec<types::TextureSwap>,
    pub parts: Vec<types::PartSwap>,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("logout", "Go back to character selection", |_| Ok(Command::LogOut)),
    Row::new(
        "create NAME [with CHOICES]",
        "Make a character, as in `create Ada with sex female, template soldier, train healing`",
        create,
    ),
    Row::new("delete character NAME", "Delete one for good, by its whole name", |args| {
        args.target().map(Command::Delete)
    }),
];

fn create(args: &mut Args) -> Result<Command, Refusal> {
    let Some(mut name) = args.before("with") else {
        return Ok(Command::Create { name: args.name()?, choices: Vec::new() });
    };
    let choice = |mut part: Args| Ok((part.word()?.to_lowercase(), part.name()?));
    let choices = args.list().into_iter().map(choice).collect::<Result<_, Refusal>>()?;
    Ok(Command::Create { name: name.name()?, choices })
}
