//! The shape of what a source says about items, and the ways in which players come by them.

use std::{collections::BTreeMap, fmt};

use sample::art::Dye;
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use super::{
    lenient::{List, list},
    numbers::{Exactly, Fraction, Whole, Within},
};

use super::lenient::Name;
type Amount = Whole<0, 1_000_000_000>;
type Points = Whole<0, 10_000>;
type Factor = Within<0, 10>;
pub(crate) type Seconds = Whole<5, 10_000_000>;

/// What is left out is as in the item that this one is `like`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Item {
    pub name: Name,
    pub like: Option<Name>,
    pub plural: Option<Name>,
    pub description: Option<Name>,
    #[serde(rename = "type")]
    pub item_type: Option<ItemType>,
    pub model: Option<Name>,
    pub dye: Option<Dye>,
    pub underlay: Option<Dye>,
    pub overlay: Option<Name>,
    pub outline: Option<Name>,
    pub value: Option<Amount>,
    pub burden: Option<Whole<0, 60_000>>,
    pub stack: Option<Whole<1, 25_000>>,
    pub uses: Option<Whole<1, 10_000>>,
    pub capacity: Option<Whole<1, 120>>,
    pub mana: Option<Whole<1, 1_000_000>>,
    pub worn: Option<List<Slot>>,
    pub armour: Option<Points>,
    pub protection: Option<Exactly<8, Factor>>,
    pub weapon: Option<Weapon>,
    pub ammunition: Option<Ammunition>,
    /// By `level`, or the name of an attribute or a skill.
    pub requires: Option<BTreeMap<Name, Points>>,
    pub material: Option<Material>,
    pub workmanship: Option<Whole<1, 10>>,
    pub attuned: Option<bool>,
    pub effect: Option<Effect>,
    /// Cast on whoever wields it.
    pub spells: Option<List<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub skill: Option<Name>,
    pub deals: Option<Damage>,
    pub damage: Option<Points>,
    pub variance: Option<Fraction>,
    pub speed: Option<Whole<0, 200>>,
    pub attack: Option<Factor>,
    pub defence: Option<Factor>,
    pub multiplier: Option<Factor>,
    pub launch_speed: Option<Within<0, 50>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(crate) enum Effect {
    Food {
        restores: Vital,
        amount: Points,
    },
    Potion {
        restores: Vital,
        amount: Points,
    },
    HealingKit {
        bonus: Points,
        factor: Factor,
    },
    ManaStone {
        efficiency: Fraction,
    },
    Key {
        lock: Name,
    },
    Salvage,
    GateSeed,
    Book {
        author: Name,
        #[serde(deserialize_with = "list")]
        pages: Vec<Name>,
    },
}

/// An item's name alone, or `{ item = NAME, count = N }`.
#[derive(Debug)]
pub(crate) struct Lot {
    pub item: String,
    pub count: u32,
}

pub(crate) type Lots = Vec<Spanned<Lot>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kit {
    /// Left out, the kit is for everyone.
    pub skill: Option<Name>,
    #[serde(default, deserialize_with = "list")]
    pub items: Lots,
    #[serde(default, deserialize_with = "list")]
    pub spells: Vec<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shop {
    #[serde(default, deserialize_with = "list")]
    pub sells: Vec<Name>,
    /// Left out, the types that it sells.
    pub buys: Option<List<ItemType>>,
    pub pays: Option<Fraction>,
    pub charges: Option<Within<1, 100>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gift {
    pub takes: Option<Name>,
    pub says: Option<Name>,
    #[serde(default, deserialize_with = "list")]
    pub gives: Lots,
    #[serde(default)]
    pub experience: Amount,
    pub title: Option<Name>,
}

impl<'de> Deserialize<'de> for Lot {
    fn deserialize<D: Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Table {
            item: String,
            count: Option<Whole<1, 1_000_000_000>>,
        }

        struct NameOrTable;

        impl<'de> de::Visitor<'de> for NameOrTable {
            type Value = Lot;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#"an item, such as "Apple" or { item = "Apple", count = 3 }"#)
            }

            fn visit_str<E: de::Error>(self, item: &str) -> Result<Lot, E> {
                Ok(Lot { item: item.to_owned(), count: 1 })
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Lot, A::Error> {
                let Table { item, count } =
                    Table::deserialize(de::value::MapAccessDeserializer::new(map))?;
                Ok(Lot { item, count: count.map_or(1, |count| count.0 as u32) })
            }
        }

        written.deserialize_any(NameOrTable)
    }
}

// The numbers are the protocol's.
types::keywords! {
    pub(crate) enum ItemType {
        MeleeWeapon = 0x1,
        Armour = 0x2,
        Clothing = 0x4,
        Jewellery = 0x8,
        Food = 0x20,
        Money = 0x40,
        Miscellaneous = 0x80,
        MissileWeapon = 0x100,
        Container = 0x200,
        Gem = 0x800,
        Component = 0x1000,
        Writable = 0x2000,
        Key = 0x4000,
        Caster = 0x8000,
        ManaStone = 0x8_0000,
        Tool = 0x2000_0000,
        Salvage = 0x4000_0000,
    }

    pub(crate) enum Damage {
        Slash = 0x1,
        Pierce = 0x2,
        Bludgeon = 0x4,
        Cold = 0x8,
        Fire = 0x10,
        Acid = 0x20,
        Lightning = 0x40,
    }

    pub(crate) enum Ammunition {
        Arrows = 0x1,
        Bolts = 0x2,
        Darts = 0x4,
    }

    pub(crate) enum Material {
        Linen = 0x04,
        Silk = 0x06,
        Wool = 0x08,
        Leather = 0x34,
        Bronze = 0x3A,
        Copper = 0x3B,
        Gold = 0x3C,
        Iron = 0x3D,
        Silver = 0x3F,
        Steel = 0x40,
        Oak = 0x4B,
    }

    pub(crate) enum Vital {
        Health,
        Stamina,
        Mana,
    }

    pub(crate) enum Slot {
        Head,
        Chest,
        Abdomen,
        UpperArms,
        Forearms,
        Hands,
        Thighs,
        Shins,
        Feet,
        Neck,
        Wrist,
        Finger,
        Melee,
        TwoHanded,
        Shield,
        Missile,
        Ammunition,
        Caster,
    }
}

impl From<Damage> for types::item::DamageType {
    fn from(damage: Damage) -> Self {
        Self::from_bits_retain(damage as u32)
    }
}

impl From<Vital> for types::stats::Vital {
    fn from(vital: Vital) -> Self {
        Self::ALL[vital as usize]
    }
}
