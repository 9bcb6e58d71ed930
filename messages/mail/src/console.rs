//! To the console, which runs commands for the window, the control socket and scripts.

use runtime::{Delivery, Reply};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Debug)]
pub enum Message {
    /// Commands run side by side: whoever wants them in order waits for each answer.
    Run(String, Reply<Outcome>),
    /// The whole lines that a partly typed one may become.
    Complete(String, Reply<Vec<String>>),
    /// From the watcher on a tapped actor.
    Tapped(Delivery),
    /// From its own timers and questions: a running command can go on.
    Resume(u64),
}

impl runtime::Message for Message {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub ok: bool,
    /// The `--json` line: `command`, `ok`, and `error` or the command's own fields.
    pub json: Map<String, Value>,
    /// The same for a person, with no control characters but line ends.
    pub text: String,
}
