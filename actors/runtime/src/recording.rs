//! Records what some actors handle, and has them handle it again.
//!
//! Actors are deterministic, so only what reaches them from outside the group is kept whole, as an
//! input `I` of the caller's own. What they send one another, their timers and their jobs' results
//! are made again by the replay; the recording just names each by its [`Stamp`], to fix the order
//! and the time.

use std::{collections::BTreeMap, sync::Arc};

use types::Moment;

use crate::{Control, Message, Port, Simulation, directory::Listed, mailbox::Stamp};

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
    fn map<J>(self, convert: impl FnOnce(I) -> J) -> Step<J> {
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

/// A [`Step`] as the actor's supervisor sees it.
pub(crate) enum Happening<'a, M> {
    Built,
    Obeying(Control),
    Handling(Stamp, &'a M),
}

pub(crate) type Journal<M> = Box<dyn Fn(Moment, Happening<'_, M>) + Send + Sync>;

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
        port.mailbox.set_journal(Box::new(move |at, happening| {
            let step = match happening {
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

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("{0:?} is not one of the recorded actors")]
    UnknownActor(String),
    #[error("the {0} actor was not sent what it was sent when this was recorded")]
    Diverged(String),
}

/// Drives the recorded actors of a simulation. The others stand still until it is finished.
pub struct Replay<'a> {
    simulation: &'a mut Simulation,
    is_exact: bool,
    actors: BTreeMap<&'static str, Arc<dyn Listed>>,
}

impl<'a> Replay<'a> {
    /// Repeats every delivery at its time. It takes the very code and data that were recorded.
    pub fn exact(simulation: &'a mut Simulation) -> Self {
        Self { simulation, is_exact: true, actors: BTreeMap::new() }
    }

    /// Repeats the inputs and the crashes at their times, and leaves the rest to the simulation.
    pub fn loose(simulation: &'a mut Simulation) -> Self {
        Self { simulation, is_exact: false, actors: BTreeMap::new() }
    }

    pub fn follow<M: Message>(&mut self, port: &Port<M>) {
        port.mailbox.set_replaying(self.is_exact);
        self.actors.insert(port.name(), Arc::clone(&port.mailbox) as _);
    }

    /// If the entry is an input, `send` is to put it in the actor's mailbox.
    pub fn play<I>(&mut self, entry: Entry<I>, send: impl FnOnce(I)) -> Result<(), ReplayError> {
        let Entry { at, actor, step } = entry;
        let Some(mailbox) = self.actors.get(actor.as_str()) else {
            return Err(ReplayError::UnknownActor(actor));
        };
        if self.is_exact {
            let repeated = self.simulation.repeat(mailbox.id(), at, &step.map(send));
            return if repeated { Ok(()) } else { Err(ReplayError::Diverged(actor)) };
        }
        self.simulation.run_for(at - self.simulation.now());
        if step.map(send) == Step::Crashed {
            mailbox.order(Control::Crash);
        }
        Ok(())
    }
}

/// The simulation can then go on from where the recording ended.
impl Drop for Replay<'_> {
    fn drop(&mut self) {
        self.simulation.end_replay();
    }
}
