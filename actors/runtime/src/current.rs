//! Which actor and message a thread is working for, so that the log can say and replies know their cause.

use std::cell::Cell;

use crate::HopId;

thread_local! {
    static CURRENT: Cell<Option<(&'static str, HopId)>> = const { Cell::new(None) };
}

/// The actor whose message or job this thread has in hand.
pub fn current_actor() -> Option<&'static str> {
    CURRENT.get().map(|(name, _)| name)
}

pub(crate) fn current_hop() -> HopId {
    CURRENT.get().map(|(_, hop)| hop).unwrap_or_default()
}

/// `work` must not panic.
#[inline]
pub(crate) fn as_actor<R>(name: &'static str, hop: HopId, work: impl FnOnce() -> R) -> R {
    let outer = CURRENT.replace(Some((name, hop)));
    let result = work();
    CURRENT.set(outer);
    result
}
