//! Records what some actors handle, and has them handle it again.
//!
//! Actors are deterministic, so only what reaches them from outside the group is kept whole. What
//! they send one another, their timers and their jobs' results are made again by the replay; the
//! recording just names each by its [`Stamp`], to fix the order and the time.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use types::Moment;

use crate::{Control, Message, Port, Simulation, mailbox::Stamp};

/// Nanoseconds into the run, the actor, and what it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry(pub u64, pub String, pub Step);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Built,
    /// It was told to crash, or one of its jobs panicked.
    Crashed,
    Restarted(String),
    /// It handled the message with this sender and serial number.
    From(String, u64),
    Outside(Value),
    /// It was told to stop, which is where a replay ends.
    Stopped,
}

/// A [`Step`] as the actor's supervisor sees it.
pub(crate) enum Happening<'a, M> {
    Built,
    Obeying(Control),
    Handling(Stamp, &'a M),
}

pub(crate) type Journal<M> = Box<dyn Fn(Moment, Happening<'_, M>) + Send + Sync>;

pub struct Recorder {
    group: Arc<[&'static str]>,
    keep: Arc<dyn Fn(Entry) + Send + Sync>,
}

impl Recorder {
    /// `keep` is called on the actors' own threads, and must keep the order of its calls.
    pub fn new(group: &[&'static str], keep: impl Fn(Entry) + Send + Sync + 'static) -> Self {
        Self { group: group.into(), keep: Arc::new(keep) }
    }

    /// Call this for each actor of the group, before it starts.
    pub fn follow<M: Message + Serialize>(&self, port: &Port<M>) {
        let (name, group, keep) = (port.name(), Arc::clone(&self.group), Arc::clone(&self.keep));
        port.mailbox.set_journal(Box::new(move |at, happening| {
            let step = match happening {
                Happening::Built => Step::Built,
                Happening::Obeying(Control::Crash) => Step::Crashed,
                Happening::Obeying(Control::Stop) => Step::Stopped,
                Happening::Obeying(Control::Restarted(peer)) => Step::Restarted(peer.0.to_owned()),
                Happening::Obeying(Control::Pause | Control::Resume) => return,
                Happening::Handling(Stamp { from, serial }, _) if group.contains(&from) => {
                    Step::From(from.to_owned(), serial)
                }
                Happening::Handling(_, message) => match serde_json::to_value(message) {
                    Ok(message) => Step::Outside(message),
                    Err(error) => return tracing::warn!("the recording misses a message: {error}"),
                },
            };
            keep(Entry(at.since_start().as_nanos() as u64, name.to_owned(), step));
        }));
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("{0:?} is not one of the recorded actors")]
    UnknownActor(String),
    #[error("a recorded message cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("the {0} actor was not sent what it was sent when this was recorded")]
    Diverged(String),
}

/// Drives the recorded actors of a simulation. The others stand still until it is finished.
pub struct Replay<'a> {
    simulation: &'a mut Simulation,
    is_exact: bool,
    inlets: BTreeMap<&'static str, Inlet>,
}

type Inlet = Box<dyn Fn(Value) -> serde_json::Result<()>>;

impl<'a> Replay<'a> {
    /// Repeats every delivery at its time. It takes the very code and data that were recorded.
    pub fn exact(simulation: &'a mut Simulation) -> Self {
        Self { simulation, is_exact: true, inlets: BTreeMap::new() }
    }

    /// Feeds in what came from outside at its time, and leaves the rest to the simulation.
    pub fn loose(simulation: &'a mut Simulation) -> Self {
        Self { simulation, is_exact: false, inlets: BTreeMap::new() }
    }

    pub fn follow<M: Message + DeserializeOwned>(&mut self, port: &Port<M>) {
        port.mailbox.set_replaying(self.is_exact);
        let (name, port) = (port.name(), port.clone());
        let inlet = move |message| serde_json::from_value(message).map(|it| port.send_or_drop(it));
        self.inlets.insert(name, Box::new(inlet));
    }

    pub fn play(&mut self, Entry(nanoseconds, actor, step): Entry) -> Result<(), ReplayError> {
        let at = Moment::START + Duration::from_nanos(nanoseconds);
        let Some(inlet) = self.inlets.get(actor.as_str()) else {
            return Err(ReplayError::UnknownActor(actor));
        };
        if !self.is_exact {
            self.simulation.run_for(at - self.simulation.now());
        }
        let step = match step {
            Step::Outside(message) => inlet(message).map(|()| Step::Outside(Value::Null))?,
            other => other,
        };
        if self.is_exact && !self.simulation.repeat(&actor, at, &step) {
            return Err(ReplayError::Diverged(actor));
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
