//! The one table of typed commands: their names, arguments, help and completion.
//!
//! The console and scripts read lines with [`read`], and chat with [`read_chat`].

use std::sync::LazyLock;

use crate::{
    Command, Refusal, actors, allegiance, appraisal,
    args::{Args, Row, split_word},
    books, character, chat, combat, console, fellowship, gates, inventory, lobby, loot, magic,
    navigation, objects, options, panels, party, plugins, questions, quests, trade, travel,
    vendors,
};

const MAX_CHAT_CHARACTERS: usize = 1000;

/// Where a command can be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// At the console. In chat, the same word goes to the server.
    Console,
    /// At the console, and in chat after `/`.
    Player,
    /// There, and in plugins.
    Everywhere,
    /// At the console and in plugins. In chat, the same word goes to the server.
    Scripts,
    /// In chat after `/`.
    Slash,
    /// In chat after `/` or `@`, as in the game.
    Chat,
}

type Parse = dyn Fn(&mut Args) -> Result<Command, Refusal> + Send + Sync;

pub struct Entry {
    pub usage: &'static str,
    pub help: &'static str,
    pub scope: Scope,
    aliases: &'static [&'static str],
    parse: Box<Parse>,
}

static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let features = [
        entries(console::PLAYER_ROWS, Scope::Console),
        entries(chat::CONSOLE_ROWS, Scope::Console),
        entries(lobby::ROWS, Scope::Console),
        entries(objects::ROWS, Scope::Everywhere),
        entries(inventory::ROWS, Scope::Everywhere),
        entries(loot::ROWS, Scope::Everywhere),
        entries(appraisal::ROWS, Scope::Everywhere),
        entries(books::ROWS, Scope::Everywhere),
        entries(vendors::ROWS, Scope::Everywhere),
        entries(trade::ROWS, Scope::Everywhere),
        entries(character::ROWS, Scope::Everywhere),
        entries(combat::ROWS, Scope::Everywhere),
        entries(magic::ROWS, Scope::Everywhere),
        entries(fellowship::ROWS, Scope::Everywhere),
        entries(allegiance::ROWS, Scope::Everywhere),
        entries(options::ROWS, Scope::Everywhere),
        entries(quests::ROWS, Scope::Everywhere),
        entries(questions::ROWS, Scope::Everywhere),
        entries(panels::ROWS, Scope::Everywhere),
        entries(navigation::ROWS, Scope::Everywhere),
        entries(navigation::PLAYER_ROWS, Scope::Player),
        entries(party::ROWS, Scope::Console),
        entries(party::PLAYER_ROWS, Scope::Player),
        entries(plugins::ROWS, Scope::Player),
        entries(gates::ROWS, Scope::Scripts),
        entries(gates::CONSOLE_ROWS, Scope::Console),
        entries(console::TOOL_ROWS, Scope::Console),
        entries(actors::ROWS, Scope::Console),
        entries(chat::ROWS, Scope::Chat),
        entries(travel::ROWS, Scope::Chat),
        entries(chat::CLIENT_ROWS, Scope::Slash),
    ];
    features.into_iter().flatten().collect()
});

fn entries<C: Into<Command>>(rows: &'static [Row<C>], scope: Scope) -> Vec<Entry> {
    let entry = |&Row { usage, help, aliases, parse }: &Row<C>| {
        let parse = Box::new(move |args: &mut Args| parse(args).map(C::into));
        Entry { usage, help, scope, aliases, parse }
    };
    rows.iter().map(entry).collect()
}

impl Entry {
    /// Reads what follows its name.
    pub fn read(&self, arguments: &str) -> Result<Command, Refusal> {
        let mut args = Args::new(self.usage, arguments);
        let command = (self.parse)(&mut args)?;
        args.end().map(|()| command)
    }

    pub fn name(&self) -> impl Iterator<Item = &'static str> {
        let words = self.usage.trim_start_matches('/').split(' ');
        words.take_while(|word| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'))
    }

    /// What follows this command's name in `line`, if the line starts with it.
    fn arguments<'a>(&self, line: &'a str) -> Option<&'a str> {
        let after = |rest: &'a str, expected: &str| {
            let (word, rest) = split_word(rest);
            word.eq_ignore_ascii_case(expected).then_some(rest)
        };
        let by_alias = || self.aliases.iter().find_map(|alias| after(line, alias));
        self.name().try_fold(line, after).or_else(by_alias)
    }
}

