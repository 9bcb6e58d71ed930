//! Casting, the spell bars, and components.

use serde::{Deserialize, Serialize};

use crate::{
    Refusal, Target,
    args::{Args, Row},
};

/// A spell is named as an object is, or by its number. Bars count from 0 here, and from 1 where a person types them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// It wields a wand and takes the stance, if need be. With no target, a harmful spell is for
    /// the selected monster or else the nearest, and any other for the selected player or else the caster.
    Cast {
        spell: String,
        on: Option<Target>,
    },
    List,
    Forget(String),
    /// With no `position`, it goes last.
    Pin {
        spell: String,
        bar: u32,
        position: Option<u32>,
    },
    Unpin {
        spell: String,
        bar: u32,
    },
    /// How many of a component `FillComponents` buys up to.
    Keep {
        component: String,
        count: u32,
    },
    FillComponents,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("cast SPELL [on NAME]", "Cast a spell, taking up a wand first", |args| {
        Ok(match args.before("on") {
            Some(mut spell) => Command::Cast { spell: spell.name()?, on: Some(args.target()?) },
            None => Command::Cast { spell: args.name()?, on: None },
        })
    }),
    Row::new("spells", "The spells that you know", |_| Ok(Command::List)),
    Row::new("forget SPELL", "Take a spell out of your spellbook for good", |args| {
        args.name().map(Command::Forget)
    }),
    Row::new("pin BAR SPELL", "Add a spell to one of the eight spell bars", |args| {
        Ok(Command::Pin { bar: bar(args)?, spell: args.name()?, position: None })
    }),
    Row::new("unpin BAR SPELL", "Take it off again", |args| {
        Ok(Command::Unpin { bar: bar(args)?, spell: args.name()? })
    }),
    Row::new(
        "keep COUNT COMPONENT",
        "Say how many of a component `fillcomps` buys up to",
        |args| {
            Ok(Command::Keep {
                count: args.number_in(0.0..=5000.0)? as u32,
                component: args.name()?,
            })
        },
    ),
    Row::new(
        "fillcomps",
        "Buy the components that you lack, from the open shop or the nearest",
        |_| Ok(Command::FillComponents),
    ),
];

fn bar(args: &mut Args) -> Result<u32, Refusal> {
    Ok(args.number_in(1.0..=8.0)? as u32 - 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Cast,
    Fizzled,
    Resisted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spell {
    pub id: u32,
    pub name: String,
    pub school: String,
    pub level: u32,
    pub mana: u32,
    pub beneficial: bool,
    pub self_only: bool,
    /// Of two enchantments with the same category, only the stronger counts.
    pub category: u32,
    /// How many seconds it lasts, or 0.
    pub duration: f64,
}

/// One that a known spell needs, or that the player has asked to keep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Component {
    pub name: String,
    /// That of its item.
    pub class: u32,
    /// What `fillcomps` buys up to.
    pub wanted: u32,
}
