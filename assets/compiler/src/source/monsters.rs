//! The shape of what a source says about monsters and their loot.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    goods::Damage,
    lenient::{List, list},
    numbers::{Fraction, Span, Whole, Within},
};

use super::lenient::Name;
type Points = Whole<0, 10_000>;

/// What is left out is as in the monster that this one is `like`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Monster {
    pub name: Name,
    pub like: Option<Name>,
    pub model: Option<Name>,
    /// In percent.
    pub size: Option<Whole<25, 400>>,
    pub level: Option<Whole<1, 999>>,
    pub experience: Option<Whole<0, 1_000_000_000>>,
    pub health: Option<Whole<1, 1_000_000>>,
    pub attack: Option<Points>,
    pub defence: Option<Points>,
    pub magic_defence: Option<Points>,
    pub armour: Option<Points>,
    pub damage: Option<Points>,
    pub deals: Option<Damage>,
    pub takes: Option<BTreeMap<Damage, Within<0, 10>>>,
    pub shoots: Option<Name>,
    pub casts: Option<BTreeMap<Name, Fraction>>,
    pub passive: Option<bool>,
    pub loot: Option<List<String>>,
    pub dye: Option<sample::art::Dye>,
    /// The seconds for which a scene exposes it.
    pub shield: Option<Whole<1, 3600>>,
    pub mended_by: Option<Name>,
    pub blast: Option<Blast>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blast {
    /// In percent.
    pub damage: Whole<1, 100>,
    /// In seconds.
    pub every: Whole<4, 3600>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Loot {
    pub name: Name,
    pub drops: Vec<Drop>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drop {
    #[serde(deserialize_with = "list")]
    pub items: Vec<Name>,
    pub chance: Option<Fraction>,
    pub count: Option<Span<1, 25_000>>,
    pub quality: Option<Span<50, 200>>,
    #[serde(default, deserialize_with = "list")]
    pub spells: Vec<Name>,
}
