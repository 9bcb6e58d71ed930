//! The changes on their way to the store, and what waits on each.
//!
//! One batch is with the store at a time, as one transaction. So when the store restarts, sending
//! that batch again is enough, and nothing can be written out of order.

use std::collections::{BTreeMap, BTreeSet};

use game::Awaited;
use records::Character;
use runtime::{Context, Port, Reply};
use server::{
    host::Message,
    store::{self, Change},
};
use types::ObjectId;

use crate::connections::ConnectionId;

#[derive(Default)]
pub(crate) struct WriteQueue {
    waiting: Vec<(Change, Then)>,
    /// How many of those the store has.
    sent: usize,
    /// Numbers the batch, so that a second answer to an earlier one is ignored.
    serial: u64,
    /// Saves that failed, of what has happened all the same. They go with every batch until saved.
    unsaved: BTreeMap<ObjectId, Box<Character>>,
}

/// What follows once the store has answered for a change.
pub(crate) enum Then {
    Nothing,
    Admit(ConnectionId),
    ConfirmPassword(Reply<Result<(), String>>),
    ConfirmCreation(ConnectionId),
    ConfirmDeletion(ConnectionId, Box<Character>),
    Tell(ObjectId, Awaited),
}

impl WriteQueue {
    pub(crate) fn add(&mut self, change: Change, then: Then) {
        self.waiting.push((change, then));
    }

    pub(crate) fn save_later(&mut self, character: Box<Character>) {
        self.unsaved.insert(character.id, character);
    }

    pub(crate) fn len(&self) -> usize {
        self.waiting.len()
    }

    pub(crate) fn send_next(&mut self, store: &Port<store::Message>, ctx: &mut Context<Message>) {
        if self.sent == 0 && !self.waiting.is_empty() {
            self.sent = self.waiting.len();
            self.serial += 1;
            let serial = self.serial;
            let reply = ctx.reply(move |outcome| Message::Committed { serial, outcome });
            ctx.send(store, store::Message::ChangePlayers { changes: self.batch(), reply });
        }
    }

    /// The changes that this answer is for.
    pub(crate) fn answered(&mut self, serial: u64, is_saved: bool) -> Vec<(Change, Then)> {
        if serial != self.serial {
            return Vec::new();
        }
        if is_saved {
            self.unsaved.clear();
        }
        self.waiting.drain(..std::mem::take(&mut self.sent)).collect()
    }

    pub(crate) fn store_restarted(&mut self) {
        self.sent = 0;
    }

    /// For a host that is stopping, and so will hear no answer. A failure is the program's to report.
    pub(crate) fn send_all(&mut self, store: &Port<store::Message>, ctx: &mut Context<Message>) {
        let changes = self.batch();
        if changes.is_empty() {
            return;
        }
        let subjects: BTreeSet<_> = changes.iter().map(subject).collect();
        let (subjects, directory) = (Vec::from_iter(subjects).join(", "), ctx.directory().clone());
        let reply = Reply::new(move |outcome| {
            if let Err(cause) = outcome {
                directory.note_loss(format!("the latest changes to {subjects} are lost: {cause}"));
            }
        });
        ctx.send(store, store::Message::ChangePlayers { changes, reply });
    }

    fn batch(&self) -> Vec<Change> {
        let earlier = self.unsaved.values().cloned().map(Change::Character);
        earlier.chain(self.waiting.iter().map(|(change, _)| change.clone())).collect()
    }
}

fn subject(change: &Change) -> String {
    match change {
        Change::Account(account) => format!("the account {}", account.name),
        Change::Character(character) => character.name.clone(),
        Change::DeleteCharacter(id) => format!("character {id}"),
    }
}
