//! The shape of what a source says about quests and scenes.

use serde::Deserialize;
use toml::Spanned;

use super::{
    goods::{Lot, Lots},
    lenient::list,
    numbers::{Whole, Within},
};

use super::lenient::Name;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quest {
    pub name: Name,
    #[serde(default, deserialize_with = "list")]
    pub after: Vec<Name>,
    pub stage: Vec<Scene>,
}

/// A stage of a quest, or a scene by itself. It has one of the keys from `talk` to `build`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scene {
    pub name: Name,
    /// These two are for a stage: what the journal says, and the place that the map marks.
    pub goal: Option<Name>,
    pub mark: Option<Name>,
    #[serde(default)]
    pub repeats: bool,
    #[serde(default, rename = "if")]
    pub condition: Condition,

    pub talk: Option<Name>,
    pub give: Option<Spanned<Lot>>,
    pub to: Option<Name>,
    pub kill: Option<Name>,
    pub count: Option<Whole<1, 10_000>>,
    #[serde(rename = "use")]
    pub uses: Option<Name>,
    pub arrive: Option<Name>,
    pub within: Option<Within<1, 1000>>,
    pub carry: Option<Spanned<Lot>>,
    pub wield: Option<Name>,
    pub cast: Option<Name>,
    #[serde(default)]
    pub build: bool,

    #[serde(default)]
    pub then: Outcome,
    pub asks: Option<Name>,
    pub yes: Option<Outcome>,
    pub no: Option<Outcome>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Condition {
    #[serde(deserialize_with = "list")]
    pub after: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub before: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub carries: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub lacks: Vec<Name>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Outcome {
    #[serde(deserialize_with = "list")]
    pub narrates: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub says: Vec<Name>,
    /// Left out, the person who is talked to or given something.
    pub speaker: Option<Name>,
    #[serde(deserialize_with = "list")]
    pub gives: Lots,
    #[serde(deserialize_with = "list")]
    pub takes: Lots,
    pub experience: Whole<0, 1_000_000_000>,
    pub title: Option<Name>,
    #[serde(deserialize_with = "list")]
    pub teaches: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub sets: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub clears: Vec<Name>,
    pub reveals: Option<Name>,
    /// Left out, all seven.
    #[serde(deserialize_with = "list")]
    pub glyphs: Vec<Spanned<Whole<1, 7>>>,
    #[serde(deserialize_with = "list")]
    pub opens: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub summons: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub exposes: Vec<Name>,
    pub heals: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LaterGreetings {
    #[serde(deserialize_with = "list")]
    pub after: Vec<Name>,
    #[serde(deserialize_with = "list")]
    pub says: Vec<Name>,
}
