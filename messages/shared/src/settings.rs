//! To settings, which watches the config file and sends each actor its section.

use config::{Edit, Loaded, Problem, SaveError};
use runtime::Reply;
use serde_json::Value;

/// Of its mailbox. A process has one, which its host and all of its clients share.
pub const CAPACITY: usize = 32;

#[derive(Debug)]
pub enum Message {
    /// A dotted key's value, as the actor that owns it holds it.
    Get {
        key: String,
        reply: Reply<Result<Value, String>>,
    },
    /// Changes a key for this run only, and answers as `Get` would afterwards.
    Set {
        key: String,
        value: String,
        reply: Reply<Result<Value, String>>,
    },
    Diff(Reply<Vec<Changed>>),
    /// From the settings panel: changes to make now, and to write into the file.
    Save(Vec<Edit>),
    /// From the file watcher.
    FileTouched,

    // From its own timer and jobs.
    FileSettled,
    /// `None` if there is no file.
    Read(Option<Result<Box<Loaded>, Problem>>),
    Saved(Result<(), SaveError>),
}

/// A setting that is not at its default, and where its value came from.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Changed {
    pub key: String,
    pub value: Value,
    pub default: Value,
    pub from: &'static str,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::FileTouched)
    }
}
