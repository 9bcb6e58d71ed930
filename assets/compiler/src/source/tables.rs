//! The shape of what a source says about the game's tables.

use serde::Deserialize;
use toml::Spanned;

use super::{
    lenient::list,
    numbers::{Exactly, Whole},
};

use super::lenient::Name;
type Text = Spanned<String>;
type Id = Spanned<Whole<1, 32_767>>;
type Amount = Whole<0, 1_000_000_000>;
type Credits = Whole<0, 999>;

/// Changes a stock skill. What is left out stays as it is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skill {
    pub name: Name,
    pub description: Option<Text>,
    pub formula: Option<Spanned<Formula>>,
    pub train: Option<Credits>,
    pub specialise: Option<Credits>,
    pub usable_untrained: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Formula {
    #[serde(deserialize_with = "list")]
    pub attributes: Vec<Name>,
    pub divisor: Whole<1, 100>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Vitals {
    pub health: Option<Spanned<Formula>>,
    pub stamina: Option<Spanned<Formula>>,
    pub mana: Option<Spanned<Formula>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Experience {
    pub attribute: Option<Spanned<Curve>>,
    pub vital: Option<Spanned<Curve>>,
    pub trained: Option<Spanned<Curve>>,
    pub specialised: Option<Spanned<Curve>>,
    pub level: Option<Spanned<Curve>>,
    pub credit_levels: Option<Vec<Whole<2, 1001>>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Curve {
    pub first: Option<Whole<1, 1_000_000_000>>,
    pub step: Option<Amount>,
    pub percent: Option<Whole<0, 1000>>,
    pub count: Option<Whole<1, 1000>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Title {
    pub id: Id,
    pub name: Name,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contract {
    pub id: Id,
    pub name: Name,
    pub description: Text,
    /// The townsperson who offers it.
    pub from: Name,
    /// The one who takes the item, if that is another.
    pub to: Option<Name>,
    pub item: Name,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pose {
    /// The game's name for the motion.
    pub motion: Name,
    #[serde(deserialize_with = "list")]
    pub typed: Vec<Text>,
    pub own: Text,
    pub others: Text,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manoeuvre {
    pub stance: Stance,
    pub attack: Attack,
    /// High, middle and low.
    pub motions: Exactly<3, Motion>,
}

/// A full motion command.
pub(crate) type Motion = u32;

// The numbers are those that the tables store.
types::keywords! {


    /// The low half of the stance's motion command.
    pub(crate) enum Stance {
        BareHands = 0x3C,
        OneHand = 0x3E,
        Shield = 0x40,
        TwoHands = 0x44,
        DualWield = 0x46,
    }

    pub(crate) enum Attack {
        Punch = 0x1,
        Thrust = 0x2,
        Slash = 0x4,
        Kick = 0x8,
    }
}
