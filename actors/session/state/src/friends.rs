//! The character's friends and squelches, as the server keeps them.

use std::{collections::BTreeMap, sync::Arc};

use types::ObjectId;
use wire::{Event, Friend, ServerMessage, names};

use crate::output::plain;

const WHOLE_LIST: u32 = 0;
const REMOVED: u32 = 2;
const MAX_FRIENDS: usize = 1000;

#[derive(Default)]
pub(crate) struct Friends {
    known: BTreeMap<ObjectId, Friend>,
    pub(crate) shown: Arc<api::friends::Friends>,
}

impl Friends {
    pub(crate) fn on_message(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::Event { event: Event::FriendsList { friends, update_kind }, .. } => {
                self.amend(friends, *update_kind)
            }
            ServerMessage::Event { event: Event::Squelches { characters, .. }, .. } => {
                Arc::make_mut(&mut self.shown).squelched =
                    characters.entries.iter().map(|(_, it)| plain(&it.name)).collect();
            }
            _ => {}
        }
    }

    fn amend(&mut self, friends: &[Friend], update_kind: u32) {
        if update_kind == WHOLE_LIST {
            self.known.clear();
        }
        for friend in friends {
            self.known.remove(&friend.guid);
            if update_kind != REMOVED && self.known.len() < MAX_FRIENDS {
                self.known.insert(friend.guid, friend.clone());
            }
        }
        let shown = self
            .known
            .values()
            .map(|it| api::friends::Friend { name: plain(&it.name), online: it.online });
        Arc::make_mut(&mut self.shown).friends = shown.collect();
    }

    pub(crate) fn named(&self, name: &str) -> Option<ObjectId> {
        names::find(self.known.values().map(|friend| (friend.name.as_str(), friend.guid)), name)
    }

    pub(crate) fn describe(&self) -> String {
        let entry =
            |it: &Friend| format!("{}{}", it.name, if it.online { " (online)" } else { "" });
        match self.known.values().map(entry).collect::<Vec<_>>() {
            names if names.is_empty() => "Your list of friends is empty.".to_owned(),
            names => format!("Your friends: {}.", names.join(", ")),
        }
    }
}
