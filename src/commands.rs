//! One module for each command of the command line.

mod attach;
mod authoring;
mod automation;
mod backup;
mod bench;
mod client;
mod doctor;
mod follow;
mod host;
mod inspect;
mod map;
mod play;
mod rehearsal;
mod replay;
mod run;
mod script;

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::CommandFactory;
use serde_json::json;
use shared::console::Outcome;
use types::text::escaped;

use crate::{
    cli::{AutomationCommand, Cli, Command, DatCommand, NetCommand},
    signals,
};

pub(crate) fn dispatch(Cli { command, options }: Cli) -> Result<ExitCode> {
    let options = &options;
    let command = command.unwrap_or(Command::Play { choose: false });
    if matches!(command, Command::Play { .. } | Command::Run { .. } | Command::Host { .. }) {
        signals::block_sighup_if_ignored();
    }
    let succeeded = match command {
        Command::Play { choose } => play::play(options, choose).map(|()| true),
        Command::Run(args) => run::run(options, args),
        Command::Replay(args) => replay::replay(options, &args),
        Command::Host { listen, admins, invited } => {
            host::host(options, &listen, admins, invited).map(|()| true)
        }
        Command::Backup { file } => backup::backup(options, &file).map(|()| true),
        Command::Console { command, follow: false } => attach::console(options, &command.join(" ")),
        Command::Console { command, follow: true } => attach::follow(options, &command.join(" ")),
        Command::Automation(AutomationCommand::Check { file }) => {
            automation::check(&file).map(|()| true)
        }
        Command::Plugin(command) => automation::plugin(&command).map(|()| true),
        Command::Dat(DatCommand::Verify) => inspect::verify(options),
        Command::Dat(DatCommand::Dump { id }) => inspect::dump(options, id).map(|()| true),
        Command::Net(NetCommand::Decode) => inspect::decode(),
        Command::Net(NetCommand::Follow) => follow::follow(options),
        Command::World(command) => authoring::world(options, command).map(|()| true),
        Command::Bench(what) => bench::bench(options, &what).map(|()| true),
        Command::Doctor => doctor::doctor(options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "waygate", &mut script);
            print(String::from_utf8(script)?);
            Ok(true)
        }
    }?;
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// All output goes through this or [`complain`], so that nothing quoted can steer a terminal.
/// Unlike `println!`, it does not panic when the reader of a pipe has gone.
pub(crate) fn print(line: impl Display) {
    writeln!(io::stdout(), "{}", escaped(&line.to_string())).ok();
}

/// Further lines are indented, so that nothing quoted can pass for another complaint.
pub(crate) fn complain(line: impl Display) {
    writeln!(io::stderr(), "{}", escaped(&line.to_string()).replace('\n', "\n  ")).ok();
}

fn show(outcome: &Outcome, as_json: bool) {
    if as_json { print(json!(outcome.json)) } else { print(&outcome.text) }
}
