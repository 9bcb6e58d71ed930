//! Which of the peer's numbered packets have come, and when to ask for the rest.

use std::{collections::BTreeSet, time::Duration};

use types::Moment;

/// A packet this far past the first missing one is dropped.
const MAX_GAP: u32 = 4096;
/// As many as fit in a datagram.
pub(super) const MAX_REQUESTED: usize = 115;
/// Long enough for a packet that was merely overtaken.
const FIRST_REQUEST_AFTER: Duration = Duration::from_millis(30);
const REQUEST_EVERY: Duration = Duration::from_millis(300);

pub(super) struct Inbound {
    /// Everything up to here has come. Numbering starts at 2.
    in_order: u32,
    early: BTreeSet<u32>,
    /// The highest number that the peer is known to have used.
    announced: u32,
    request_at: Option<Moment>,
}

impl Inbound {
    pub(super) fn new() -> Self {
        Self { in_order: 1, early: BTreeSet::new(), announced: 1, request_at: None }
    }

    /// The number to acknowledge, which is never past a gap.
    pub(super) fn in_order(&self) -> u32 {
        self.in_order
    }

    pub(super) fn awaits(&self, sequence: u32) -> bool {
        let ahead = sequence.saturating_sub(self.in_order);
        (1..=MAX_GAP).contains(&ahead) && !self.early.contains(&sequence)
    }

    /// Whether this packet is missing although a later one has come.
    pub(super) fn is_overtaken(&self, sequence: u32) -> bool {
        self.awaits(sequence) && self.early.last().is_some_and(|&highest| highest > sequence)
    }

    pub(super) fn arrived(&mut self, sequence: u32, now: Moment) {
        self.announce(sequence, now);
        self.early.insert(sequence);
        while self.early.remove(&self.in_order.wrapping_add(1)) {
            self.in_order += 1;
        }
        if self.in_order >= self.announced {
            self.request_at = None;
        }
    }

    /// The peer has used this number. On a bare ack, that is what reveals a lost last packet.
    pub(super) fn announce(&mut self, sequence: u32, now: Moment) {
        if self.awaits(sequence) {
            self.announced = self.announced.max(sequence);
            self.request_at.get_or_insert(now + FIRST_REQUEST_AFTER);
        }
    }

    /// The peer had used nothing after `sequence`, whatever an earlier connection's stray ack said.
    pub(super) fn retract_after(&mut self, sequence: u32) {
        let highest = self.early.last().copied().unwrap_or(self.in_order);
        self.announced = self.announced.min(sequence).max(highest);
    }

    /// The numbers to ask for now, if it is time.
    pub(super) fn request(&mut self, now: Moment) -> Option<Vec<u32>> {
        self.request_at.take_if(|at| *at <= now)?;
        let missing = (self.in_order + 1..=self.announced).filter(|&number| self.awaits(number));
        let missing: Vec<u32> = missing.take(MAX_REQUESTED).collect();
        self.request_at = (!missing.is_empty()).then_some(now + REQUEST_EVERY);
        self.request_at.map(|_| missing)
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.request_at
    }
}
