//! What every message has to tell its mailbox.

use std::fmt::Debug;

/// What an actor receives: an enum with a variant for each thing that it can be told.
pub trait Message: Debug + Send + 'static {
    /// A snapshot replaces an unread one of the same variant, and is never refused.
    ///
    /// It may overtake commands, but a command never overtakes a snapshot sent before it.
    fn is_snapshot(&self) -> bool {
        false
    }

    /// Whether the recipient does without this command, as with a datagram or a sound. One that
    /// misses any other is rebuilt, and its peers send it their whole state again.
    fn may_be_lost(&self) -> bool {
        false
    }
}
