//! The yes-or-no question that each player has open, and what a yes would do.

use std::collections::BTreeMap;

use types::ObjectId;
use wire::ConfirmKind;

#[derive(Clone)]
pub(crate) enum Proposal {
    Contract(u32),
    /// A scene, by its flag. Either answer may play it.
    Choice {
        scene: String,
        speaker: Option<ObjectId>,
    },
    Fellowship {
        recruiter: ObjectId,
    },
    Oath {
        vassal: ObjectId,
    },
}

impl Proposal {
    pub(crate) fn kind(&self) -> ConfirmKind {
        match self {
            Self::Contract(_) | Self::Choice { .. } => ConfirmKind::YES_OR_NO,
            Self::Fellowship { .. } => ConfirmKind::FELLOWSHIP,
            Self::Oath { .. } => ConfirmKind::ALLEGIANCE,
        }
    }

    /// The player who is waiting for the answer.
    pub(crate) fn asker(&self) -> Option<ObjectId> {
        match *self {
            Self::Contract(_) | Self::Choice { .. } => None,
            Self::Fellowship { recruiter: asker } | Self::Oath { vassal: asker } => Some(asker),
        }
    }
}

#[derive(Default)]
pub(crate) struct Proposals {
    /// With the context that the answer must have.
    open: BTreeMap<ObjectId, (u32, Proposal)>,
    asked: u32,
}

impl Proposals {
    /// Returns its context, unless the player has another open.
    pub(crate) fn open(&mut self, id: ObjectId, proposal: Proposal) -> Option<u32> {
        if self.open.contains_key(&id) {
            return None;
        }
        self.asked = self.asked.wrapping_add(1);
        self.open.insert(id, (self.asked, proposal));
        Some(self.asked)
    }

    /// With no context, it closes whichever is open.
    pub(crate) fn close(&mut self, id: ObjectId, context: Option<u32>) -> Option<(u32, Proposal)> {
        self.open.get(&id).filter(|open| context.is_none_or(|it| it == open.0))?;
        self.open.remove(&id)
    }
}
