//! Joins fragments into whole messages.
//!
//! Fragments may come late or twice; each message comes out once, in order. Asking for lost
//! packets belongs to [`super::inbound`].

use std::collections::BTreeMap;

use super::LinkEnd;
use crate::packet::{Fragment, MAX_FRAGMENT_BYTES};

/// What one end will hold for the other, in fragments.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) one_message: usize,
    pub(super) unfinished: usize,
}

pub(super) struct Assembly {
    room: Room,
    next: u32,
    /// By message and index, each with the count that it claimed.
    held: BTreeMap<(u32, u16), (u16, Vec<u8>)>,
    /// How many of the next message's first fragments are known to be held.
    in_a_row: u16,
}

impl Assembly {
    pub(super) fn new(first_message: u32, room: Room) -> Self {
        Self { room, next: first_message, held: BTreeMap::new(), in_a_row: 0 }
    }

    /// Appends to `whole` the messages that this fragment completes or unblocks.
    pub(super) fn add(
        &mut self,
        fragment: Fragment<'_>,
        whole: &mut Vec<Vec<u8>>,
    ) -> Result<(), LinkEnd> {
        let Fragment { message, count, index, data, .. } = fragment;
        if usize::from(count) > self.room.one_message || data.len() > MAX_FRAGMENT_BYTES {
            return Err(LinkEnd::MessageTooLong {
                limit: self.room.one_message * MAX_FRAGMENT_BYTES,
            });
        }
        if self.held.len() >= self.room.unfinished {
            return Err(LinkEnd::TooMuchUnfinished {
                limit: self.room.unfinished * MAX_FRAGMENT_BYTES,
            });
        }
        if message >= self.next {
            self.held.entry((message, index)).or_insert_with(|| (count, data.to_vec()));
            whole.extend(std::iter::from_fn(|| self.take_next()));
        }
        Ok(())
    }

    fn take_next(&mut self) -> Option<Vec<u8>> {
        let count = self.held.get(&(self.next, 0))?.0;
        while self.in_a_row < count {
            self.held.get(&(self.next, self.in_a_row))?;
            self.in_a_row += 1;
        }
        let mut message = Vec::new();
        while let Some(first) = self.held.first_entry().filter(|first| first.key().0 == self.next) {
            let ((_, index), (_, data)) = first.remove_entry();
            message.extend(data.iter().filter(|_| index < count));
        }
        self.next = self.next.wrapping_add(1);
        self.in_a_row = 0;
        Some(message)
    }
}
