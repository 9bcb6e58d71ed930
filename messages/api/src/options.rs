//! The settings that the server keeps for a character: its switches and its quick bar.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use types::{
    ObjectId,
    options::{SHORTCUT_SLOTS, Switch, Switches},
};

use crate::{
    Refusal, Target,
    args::{Args, Row},
};

/// Slots count from 0 here, and from 1 where a person types them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// `index` is that of a [`Switch`].
    Set {
        index: u32,
        on: bool,
    },
    /// With no `item`, it empties the slot.
    SetShortcut {
        slot: u32,
        item: Option<Target>,
    },
    UseShortcut {
        slot: u32,
    },
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("option OPTION on|off", "Set one of the options that the server keeps", |args| {
        let key = args.word()?.to_lowercase();
        let switch = Switch::ALL.into_iter().find(|it| it.key == key);
        let switch = switch.ok_or_else(|| args.error(format!("there is no option {key:?}")))?;
        Ok(Command::Set { index: switch.index, on: args.either("on", "off")? })
    }),
    Row::new("shortcut SLOT [ITEM]", "Put an item on the quick bar, or empty the slot", |args| {
        Ok(Command::SetShortcut { slot: slot(args)?, item: args.target().ok() })
    }),
    Row::new("quick SLOT", "Use what is in a slot of the quick bar", |args| {
        Ok(Command::UseShortcut { slot: slot(args)? })
    }),
];

fn slot(args: &mut Args) -> Result<u32, Refusal> {
    Ok(args.number_in(1.0..=SHORTCUT_SLOTS.into())? as u32 - 1)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub switches: Switches,
    /// By slot.
    pub shortcuts: BTreeMap<u32, ObjectId>,
    pub spell_bars: [Vec<u32>; 8],
    /// How many to keep of each component, by its item's class.
    pub components: BTreeMap<u32, u32>,
}
