//! Why content cannot be used.

use std::{io, path::PathBuf};

use types::ObjectId;

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ContentError {
    pub(crate) path: PathBuf,
    pub(crate) problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("its version is {found}, and this waygate reads up to {known}; upgrade waygate")]
    Newer { found: u32, known: u32 },
    #[error("two objects have the id {0}")]
    SharedId(ObjectId),
    #[error("the id {0} is outside 0x70000000 to 0x7FFFFFFF, the range for fixed objects")]
    IdOutOfRange(ObjectId),
    #[error("{user} names the item {item:?}, which is not among `items`")]
    UnknownItem { user: String, item: String },
    #[error("a spawn names the monster {0:?}, which is not among `monsters`")]
    UnknownMonster(String),
    #[error("two kinds of item have the class {0}")]
    SharedClass(u32),
    #[error("{subject}: {fault}")]
    Unfit { subject: String, fault: Fault },
}

/// A figure that would break the game's rules. The compiler reports these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a stack holds at least 1")]
    EmptyStack,
    #[error("a full stack is worth more than 2,000,000,000")]
    TooValuable,
    #[error("a pack, or something with uses or mana, cannot stack")]
    StacksWithState,
    #[error("coins are worth 1 each, and stack")]
    OddCoins,
    #[error("a key or a healing kit needs at least 1 use")]
    NoUses,
    #[error("a count is from 1 to {0}, which is 100 full stacks")]
    Count(u32),
    #[error("what lies in the world is one stack, of 1 to {0}")]
    NotOneStack(u16),
    #[error("the contents need {0} slots, and a chest has 120")]
    Overfull(usize),
    #[error("a vendor pays from 0 to 1 times an item's value, and charges from 1 to 100 times it")]
    Rates,
    #[error("the least comes before the most")]
    Backwards,
    #[error("a missile flies at 1 to 50 metres a second")]
    Speed,
}
