//! The table of commands, with the help and completion that come from it.

mod actors;
mod args;
mod gates;
mod player;
mod sky;
mod travel;
mod view;

use std::pin::Pin;

use runtime::Directory;
use serde_json::{Value, json};
use shared::console::CommandLine;

use self::args::Args;
use crate::call::Call;

/// An object of result fields, or why the command failed.
type Fields = Result<Value, String>;
pub(crate) type Running = Pin<Box<dyn Future<Output = Fields>>>;

struct Command {
    /// Its leading lower-case words are its name.
    usage: &'static str,
    help: &'static str,
    start: fn(Call, Args) -> Running,
}

macro_rules! commands {
    ($($usage:literal => $run:path, $help:literal;)*) => {
        &[$(Command { usage: $usage, help: $help, start: |call, args| Box::pin($run(call, args)) }),*]
    };
}

const COMMANDS: &[Command] = commands! {
    "wait ready" => travel::wait_ready, "Wait until the player is in the world and unlocked";
    "wait SECONDS" => travel::wait, "Let time pass";
    "loc" => player::loc, "Where the player is";
    "walk HEADING SPEED SECONDS" => player::walk, "Walk with real physics, in metres a second";
    "face HEADING" => player::face, "Turn at once; 0 is north and 90 east";
    "jump POWER" => player::jump, "Jump with a power from 0 to 1";
    "use NAME" => player::use_object, "Use the nearest object of that name, walking there first";
    "say TEXT" => player::say, "Speak, or give a / or @ command";
    "chat" => player::chat, "Chat lines since last asked";
    "objects" => player::objects, "What the server has told us of";
    "tele PLACE" => travel::tele, "Teleport to a named place, map coordinates, CELL X Y Z, or a pasted /loc line";
    "teleport" => travel::teleport, "The current or last trip through portal space";
    "die" => travel::die, "Die, and go to the lifestone";
    "logout" => travel::logout, "Go back to character selection";
    "login [NAME]" => travel::login, "Enter the world from character selection";
    "session" => travel::session, "The state of the connection, and the player's vitals";
    "time" => sky::time, "The date, hour and weather";
    "time set FRACTION" => sky::set, "Set the time of day until the next sync";
    "time pin FRACTION" => sky::pin, "Hold the time of day";
    "time pin group NUMBER" => sky::pin_group, "Hold the day group";
    "time pin phase SECONDS" => sky::pin_phase, "Hold clouds, rain and idle animation still";
    "time unpin" => sky::unpin, "Release all three pins";
    "time at TICKS" => sky::at, "The date and weather at a server time";
    "weather [KIND]" => sky::weather, "Set clear, overcast, rain, snow or storm, or go back to auto";
    "gates" => gates::list, "Every gate, and how many tickets are held";
    "gate build CELL X Y Z FACING" => gates::build, "Build a gate and its DHD on that point";
    "gate dial FROM TO" => gates::dial, "Dial one address from another";
    "gate close FROM" => gates::close, "Close a gate's outgoing connection";
    "gate break ADDRESS" => gates::demolish, "Break a gate's base";
    "gate iris ADDRESS open|shut" => gates::iris, "Work a gate's iris";
    "screenshot FILE" => view::screenshot, "Save a picture";
    "overlay cells|portals|collision on|off" => view::overlay, "Switch debug drawing";
    "interface" => view::interface, "What the window is showing";
    "config get KEY" => actors::config_get, "A setting, as the actor that owns it holds it";
    "config set KEY VALUE" => actors::config_set, "Change a setting for this run";
    "mailboxes" => actors::mailboxes, "Every actor's counters";
    "top" => actors::top, "What each actor does in the next second";
    "tap ACTOR [off]" => actors::tap, "Watch an actor's messages; gives those since last asked";
    "pause ACTOR" => actors::pause, "Stop an actor from handling messages";
    "resume ACTOR" => actors::resume, "Let it go on";
    "crash ACTOR" => actors::crash, "Make an actor panic, and wait until it has been rebuilt";
    "crash gpu" => view::lose_device, "Lose the graphics device";
    "trace start" => actors::trace_start, "Record every message";
    "trace save FILE" => actors::trace_save, "Stop recording, and save a trace that Perfetto opens";
    "host TEXT" => actors::operate, "Give this program's own host an @ command, such as `host who`";
    "host password ACCOUNT PASSWORD" => actors::set_password, "Set an account's password on this program's own host";
    "quit" => actors::quit, "Log off, save and exit";
    "help [COMMAND]" => help, "This list";
};

impl Command {
    fn name(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(' ').take_while(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    }

    /// What follows this command's name in `line`, if the line starts with it.
    fn arguments<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.name().try_fold(line, |rest, expected| {
            let (word, rest) = args::split_word(rest);
            word.eq_ignore_ascii_case(expected).then_some(rest)
        })
    }
}

pub(crate) fn start(line: &str, call: Call) -> Running {
    let fail = |error| Box::pin(std::future::ready(Err(error)));
    if line.len() > CommandLine::MAX_BYTES {
        return fail(format!("a command may be {} bytes long at most", CommandLine::MAX_BYTES));
    }
    let matches = COMMANDS.iter().filter_map(|command| Some((command, command.arguments(line)?)));
    match matches.min_by_key(|(_, rest)| rest.len()) {
        Some((command, rest)) => (command.start)(call, Args::new(command.usage, rest)),
        None => fail(unknown(args::split_word(line).0)),
    }
}

fn named(word: &str) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(move |command| word.is_empty() || command.name().next() == Some(word))
}

fn unknown(word: &str) -> String {
    match named(word).map(|command| command.usage).collect::<Vec<_>>() {
        usages if usages.is_empty() || word.is_empty() => {
            format!("there is no command {word:?}; `help` lists them")
        }
        usages => format!("usage: {}", usages.join(", or ")),
    }
}

async fn help(_: Call, mut args: Args) -> Fields {
    let word = args.optional().unwrap_or_default();
    let rows = named(&word).map(|command| json!({ "usage": command.usage, "does": command.help }));
    match rows.collect::<Vec<_>>() {
        rows if rows.is_empty() => Err(unknown(&word)),
        rows => Ok(json!({ "commands": rows })),
    }
}

/// Every line that finishing the last word of `typed` can give.
pub(crate) fn complete(typed: &str, directory: &Directory) -> Vec<String> {
    let (before, started) = typed.split_at(typed.rfind(' ').map_or(0, |space| space + 1));
    let finished: Vec<_> = before.split_whitespace().collect();
    let fitting =
        COMMANDS.iter().filter(|command| command.name().zip(&finished).all(|(a, b)| a == *b));
    let expected = fitting.filter_map(|command| command.usage.split(' ').nth(finished.len()));
    let words = expected.flat_map(|word| choices(word.trim_matches(['[', ']']), directory));

    let mut lines: Vec<_> = words
        .filter(|word| word.starts_with(started))
        .map(|word| format!("{before}{word}"))
        .collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

fn choices(usage_word: &'static str, directory: &Directory) -> Vec<String> {
    let words = match usage_word {
        "ACTOR" => directory.names(),
        "KEY" => return config::Settings::keys().into_iter().map(|key| key.dotted()).collect(),
        "KIND" => vec!["auto", "clear", "overcast", "rain", "snow", "storm"],
        "FACING" => vec!["north", "east", "south", "west"],
        "COMMAND" => COMMANDS.iter().filter_map(|command| command.name().next()).collect(),
        word if word.starts_with(char::is_uppercase) => Vec::new(),
        word => word.split('|').collect(),
    };
    words.into_iter().map(String::from).collect()
}
