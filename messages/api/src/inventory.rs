//! What the player carries and wields, and the container that they have open.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use types::{
    DataId, ObjectId,
    item::{Coverage, ItemType, Locations},
};

use crate::{SharedMap, Target};

/// With no `count`, a command takes the whole stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// From the ground or the open container, into the first pack with room.
    Get {
        item: Target,
    },
    Drop {
        item: Target,
        count: Option<u32>,
    },
    Give {
        item: Target,
        to: Target,
        count: Option<u32>,
    },
    /// The main pack is the player. With no `slot`, the item goes first.
    Put {
        item: Target,
        pack: Target,
        slot: Option<u32>,
        count: Option<u32>,
    },
    Split {
        item: Target,
        count: u32,
    },
    /// Moves as many as fit.
    Merge {
        item: Target,
        into: Target,
        count: Option<u32>,
    },
    /// Takes off whatever is in the way first. With no `location`, a free one is chosen.
    Wield {
        item: Target,
        location: Option<Locations>,
    },
    Unwield {
        item: Target,
    },
    UseOn {
        item: Target,
        on: Target,
    },
    CloseContainer,
    /// With no `item`, it empties that slot of the quick bar.
    SetShortcut {
        slot: u32,
        item: Option<Target>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    /// Every item that can be moved: carried, wielded, in the open container or on the ground.
    /// A pack may name an item before the server has described it.
    pub items: SharedMap<ObjectId, Item>,
    /// The main pack, whose id is the player's, and then the side packs in order.
    pub packs: Vec<Arc<Pack>>,
    pub wielded: BTreeMap<ObjectId, Locations>,
    /// The chest or corpse that is open, and then the packs inside it. Empty if none is.
    pub open: Vec<Arc<Pack>>,
    /// The quick bar, by slot.
    pub shortcuts: BTreeMap<u32, ObjectId>,
    pub coins: u32,
    pub burden: u32,
    /// The burden beyond which the player is slowed.
    pub capacity: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    pub id: ObjectId,
    pub name: Arc<str>,
    pub items: Vec<ObjectId>,
    pub item_capacity: u32,
    /// Packs and foci, which have a row of slots to themselves.
    pub packs: Vec<ObjectId>,
    pub pack_capacity: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub name: Arc<str>,
    /// Stacks merge only within one class.
    pub class: u32,
    pub item_type: ItemType,
    pub icon: Icon,
    /// `None` for something that does not stack.
    pub stack: Option<Amount>,
    pub uses: Option<Amount>,
    /// Of the whole stack, as is `burden`.
    pub value: u32,
    pub burden: u32,
    pub valid_locations: Locations,
    pub coverage: Coverage,
    /// Which ammunition it is or takes, as the protocol's bits.
    pub ammunition: u16,
    pub usage: Usage,
    pub material: Option<u32>,
    pub workmanship: Option<f32>,
}

impl Item {
    pub fn count(&self) -> u32 {
        self.stack.map_or(1, |stack| stack.current)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    pub current: u32,
    pub maximum: u32,
}

/// The layers of an item's picture, as records of the data files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Icon {
    pub underlay: DataId,
    pub image: DataId,
    pub overlay: DataId,
    /// The protocol's bits for magical, poisoned, fiery and so on, which colour the outline.
    pub effects: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    #[default]
    Unusable,
    Alone,
    /// It is used on something of one of these types.
    On(ItemType),
}
