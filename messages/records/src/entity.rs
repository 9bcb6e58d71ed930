//! Items, and the spots in a world that supply them.

use types::{ObjectId, Position, item::Locations};

/// One item, or one stack of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// No other entity ever has it.
    pub id: ObjectId,
    /// A name in the content's items, unless the kind has since left the world.
    pub kind: String,
    pub count: u32,
    pub properties: Properties,
    pub place: Place,
}

/// How an item differs from a new one of its kind. Only equal stacks merge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    /// How many are left.
    pub uses: Option<u16>,
    pub mana: Option<u32>,
    pub inscription: Option<Inscription>,
    pub colour: Option<Colour>,
    /// Of a bag of salvage.
    pub workmanship: Option<f32>,
    /// Of loot, in percent of its kind's damage or armour.
    pub quality: Option<u8>,
    /// Cast on its wielder, besides those of its kind.
    pub spell: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inscription {
    pub text: String,
    pub author: ObjectId,
    pub author_name: String,
}

/// Of a garment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub dye: u32,
    pub shade: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Ground(Position),
    /// In a character's main pack, a side pack or a chest. Contents are listed by rising `order`.
    Container {
        id: ObjectId,
        order: i64,
    },
    Wielded {
        by: ObjectId,
        location: Locations,
    },
}

impl Place {
    /// The container or the wielder.
    pub fn holder(self) -> Option<ObjectId> {
        match self {
            Self::Ground(_) => None,
            Self::Container { id, .. } | Self::Wielded { by: id, .. } => Some(id),
        }
    }
}

/// A corpse, or what has become of one of the content's chests or loose items.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    /// Drawn from the entities' ids. A chest's object has it.
    pub id: ObjectId,
    /// The chest's name or the item's kind. With `position`, it finds the content's entry.
    pub name: String,
    pub position: Position,
    pub supply: Supply,
    /// On the game clock. A corpse decays then.
    pub refills_at: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    Chest {
        is_locked: bool,
    },
    /// With the entity that it last put on the ground.
    LooseItem(ObjectId),
    /// Of this character, or else of a monster.
    Corpse(Option<ObjectId>),
}
