//! The fixed objects of a world, and what each does.

use serde::{Deserialize, Serialize};
use types::{ObjectId, Position};

use crate::{
    goods::{Gift, Shop},
    look::Look,
    story::LaterGreetings,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// Left out, the host numbers the object by its landblock, as ACE does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ObjectId>,
    pub name: String,
    pub position: Position,
    pub look: Look,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Role {
    /// Opens by its motion table's On and shuts by its Off. It shuts again by itself.
    Door,
    /// A door as wide as a dungeon's passage. With a lock, it opens from the front only for a
    /// character who has the key, or for whom it has opened before.
    Barrier {
        lock: Option<String>,
    },
    /// It is thrown by its motion table's On. Only scenes give it an effect.
    Lever,
    /// They rise by their motion table's On, and take all who stand in them to their twin.
    Rings {
        destination: Position,
        lock: Option<String>,
    },
    /// Teleports whoever uses or touches it.
    Portal {
        destination: Position,
    },
    Lifestone,
    /// Turns to a player who comes near or uses it, waves, and says its next greeting, in which
    /// `{player}` stands for the player's name. It strolls within `roam` metres of its position.
    Townsperson {
        greetings: Vec<String>,
        roam: f32,
        /// A townsperson with a shop is a vendor.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        shop: Option<Shop>,
        /// The first that matches is taken. Anything else is refused.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        gifts: Vec<Gift>,
        /// The last that the player has reached counts.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        later: Vec<LaterGreetings>,
    },
    /// Wanders within `roam` metres of its position.
    Animal {
        roam: f32,
    },
    /// A signpost, say. Using it prints `text`, if there is any.
    Prop {
        text: String,
    },
}

impl Role {
    /// A townsperson who neither trades nor takes gifts.
    pub fn townsperson(greetings: Vec<String>, roam: f32) -> Self {
        Self::Townsperson { greetings, roam, shop: None, gifts: Vec::new(), later: Vec::new() }
    }
}
