//! Which actor a thread is working for, so that the log can say.

use std::cell::Cell;

thread_local! {
    static ACTOR: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// The actor whose message or job this thread has in hand.
pub fn current_actor() -> Option<&'static str> {
    ACTOR.get()
}

/// `work` must not panic.
pub(crate) fn as_actor<R>(name: &'static str, work: impl FnOnce() -> R) -> R {
    let outer = ACTOR.replace(Some(name));
    let result = work();
    ACTOR.set(outer);
    result
}
