//! What is said and heard.

use serde::{Deserialize, Serialize};
use wire::MotionCommand;

use crate::{
    Refusal,
    args::{Args, Row, split_word},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// A line typed in chat: speech, or a `/` or `@` command.
    Say(String),
    /// Text for those nearby, or with a leading `@` for the server, that is not read again.
    Speak(String),
    Emote(String),
    Tell {
        name: String,
        text: String,
    },
    Reply(String),
    Retell(String),
    Broadcast {
        to: Audience,
        text: String,
    },
    Befriend(String),
    Unfriend(String),
    Squelch {
        name: String,
        on: bool,
    },
    Filter {
        topic: Topic,
        on: bool,
    },
    ListConsents,
    ClearConsents,
    RemoveConsent(String),
    Permit {
        name: String,
        on: bool,
    },
    Away(bool),
    EnterPkLite,
    ShowAge,
    ShowBirth,
    ShowFriends,
    ShowLocation,
    ShowCorpse,
    ShowCommands,
    Window(Window),
    ShowVersion,
    /// Only the window has a chat to empty.
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Fellowship,
    Monarch,
    Patron,
    Vassals,
    CoVassals,
    Allegiance,
    General,
    Trade,
    Lfg,
    Roleplay,
    Society,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Speech,
    Tell,
    Emote,
    Combat,
    Magic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    pub channel: Channel,
    /// The whole line as shown, with no control characters.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Speech,
    Tell,
    Emote,
    System,
    Problem,
    /// Blows, and the damage that spells do.
    Combat,
    Magic,
}

use self::{Audience as To, Command as C};

pub(crate) const CONSOLE_ROWS: &[Row<C>] =
    &[Row::new("say TEXT", "Speak, or give a / or @ command", |args| args.text().map(C::Say))];

pub(crate) const ROWS: &[Row<C>] = &[
    Row::new("/say TEXT", "Speak to those nearby", |args| args.text().map(C::Speak)),
    Row::new("/tell NAME, TEXT", "Speak to one player", tell).also(&["t", "w", "send", "whisper"]),
    Row::new("/r TEXT", "Answer the last tell", |args| args.text().map(C::Reply)).also(&["reply"]),
    Row::new("/rt TEXT", "Tell the same player more", |args| args.text().map(C::Retell))
        .also(&["retell"]),
    Row::new("/e TEXT", "Act something out", |args| args.text().map(C::Emote))
        .also(&["emote", "em", "me"]),
    Row::new("/f TEXT", "Speak to your fellowship", |args| broadcast(To::Fellowship, args)),
    Row::new("/a TEXT", "Speak to your allegiance", |args| broadcast(To::Allegiance, args)),
    Row::new("/m TEXT", "Speak to your monarch", |args| broadcast(To::Monarch, args)),
    Row::new("/p TEXT", "Speak to your patron", |args| broadcast(To::Patron, args)),
    Row::new("/v TEXT", "Speak to your vassals", |args| broadcast(To::Vassals, args)),
    Row::new("/c TEXT", "Speak to your co-vassals", |args| broadcast(To::CoVassals, args)),
    Row::new("/general TEXT", "Speak in general chat", |args| broadcast(To::General, args)),
    Row::new("/trade TEXT", "Speak in trade chat", |args| broadcast(To::Trade, args)),
    Row::new("/lfg TEXT", "Look for a group", |args| broadcast(To::Lfg, args)),
    Row::new("/roleplay TEXT", "Speak in roleplay chat", |args| broadcast(To::Roleplay, args)),
    Row::new("/society TEXT", "Speak to your society", |args| broadcast(To::Society, args)),
    Row::new(
        "/friends [add NAME | remove NAME]",
        "List or change your friends",
        |args| match args {
            args if args.is_empty() => Ok(C::ShowFriends),
            args => match args.either("add", "remove")? {
                true => args.text().map(C::Befriend),
                false => args.text().map(C::Unfriend),
            },
        },
    ),
    Row::new("/squelch NAME", "Stop hearing a player", |args| squelch(args, true)),
    Row::new("/unsquelch NAME", "Hear them again", |args| squelch(args, false)),
    Row::new("/filter speech|tell|emote|combat|magic", "Stop hearing one kind", |it| {
        filter(it, true)
    }),
    Row::new("/unfilter speech|tell|emote|combat|magic", "Hear it again", |it| filter(it, false)),
    Row::new("/consent who|clear|remove [NAME]", "Whose corpses you may loot", |args| {
        match args.word()?.to_lowercase().as_str() {
            "who" => Ok(C::ListConsents),
            "clear" => Ok(C::ClearConsents),
            "remove" => args.text().map(C::RemoveConsent),
            _ => Err(args.missing()),
        }
    }),
    Row::new("/permit add|remove NAME", "Who may loot your corpse", |args| {
        Ok(C::Permit { on: args.either("add", "remove")?, name: args.text()? })
    }),
    Row::new("/afk [on|off]", "Be away", |args| {
        Ok(C::Away(args.is_empty() || args.either("on", "off")?))
    }),
    Row::new("/pklite", "Become a player killer lite", |_| Ok(C::EnterPkLite)),
    Row::new("/age", "How long you have played", |_| Ok(C::ShowAge)),
    Row::new("/birth", "When you were made", |_| Ok(C::ShowBirth)),
    Row::new("/loc", "Say where you are", |_| Ok(C::ShowLocation)),
    Row::new("/corpse", "Where you last died outdoors", |_| Ok(C::ShowCorpse)),
];

