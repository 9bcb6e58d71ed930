//! An actor under a debugger: looked into, stepped, and stopped at a kind of message.

use std::sync::atomic::Ordering::Relaxed;

use super::Supervised;
use crate::{
    Actor, Inspection, Message, Probe, Waiting,
    mailbox::Envelope,
    message::{kind_of, text_of},
};

pub(super) struct Breakpoint {
    kind: String,
    /// The message that it stopped at is next, and must not stop it again.
    is_hit: bool,
}

impl Breakpoint {
    pub(super) fn stops(&mut self, message: &impl Message) -> bool {
        kind_of(message).eq_ignore_ascii_case(&self.kind) && {
            self.is_hit = !self.is_hit;
            self.is_hit
        }
    }
}

pub(super) fn answer<A: Actor>(supervised: &mut Supervised<A>, probe: Probe) {
    match probe {
        Probe::Inspect(reply) => reply.send(inspect(supervised)),
        Probe::Peek(reply) => reply.send(peek(supervised)),
        Probe::Step(count, reply) => {
            // Stepping goes past a breakpoint, as in any debugger.
            let breakpoint = supervised.breakpoint.take();
            let handled = (0..count).take_while(|_| supervised.handle_next()).count();
            supervised.breakpoint =
                breakpoint.map(|it| Breakpoint { is_hit: it.is_hit && handled == 0, ..it });
            reply.send(handled);
        }
        Probe::Break(kind) => {
            supervised.breakpoint = kind.map(|kind| Breakpoint { kind, is_hit: false })
        }
    }
}

fn inspect<A: Actor>(supervised: &mut Supervised<A>) -> Inspection {
    let state = supervised.guarded(|actor, _| actor.inspect());
    let ctx = &supervised.ctx;
    let job = |job: &crate::actor::RunningJob| {
        (job.started_by.map_or("start", |it| &it.kind).to_owned(), ctx.now - job.since)
    };
    Inspection {
        state,
        timers: ctx.timers.iter().map(|(due, message)| (kind_of(message), due - ctx.now)).collect(),
        jobs: ctx.jobs.iter().map(job).collect(),
        is_paused: supervised.mailbox().metrics.paused.load(Relaxed),
        breaks_on: supervised.breakpoint.as_ref().map(|it| it.kind.clone()),
    }
}

fn peek<A: Actor>(supervised: &Supervised<A>) -> Vec<Waiting> {
    let (mailbox, mut all) = (supervised.mailbox(), Vec::new());
    let mut list = |Envelope { message, stamp, sent, .. }: &Envelope<A::Message>| {
        let waited = supervised.ctx.now - *sent;
        all.push(Waiting {
            from: stamp.from,
            kind: kind_of(message),
            waited,
            text: text_of(message),
        });
    };
    supervised.in_hand.iter().for_each(&mut list);
    mailbox.snapshots.for_each(&mut list);
    mailbox.answers.for_each(|answer| answer.outcome.iter().for_each(&mut list));
    supervised.commands.iter().for_each(&mut list);
    mailbox.commands.for_each(&mut list);
    all
}
