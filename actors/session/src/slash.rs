//! What a line typed in chat asks for.

use types::ObjectId;
use wire::{Action, Channel, ChatType, Room, names};

const MAX_TYPED_CHARACTERS: usize = 1000;

#[derive(Debug, PartialEq)]
pub(crate) enum Typed<'a> {
    Act(Action),
    Tell { name: &'a str, text: &'a str },
    Reply(&'a str),
    Retell(&'a str),
    Room(Room, &'a str),
    Die,
    Location,
    Corpse,
    Friends,
    Unfriend(&'a str),
}

impl Typed<'_> {
    /// What the server would pass on in Windows-1252. Rooms use UTF-16, and the names in a tell or
    /// a command go only to the server, which reads UTF-8.
    fn relayed_text(&self) -> Option<&str> {
        match self {
            Self::Act(Action::Talk(text)) => match text.strip_prefix('@').map(split_word) {
                Some((verb, rest)) => {
                    let verb = verb.to_lowercase();
                    (verb == "broadcast" || verb.starts_with("gamecast")).then_some(rest)
                }
                None => Some(text),
            },
            Self::Act(Action::Emote(text) | Action::ChatChannel { text, .. }) => Some(text),
            Self::Tell { text, .. } | Self::Reply(text) | Self::Retell(text) => Some(text),
            _ => None,
        }
    }
}

/// An error says why the line cannot be sent, or how its command is used.
pub(crate) fn parse(line: &str) -> Result<Typed<'_>, String> {
    if line.chars().nth(MAX_TYPED_CHARACTERS).is_some() {
        return Err(format!("A line can have {MAX_TYPED_CHARACTERS} characters at most."));
    }
    let typed = read(line.trim())?;
    typed.relayed_text().map_or(Ok(()), names::check_text)?;
    Ok(typed)
}

/// A verb that we do not know is the server's.
fn read(line: &str) -> Result<Typed<'_>, String> {
    if let Some(command) = line.strip_prefix(['/', '@']) {
        let (verb, rest) = split_word(command);
        let verb = verb.to_lowercase();
        let known =
            speech(&verb, rest).or_else(|| people(&verb, rest)).or_else(|| bare(&verb).map(Ok));
        let typed = known.unwrap_or_else(|| Ok(Typed::Act(Action::Talk(format!("@{command}")))));
        return typed.map_err(|usage| format!("Usage: /{verb} {usage}"));
    }
    Ok(Typed::Act(match line.strip_prefix([':', ';']) {
        Some(emote) if !emote.is_empty() => Action::Emote(emote.trim().to_owned()),
        _ => Action::Talk(line.to_owned()),
    }))
}

type Parsed<'a> = Option<Result<Typed<'a>, &'static str>>;

fn speech<'a>(verb: &str, text: &'a str) -> Parsed<'a> {
    let on = |channel| Typed::Act(Action::ChatChannel { channel, text: text.to_owned() });
    let typed = match verb {
        "tell" | "t" | "w" | "send" | "whisper" => {
            let parts = text.split_once(',').map(|(name, text)| (name.trim(), text.trim()));
            let parts = parts.filter(|(name, text)| !name.is_empty() && !text.is_empty());
            return Some(parts.map(|(name, text)| Typed::Tell { name, text }).ok_or("NAME, TEXT"));
        }
        "say" => Typed::Act(Action::Talk(text.to_owned())),
        "emote" | "e" | "em" | "me" => Typed::Act(Action::Emote(text.to_owned())),
        "reply" | "r" => Typed::Reply(text),
        "retell" | "rt" => Typed::Retell(text),
        "f" => on(Channel::FELLOWSHIP),
        "m" => on(Channel::MONARCH),
        "p" => on(Channel::PATRON),
        "v" => on(Channel::VASSALS),
        "c" => on(Channel::CO_VASSALS),
        "a" => Typed::Room(Room::ALLEGIANCE, text),
        "general" => Typed::Room(Room::GENERAL, text),
        "trade" => Typed::Room(Room::TRADE, text),
        "lfg" => Typed::Room(Room::LFG, text),
        "roleplay" => Typed::Room(Room::ROLEPLAY, text),
        "society" => Typed::Room(Room::SOCIETY, text),
        _ => return None,
    };
    Some(if text.is_empty() { Err("TEXT") } else { Ok(typed) })
}

fn people<'a>(verb: &str, rest: &'a str) -> Parsed<'a> {
    let (word, name) = split_word(rest);
    let (word, named) = (word.to_lowercase(), !name.is_empty());
    let on = !verb.starts_with("un");
    let action = match (verb, word.as_str()) {
        ("friends", "") => return Some(Ok(Typed::Friends)),
        ("friends", "remove") if named => return Some(Ok(Typed::Unfriend(name))),
        ("friends", "add") if named => Ok(Action::AddFriend(name.to_owned())),
        ("friends", _) => Err("[add NAME | remove NAME]"),
        ("squelch" | "unsquelch", "") => Err("NAME"),
        ("squelch" | "unsquelch", _) => {
            let (guid, name) = (ObjectId::default(), rest.to_owned());
            Ok(Action::Squelch { on, guid, name, chat_type: ChatType::ALL })
        }
        ("filter" | "unfilter", kind) => chat_type(kind.trim_start_matches('-'))
            .map(|chat_type| Action::Filter { on, chat_type })
            .ok_or("speech | tell | emote | combat | magic"),
        ("consent", "who") => Ok(Action::ListConsents),
        ("consent", "clear") => Ok(Action::ClearConsents),
        ("consent", "remove") if named => Ok(Action::RemoveConsent(name.to_owned())),
        ("consent", _) => Err("who | clear | remove NAME"),
        ("permit", "add") if named => Ok(Action::AddPermit(name.to_owned())),
        ("permit", "remove") if named => Ok(Action::RemovePermit(name.to_owned())),
        ("permit", _) => Err("add NAME | remove NAME"),
        ("afk", "" | "on") => Ok(Action::SetAfkMode(true)),
        ("afk", "off") => Ok(Action::SetAfkMode(false)),
        ("afk", _) => Err("[on | off]"),
        _ => return None,
    };
    Some(action.map(Typed::Act))
}

fn chat_type(name: &str) -> Option<ChatType> {
    Some(match name {
        "speech" => ChatType::SPEECH,
        "tell" => ChatType::TELL,
        "emote" => ChatType::EMOTE,
        "combat" => ChatType::COMBAT,
        "magic" => ChatType::MAGIC,
        _ => return None,
    })
}

fn bare(verb: &str) -> Option<Typed<'static>> {
    Some(Typed::Act(match verb {
        "loc" => return Some(Typed::Location),
        "die" => return Some(Typed::Die),
        "corpse" => return Some(Typed::Corpse),
        "ls" | "lifestone" => Action::TeleToLifestone,
        "mp" | "marketplace" => Action::TeleToMarketplace,
        "hr" => Action::TeleToHouse,
        "hom" => Action::TeleToMansion,
        "alh" => Action::TeleToAllegianceHometown,
        "pka" => Action::TeleToPkArena,
        "pla" => Action::TeleToPkLiteArena,
        "pklite" => Action::EnterPkLite,
        "age" => Action::QueryAge(String::new()),
        "birth" => Action::QueryBirth(String::new()),
        _ => return None,
    }))
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