/// After `@`, these words are the server's.
pub(crate) const CLIENT_ROWS: &[Row<C>] = &[
    Row::new("/clear", "Empty the chat", |_| Ok(C::Clear)),
    Row::new("/log [NAME]", "Start or stop saving the chat in a file", |args| {
        Ok(C::Window(Window::Log(args.name().ok())))
    }),
    Row::new("/day", "Hold the daylight, or let it go", |_| Ok(C::Window(Window::Daylight))),
    Row::new("/lockui", "Lock the panels in place, or unlock them", |_| {
        Ok(C::Window(Window::Lock))
    }),
    Row::new("/rewind", "Save the last five minutes, to watch again", |_| {
        Ok(C::Window(Window::Rewind))
    }),
    Row::new("/version", "Show the version", |_| Ok(C::ShowVersion)),
    Row::new("/help", "List these commands; @help lists the server's", |args| {
        Ok(args.text().map_or(C::ShowCommands, |topic| C::Speak(format!("@help {topic}"))))
    })
    .also(&["?"]),
];

/// What only the window's own chat can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Window {
    Log(Option<String>),
    Daylight,
    Lock,
    Rewind,
}

/// A line such as `*wave*`: its motion, and what others read.
pub fn gesture(line: &str) -> Option<(MotionCommand, &'static str)> {
    Some(match &*line.trim().strip_prefix('*')?.strip_suffix('*')?.to_lowercase() {
        "wave" => (MotionCommand::WAVE, "waves."),
        "cheer" => (MotionCommand::CHEER, "cheers."),
        "point" => (MotionCommand::POINT, "points."),
        "laugh" => (MotionCommand::LAUGH, "laughs."),
        "cry" => (MotionCommand::CRY, "cries."),
        "sit" => (MotionCommand::SITTING, "sits down."),
        "crouch" => (MotionCommand::CROUCH, "crouches."),
        "sleep" => (MotionCommand::SLEEPING, "falls asleep."),
        "bow" => (MotionCommand(0x1300_007D), "bows."),
        "clap" => (MotionCommand(0x1300_007E), "claps."),
        "nod" => (MotionCommand(0x1300_0083), "nods."),
        "shrug" => (MotionCommand(0x1300_0086), "shrugs."),
        _ => return None,
    })
}

fn tell(args: &mut Args) -> Result<C, Refusal> {
    let line = args.text()?;
    match line.split_once(',').map(|(name, text)| (name.trim(), text.trim())) {
        Some((name, text)) if !name.is_empty() && !text.is_empty() => {
            Ok(C::Tell { name: name.to_owned(), text: text.to_owned() })
        }
        _ => Err(args.missing()),
    }
}

fn broadcast(to: Audience, args: &mut Args) -> Result<C, Refusal> {
    Ok(C::Broadcast { to, text: args.text()? })
}

fn squelch(args: &mut Args, on: bool) -> Result<C, Refusal> {
    Ok(C::Squelch { name: args.text()?, on })
}

/// The retail client puts a dash before the kind.
fn filter(args: &mut Args, on: bool) -> Result<C, Refusal> {
    let word = args.text()?.to_lowercase();
    let topic = serde_json::from_value(split_word(&word).0.trim_start_matches('-').into());
    Ok(C::Filter { topic: topic.map_err(|error| args.error(error))?, on })
}
