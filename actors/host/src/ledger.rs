//! The changes on their way to the store, and what waits on each.
//!
//! One is with the store at a time. So when the store restarts, sending that one again is enough,
//! and nothing can be written out of order.

use std::collections::VecDeque;

use mail::{
    host::Message,
    store::{self, Change},
};
use runtime::{Context, Port, Reply};

pub(crate) struct Ledger<Then> {
    waiting: VecDeque<(Change, Then)>,
    /// Numbers the first waiting change, so that a second answer to an earlier one is ignored.
    serial: u64,
    is_first_sent: bool,
}

impl<Then> Default for Ledger<Then> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), serial: 0, is_first_sent: false }
    }
}

impl<Then> Ledger<Then> {
    pub(crate) fn add(&mut self, change: Change, then: Then) {
        self.waiting.push_back((change, then));
    }

    pub(crate) fn len(&self) -> usize {
        self.waiting.len()
    }

    pub(crate) fn send_next(&mut self, store: &Port<store::Message>, ctx: &mut Context<Message>) {
        if let Some((change, _)) = self.waiting.front().filter(|_| !self.is_first_sent) {
            let serial = self.serial;
            let reply = ctx.reply(move |outcome| Message::Committed { serial, outcome });
            ctx.send(store, store::Message::ChangePlayers { change: change.clone(), reply });
            self.is_first_sent = true;
        }
    }

    pub(crate) fn answered(&mut self, serial: u64) -> Option<(Change, Then)> {
        if serial != self.serial {
            return None;
        }
        self.serial += 1;
        self.is_first_sent = false;
        self.waiting.pop_front()
    }

    pub(crate) fn store_restarted(&mut self) {
        self.is_first_sent = false;
    }

    /// For a host that is stopping, and so will hear no answers.
    pub(crate) fn send_all(&mut self, store: &Port<store::Message>, ctx: &mut Context<Message>) {
        for (change, _) in self.waiting.drain(..) {
            ctx.send(store, store::Message::ChangePlayers { change, reply: Reply::ignored() });
        }
    }
}
