//! The latest entries of something that only grows, such as the chat.

use std::ops::Bound;

use rpds::RedBlackTreeMapSync;
use serde::{Deserialize, Serialize};

const MAX_ENTRIES: usize = 500;

/// Entries are numbered from 1, and no number repeats in a run. So a reader that has skipped some
/// snapshots can still tell what is new. Copies share their entries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Log<T>(RedBlackTreeMapSync<u64, T>);

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self(RedBlackTreeMapSync::new_sync())
    }
}

impl<T> Log<T> {
    pub fn push(&mut self, entry: T) {
        let number = self.last_number() + 1;
        self.0.insert_mut(number, entry);
        if self.0.size() > MAX_ENTRIES {
            self.0.remove_mut(&(number - MAX_ENTRIES as u64));
        }
    }

    /// 0 before the first entry.
    pub fn last_number(&self) -> u64 {
        self.0.last().map_or(0, |(&number, _)| number)
    }

    /// The entries after this number that are still kept, oldest first.
    pub fn since(&self, number: u64) -> impl DoubleEndedIterator<Item = (u64, &T)> {
        let later = self.0.range((Bound::Excluded(number), Bound::Unbounded));
        later.map(|(&number, entry)| (number, entry))
    }
}
