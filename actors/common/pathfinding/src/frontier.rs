//! The open list of a best-first search.

use std::{cmp::Reverse, collections::BinaryHeap};

pub(crate) struct Frontier<T>(BinaryHeap<Reverse<(u32, T)>>);

impl<T: Ord> Frontier<T> {
    pub(crate) fn new() -> Self {
        Self(BinaryHeap::new())
    }

    /// Floats that are not negative are in the order of their bits.
    pub(crate) fn push(&mut self, cost: f32, item: T) {
        self.0.push(Reverse((cost.abs().to_bits(), item)));
    }

    pub(crate) fn pop(&mut self) -> Option<(f32, T)> {
        self.0.pop().map(|Reverse((cost, item))| (f32::from_bits(cost), item))
    }
}
