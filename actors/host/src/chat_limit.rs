//! Holds chat to what a person types, on all channels together, and to what can be read.

use std::time::Duration;

use game::Allowances;
use types::Moment;
use wire::{Action, ClientMessage, RoomChat, names};

const PER_LINE: Duration = Duration::from_millis(500);
const PER_CHARACTER: Duration = Duration::from_millis(5);
/// Room for a pasted paragraph, or for the lines that a stalled link delivers at once.
const MAX_DEBT: Duration = Duration::from_secs(20);
const MAX_LINE_CHARACTERS: usize = 1000;

#[derive(Default)]
pub(crate) struct ChatLimit(Allowances);

impl ChatLimit {
    /// Charges for a message if it is chat. An error says why it must not be passed on.
    pub(crate) fn check(
        &mut self,
        account: &str,
        message: &ClientMessage,
        now: Moment,
    ) -> Result<(), String> {
        let (text, is_command) = match message {
            ClientMessage::Action { action: Action::Talk(text), .. } => {
                (text, text.starts_with('@'))
            }
            ClientMessage::Action {
                action:
                    Action::Emote(text) | Action::Tell { text, .. } | Action::ChatChannel { text, .. },
                ..
            }
            | ClientMessage::RoomChat(RoomChat::Say { text, .. }) => (text, false),
            _ => return Ok(()),
        };
        let length = text.chars().count();
        if length > MAX_LINE_CHARACTERS {
            return Err(format!(
                "That was not sent: a line holds at most {MAX_LINE_CHARACTERS} characters."
            ));
        }
        // Only the global channels carry every letter.
        if !is_command && !matches!(message, ClientMessage::RoomChat(_)) {
            names::check_text(text)?;
        }
        let cost = PER_LINE + PER_CHARACTER * length as u32;
        if is_command || self.0.try_charge(account, cost, MAX_DEBT, now) {
            Ok(())
        } else {
            Err("That was not sent: you are talking too fast. Wait a few seconds.".to_owned())
        }
    }
}
