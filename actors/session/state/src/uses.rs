//! Matches each UseDone, which names no use, with the command that it ends.

use std::collections::{BTreeMap, VecDeque};

use wire::{Event, ServerMessage, WeenieError};

use crate::output::CommandId;

#[derive(Default)]
pub(crate) struct Uses {
    /// Oldest first.
    open: VecDeque<CommandId>,
    done: BTreeMap<CommandId, WeenieError>,
}

impl Uses {
    pub(crate) fn on_message(&mut self, message: &ServerMessage) {
        let &ServerMessage::Event { event: Event::UseDone(error), .. } = message else { return };
        // A use that finds the player busy is refused at once, while the earlier one goes on.
        let ended =
            if error == WeenieError::BUSY { self.open.pop_back() } else { self.open.pop_front() };
        self.done.extend(ended.map(|id| (id, error)));
    }

    pub(crate) fn begin(&mut self, id: CommandId) {
        self.open.push_back(id);
    }

    pub(crate) fn result(&self, id: CommandId) -> Option<WeenieError> {
        self.done.get(&id).copied()
    }

    pub(crate) fn end(&mut self, id: CommandId) {
        self.open.retain(|&open| open != id);
        self.done.remove(&id);
    }
}
