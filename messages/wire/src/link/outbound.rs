//! Cuts messages into fragments, packs those into numbered packets, and keeps each packet until
//! the peer has acknowledged it.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
    time::Duration,
};

use types::Moment;

use super::{LinkEnd, inbound::MAX_REQUESTED};
use crate::{
    Queue,
    packet::{self, Draft, Fragment, Header, Keystream, MAX_FRAGMENT_BYTES},
};

/// Unacknowledged packets. Both ACE's window of keys and a socket's usual buffer hold more.
const WINDOW: usize = 128;
const MAX_BACKLOG_BYTES: usize = 3 << 20;
/// With the window full, nothing new can show the peer a gap, so we resend unasked.
const UNBLOCK_EVERY: Duration = Duration::from_secs(1);
/// However often it is asked for, a packet is resent no faster than this.
const RESEND_SPACING: Duration = Duration::from_millis(100);

struct Waiting {
    number: u32,
    queue: Queue,
    /// The same bytes may wait for everyone in a crowd.
    bytes: Arc<[u8]>,
    fragments_sent: usize,
}

struct Unacked {
    datagram: Vec<u8>,
    sent_at: Moment,
    resent: bool,
}

pub(super) struct Outbound {
    keys: Keystream,
    next_message: u32,
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
    /// The last number used. The first to be used is 2.
    last: u32,
    /// The packets up to `last`, oldest first.
    unacked: VecDeque<Unacked>,
    requested: BTreeSet<u32>,
}

impl Outbound {
    pub(super) fn new(seed: u32, first_message: u32) -> Self {
        Self {
            keys: Keystream::new(seed),
            next_message: first_message,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            last: 1,
            unacked: VecDeque::new(),
            requested: BTreeSet::new(),
        }
    }

    pub(super) fn last(&self) -> u32 {
        self.last
    }

    pub(super) fn has_room(&self) -> bool {
        self.unacked.len() < WINDOW
    }

    pub(super) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn backlog(&self) -> usize {
        self.waiting_bytes
    }

    pub(super) fn is_all_acked(&self) -> bool {
        self.unacked.is_empty()
    }

    pub(super) fn queue(&mut self, queue: Queue, bytes: Arc<[u8]>) -> Result<(), LinkEnd> {
        if self.waiting_bytes + bytes.len() > MAX_BACKLOG_BYTES {
            return Err(LinkEnd::Backlog { limit: MAX_BACKLOG_BYTES });
        }
        self.waiting_bytes += bytes.len();
        let number = self.next_message;
        self.waiting.push_back(Waiting { number, queue, bytes, fragments_sent: 0 });
        self.next_message = number.wrapping_add(1);
        Ok(())
    }

    /// Moves as many waiting fragments into the draft as fit.
    pub(super) fn fill(&mut self, draft: &mut Draft) {
        while let Some(message) = self.waiting.front_mut() {
            let mut pieces = message.bytes.chunks(MAX_FRAGMENT_BYTES);
            let count = pieces.len().max(1);
            let fragment = Fragment {
                message: message.number,
                count: count as u16,
                index: message.fragments_sent as u16,
                queue: message.queue as u16,
                data: pieces.nth(message.fragments_sent).unwrap_or_default(),
            };
            if !draft.push(fragment) {
                return;
            }
            message.fragments_sent += 1;
            if message.fragments_sent == count {
                self.waiting_bytes -= message.bytes.len();
                self.waiting.pop_front();
            }
        }
    }

    /// Gives the draft the next number and the next key.
    pub(super) fn seal(&mut self, draft: Draft, mut header: Header, now: Moment) -> Vec<u8> {
        self.last = self.last.wrapping_add(1);
        header.sequence = self.last;
        let datagram = draft.seal(header, Some(self.keys.next_key()));
        self.unacked.push_back(Unacked { datagram: datagram.clone(), sent_at: now, resent: false });
        datagram
    }

    pub(super) fn acknowledge(&mut self, sequence: u32) {
        let still_out = self.last.saturating_sub(sequence) as usize;
        self.unacked.drain(..self.unacked.len().saturating_sub(still_out));
    }

    pub(super) fn request(&mut self, sequences: &[u32]) {
        let room = MAX_REQUESTED - self.requested.len();
        self.requested.extend(sequences.iter().take(room));
    }

    /// Resends what was asked for, and returns the numbers that we do not have.
    pub(super) fn resend(&mut self, now: Moment, out: &mut Vec<Vec<u8>>) -> Vec<u32> {
        let oldest = self.last.wrapping_sub(self.unacked.len() as u32).wrapping_add(1);
        if self.unblock_at().is_some_and(|at| at <= now) {
            self.requested.insert(oldest);
        }
        let mut gone = Vec::new();
        for sequence in std::mem::take(&mut self.requested) {
            match self.unacked.get_mut(sequence.wrapping_sub(oldest) as usize) {
                Some(packet) if packet.resent && now - packet.sent_at < RESEND_SPACING => {}
                Some(packet) => {
                    (packet.sent_at, packet.resent) = (now, true);
                    out.push(packet::resent(&packet.datagram));
                }
                None => gone.push(sequence),
            }
        }
        gone
    }

    fn unblock_at(&self) -> Option<Moment> {
        let oldest = self.unacked.front().filter(|_| !self.has_room())?;
        Some(oldest.sent_at + UNBLOCK_EVERY)
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        let ready = !self.requested.is_empty() || self.has_waiting() && self.has_room();
        if ready { Some(Moment::START) } else { self.unblock_at() }
    }
}
