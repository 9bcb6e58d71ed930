//! The things and creatures that the player knows of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use types::Position;

use crate::Target;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Select(Option<Target>),
    /// Something carried, or something in the world, walking there first.
    Use(Target),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: Arc<str>,
    /// `None` for something carried.
    pub position: Option<Position>,
    pub kind: Kind,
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
