//! The server's yes-or-no questions and pop-ups, which wait in line for the player.

use std::collections::VecDeque;

use api::Refusal;
use wire::{Action, ConfirmKind, Event, ServerMessage};

use crate::output::{Output, plain_lines};

/// Of each list. The oldest gives way.
const MAX_WAITING: usize = 50;

#[derive(Default)]
pub(crate) struct Questions {
    open: VecDeque<Question>,
    notices: VecDeque<String>,
}

struct Question {
    kind: ConfirmKind,
    context: u32,
    text: String,
}

impl Questions {
    pub(crate) fn summary(&self) -> api::questions::Questions {
        let open = self.open.iter().map(|question| question.text.clone()).collect();
        api::questions::Questions { open, notices: self.notices.iter().cloned().collect() }
    }

    /// The answer to the oldest question.
    pub(crate) fn answer(&self, yes: bool) -> Result<Action, Refusal> {
        let &Question { kind, context, .. } = self.open.front().ok_or(Refusal::NoQuestion)?;
        Ok(Action::ConfirmAnswer { kind, context, yes })
    }

    pub(crate) fn dismiss(&mut self) -> Result<(), Refusal> {
        self.notices.pop_front().map(drop).ok_or(Refusal::NothingOpen)
    }

    pub(crate) fn on_action(&mut self, action: &Action) {
        if let &Action::ConfirmAnswer { kind, context, .. } = action {
            self.withdraw(kind, context);
        }
    }

    pub(crate) fn on_message(&mut self, message: &ServerMessage, out: &mut Output) {
        let ServerMessage::Event { event, .. } = message else { return };
        match *event {
            Event::Confirm { kind, context, ref text } => {
                let text = match (kind, plain_lines(text)) {
                    (ConfirmKind::ALLEGIANCE, name) => {
                        format!("{name} would swear allegiance to you. Accept?")
                    }
                    (ConfirmKind::FELLOWSHIP, name) => {
                        format!("{name} invites you to a fellowship. Join?")
                    }
                    (_, text) => text,
                };
                self.withdraw(kind, context);
                out.event(api::Event::Question { text: text.clone() });
                push(&mut self.open, Question { kind, context, text });
            }
            // ACE asks nothing more of most kinds until it has had its answer.
            Event::ConfirmExpired { kind, context } => {
                let is_awaited = !matches!(kind, ConfirmKind::ALLEGIANCE | ConfirmKind::FELLOWSHIP);
                if self.withdraw(kind, context) && is_awaited {
                    out.act(Action::ConfirmAnswer { kind, context, yes: false });
                }
            }
            Event::PopupString(ref text) => {
                out.event(api::Event::Notice { text: plain_lines(text) });
                push(&mut self.notices, plain_lines(text));
            }
            _ => {}
        }
    }

    /// Returns whether it was open.
    fn withdraw(&mut self, kind: ConfirmKind, context: u32) -> bool {
        let index = self.open.iter().position(|it| (it.kind, it.context) == (kind, context));
        index.and_then(|index| self.open.remove(index)).is_some()
    }
}

fn push<T>(list: &mut VecDeque<T>, new: T) {
    list.drain(..list.len().saturating_sub(MAX_WAITING - 1));
    list.push_back(new);
}
