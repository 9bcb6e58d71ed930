//! Tells a load that met a failed read from one that found a record absent.
//!
//! A load carries on past what it cannot read, however deep that is, so the failures are counted
//! for the thread instead of being returned through every loader.

use std::cell::Cell;

thread_local! {
    static FAILED_READS: Cell<u64> = const { Cell::new(0) };
}

#[derive(Debug)]
pub struct Attempt<T> {
    pub value: T,
    /// Unless this is zero, `value` lacks something that a later attempt may find.
    pub failed_reads: u64,
}

pub fn attempt<T>(load: impl FnOnce() -> T) -> Attempt<T> {
    let before = FAILED_READS.get();
    let value = load();
    Attempt { value, failed_reads: FAILED_READS.get() - before }
}

/// Counts the error, if it is about bytes that could not be had rather than bytes that are absent.
pub(crate) fn count_if_failed_read(error: &dat::Error) {
    use dat::Error::{Directory, Io, Record};
    if matches!(error, Io { .. } | Directory { .. } | Record { .. }) {
        FAILED_READS.set(FAILED_READS.get() + 1);
    }
}
