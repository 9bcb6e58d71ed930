//! What every message has to tell its mailbox.

use std::fmt::{self, Debug, Write};

const MAX_TEXT_BYTES: usize = 240;
const MAX_KIND_BYTES: usize = 40;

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

/// The name of its variant.
pub(crate) fn kind_of(message: &impl Debug) -> String {
    let mut text = clipped(message, MAX_KIND_BYTES);
    text.truncate(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
    text
}

/// The start of its `Debug` form.
pub(crate) fn text_of(message: &impl Debug) -> String {
    clipped(message, MAX_TEXT_BYTES)
}

fn clipped(message: &impl Debug, limit: usize) -> String {
    let mut clipped = Clipped { text: String::new(), limit };
    if write!(clipped, "{message:?}").is_err() {
        clipped.text.push('…');
    }
    clipped.text
}

/// Fails once full, which ends the formatting of a large snapshot early.
struct Clipped {
    text: String,
    limit: usize,
}

impl Write for Clipped {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = more.floor_char_boundary(self.limit - self.text.len());
        self.text.push_str(&more[..room]);
        if room == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
