//! Switches and the quick bar. No server confirms a change to either.

use api::{Answer, Outcome, Refusal, options::Command};
use wire::{Action, Shortcut};

use super::objects::use_alone;
use crate::{names::Among, task::Task};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    match command {
        Command::Set { index, on } => task.act(Action::SetOption { index, on }),
        Command::SetShortcut { slot, item: None } => task.act(Action::RemoveShortcut { slot }),
        Command::SetShortcut { slot, item: Some(item) } => {
            let object = task.find(&item, Among::Carried)?;
            let shortcuts = task.with(|state| state.options.shortcuts.clone());
            for (&slot, _) in shortcuts.iter().filter(|&(&at, &it)| at == slot || it == object) {
                task.act(Action::RemoveShortcut { slot });
            }
            task.act(Action::AddShortcut(Shortcut { slot, object, ..Shortcut::default() }));
            return Ok(task.answer_with(object));
        }
        Command::UseShortcut { slot } => {
            let item = task.with(|it| {
                it.options.shortcuts.get(&slot).copied().filter(|&id| it.inventory.owns(id))
            });
            return use_alone(item.ok_or(Refusal::EmptySlot)?, task).await;
        }
    }
    Ok(Answer::Done)
}
