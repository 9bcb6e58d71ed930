//! The shape of what a source offers to a new character.

use serde::Deserialize;
use toml::Spanned;

use super::{
    lenient::{List, list},
    numbers::{Exactly, Whole},
};

use super::lenient::Name;
type Id = Spanned<Whole<1, 255>>;
/// `0xRRGGBB`.
type Colour = Whole<0, 0xFF_FFFF>;

/// What is left out is as in the stock.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Creation {
    pub attribute_credits: Option<Whole<60, 600>>,
    pub skill_credits: Option<Whole<0, 999>>,
    #[serde(default)]
    pub towns: Vec<Town>,
    pub hats: Option<List<String>>,
    pub shirts: Option<List<String>>,
    pub trousers: Option<List<String>>,
    pub shoes: Option<List<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Town {
    pub name: Name,
    pub place: Name,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Heritage {
    pub id: Id,
    pub name: Name,
    /// The lightest and the darkest.
    pub skin: Exactly<2, Colour>,
    #[serde(deserialize_with = "list")]
    pub hair: Vec<Spanned<Colour>>,
    #[serde(deserialize_with = "list")]
    pub eyes: Vec<Spanned<Colour>>,
    #[serde(default)]
    pub pointed_ears: bool,
    /// In percent.
    pub height: Option<Whole<80, 115>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Template {
    pub id: Id,
    pub name: Name,
    pub title: Option<Name>,
    /// Strength, endurance, coordination, quickness, focus and self.
    pub attributes: Exactly<6, Whole<10, 100>>,
    #[serde(default, deserialize_with = "list")]
    pub trained: Vec<Name>,
    #[serde(default, deserialize_with = "list")]
    pub specialised: Vec<Name>,
}
