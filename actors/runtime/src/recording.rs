//! Records what some actors handle, so that they can handle it again.
//!
//! Actors are deterministic, so only what reaches them from outside the group is kept whole, as an
//! input `I` of the caller's own. What they send one another, their timers and their jobs' results
//! are made again by the replay; the recording just names each by its stamp, to fix the order
//! and the time.

use std::sync::Arc;

use types::Moment;

use crate::{
    Control, Message, Port,
    mailbox::{Happening, Stamp},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry<I> {
    pub at: Moment,
    pub actor: String,
    pub step: Step<I>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step<I> {
    Built,
    /// It was told to crash, or one of its jobs panicked.
    Crashed,
    Restarted(String),
    /// It handled the message with this sender and serial number.
    From(String, u64),
    Input(I),
    /// It was told to stop, which is where a replay ends.
    Stopped,
}

impl<I> Step<I> {
    pub(crate) fn map<J>(self, convert: impl FnOnce(I) -> J) -> Step<J> {
        match self {
            Self::Built => Step::Built,
            Self::Crashed => Step::Crashed,
            Self::Restarted(peer) => Step::Restarted(peer),
            Self::From(sender, serial) => Step::From(sender, serial),
            Self::Input(input) => Step::Input(convert(input)),
            Self::Stopped => Step::Stopped,
        }
    }
}

/// Shows `keep` each message that an actor handles, on its own thread. Call this before it starts.
pub fn note_messages<M: Message>(
    port: &Port<M>,
    keep: impl Fn(Moment, &M) + Send + Sync + 'static,
) {
    port.mailbox.add_journal(Box::new(move |at, happening| {
        if let Happening::Handling(_, message) = happening {
            keep(at, message);
        }
    }));
}

pub struct Recorder<I> {
    group: Arc<[&'static str]>,
    keep: Arc<dyn Fn(Entry<I>) + Send + Sync>,
}

impl<I: 'static> Recorder<I> {
    /// `keep` is called on the actors' own threads, and must keep the order of its calls.
    pub fn new(group: &[&'static str], keep: impl Fn(Entry<I>) + Send + Sync + 'static) -> Self {
        Self { group: group.into(), keep: Arc::new(keep) }
    }

    /// Call this for each actor of the group, before it starts.
    pub fn follow<M: Message>(&self, port: &Port<M>, input_of: fn(&M) -> Option<I>) {
        let (name, group, keep) = (port.name(), Arc::clone(&self.group), Arc::clone(&self.keep));
        port.mailbox.add_journal(Box::new(move |at, happening| {
            let step = match *happening {
                Happening::Built => Step::Built,
                Happening::Obeying(Control::Crash) => Step::Crashed,
                Happening::Obeying(Control::Stop) => Step::Stopped,
                Happening::Obeying(Control::Restarted(peer)) => Step::Restarted(peer.name.into()),
                Happening::Obeying(Control::Pause | Control::Resume) => return,
                Happening::Handling(Stamp { from, serial }, _) if group.contains(&from) => {
                    Step::From(from.to_owned(), serial)
                }
                Happening::Handling(Stamp { from, .. }, message) => match input_of(message) {
                    Some(input) => Step::Input(input),
                    None => return tracing::warn!("the recording misses a message from {from}"),
                },
            };
            keep(Entry { at, actor: name.to_owned(), step });
        }));
    }
}
