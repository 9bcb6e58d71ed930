//! How a refused request about an item is told to a client.

use types::ObjectId;
use wire::{Event, WeenieError};

use crate::{objects::Objects, transaction::Refusal};

/// The code in the event that ends the request, and the event that explains it, if ACE has one.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    error: WeenieError,
    reason: Option<Box<Event>>,
}

impl Failure {
    pub(crate) const UNEXPLAINED: Self = Self::code(WeenieError::NONE);
    /// The player moved away, or someone else was first.
    pub(crate) const CANCELLED: Self = Self::code(WeenieError::CANCELLED);

    pub(crate) const fn code(error: WeenieError) -> Self {
        Self { error, reason: None }
    }

    pub(crate) fn because(reason: Event) -> Self {
        Self { error: WeenieError::NONE, reason: Some(reason.into()) }
    }

    pub(crate) fn error(error: WeenieError) -> Self {
        Self::because(Event::WeenieError(error))
    }

    pub(crate) fn words(text: impl Into<String>) -> Self {
        Self::because(Event::TransientString(text.into()))
    }

    pub(crate) fn end_move(self, objects: &mut Objects, player: ObjectId, item: ObjectId) {
        self.end(objects, player, |error| Event::InventoryFailed { item, error });
    }

    pub(crate) fn end_use(self, objects: &mut Objects, player: ObjectId) {
        self.end(objects, player, Event::UseDone);
    }

    /// A vendor's refusal names the player as the item, and then ends like a use.
    pub(crate) fn end_deal(self, objects: &mut Objects, player: ObjectId) {
        let error = self.error;
        self.end_move(objects, player, player);
        objects.event(player, Event::UseDone(error));
    }

    pub(crate) fn end_offer(self, objects: &mut Objects, player: ObjectId, item: ObjectId) {
        self.end(objects, player, |error| Event::TradeFailed { item, error });
    }

    /// For a request that has no ending of its own.
    pub(crate) fn tell(self, objects: &mut Objects, player: ObjectId) {
        objects.event(player, self.reason.map_or(Event::WeenieError(self.error), |reason| *reason));
    }

    /// The reason goes first, since a client stops listening at the ending.
    fn end(self, objects: &mut Objects, player: ObjectId, ending: impl Fn(WeenieError) -> Event) {
        if let Some(reason) = self.reason {
            objects.event(player, *reason);
        }
        objects.event(player, ending(self.error));
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let explained = Self::words(refusal.words());
        match refusal {
            Refusal::Attuned => Self::code(WeenieError::ATTUNED),
            Refusal::Reserved => Self::code(WeenieError::ON_OFFER),
            Refusal::NotAlike => Self { error: WeenieError::STACKS_DIFFER, ..explained },
            Refusal::StackFull | Refusal::NestedPack => Self::UNEXPLAINED,
            _ => explained,
        }
    }
}
