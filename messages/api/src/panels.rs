//! The game's panels that the player opens. A shop, a trade or a book opens its own.

use serde::{Deserialize, Serialize};

use crate::args::Row;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Show { panel: Panel, on: bool },
    Toggle(Panel),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Panel {
    Inventory,
    Character,
    Journal,
    Salvage,
    Spellbook,
    Components,
    Fellowship,
    Allegiance,
    Friends,
}

impl Panel {
    /// These three are the tabs of one window, so opening one closes the others.
    pub fn is_company(self) -> bool {
        matches!(self, Self::Fellowship | Self::Allegiance | Self::Friends)
    }
}

pub(crate) const ROWS: &[Row<Command>] = &[Row::new(
    "panel inventory|character|journal|salvage|spellbook|components|fellowship|allegiance|friends on|off",
    "Open or close a panel",
    |args| {
        let panel = serde_json::from_value(args.word()?.to_lowercase().into());
        Ok(Command::Show {
            panel: panel.map_err(|it| args.error(it))?,
            on: args.either("on", "off")?,
        })
    },
)];
