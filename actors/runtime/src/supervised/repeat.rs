//! An actor driven by a recording, in place of its mailbox and its clock.

use std::{iter, mem::discriminant};

use types::Moment;

use super::Supervised;
use crate::{Actor, Message, Step, mailbox::Stamp};

impl<A: Actor> Supervised<A> {
    /// Returns false if the step names a message that has not been made.
    pub(crate) fn repeat(&mut self, at: Moment, step: &Step<()>) -> bool {
        self.ctx.now = at;
        // The recording has its own notices of restarts, at the times when they were heard.
        self.mailbox().control.take_all();
        match step {
            Step::Built => self.build_if_due(None),
            Step::Crashed => self.crash(),
            Step::Restarted(peer) => {
                // An embedded host's actors take no part in a replay.
                if let Some(peer) = self.directory().id_of(peer) {
                    self.guarded(|actor, ctx| actor.peer_restarted(peer, ctx));
                }
            }
            Step::Stopped => {}
            Step::Input(()) => return self.deliver_stamped(|stamp| stamp == Stamp::EDGE),
            Step::From(from, serial) => {
                return self.deliver_stamped(|stamp| stamp.from == from && stamp.serial == *serial);
            }
        }
        true
    }

    pub(crate) fn end_replay(&mut self) {
        self.mailbox().set_replaying(false);
        self.in_hand.extend(self.mailbox().set_aside.take_all());
        self.mailbox().ring();
    }

    fn deliver_stamped(&mut self, is_wanted: impl Fn(Stamp) -> bool) -> bool {
        let (mailbox, epoch) = (&self.ctx.port.mailbox, self.ctx.epoch);
        let answers = mailbox.answers.take_all().into_iter().filter(|answer| answer.epoch == epoch);
        self.in_hand.extend(answers.filter_map(|answer| answer.outcome.ok()));
        self.in_hand.extend(mailbox.set_aside.take_all());
        self.in_hand.extend(iter::from_fn(|| self.ctx.take_due_timer()));

        let wanted = self.in_hand.iter().position(|envelope| is_wanted(envelope.stamp));
        let Some(envelope) = wanted.and_then(|index| self.in_hand.remove(index)) else {
            return false;
        };
        if envelope.message.is_snapshot() {
            // These were superseded in the recorded run, and will never be asked for.
            self.in_hand.retain(|older| {
                discriminant(&older.message) != discriminant(&envelope.message)
                    || older.stamp.from != envelope.stamp.from
                    || older.stamp.serial > envelope.stamp.serial
            });
        }
        self.deliver(envelope);
        true
    }
}
