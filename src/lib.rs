//! The command line and the wiring: builds ports, starts actors, and owns no feature.
//!
//! This is a library only so that whole-program tests can run many players in one simulation.

mod cli;
mod commands;
mod game_files;
mod joining;
mod launcher;
mod log;
mod paths;
mod recording;
mod signals;
mod worlds;

#[doc(hidden)]
pub mod live;
#[doc(hidden)]
pub mod process;
#[doc(hidden)]
pub mod simulated;
#[doc(hidden)]
pub mod wiring;

use std::process::ExitCode;

use clap::Parser;

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    let cli = match launcher::Launch::from_arguments(std::env::args_os().skip(1)) {
        Some(launch) => launch.into_cli(),
        None => cli::Cli::parse(),
    };
    let json = cli.options.json;
    commands::dispatch(cli).unwrap_or_else(|error| {
        let error = format!("{error:#}");
        if json {
            commands::print(serde_json::json!({ "ok": false, "error": error }));
        }
        commands::complain(format_args!("waygate: {error}"));
        ExitCode::FAILURE
    })
}
