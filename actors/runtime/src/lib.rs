//! Bounded ports, supervision and simulation for waygate's actors.
//!
//! An [`Actor`] is a plain state machine: it gets a message and the time, and sends through typed
//! [`Port`]s. [`Supervised`] wraps it with its mailbox, timers and restarts, and four drivers run
//! that same wrapper: [`Threads`] on actix, the main thread by hand, [`Simulation`] on a virtual
//! clock, and [`TestActor`] against [`Mock`] mailboxes.

mod accounts;
mod actor;
mod clock;
mod control;
mod current;
mod directory;
mod history;
mod mailbox;
mod message;
mod metrics;
mod outbox;
mod port;
mod probe;
mod recording;
mod replay;
mod reply;
mod simulation;
mod supervised;
mod tasks;
mod testing;
mod threads;
mod timers;

use actor::Job;
pub use actor::{Actor, Context};
pub use clock::Clock;
pub use control::{ActorId, Control};
pub use current::current_actor;
pub use directory::{Directory, Shutdown, UnknownActor};
pub use history::{Hop, HopId, Route};
pub use mailbox::Refused;
pub use message::Message;
pub use metrics::Delivery;
pub use port::Port;
pub use probe::{Inspection, Probe, Waiting};
pub use recording::{Entry, Recorder, Step, note_messages};
pub use replay::{Replay, ReplayError};
pub use reply::{Answer, Reply};
/// For [`Actor::inspect`].
pub use serde_json::{Value as Tree, json as tree};
pub use simulation::Simulation;

pub use supervised::Supervised;
pub use tasks::{Task, Tasks};
pub use testing::{Mock, TestActor};
pub use threads::{Thread, Threads};
pub use types::MailboxReport;

#[cfg(test)]
mod tests;