pub fn within(scopes: &[Scope]) -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().filter(|entry| scopes.contains(&entry.scope))
}

/// The console's commands that begin with `word`, or all of them if it is empty.
pub fn named(word: &str) -> impl Iterator<Item = &'static Entry> {
    within(&[Scope::Console, Scope::Player, Scope::Everywhere, Scope::Scripts])
        .filter(move |entry| word.is_empty() || entry.name().next() == Some(word))
}

/// A line of the console or of a script.
pub fn read(line: &str) -> Result<Command, Refusal> {
    let (entry, arguments) = find(named(""), line).ok_or_else(|| unknown(split_word(line).0))?;
    entry.read(arguments)
}

/// A line typed in chat. A command that is not in the table is the server's.
pub fn read_chat(line: &str) -> Result<Command, Refusal> {
    if line.chars().nth(MAX_CHAT_CHARACTERS).is_some() {
        return Err(Refusal::LineTooLong { limit: MAX_CHAT_CHARACTERS });
    }
    let line = line.trim();
    if let Some((_, words)) = chat::gesture(line) {
        return Ok(chat::Command::Emote(words.to_owned()).into());
    }
    let Some(command) = line.strip_prefix(['/', '@']) else {
        return Ok(Command::Chat(match line.strip_prefix([':', ';']) {
            Some(emote) if !emote.is_empty() => chat::Command::Emote(emote.trim().to_owned()),
            _ => chat::Command::Speak(line.to_owned()),
        }));
    };
    let ours = || find(within(&[Scope::Slash, Scope::Player, Scope::Everywhere]), command);
    match find(within(&[Scope::Chat]), command).or_else(|| line.starts_with('/').then(ours)?) {
        Some((entry, arguments)) if matches!(entry.scope, Scope::Player | Scope::Everywhere) => {
            entry.read(arguments)
        }
        // The game's own commands ignore any more words.
        Some((entry, arguments)) => (entry.parse)(&mut Args::new(entry.usage, arguments)),
        None => Ok(chat::Command::Speak(format!("@{command}")).into()),
    }
}

/// The entry with the longest name that the line starts with.
fn find(
    entries: impl Iterator<Item = &'static Entry>,
    line: &str,
) -> Option<(&'static Entry, &str)> {
    let matches = entries.filter_map(|entry| Some((entry, entry.arguments(line)?)));
    matches.min_by_key(|(_, rest)| rest.len())
}

/// The refusal for a first word that is no command, or that begins several.
pub fn unknown(word: &str) -> Refusal {
    let usages = named(word).filter(|_| !word.is_empty()).map(|entry| entry.usage.to_owned());
    Refusal::UnknownCommand { word: word.to_owned(), usages: usages.collect() }
}

/// Every line that finishing the last word of `typed` can give. `values` gives what a placeholder
/// such as `ACTOR` may stand for.
pub fn complete(typed: &str, values: impl Fn(&str) -> Vec<String>) -> Vec<String> {
    let (before, started) = typed.split_at(typed.rfind(' ').map_or(0, |space| space + 1));
    let finished: Vec<_> = before.split_whitespace().collect();
    let fitting = named("").filter(|entry| entry.name().zip(&finished).all(|(a, b)| a == *b));
    let expected = fitting.filter_map(|entry| entry.usage.split(' ').nth(finished.len()));
    let owned = |words: Vec<&str>| words.into_iter().map(String::from).collect();
    let words = expected.flat_map(|word| match word.trim_matches(['[', ']']) {
        "KIND" if before.starts_with("wait") => owned(crate::Event::KINDS.map(|it| it.0).into()),
        "KIND" => owned(vec!["auto", "clear", "overcast", "rain", "snow", "storm"]),
        "FACING" => owned(vec!["north", "east", "south", "west"]),
        "OPTION" => owned(types::options::Switch::ALL.map(|it| it.key).into()),
        "COMMAND" => owned(named("").filter_map(|entry| entry.name().next()).collect()),
        word if word.starts_with(char::is_uppercase) => values(word),
        word => owned(word.split('|').collect()),
    });
    let words = words.filter(|word| word.to_lowercase().starts_with(&started.to_lowercase()));
    let mut lines: Vec<_> = words.map(|word| format!("{before}{word}")).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}
