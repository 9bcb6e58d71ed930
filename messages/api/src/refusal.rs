//! Why a command did not happen, and the one place that words it.

use std::fmt;

use serde::{Deserialize, Serialize};
use types::creation::Flaw;

use crate::permission::Permission;

/// In JSON, `code` is the variant's name. Scripts depend on it, so a released one is never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Refusal {
    NotInWorld,
    InPortalSpace,
    NotFound {
        name: String,
    },
    NoAnswer,
    /// The link was lost while the command waited.
    Disconnected {
        reason: String,
    },
    TooManyCommands,
    /// `error` is the protocol's code, or 0. `reason` is what the server said, if anything.
    ServerRefused {
        error: u32,
        reason: Option<String>,
    },

    /// Any failure that has no code of its own.
    Failed {
        reason: String,
    },

    // Typing a command.
    /// `usages` are those of the commands that begin with the word.
    UnknownCommand {
        word: String,
        usages: Vec<String>,
    },
    ConsoleOnly,
    Usage {
        cause: String,
        usage: String,
    },
    LineTooLong {
        limit: usize,
    },

    // The lobby.
    NotInLobby,
    NoSuchCharacter,
    Flawed {
        name: String,
        #[serde(flatten)]
        flaw: Flaw,
    },
    NoFreeSlot {
        slots: u32,
    },
    NotCreated,
    AlreadyConnected,

    // Chat.
    /// `why` is a sentence that names the letter.
    UnsendableText {
        why: String,
    },
    NobodyToReplyTo,
    NobodyToRetell,
    NoSuchFriend,
    DieAsksFirst,

    // Using things, and travel.
    OutOfReach,
    NotTeleported,
    NoGates,
    CannotLogOut {
        why: String,
    },
    NotUsable {
        name: String,
    },
    NeedsTarget {
        name: String,
    },
    Locked {
        name: String,
    },
    /// A container or a shop that was used stayed shut, and the server did not say why.
    NotOpened {
        name: String,
    },

    // Items.
    NotCarried {
        name: String,
    },
    NotMovable {
        name: String,
    },
    NoRoom,
    TooFew {
        name: String,
        count: u32,
    },
    NotWieldable {
        name: String,
    },
    NotAPack {
        name: String,
    },
    NotMergeable,
    StackFull,
    NoSalvageTool,
    NotSalvageable {
        name: String,
    },
    NothingOpen,
    NothingToRead {
        name: String,
    },
    EmptySlot,

    // Vendors and trade.
    NoVendor,
    NotForSale {
        name: String,
    },
    TooPoor {
        price: u32,
        held: u32,
    },
    Unwanted {
        name: String,
    },
    NotTrading,
    TradeCancelled,

    // The character.
    Untrained {
        name: String,
    },
    AlreadyTrained {
        name: String,
    },
    PastLastRank {
        left: u32,
    },
    TooLittleExperience {
        needed: u32,
        held: u64,
    },
    TooFewCredits {
        needed: u32,
        held: u32,
    },
    NoQuestion,

    // Combat and magic.
    NoEnemy,
    NotAttackable {
        name: String,
    },
    /// Attacks with a weapon, while a wand is wielded.
    HoldingCaster,
    NoCaster,
    UnknownSpell {
        name: String,
    },
    LacksComponents {
        names: Vec<String>,
    },
    /// A later command of the same kind has taken its place.
    Superseded,

    // Fellowships and allegiances.
    NoFellowship,
    InFellowship,
    NotTheLeader,
    /// Another player said no, or nothing.
    NotAccepted {
        name: String,
    },

    // Navigation.
    /// `why` is a clause.
    NoWay {
        why: String,
    },
    Blocked {
        by: String,
    },
    Dead,
    NoRoute,
    RouteFinished,
    /// The route would type these, and the player has not yet said that it may.
    UntrustedRoute {
        lines: Vec<String>,
    },
    NoProfile,
    PatternTooSlow {
        rule: String,
    },

    // Plugins, and other characters.
    NoSuchPlugin {
        name: String,
    },
    /// `error` has the file and line.
    PluginFailed {
        error: String,
    },
    NotPermitted {
        plugin: String,
        permission: Permission,
    },
    NoSuchClient {
        name: String,
    },
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::Failed { reason }
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        reason.to_owned().into()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInWorld => f.write_str("You are not in the world."),
            Self::InPortalSpace => f.write_str("You cannot do that from portal space."),
            Self::NotFound { name } => write!(f, "Nothing here is called {name:?}."),
            Self::NoAnswer => f.write_str("The server did not answer."),
            Self::Disconnected { reason } => f.write_str(reason),
            Self::TooManyCommands => f.write_str("Too many commands are waiting already."),
            Self::ServerRefused { reason: Some(reason), .. } => f.write_str(reason),
            Self::ServerRefused { .. } => f.write_str("The server refused, and gave no reason."),

            Self::Failed { reason } => f.write_str(reason),
            Self::UnknownCommand { word, usages } if usages.is_empty() => {
                write!(f, "there is no command {word:?}; `help` lists them")
            }
            Self::UnknownCommand { usages, .. } => write!(f, "usage: {}", usages.join(", or ")),
            Self::ConsoleOnly => f.write_str("Only the console can do that."),
            Self::Usage { usage, .. } if usage.starts_with('/') => write!(f, "Usage: {usage}"),
            Self::Usage { cause, usage } => write!(f, "{cause} (usage: {usage})"),
            Self::LineTooLong { limit } => write!(f, "A line can have {limit} characters at most."),

            Self::NotInLobby => f.write_str("This is not character selection; `logout` first."),
            Self::NoSuchCharacter => f.write_str("This account has no such character."),
            Self::Flawed { name, flaw } if name.is_empty() => {
                write!(f, "Nobody was created: {flaw}.")
            }
            Self::Flawed { name, flaw } => write!(f, "{name} was not created: {flaw}."),
            Self::NoFreeSlot { slots } => write!(f, "All {slots} character slots are in use."),
            Self::NotCreated => f.write_str("The server did not create the character."),
            Self::AlreadyConnected => f.write_str("The connection has not been lost."),

            Self::UnsendableText { why } => f.write_str(why),
            Self::NobodyToReplyTo => f.write_str("Nobody has sent you a tell."),
            Self::NobodyToRetell => f.write_str("You have not sent a tell."),
            Self::NoSuchFriend => f.write_str("You have no friend of that name."),
            Self::DieAsksFirst => f.write_str(
                "/die asks first, which only the window's chat can do. \
                 At the console, the command is `die`.",
            ),

            Self::OutOfReach => f.write_str("You cannot get there."),
            Self::NotTeleported => {
                f.write_str("The portal did not take you; the chat may say why.")
            }
            Self::NoGates => f.write_str("This server has no gates."),
            Self::CannotLogOut { why } => f.write_str(why),
            Self::NotUsable { name } => write!(f, "{name} cannot be used."),
            Self::NeedsTarget { name } => write!(f, "{name} must be used on something."),
            Self::Locked { name } => write!(f, "{name} is locked."),
            Self::NotOpened { name } => write!(f, "{name} did not open."),
            Self::NotCarried { name } => write!(f, "You have nothing called {name:?}."),
            Self::NotMovable { name } => write!(f, "{name} cannot be picked up."),
            Self::NoRoom => f.write_str("There is no room for that."),
            Self::TooFew { name, count } => {
                write!(f, "There are only {count} in that stack of {name}.")
            }
            Self::NotWieldable { name } => write!(f, "{name} cannot be worn or held there."),
            Self::NotAPack { name } => write!(f, "{name} cannot hold that."),
            Self::NotMergeable => f.write_str("Those do not stack together."),
            Self::StackFull => f.write_str("That stack is full."),
            Self::NoSalvageTool => f.write_str("You have no salvaging tool."),
            Self::NotSalvageable { name } => {
                write!(f, "{name} is of no material that can be salvaged.")
            }
            Self::NothingOpen => f.write_str("Nothing of that kind is open."),
            Self::NothingToRead { name } => write!(f, "Nothing is written on {name}."),
            Self::EmptySlot => f.write_str("That slot of the quick bar is empty."),
            Self::NoVendor => f.write_str("There is no vendor here."),
            Self::NotForSale { name } => write!(f, "The vendor has nothing called {name:?}."),
            Self::TooPoor { price, held } => write!(f, "That costs {price}, and you have {held}."),
            Self::Unwanted { name } => write!(f, "The vendor does not want {name}."),
            Self::NotTrading => f.write_str("You are not trading with anyone."),
            Self::TradeCancelled => f.write_str("The trade did not go through."),
            Self::Untrained { name } => write!(f, "You are not trained in {name}."),
            Self::AlreadyTrained { name } => write!(f, "You are trained in {name} already."),
            Self::PastLastRank { left } => write!(f, "It can be raised only {left} more."),
            Self::TooLittleExperience { needed, held } => {
                write!(f, "That takes {needed} experience, and you have {held} to spend.")
            }
            Self::TooFewCredits { needed, held } => {
                write!(f, "That takes {needed} skill credits, and you have {held}.")
            }
            Self::NoQuestion => f.write_str("Nothing is waiting for an answer."),
            Self::NoEnemy => f.write_str("There is no monster near."),
            Self::NotAttackable { name } => write!(f, "You cannot attack {name}."),
            Self::HoldingCaster => {
                f.write_str("A wand is for spells: cast one, or wield a weapon.")
            }
            Self::NoCaster => f.write_str("You need a wand to cast spells."),
            Self::UnknownSpell { name } => write!(f, "You know no spell called {name:?}."),
            Self::LacksComponents { names } => write!(f, "That spell needs {}.", names.join(", ")),
            Self::Superseded => f.write_str("You have gone on to something else."),
            Self::NoWay { why } => write!(f, "There is no way there: {why}."),
            Self::Blocked { by } => write!(f, "The way is blocked by {by}."),
            Self::Dead => f.write_str("You have died."),
            Self::NoRoute => f.write_str("No route is loaded, or it has no waypoints."),
            Self::RouteFinished => f.write_str("The route is finished."),
            Self::UntrustedRoute { lines } => {
                write!(f, "This route types these as you: {lines:?}. `route trust` allows that.")
            }
            Self::NoProfile => f.write_str("No loot profile is loaded."),
            Self::PatternTooSlow { rule } => {
                write!(f, "A pattern of the loot rule {rule:?} takes too long.")
            }
            Self::NoSuchPlugin { name } => write!(f, "No plugin called {name:?} is loaded."),
            Self::PluginFailed { error } => f.write_str(error),
            Self::NotPermitted { plugin, permission } => {
                write!(
                    f,
                    "{plugin} may not {permission} things. `plugin allow {plugin} {permission}` lets it."
                )
            }
            Self::NoSuchClient { name } => write!(f, "You are playing nobody called {name:?}."),
            Self::NoFellowship => f.write_str("You are in no fellowship."),
            Self::InFellowship => f.write_str("You are in a fellowship already."),
            Self::NotTheLeader => f.write_str("Only the fellowship's leader can do that."),
            Self::NotAccepted { name } => write!(f, "{name} has not accepted."),
        }
    }
}

impl std::error::Error for Refusal {}

impl Refusal {
    /// As the console and plugins are given it.
    pub fn fields(&self) -> serde_json::Value {
        serde_json::json!({ "error": self.to_string(), "code": serde_json::json!(self)["code"] })
    }
}
