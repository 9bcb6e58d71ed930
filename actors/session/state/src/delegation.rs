//! What a command has asked of another actor, and is waiting for.

use std::collections::BTreeMap;

use api::{Command, Outcome, plugins};

use crate::output::CommandId;

#[derive(Debug)]
pub enum Returned {
    Outcome(Outcome),
    Colours(Vec<Option<[u8; 3]>>),
}

#[derive(Default)]
pub(crate) struct Delegation {
    pub(crate) returned: BTreeMap<CommandId, Returned>,
    /// The slash commands that plugins have added.
    pub(crate) verbs: Vec<String>,
}

impl Delegation {
    /// A line of chat that no table knows may be a plugin's.
    pub(crate) fn slash_command(&self, line: &str) -> Option<Command> {
        let (verb, text) = api::split_word(line.trim().strip_prefix('/')?);
        let verb = self.verbs.iter().find(|it| it.eq_ignore_ascii_case(verb))?.clone();
        Some(plugins::Command::Slash { verb, text: text.to_owned() }.into())
    }
}
