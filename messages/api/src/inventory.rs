//! What the player carries and wields, and the container that they have open.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
pub use types::item::Icon;
use types::{
    ObjectId,
    item::{Coverage, ItemType, Locations},
};

use crate::{SharedMap, Target, args::Row};

/// With no `count`, a command takes the whole stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// From the ground or the open container, into the first pack with room.
    Get {
        item: Target,
        count: Option<u32>,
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
    /// The main pack is the player. `slot` is the index that the item will have; without one, it
    /// goes first.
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
    /// With the first salvaging tool that the player has.
    Salvage(Vec<Target>),
    CloseContainer,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("get ITEM [COUNT]", "Pick it up, from the ground or the open container", |args| {
        args.counted_target().map(|(item, count)| Command::Get { item, count })
    }),
    Row::new("drop ITEM [COUNT]", "Put it on the ground", |args| {
        args.counted_target().map(|(item, count)| Command::Drop { item, count })
    }),
    Row::new("give ITEM [COUNT] to NAME", "Hand it to a player or a townsperson", |args| {
        let (item, count) = args.until("to")?.counted_target()?;
        Ok(Command::Give { item, to: args.target()?, count })
    }),
    Row::new("put ITEM [COUNT] in PACK", "Move it to a pack, `main pack` or a chest", |args| {
        let (item, count) = args.until("in")?.counted_target()?;
        Ok(Command::Put { item, pack: args.target()?, slot: None, count })
    }),
    Row::new("split ITEM COUNT", "Make a new stack of so many", |args| {
        let (item, count) = args.counted_target()?;
        Ok(Command::Split { item, count: count.ok_or_else(|| args.missing())? })
    }),
    Row::new("merge ITEM [COUNT] into ITEM", "Move as many as fit onto another stack", |args| {
        let (item, count) = args.until("into")?.counted_target()?;
        Ok(Command::Merge { item, into: args.target()?, count })
    }),
    Row::new("wield ITEM", "Wear or hold it, taking off what is in the way", |args| {
        Ok(Command::Wield { item: args.target()?, location: None })
    })
    .also(&["wear"]),
    Row::new("unwield ITEM", "Take it off", |args| Ok(Command::Unwield { item: args.target()? })),
    Row::new(
        "salvage ITEMS",
        "Break items, with commas between them, into their materials",
        |args| {
            args.list()
                .iter_mut()
                .map(|it| it.target())
                .collect::<Result<_, _>>()
                .map(Command::Salvage)
        },
    ),
    Row::new("close container", "Close the open chest or corpse", |_| Ok(Command::CloseContainer)),
];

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
    pub coins: u32,
    pub burden: u32,
    /// The burden beyond which the player is slowed.
    pub capacity: u32,
}

impl Inventory {
    /// What is in the player's packs, the side packs included.
    pub fn carried(&self) -> impl Iterator<Item = ObjectId> {
        self.packs.iter().flat_map(|pack| pack.contents())
    }

    /// Whether the player carries or wields it.
    pub fn owns(&self, item: ObjectId) -> bool {
        self.wielded.contains_key(&item) || self.carried().any(|it| it == item)
    }

    /// The pack that it is in: one of the player's, the open container, or a pack inside that.
    pub fn pack_of(&self, item: ObjectId) -> Option<&Pack> {
        let mut packs = self.packs.iter().chain(&self.open).map(Arc::as_ref);
        packs.find(|pack| pack.contents().any(|it| it == item))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    pub id: ObjectId,
    pub name: Arc<str>,
    pub items: Vec<ObjectId>,
    /// The server's own number for the slot of each of `items`. They rise, but may leave gaps.
    pub positions: Vec<u32>,
    pub item_capacity: u32,
    /// Packs and foci, which have a row of slots to themselves.
    pub packs: Vec<ObjectId>,
    pub pack_capacity: u32,
}

impl Pack {
    pub fn free_item_slots(&self) -> u32 {
        self.item_capacity.saturating_sub(self.items.len() as u32)
    }

    pub fn contents(&self) -> impl Iterator<Item = ObjectId> {
        self.items.iter().chain(&self.packs).copied()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub name: Arc<str>,
    /// Stacks merge only within one class.
    pub class: u32,
    pub item_type: ItemType,
    /// Whether it is a pack or a focus.
    pub takes_pack_slot: bool,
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
    pub material: Option<Arc<str>>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    #[default]
    Unusable,
    Alone,
    /// It is used on something of one of these types.
    On(ItemType),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Taken {
    pub guid: ObjectId,
    pub name: String,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Salvage {
    pub material: String,
    pub workmanship: f64,
    pub units: u32,
}
