//! To navigation, which finds ways and has physics walk them.

use api::{Outcome, navigation::Command};
use runtime::Reply;
use types::places::Portal;

#[derive(Debug)]
pub enum Message {
    /// From session, which has turned the names that it knows into objects and positions.
    Command(Command, Reply<Outcome>),
    /// From session: the player has gone through this portal.
    Travelled(Portal),
    /// From session.
    Files(std::sync::Arc<world::Assets>),
    /// From its own timers, jobs and questions: a running task can go on.
    Resume(u64),
}

impl runtime::Message for Message {}
