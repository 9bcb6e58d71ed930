//! To scripting, which runs plugins.

use std::{any::Any, sync::Arc};

use api::{ClientState, Outcome, plugins::Command};
use runtime::Reply;
use serde_json::Value;

#[derive(Debug)]
pub enum Message {
    /// From session, while a plugin is loaded.
    State(Arc<ClientState>),
    Command(Command, Reply<Outcome>),
    /// From the plugin of that name, on another of the player's characters or this one.
    Posted {
        plugin: String,
        from: String,
        value: Value,
    },
    /// From its own jobs and questions, whose types only it knows.
    Own(Box<dyn Any + Send>),
    /// From its own timers: a plugin's is due, and it is time to see whether their files have changed.
    Tick,
    Watch,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::State(_))
    }

    /// A character that has fallen behind is not rebuilt for what the others send it.
    fn may_be_lost(&self) -> bool {
        matches!(self, Self::Posted { .. })
    }
}
