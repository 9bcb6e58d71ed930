//! What can be seen of an actor from outside.

use std::collections::BTreeMap;

use serde::Serialize;

/// One row of the mailbox table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MailboxReport {
    pub name: &'static str,
    pub thread: &'static str,
    /// Commands waiting. Snapshots and answers take no place in the queue.
    pub depth: usize,
    pub capacity: usize,
    pub high_water: usize,
    pub handled: u64,
    /// Commands that found the mailbox full. Most of them wait in their sender's outbox.
    pub refused: u64,
    /// Commands that were never delivered.
    pub dropped: u64,
    /// Snapshots replaced by a newer one before they were read.
    pub superseded: u64,
    pub restarts: u64,
    pub wait_p99_us: u64,
    pub handle_p99_us: u64,
    /// Time spent handling messages, in all.
    pub busy_us: u64,
    pub paused: bool,
    /// Whether one message has been in hand for seconds.
    pub stuck: bool,
    /// Messages handled, by who sent them. Timers and answers count as the actor's own.
    pub senders: BTreeMap<&'static str, u64>,
}
