//! What is said and heard.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// A line typed in chat: speech, or a `/` or `@` command.
    Say(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Counts from 1 and never repeats in a run, so a reader can tell what is new.
    pub number: u64,
    pub channel: Channel,
    /// The whole line as shown, with no control characters.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Speech,
    Tell,
    Emote,
    System,
    Problem,
}
