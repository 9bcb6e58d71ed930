//! The changes on their way to the store, and what waits on each.
//!
//! One batch is with the store at a time, as one transaction. So when the store restarts, sending
//! that batch again is enough, and nothing can be written out of order. Each batch also takes
//! all the transactions that the game has run since the last, so they share one flush of the disk.

use std::collections::{BTreeMap, BTreeSet};

use game::{Awaited, Game};
use records::{Character, WriteSet};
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
    /// How many of those are in the batch that the store has, if it has one.
    sent: Option<usize>,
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

    Tell(ObjectId, Awaited),
    ConfirmBan(Admin),
}

/// Whoever waits to hear how a command went.
pub(crate) enum Admin {
    Player(ObjectId),
    Console(Reply<Result<String, String>>),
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

    pub(crate) fn send_next(
        &mut self,
        game: &mut Game,
        store: &Port<store::Message>,
        ctx: &mut Context<Message>,
    ) {
        if self.sent.is_none() && (!self.waiting.is_empty() || game.has_unsaved()) {
            self.sent = Some(self.waiting.len());
            self.serial += 1;
            let serial = self.serial;
            let reply = ctx.reply(move |outcome| Message::Committed { serial, outcome });
            ctx.send(store, store::Message::ChangePlayers { changes: self.batch(game), reply });
        }
    }

    /// The changes that this answer is for, unless it is for an earlier batch.
    pub(crate) fn answered(&mut self, serial: u64, is_saved: bool) -> Option<Vec<(Change, Then)>> {
        let sent = self.sent.take_if(|_| serial == self.serial)?;
        if is_saved {
            self.unsaved.clear();
        }
        Some(self.waiting.drain(..sent).collect())
    }

    pub(crate) fn store_restarted(&mut self) {
        self.sent = None;
    }

    /// For a host that is stopping, and so will hear no answer. A failure is the program's to report.
    pub(crate) fn send_all(
        &mut self,
        game: &mut Game,
        store: &Port<store::Message>,
        ctx: &mut Context<Message>,
    ) {
        let changes = self.batch(game);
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

    fn batch(&self, game: &mut Game) -> Vec<Change> {
        let earlier = self.unsaved.values().cloned().map(Change::Character);
        let mut changes: Vec<_> =
            earlier.chain(self.waiting.iter().map(|(change, _)| change.clone())).collect();
        // The game's writes go last, so that no save brings back a deleted character. One that
        // they only put back, after a deletion that failed, must not replace a newer save.
        let mut writes = game.next_batch();
        for change in &changes {
            if let Change::Character(saved) = change {
                writes.characters.retain(|&id, it| id != saved.id || it.is_none());
            }
        }
        changes.extend((writes != WriteSet::default()).then_some(Change::Game(writes)));
        changes
    }
}

fn subject(change: &Change) -> String {
    match change {
        Change::Account(account) => format!("the account {}", account.name),
        Change::Character(character) => character.name.clone(),
        Change::Ban(_) | Change::Unban(_) => "the bans".to_owned(),
        Change::Game(_) => "items and character sheets".to_owned(),
    }
}
