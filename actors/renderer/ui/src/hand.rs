//! What the player has begun to do with an item, and has not yet finished.

use types::ObjectId;

#[derive(Default)]
pub(crate) struct Hand {
    /// A key or a kit that is waiting for a click on its target.
    pub(crate) using: Option<ObjectId>,
    /// A stack, and how many to take from it.
    pub(crate) splitting: Option<(ObjectId, u32)>,
    /// Items that have been put forward, until the button is pressed.
    pub(crate) to_sell: Vec<ObjectId>,
    pub(crate) to_salvage: Vec<ObjectId>,
}

/// egui's payload while an item is dragged.
#[derive(Clone, Copy)]
pub(crate) struct Dragged(pub(crate) ObjectId);

impl Hand {
    /// Returns whether there was anything to give up.
    pub(crate) fn cancel(&mut self) -> bool {
        self.using.take().is_some() | self.splitting.take().is_some()
    }
}
