//! Questions and orders from a debugger. They overtake every message, and reach a paused actor.

use std::time::Duration;

use serde_json::Value;

use crate::Reply;

#[derive(Debug)]
pub enum Probe {
    Inspect(Reply<Inspection>),
    /// What is waiting, in the order in which it will be handled.
    Peek(Reply<Vec<Waiting>>),
    /// Has a paused actor handle up to so many messages, and says how many it did.
    Step(usize, Reply<usize>),
    /// Pauses the actor before each message of this kind, in place of any other kind.
    Break(Option<String>),
}

#[derive(Debug)]
pub struct Inspection {
    /// `None` while it is being rebuilt.
    pub state: Option<Value>,
    /// Each one's kind of message, and how soon it is due.
    pub timers: Vec<(String, Duration)>,
    /// The kind of message that started each, and how long ago.
    pub jobs: Vec<(String, Duration)>,
    pub is_paused: bool,
    pub breaks_on: Option<String>,
}

#[derive(Debug)]
pub struct Waiting {
    pub from: &'static str,
    pub kind: String,
    pub waited: Duration,
    pub text: String,
}
