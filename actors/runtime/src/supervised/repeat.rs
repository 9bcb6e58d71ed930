//! An actor driven by a recording, in place of its mailbox and its clock.

use std::{iter, mem::discriminant};

use types::Moment;

use super::Supervised;
use crate::{Actor, Message, Step, mailbox::Stamp};

/// Returns false if the step names a message that has not been made.
pub(crate) fn repeat<A: Actor>(
    supervised: &mut Supervised<A>,
    at: Moment,
    step: &Step<()>,
) -> bool {
    supervised.ctx.now = at;
    // The recording has its own notices of restarts, at the times when they were heard.
    supervised.mailbox().control.take_all();
    match step {
        Step::Built => supervised.build_if_due(None),
        Step::Crashed => supervised.crash(),
        Step::Restarted(peer) => {
            // An embedded host's actors take no part in a replay.
            if let Ok(peer) = supervised.directory().id_of(peer) {
                supervised.guarded(|actor, ctx| actor.peer_restarted(peer, ctx));
            }
        }
        Step::Stopped => {}
        Step::Input(()) => return deliver_stamped(supervised, |stamp| stamp == Stamp::EDGE),
        Step::From(from, serial) => {
            return deliver_stamped(supervised, |stamp| {
                stamp.from == from && stamp.serial == *serial
            });
        }
    }
    true
}

pub(crate) fn end_replay<A: Actor>(supervised: &mut Supervised<A>) {
    supervised.mailbox().set_replaying(false);
    supervised.in_hand.extend(supervised.mailbox().set_aside.take_all());
    supervised.mailbox().ring();
}

fn deliver_stamped<A: Actor>(
    supervised: &mut Supervised<A>,
    is_wanted: impl Fn(Stamp) -> bool,
) -> bool {
    let (mailbox, epoch) = (&supervised.ctx.port.mailbox, supervised.ctx.epoch);
    let answers = mailbox.answers.take_all().into_iter().filter(|answer| answer.epoch == epoch);
    supervised.in_hand.extend(answers.filter_map(|answer| answer.outcome.ok()));
    supervised.in_hand.extend(mailbox.set_aside.take_all());
    supervised.in_hand.extend(iter::from_fn(|| supervised.ctx.take_due_timer()));

    let wanted = supervised.in_hand.iter().position(|envelope| is_wanted(envelope.stamp));
    let Some(envelope) = wanted.and_then(|index| supervised.in_hand.remove(index)) else {
        return false;
    };
    if envelope.message.is_snapshot() {
        // These were superseded in the recorded run, and will never be asked for.
        supervised.in_hand.retain(|older| {
            discriminant(&older.message) != discriminant(&envelope.message)
                || older.stamp.from != envelope.stamp.from
                || older.stamp.serial > envelope.stamp.serial
        });
    }
    supervised.deliver(envelope);
    true
}
