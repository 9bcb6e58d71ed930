//! What can be asked for, and how it ends.

use serde::{Deserialize, Serialize};
use types::{
    ObjectId,
    gate::{GateAction, GateOutcome},
};

use crate::{
    Refusal, allegiance, appraisal, books, character, chat, combat, console, fellowship, inventory,
    lobby, loot, magic, navigation, objects, options, panels, party, plugins, questions, quests,
    trade, travel, vendors,
};

/// Declares [`Command`] with a variant for each feature, into which that feature's commands convert.
macro_rules! commands {
    ($($feature:ident($command:ty),)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Command {
            $($feature($command),)*
        }

        $(impl From<$command> for Command {
            fn from(command: $command) -> Self {
                Self::$feature(command)
            }
        })*
    };
}

impl From<crate::actors::Command> for Command {
    fn from(command: crate::actors::Command) -> Self {
        crate::console::Command::Actors(command).into()
    }
}

commands! {
    Lobby(lobby::Command),
    Chat(chat::Command),
    Travel(travel::Command),
    Objects(objects::Command),
    Inventory(inventory::Command),
    Appraisal(appraisal::Command),
    Books(books::Command),
    Vendors(vendors::Command),
    Trade(trade::Command),
    Character(character::Command),
    Combat(combat::Command),
    Magic(magic::Command),
    Fellowship(fellowship::Command),
    Allegiance(allegiance::Command),
    Options(options::Command),
    Questions(questions::Command),
    Quests(quests::Command),
    Panels(panels::Command),
    Loot(loot::Command),
    Navigation(navigation::Command),
    Plugins(plugins::Command),
    Party(party::Command),
Gate(GateAction),
    Console(console::Command),
}

/// Comes only once the thing has happened, or cannot.
pub type Outcome = Result<Answer, Refusal>;

/// In JSON it is just its fields, which are the result fields of the console's command.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Done,
    /// What was acted on. For a split, it is the new stack.
    Object {
        guid: ObjectId,
        name: String,
    },
    Taken {
        taken: Vec<inventory::Taken>,
    },
    Salvaged {
        salvage: Vec<inventory::Salvage>,
    },
    Examined(appraisal::Examined),
    Book(books::Book),
    Shop {
        guid: ObjectId,
        name: String,
        stock: Vec<vendors::Listing>,
        coins: u32,
    },
    /// `price` is what was paid, to the vendor or by it, and `coins` what the player now has.
    Deal {
        price: u32,
        coins: u32,
    },
    /// The trade is complete if the partner had accepted already.
    Accepted {
        complete: bool,
    },
    Raised {
        name: String,
        value: u32,
        unassigned_xp: u64,
        skill_credits: u32,
    },
    Fought {
        outcome: combat::Ending,
        guid: ObjectId,
        name: String,
    },
    Cast {
        outcome: magic::Ending,
        name: String,
    },
    Spells {
        spells: Vec<magic::Spell>,
    },
    Allegiance {
        allegiance: Option<allegiance::Allegiance>,
    },
    Quests {
        quests: Vec<quests::Quest>,
    },
    Judged(loot::Verdict),
    Arrived {
        #[serde(flatten)]
        at: navigation::Location,
        metres: f64,
    },
    Places {
        places: Vec<navigation::Place>,
    },
    Route {
        route: std::sync::Arc<automation::route::Route>,
    },
    Plugins {
        plugins: Vec<plugins::Plugin>,
    },
    Value {
        value: serde_json::Value,
    },
    Gate(GateOutcome),
}
