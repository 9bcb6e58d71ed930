//! Fighting with weapons.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::{Target, args::Row};

/// With no target, an attack is on the selected monster, or else the nearest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Until one side dies or the target is lost.
    Attack(Option<Target>),
    /// One request, which the server repeats only if the character's options say so.
    Strike(Option<Target>),
    /// A swing that has begun is finished.
    Disengage,
    /// The stance that suits what is wielded, or peace.
    Stance {
        on: bool,
    },
    /// From 0 to 1. For a missile it is accuracy.
    SetPower(f32),
    SetHeight(Height),
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new(
        "attack [NAME]",
        "Fight with what you wield, until one side dies or you lose it",
        |args| Ok(Command::Attack(args.target().ok())),
    ),
    Row::new("disengage", "Stop attacking", |_| Ok(Command::Disengage)),
    Row::new("stance on|off", "Take up your weapon's stance, or stand at peace", |args| {
        Ok(Command::Stance { on: args.either("on", "off")? })
    }),
    Row::new("power SHARE", "Set the power bar, from 0 (quick) to 1 (hard)", |args| {
        Ok(Command::SetPower(args.number_in(0.0..=1.0)? as f32))
    }),
    Row::new("aim high|middle|low", "Choose the height of your attacks", |args| {
        let height = serde_json::from_value(args.word()?.to_lowercase().into());
        height.map(Command::SetHeight).map_err(|it| args.error(it))
    }),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Height {
    High = 1,
    #[default]
    Middle,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The target is dead, by whoever's hand.
    Killed,
    Died,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combat {
    /// What is being attacked.
    pub target: Option<ObjectId>,
    pub last_attacker: Option<ObjectId>,
    /// The share of its health that the selection has, once the server has said.
    pub selection_health: Option<f32>,
    pub power: f32,
    pub height: Height,
    /// When the power bar began to fill, in seconds of the client's clock. It fills in one.
    pub charging_since: Option<f64>,
}

impl Default for Combat {
    fn default() -> Self {
        Self {
            target: None,
            last_attacker: None,
            selection_health: None,
            power: 0.5,
            height: Height::default(),
            charging_since: None,
        }
    }
}

/// A blow or a bolt between the player and another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    /// Servers give only the other's name, so this is the likeliest of that name.
    pub guid: Option<ObjectId>,
    pub name: String,
    /// `None` if it was evaded or resisted.
    pub damage: Option<u32>,
    pub critical: bool,
}
