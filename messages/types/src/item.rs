//! What kind of thing an item is, and where on the body it goes.

use bitflags::bitflags;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::DataId;

bitflags! {
    /// An object has one. A vendor's tastes and a tool's targets are sets of them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct ItemType: u32 {
        const MELEE_WEAPON = 0x1;
        const ARMOUR = 0x2;
        const CLOTHING = 0x4;
        const JEWELLERY = 0x8;
        const CREATURE = 0x10;
        const FOOD = 0x20;
        const MONEY = 0x40;
        const MISCELLANEOUS = 0x80;
        const MISSILE_WEAPON = 0x100;
        const CONTAINER = 0x200;
        const USELESS = 0x400;
        const GEM = 0x800;
        const COMPONENT = 0x1000;
        const WRITABLE = 0x2000;
        const KEY = 0x4000;
        const CASTER = 0x8000;
        const PORTAL = 0x1_0000;
        const LOCKABLE = 0x2_0000;
        const TRADE_NOTE = 0x4_0000;
        const MANA_STONE = 0x8_0000;
        const SERVICE = 0x10_0000;
        const MAGIC_WIELDABLE = 0x20_0000;
        const COOKING = 0x40_0000;
        const ALCHEMY_BASE = 0x80_0000;
        const FLETCHING_BASE = 0x200_0000;
        const ALCHEMY = 0x400_0000;
        const FLETCHING = 0x800_0000;
        const LIFESTONE = 0x1000_0000;
        const TINKERING_TOOL = 0x2000_0000;
        const SALVAGE = 0x4000_0000;
        const GAME_BOARD = 0x8000_0000;
    }

    /// Equipment slots: where an item can be wielded, or where it is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Locations: u32 {
        const HEAD = 0x1;
        const CHEST = 0x2;
        const ABDOMEN = 0x4;
        const UPPER_ARMS = 0x8;
        const FOREARMS = 0x10;
        const HANDS = 0x20;
        const THIGHS = 0x40;
        const SHINS = 0x80;
        const FEET = 0x100;
        const CHEST_ARMOUR = 0x200;
        const ABDOMEN_ARMOUR = 0x400;
        const UPPER_ARM_ARMOUR = 0x800;
        const FOREARM_ARMOUR = 0x1000;
        const THIGH_ARMOUR = 0x2000;
        const SHIN_ARMOUR = 0x4000;
        const NECK = 0x8000;
        const LEFT_WRIST = 0x1_0000;
        const RIGHT_WRIST = 0x2_0000;
        const LEFT_RING = 0x4_0000;
        const RIGHT_RING = 0x8_0000;
        const MELEE_WEAPON = 0x10_0000;
        const SHIELD = 0x20_0000;
        const MISSILE_WEAPON = 0x40_0000;
        const AMMUNITION = 0x80_0000;
        const CASTER = 0x100_0000;
        const TWO_HANDED = 0x200_0000;
        const TRINKET = 0x400_0000;
        const CLOAK = 0x800_0000;
        const FIRST_SIGIL = 0x1000_0000;
        const SECOND_SIGIL = 0x2000_0000;
        const THIRD_SIGIL = 0x4000_0000;
    }

    /// The layers of the body that a garment covers. Two garments conflict where these overlap.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Coverage: u32 {
        const UNDER_THIGHS = 0x2;
        const UNDER_SHINS = 0x4;
        const UNDER_CHEST = 0x8;
        const UNDER_ABDOMEN = 0x10;
        const UNDER_UPPER_ARMS = 0x20;
        const UNDER_FOREARMS = 0x40;
        const OUTER_THIGHS = 0x100;
        const OUTER_SHINS = 0x200;
        const OUTER_CHEST = 0x400;
        const OUTER_ABDOMEN = 0x800;
        const OUTER_UPPER_ARMS = 0x1000;
        const OUTER_FOREARMS = 0x2000;
        const HEAD = 0x4000;
        const HANDS = 0x8000;
        const FEET = 0x1_0000;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct DamageType: u32 {
        const SLASH = 0x1;
        const PIERCE = 0x2;
        const BLUDGEON = 0x4;
        const COLD = 0x8;
        const FIRE = 0x10;
        const ACID = 0x20;
        const LIGHTNING = 0x40;
        const HEALTH = 0x80;
        const STAMINA = 0x100;
        const MANA = 0x200;
        const NETHER = 0x400;
    }
}

/// Scripts see the protocol's numbers, unnamed bits included.
macro_rules! serialised_as_bits {
    ($($set:ty),*) => {$(
        impl Serialize for $set {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.bits().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $set {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                u32::deserialize(deserializer).map(Self::from_bits_retain)
            }
        }
    )*};
}

serialised_as_bits!(Coverage, DamageType, ItemType, Locations);

impl Locations {
    /// Clothes and armour, which take all their valid locations at once.
    pub const GARMENTS: Self = Self::from_bits_retain(0x7FFF).union(Self::CLOAK);
    /// The weapon hand holds only one of these.
    pub const WEAPONS: Self =
        Self::MELEE_WEAPON.union(Self::MISSILE_WEAPON).union(Self::CASTER).union(Self::TWO_HANDED);
}

/// The layers of an item's picture. A layer that it lacks is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Icon {
    pub underlay: DataId,
    pub image: DataId,
    pub overlay: DataId,
    /// The protocol's bits for magical, poisoned, fiery and so on, which colour the outline.
    pub effects: u32,
}

/// A Clothing record, and the colours that it is worn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Garment {
    pub table: DataId,
    /// A key of the record's dyes.
    pub dye: u32,
    /// From 0 to 1.
    pub shade: f32,
}

/// The class of pyreals, on every server.
pub const COIN_CLASS: u32 = 273;

impl DamageType {
    /// As in "7 slashing damage".
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 11] = [
            "slashing",
            "piercing",
            "bludgeoning",
            "cold",
            "fire",
            "acid",
            "lightning",
            "health",
            "stamina",
            "mana",
            "nether",
        ];
        NAMES.get(self.bits().trailing_zeros() as usize).unwrap_or(&"plain")
    }
}
