//! To the console, which runs commands for the window, the control socket and scripts.

use std::{fmt, path::PathBuf};

use runtime::{Delivery, Reply};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Debug)]
pub enum Message {
    /// Commands run side by side: whoever wants them in order waits for each answer.
    Run(CommandLine, Reply<Outcome>),
    /// The whole lines that a partly typed one may become.
    Complete(String, Reply<Vec<String>>),
    /// From the watcher on a tapped actor.
    Tapped(Delivery),
    /// From its own timers and questions: a running command can go on.
    Resume(u64),
    ShowTaps,
}

impl runtime::Message for Message {}

pub struct CommandLine {
    pub text: String,
    /// What the file names in it are relative to. Empty is this process's own working folder.
    pub folder: PathBuf,
}

impl CommandLine {
    pub const MAX_BYTES: usize = 4096;
}

impl<T: Into<String>> From<T> for CommandLine {
    fn from(text: T) -> Self {
        Self { text: text.into(), folder: PathBuf::new() }
    }
}

impl fmt::Debug for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        without_password(&self.text).fmt(f)
    }
}

/// A line as it may be echoed, traced or kept in a history: `host password` loses its last part.
pub fn without_password(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_it = |pair: &[&str]| {
        pair[0].eq_ignore_ascii_case("host") && pair[1].eq_ignore_ascii_case("password")
    };
    let is_passed_on = words.first().is_some_and(|word| word.eq_ignore_ascii_case("as"));
    match words.windows(3).position(is_it).filter(|&at| at == 0 || is_passed_on) {
        Some(at) => words[..at + 3].join(" "),
        None => line.trim().to_owned(),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub ok: bool,
    /// The `--json` line: `command`, `ok`, and `error` or the command's own fields.
    pub json: Map<String, Value>,
    /// The same for a person, with no control characters but line ends.
    pub text: String,
}
