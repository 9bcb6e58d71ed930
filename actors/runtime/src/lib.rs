//! Bounded ports, supervision and simulation for waygate's actors.
//!
//! An [`Actor`] is a plain state machine: it gets a message and the time, and sends through typed
//! [`Port`]s. [`Supervised`] wraps it with its mailbox, timers and restarts, and four drivers run
//! that same wrapper: [`Threads`] on actix, the main thread by hand, [`Simulation`] on a virtual
//! clock, and [`TestActor`] against [`Mock`] mailboxes.

mod actor;
mod clock;
mod current;
mod directory;
mod mailbox;
mod metrics;
mod outbox;
mod port;
mod recording;
mod simulation;
mod supervised;
mod testing;
mod threads;
mod timers;

pub use actor::{Actor, Context, Message};
pub use clock::Clock;
pub use current::current_actor;
pub use directory::{Control, Directory, Shutdown, UnknownActor};
pub use metrics::{Delivery, MailboxReport};
pub use port::{ActorId, Answer, Port, Refused, Reply};
pub use recording::{Entry, Recorder, Replay, ReplayError, Step};
pub use simulation::Simulation;
use supervised::Job;
pub use supervised::Supervised;
pub use testing::{Mock, TestActor};
pub use threads::{Thread, Threads};

#[cfg(test)]
mod tests;
