//! Who is trading with whom, and what each has offered.

use std::collections::BTreeMap;

use types::ObjectId;

#[derive(Default)]
pub(crate) struct Trades {
    /// Both players of a trade are here, or neither.
    pub(crate) sides: BTreeMap<ObjectId, Side>,
}

#[derive(Default)]
pub(crate) struct Side {
    pub(crate) partner: ObjectId,
    pub(crate) offer: Vec<ObjectId>,
    pub(crate) accepts: bool,
    /// The exchange is with the store. Nothing can change it, and a closing waits for it.
    pub(crate) is_saving: bool,
    pub(crate) is_closing: bool,
}

impl Trades {
    pub(crate) fn is_offered_to(&self, id: ObjectId, item: ObjectId) -> bool {
        self.sides.get(&id).is_some_and(|side| self.sides[&side.partner].offer.contains(&item))
    }

    pub(crate) fn partner_if_idle(&self, id: ObjectId) -> Option<ObjectId> {
        self.sides.get(&id).filter(|side| !side.is_saving).map(|side| side.partner)
    }

    pub(crate) fn side(&mut self, id: ObjectId) -> &mut Side {
        self.sides.get_mut(&id).expect("both players of a trade have a side")
    }
}
