//! The character sheet, and spending experience and credits.

use serde::{Deserialize, Serialize};
use types::{
    ObjectId,
    stats::{Rating, StatId, Training},
};

use crate::args::Row;

/// Stats, titles and contracts are named as objects are: a whole name beats part of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Raise { stat: String, ranks: u32 },
    Train { skill: String },
    SetTitle(String),
    AbandonContract(String),
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new(
        "raise STAT [RANKS]",
        "Spend experience on an attribute, a vital or a skill",
        |args| {
            args.counted().map(|(stat, ranks)| Command::Raise { stat, ranks: ranks.unwrap_or(1) })
        },
    ),
    Row::new("train SKILL", "Spend skill credits", |args| {
        Ok(Command::Train { skill: args.name()? })
    }),
    Row::new("title NAME", "Show one of your titles", |args| args.name().map(Command::SetTitle)),
    Row::new("abandon CONTRACT", "Give up a contract", |args| {
        args.name().map(Command::AbandonContract)
    }),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub level: u32,
    pub total_xp: u64,
    /// The total experience at which this level began, and the next. `None` at the last level.
    pub level_span: Option<[u64; 2]>,
    pub unassigned_xp: u64,
    pub skill_credits: u32,
    /// In the order of [`types::stats::Vital::ALL`].
    pub vitals: [Vital; 3],
    /// Attributes, then vitals, then skills.
    pub stats: Vec<Stat>,
    /// What multiplies vitals and skills after a death; 1 with no penalty.
    pub vitae: f32,
    /// The experience that would clear it.
    pub vitae_xp: u64,
    /// The protocol's: 1 peace, 2 melee, 4 missile, 8 magic.
    pub combat_mode: u32,
    pub spells: Vec<u32>,
    pub components: Vec<crate::magic::Component>,
    pub enchantments: Vec<Enchantment>,
    /// The one shown, or 0.
    pub title: u32,
    pub titles: Vec<Title>,
    /// Those that are no stages of quests.
    pub contracts: Vec<Contract>,
    pub quests: Vec<crate::quests::Quest>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vital {
    pub current: u32,
    pub maximum: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub id: StatId,
    pub name: String,
    pub description: String,
    /// `None` for an attribute or a vital.
    pub training: Option<Training>,
    pub figure: Rating,
    /// The experience for one more rank. `None` if it is untrained, or at its last rank.
    pub next_rank: Option<u32>,
    /// How many ranks the unassigned experience would buy.
    pub affordable_ranks: u32,
    /// In credits, if it can be trained.
    pub training_cost: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enchantment {
    pub spell: u16,
    pub layer: u16,
    pub name: String,
    /// In seconds of the client's clock.
    pub cast_at: f64,
    /// Negative if it lasts until it is taken away.
    pub duration: f64,
    pub caster: ObjectId,
    pub value: f32,
    /// Whether a stronger one of its category counts instead.
    pub is_overridden: bool,
    pub is_beneficial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub id: u32,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contract {
    pub id: u32,
    pub name: String,
    pub description: String,
    /// The protocol's: 1 available, 2 under way, 3 done, and 4 + n once n steps are made.
    pub stage: u32,
    /// The stage in words.
    pub progress: String,
}
