//! The counts by which updates to an object are put in order.

use crate::codec::{Reader, Result, Wire, Writer};

/// A wrapping count that tells a fresh update from a stale one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counter(pub u16);

impl Counter {
    pub fn is_newer_than(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0).cast_signed() > 0
    }

    /// Counts one on, and gives the new value.
    pub fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        *self
    }

    /// Takes the value of `seen` if that is newer, and says whether it was.
    pub fn catch_up(&mut self, seen: Self) -> bool {
        let newer = seen.is_newer_than(*self);
        if newer {
            *self = seen;
        }
        newer
    }
}

impl Wire for Counter {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.0);
    }
}
