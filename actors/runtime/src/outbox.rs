//! Where a refused command waits, with its sender, until the recipient has room.

use std::{collections::VecDeque, sync::Arc};

use crate::{Message, Port, Refused, mailbox::Envelope};

/// Commands kept for each recipient. Beyond this they are dropped and counted, and the recipient
/// has fallen behind.
const CAPACITY: usize = 4096;

/// Keeps the order of commands to each recipient; a full recipient delays no other.
#[derive(Default)]
pub(crate) struct Outbox {
    backlogs: Vec<Backlog>,
}

struct Backlog {
    recipient: *const (),
    /// Each tries to send one command, and says whether it is done with.
    attempts: VecDeque<Box<dyn FnMut() -> bool>>,
}

impl Outbox {
    #[inline]
    pub(crate) fn send<M: Message>(&mut self, to: &Port<M>, envelope: Envelope<M>) {
        if !self.backlogs.is_empty() {
            self.send_in_turn(to, envelope);
        } else if let Some(refused) = offer(to, envelope) {
            self.send_in_turn(to, refused);
        }
    }

    #[cold]
    fn send_in_turn<M: Message>(&mut self, to: &Port<M>, envelope: Envelope<M>) {
        let recipient = Arc::as_ptr(&to.mailbox).cast();
        let backlog = self.backlogs.iter().position(|backlog| backlog.recipient == recipient);
        let waiting = match backlog {
            Some(_) if !envelope.message.is_snapshot() => Some(envelope),
            _ => offer(to, envelope),
        };
        let Some(Envelope { message, stamp, .. }) = &waiting else { return };

        to.mailbox.metrics.count_refusal();
        let backlog = backlog.unwrap_or_else(|| {
            self.backlogs.push(Backlog { recipient, attempts: VecDeque::new() });
            self.backlogs.len() - 1
        });
        let attempts = &mut self.backlogs[backlog].attempts;
        if attempts.len() == CAPACITY {
            if message.may_be_lost() {
                return to.mailbox.metrics.count_drop();
            }
            // The oldest go, to leave room for the whole state that will follow.
            attempts.drain(..).for_each(|_| to.mailbox.metrics.count_drop());
            to.mailbox.note_gap_from(stamp.from);
        }
        let (to, mut waiting) = (to.clone(), waiting);
        attempts.push_back(Box::new(move || {
            waiting = waiting.take().and_then(|envelope| offer(&to, envelope));
            waiting.is_none()
        }));
    }

    pub(crate) fn flush(&mut self) {
        self.backlogs.retain_mut(|Backlog { attempts, .. }| {
            while attempts.front_mut().is_some_and(|attempt| attempt()) {
                attempts.pop_front();
            }
            !attempts.is_empty()
        });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.backlogs.is_empty()
    }
}

/// Hands the message back if it is worth another try.
#[inline]
fn offer<M: Message>(to: &Port<M>, envelope: Envelope<M>) -> Option<Envelope<M>> {
    match to.mailbox.offer(envelope).err()? {
        Refused::Full(envelope) => Some(envelope),
        Refused::Closed(_) => {
            to.mailbox.metrics.count_drop();
            None
        }
    }
}
