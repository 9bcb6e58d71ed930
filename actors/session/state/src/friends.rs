//! The character's list of friends, as the server keeps it.

use std::collections::BTreeMap;

use types::ObjectId;
use wire::{Event, Friend, ServerMessage, names};

const WHOLE_LIST: u32 = 0;
const REMOVED: u32 = 2;
const MAX_FRIENDS: usize = 1000;

#[derive(Default)]
pub(crate) struct Friends(BTreeMap<ObjectId, Friend>);

impl Friends {
    pub(crate) fn on_message(&mut self, message: &ServerMessage) {
        let ServerMessage::Event { event: Event::FriendsList { friends, update_kind }, .. } =
            message
        else {
            return;
        };
        if *update_kind == WHOLE_LIST {
            self.0.clear();
        }
        for friend in friends {
            self.0.remove(&friend.guid);
            if *update_kind != REMOVED && self.0.len() < MAX_FRIENDS {
                self.0.insert(friend.guid, friend.clone());
            }
        }
    }

    pub(crate) fn named(&self, name: &str) -> Option<ObjectId> {
        names::find(self.0.values().map(|friend| (friend.name.as_str(), friend.guid)), name)
    }

    pub(crate) fn describe(&self) -> String {
        let entry =
            |it: &Friend| format!("{}{}", it.name, if it.online { " (online)" } else { "" });
        match self.0.values().map(entry).collect::<Vec<_>>() {
            names if names.is_empty() => "Your list of friends is empty.".to_owned(),
            names => format!("Your friends: {}.", names.join(", ")),
        }
    }
}
