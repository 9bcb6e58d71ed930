//! Dying and recalling. They are done once asked for; the teleport, if any, is an event.

use api::{
    Answer, Outcome, Refusal,
    travel::{Command, Recall},
};
use wire::Action;

use crate::task::Task;

pub(super) fn run(command: Command, task: &Task) -> Outcome {
    task.act(match command {
        Command::AskToDie => return Err(Refusal::DieAsksFirst),
        Command::Die => Action::Suicide,
        Command::Recall(Recall::Lifestone) => Action::TeleToLifestone,
        Command::Recall(Recall::Marketplace) => Action::TeleToMarketplace,
        Command::Recall(Recall::House) => Action::TeleToHouse,
        Command::Recall(Recall::Mansion) => Action::TeleToMansion,
        Command::Recall(Recall::Hometown) => Action::TeleToAllegianceHometown,
        Command::Recall(Recall::PkArena) => Action::TeleToPkArena,
        Command::Recall(Recall::PkLiteArena) => Action::TeleToPkLiteArena,
    });
    Ok(Answer::Done)
}
