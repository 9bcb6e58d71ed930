//! One module for each command of the command line.

pub(crate) mod bench;
mod client;
mod doctor;
mod inspect;
mod play;
mod replay;
mod run;

use std::{
    fmt::Display,
    io::{self, Write},
    net::ToSocketAddrs,
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::CommandFactory;
use mail::console::Outcome;
use serde_json::json;

use crate::{
    cli::{Cli, Command, DatCommand, NetCommand, Options, WorldCommand},
    home::Home,
    live::Live,
    wiring::{HostPlan, Plan},
    worlds,
};

pub(crate) fn dispatch(Cli { command, options }: Cli) -> Result<ExitCode> {
    let options = &options;
    let succeeded = match command.unwrap_or(Command::Play { choose: false }) {
        Command::Play { choose } => play::play(options, choose).map(|()| true),
        Command::Run { script, seed, realtime } => run::run(options, &script, seed, realtime),
        Command::Replay { file, then } => replay::replay(options, &file, then.as_deref()),
        Command::Host { listen, admins } => host(options, &listen, admins).map(|()| true),
        Command::Console { command } => console(options, &command.join(" ")),
        Command::Dat(DatCommand::Verify) => inspect::verify(options),
        Command::Dat(DatCommand::Dump { id }) => inspect::dump(options, id).map(|()| true),
        Command::Net(NetCommand::Decode) => inspect::decode(),
        Command::World(command) => world(options, command).map(|()| true),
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

/// Unlike `println!`, does not panic when the reader of a pipe has gone.
pub(crate) fn print(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

fn show(outcome: &Outcome, as_json: bool) {
    if as_json { print(json!(outcome.json)) } else { print(&outcome.text) }
}

fn host(options: &Options, listen: &str, admins: Vec<String>) -> Result<()> {
    let not_an_address = || format!("{listen:?} is not an address such as 127.0.0.1:9000");
    let listen = listen
        .to_socket_addrs()
        .with_context(not_an_address)?
        .next()
        .with_context(not_an_address)?;
    let home = Home::open(options)?;
    let dir = worlds::own(options, &home)?;
    let plan = Plan {
        assets: worlds::open_windowless(&dir)?,
        settings: home.settings(),
        config_file: Some(home.config.clone()),
        client: None,
        host: Some(HostPlan { admins, ..worlds::host_plan(&dir, &home)? }),
    };
    let mut live = Live::start(&plan, listen, &home.data)?;
    if !listen.ip().is_loopback() {
        tracing::warn!("this protocol sends passwords in the clear; tell players to use a new one");
    }
    print(format_args!("listening on {}", live.host_address.unwrap_or(listen)));
    live.run_windowless();
    live.stop()
}

fn console(options: &Options, command: &str) -> Result<bool> {
    let data = Home::find(options)?.data;
    let attached = console::Attached::to(&data).with_context(|| {
        format!("no waygate is running with the data folder {}", data.display())
    })?;
    match command {
        "" => {
            attached.prompt(&data.join("console-history"), |outcome| show(outcome, options.json))?
        }
        "top" => attached.top()?,
        line => {
            let outcome = attached.run(line)?;
            show(&outcome, options.json);
            return Ok(outcome.ok);
        }
    }
    Ok(true)
}

fn world(options: &Options, command: WorldCommand) -> Result<()> {
    let (dir, text) = match command {
        WorldCommand::Build { source, out } => {
            let source = source
                .map_or_else(|| Ok(sample::Source::sample()), |path| sample::Source::load(&path))?;
            let sample::Summary { landblocks, buildings, cells, objects, .. } =
                worlds::build(&source, &out)?;
            let text = format!(
                "Built {landblocks} landblocks, {buildings} buildings, {cells} cells and {objects} objects.\n\
                 Play it with: waygate --dat-dir {}",
                out.display()
            );
            (out, text)
        }
        WorldCommand::New { dir } => {
            sample::scaffold(&dir)?;
            let text =
                format!("Edit it, then: waygate world build {0} --out {0}/built", dir.display());
            (dir, text)
        }
    };
    if options.json {
        print(json!({ "ok": true, "dir": dir.to_string_lossy() }))
    } else {
        print(text)
    }
    Ok(())
}
