//! What a player has asked to do to an object, and may have to walk to it for.

use types::{ObjectId, item::Locations};
use wire::{Action, Event, WeenieError};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Errand {
    Use(ObjectId),
    UseOn {
        item: ObjectId,
        target: ObjectId,
    },
    Trade(ObjectId),
    Swear(ObjectId),
    /// `target` is the item, or whatever it goes into or comes out of.
    Move {
        request: ItemMove,
        target: ObjectId,
    },
    Give {
        item: ObjectId,
        amount: i32,
        recipient: ObjectId,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ItemMove {
    pub(crate) item: ObjectId,
    /// How many of the stack, as the client gave it. `None` is all.
    pub(crate) amount: Option<i32>,
    pub(crate) to: Destination,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Container { id: ObjectId, slot: u32 },
    Stack(ObjectId),
    Wielded(Locations),
    Ground,
}

impl Errand {
    /// What the player must be near.
    pub(crate) fn target(self) -> ObjectId {
        match self {
            Self::Use(target)
            | Self::UseOn { target, .. }
            | Self::Trade(target)
            | Self::Swear(target)
            | Self::Move { target, .. } => target,
            Self::Give { recipient, .. } => recipient,
        }
    }

    /// The event that ends it unfinished.
    pub(crate) fn failure(self, error: WeenieError) -> Event {
        match self {
            Self::Use(_) | Self::UseOn { .. } => Event::UseDone(error),
            Self::Trade(_) | Self::Swear(_) => Event::WeenieError(error),
            Self::Move { request: ItemMove { item, .. }, .. } | Self::Give { item, .. } => {
                Event::InventoryFailed { item, error }
            }
        }
    }
}

impl ItemMove {
    /// `None` if the action is no move of an item.
    pub(crate) fn of(action: &Action) -> Option<Self> {
        use Destination::{Container, Ground, Stack, Wielded};
        let (item, amount, to) = match *action {
            Action::PutInContainer { item, container: id, slot } => {
                (item, None, Container { id, slot })
            }
            Action::SplitToContainer { stack, container: id, slot, amount } => {
                (stack, Some(amount), Container { id, slot })
            }
            Action::Drop(item) => (item, None, Ground),
            Action::SplitToGround { stack, amount } => (stack, Some(amount), Ground),
            Action::Wield { item, location } => (item, None, Wielded(location)),
            Action::SplitToWield { stack, location, amount } => {
                (stack, Some(amount), Wielded(location))
            }
            Action::Merge { source, target, amount } => (source, Some(amount), Stack(target)),
            _ => return None,
        };
        Some(Self { item, amount, to })
    }
}
