//! Carries out a typed line: the console's own commands here, and the player's through session.

mod actors;
mod automation;
mod config;
mod events;
mod gates;
mod hosting;
mod party;
mod player;
mod sky;
mod tap;
mod top;
mod travel;
mod view;
mod why;

use std::time::Duration;

use api::{Command, Refusal, console::Command as Own, table};
use runtime::{Directory, Shutdown};
use serde_json::json;
use shared::console::{CommandLine, Outcome};

use crate::{
    call::{Call, Fields},
    outcome,
};

pub(crate) async fn run(line: &str, call: &Call) -> Outcome {
    let fields = match read(line) {
        Ok(Command::Party(api::party::Command::As { who, line: inner })) => {
            return party::run_as(call, line, &who, inner).await;
        }
        Ok(command) => carry_out(command, call).await,
        Err(refusal) => Err(refusal),
    };
    outcome::of(line, fields)
}

fn read(line: &str) -> Result<Command, Refusal> {
    if line.len() > CommandLine::MAX_BYTES {
        return Err(Refusal::LineTooLong { limit: CommandLine::MAX_BYTES });
    }
    table::read(line)
}

async fn carry_out(command: Command, call: &Call) -> Fields {
    match command {
        Command::Console(command) => run_own(command, call).await,
        Command::Party(command) => party::run(command, call).await,
        Command::Gate(action) => gates::request(call, action).await,
        Command::Plugins(api::plugins::Command::Load(name)) => {
            automation::load_plugin(call, name).await
        }
        command @ Command::Lobby(_) => travel::in_lobby(call, command).await,
        command => Ok(json!(player::perform(call, command).await?)),
    }
}

async fn run_own(command: Own, call: &Call) -> Fields {
    match command {
        Own::WaitReady => travel::wait_ready(call).await,
        Own::Wait { seconds } => {
            call.task.sleep(Duration::from_secs_f64(seconds)).await;
            Ok(json!({}))
        }
        Own::Locate => player::locate(call).await,
        Own::Walk { heading, speed, seconds } => player::walk(call, heading, speed, seconds).await,
        Own::Face { heading } => player::face(call, heading).await,
        Own::Jump { power } => player::jump(call, power).await,
        Own::Chat => player::chat(call).await,
        Own::Events { after: None } => events::unseen(call).await,
        Own::Events { after: Some(number) } => events::after(call, number).await,
        Own::WaitEvent { kind, text } => events::wait(call, &kind, text.as_deref()).await,
        Own::Route { file, walks } => automation::load_route(call, &file, walks).await,
        Own::SaveRoute { file } => automation::save_route(call, &file).await,
        Own::LootProfile { file } => automation::load_profile(call, file).await,
        Own::State => player::report(call).await,
        Own::Objects => player::objects(call).await,
        Own::Tele { place } => travel::tele(call, &place).await,
        Own::Teleport => travel::teleport(call).await,
        Own::Die => travel::die(call).await,
        Own::Login { name } => {
            travel::in_lobby(call, api::lobby::Command::Enter(name.map(api::Target::Name)).into())
                .await
        }
        Own::Session => travel::session(call).await,
        Own::Sky(sky) => sky::adjust(call, sky).await,
        Own::SaveRewind { file } => view::save_rewind(call, file.as_deref()).await,
        Own::Screenshot { file } => view::screenshot(call, &file).await,
        Own::Overlay { name, on } => view::overlay(call, &name, on),
        Own::Interface => view::interface(call).await,
        Own::CrashGpu => view::lose_device(call),
        Own::ConfigGet { key } => config::get(call, key).await,
        Own::ConfigSet { key, value } => config::set(call, key, value).await,
        Own::ConfigDiff => config::diff(call).await,
        Own::Actors(command) => on_actors(command, call).await,
        Own::Host { text } => hosting::operate(call, &text).await,
        Own::HostPassword { account, password } => {
            hosting::set_password(call, account, password).await
        }
        Own::Invite { listen } => hosting::invite(call, listen).await,
        Own::Uninvite => hosting::uninvite(call).await,
        Own::At => travel::at(call).await,
        Own::FreeCamera => view::free_camera(call),
        Own::Quit => {
            call.shared.directory.shut_down(Shutdown::Asked);
            Ok(json!({}))
        }
        Own::Help { word } => help(&word.unwrap_or_default()),
    }
}

async fn on_actors(command: api::actors::Command, call: &Call) -> Fields {
    use api::actors::Command as C;
    match command {
        C::Mailboxes => Ok(party::mailboxes(call)),
        C::Top { actor, by } => top::top(call, actor, by).await,
        C::Tap(filter) => tap::start(call, filter),
        C::Untap { actor } => tap::stop(call, &actor),
        C::TapAfter { number } => tap::after(call, number).await,
        C::Inspect { actor } => actors::inspect(call, &actor).await,
        C::Peek { actor } => actors::peek(call, &actor).await,
        C::Step { actor, count } => actors::step(call, &actor, count).await,
        C::Break { actor, kind } => actors::set_breakpoint(call, &actor, kind),
        C::Why { actor, kind } => why::why(call, actor, kind),
        C::Pause { actor } => actors::pause(call, &actor),
        C::Resume { actor } => actors::resume(call, &actor),
        C::Crash { actor } => actors::crash(call, &actor).await,
        C::TraceStart => actors::trace_start(call),
        C::TraceSave { file } => actors::trace_save(call, file).await,
    }
}

fn help(word: &str) -> Fields {
    let rows = table::named(word).map(|entry| json!({ "usage": entry.usage, "does": entry.help }));
    match rows.collect::<Vec<_>>() {
        rows if rows.is_empty() => Err(table::unknown(word)),
        rows => Ok(json!({ "commands": rows })),
    }
}

pub(crate) fn complete(typed: &str, directory: &Directory) -> Vec<String> {
    table::complete(typed, |placeholder| match placeholder {
        "ACTOR" => directory.names().into_iter().map(String::from).collect(),
        "MESSAGE" => directory.history().iter().map(|hop| hop.route.kind.to_string()).collect(),
        "KEY" => ::config::Settings::keys().into_iter().map(|key| key.dotted()).collect(),
        _ => Vec::new(),
    })
}
