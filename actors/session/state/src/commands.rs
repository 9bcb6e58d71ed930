//! The steps of each feature's commands.

mod allegiance;
mod appraisal;
mod appraising;
mod books;
mod character;
mod chat;
mod combat;
mod creation;
mod equipment;
mod fellowship;
mod gates;
mod inventory;
mod lobby;
mod loot;
mod magic;
mod moves;
mod navigation;
mod objects;
mod options;
mod salvage;
mod stances;
mod trade;
mod travel;
mod uses;
mod vendors;

use api::{Answer, Command, Outcome, Refusal, panels, party, questions};

use crate::task::Task;

pub(crate) async fn run(command: Command, task: &Task) -> Outcome {
    if needs_hands(&command) {
        stances::interrupt(task).await?;
    }
    match command {
        Command::Plugins(_) | Command::Party(party::Command::As { .. }) => {
            task.delegate(command).await
        }
        Command::Console(_) | Command::Party(_) => Err(Refusal::ConsoleOnly),
        Command::Loot(command) => loot::run(command, task).await,
        Command::Lobby(command) => lobby::run(command, task).await,
        _ if task.with(|state| state.objects.player().is_none()) => Err(Refusal::NotInWorld),
        Command::Chat(command) => chat::run(command, task),
        Command::Travel(command) => travel::run(command, task),
        Command::Objects(command) => objects::run(command, task).await,
        Command::Inventory(command) => inventory::run(command, task).await,
        Command::Appraisal(command) => appraisal::run(command, task).await,
        Command::Books(command) => books::run(command, task).await,
        Command::Vendors(command) => vendors::run(command, task).await,
        Command::Trade(command) => trade::run(command, task).await,
        Command::Character(command) => character::run(command, task).await,
        Command::Combat(command) => combat::run(command, task).await,
        Command::Magic(command) => magic::run(command, task).await,
        Command::Fellowship(command) => fellowship::run(command, task).await,
        Command::Allegiance(command) => allegiance::run(command, task).await,
        Command::Options(command) => options::run(command, task).await,
        Command::Quests(api::quests::Command::List) => {
            Ok(Answer::Quests { quests: task.with(|it| it.character.quests(&it.data.tables)) })
        }
        Command::Questions(command) => answer(command, task),
        Command::Panels(command) => show_panel(command, task),
        Command::Navigation(command) => navigation::run(command, task).await,
        Command::Gate(action) => gates::run(action, task).await,
    }
}

/// Servers refuse these as busy while the player is attacking.
fn needs_hands(command: &Command) -> bool {
    use api::{inventory, magic, objects, options};
    match command {
        Command::Inventory(command) => *command != inventory::Command::CloseContainer,
        Command::Objects(command) => !matches!(command, objects::Command::Select(_)),
        Command::Options(options::Command::UseShortcut { .. })
        | Command::Magic(magic::Command::Cast { .. })
        | Command::Loot(api::loot::Command::Take)
        | Command::Travel(_) => true,
        _ => false,
    }
}

/// No server confirms an answer.
fn answer(command: questions::Command, task: &Task) -> Outcome {
    match command {
        questions::Command::Answer { yes } => task.act(task.with(|it| it.questions.answer(yes))?),
        questions::Command::Dismiss => task.with(|state| state.questions.dismiss())?,
    }
    Ok(Answer::Done)
}

fn show_panel(command: panels::Command, task: &Task) -> Outcome {
    task.with(|state| {
        let (panel, on) = match command {
            panels::Command::Show { panel, on } => (panel, on),
            panels::Command::Toggle(panel) => (panel, !state.panels.contains(&panel)),
        };
        state.panels.retain(|open| !(on && open.is_company() && panel.is_company()));
        if on { state.panels.insert(panel) } else { state.panels.remove(&panel) }
    });
    Ok(Answer::Done)
}
