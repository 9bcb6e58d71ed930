//! The fellowship and the allegiance that the character belongs to.

use serde::{Deserialize, Serialize};
use types::ObjectId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fellowship {
    pub name: String,
    pub leader: ObjectId,
    pub share_xp: bool,
    pub even_share: bool,
    pub open: bool,
    pub members: Vec<Fellow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fellow {
    pub guid: ObjectId,
    pub name: String,
    pub level: u32,
    /// The current value and the maximum.
    pub health: [u32; 2],
}

/// As of when the server last described it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allegiance {
    pub name: String,
    pub monarch: ObjectId,
    pub patron: Option<ObjectId>,
    pub vassals: Vec<ObjectId>,
    pub rank: u32,
    pub followers: u32,
}
