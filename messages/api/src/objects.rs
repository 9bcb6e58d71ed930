//! The things and creatures that the player knows of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use types::{ObjectId, Position};

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Select(Option<Target>),
    /// Something carried, or something in the world, walking there first.
    Use(Target),
    /// Something carried, on something else.
    UseOn {
        item: Target,
        on: Target,
    },
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new(
        "use NAME [on NAME]",
        "Use the nearest thing of that name, walking there first",
        |args| {
            Ok(match args.before("on") {
                Some(mut item) => Command::UseOn { item: item.target()?, on: args.target()? },
                None => Command::Use(args.target()?),
            })
        },
    ),
    Row::new("select [NAME]", "Select something, or nothing", |args| {
        Ok(Command::Select(args.target().ok()))
    }),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: Arc<str>,
    /// `None` for something carried.
    pub position: Option<Position>,
    pub kind: Kind,
    /// A creature that is falling, or a corpse that the player has been through.
    pub is_spent: bool,
    /// The creature that it last swung at, or was sent towards.
    pub target: Option<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Player,
    Person,
    Vendor,
    Monster,
    Animal,
    Item,
    Container,
    Corpse,
    Door,
    Portal,
    Lifestone,
    Gate,
    Other,
}

impl Kind {
    /// Alive, and not a player.
    pub fn is_creature(self) -> bool {
        matches!(self, Self::Person | Self::Vendor | Self::Monster | Self::Animal)
    }
}
