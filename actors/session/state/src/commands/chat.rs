//! Speaking, and the other commands of chat. Servers confirm none of them.

use api::{
    Answer, Outcome, Refusal,
    chat::{Audience, Channel, Command, Topic},
    table::{self, Scope},
};
use types::{MapCoordinates, ObjectId};
use wire::{Action, ChatType, ClientMessage, Room, RoomChat, names};

use crate::{state::State, task::Task};

pub(super) fn run(command: Command, task: &Task) -> Outcome {
    task.with(|state| {
        if let Some(action) = action_for(command, state)? {
            let relayed = relayed_text(&action).map_or(Ok(()), names::check_text);
            relayed.map_err(|why| Refusal::UnsendableText { why })?;
            state.act(action);
        }
        Ok(Answer::Done)
    })
}

/// `None` if the command has been carried out without an action.
fn action_for(command: Command, state: &mut State) -> Result<Option<Action>, Refusal> {
    Ok(Some(match command {
        Command::Say(text) | Command::Speak(text) if text.is_empty() => return Ok(None),
        Command::Say(text) | Command::Speak(text) => Action::Talk(text),
        Command::Emote(text) => Action::Emote(text),
        Command::Tell { name, text } => Action::Tell { text, target: name },
        Command::Reply(text) => {
            let target = state.chat.last_teller.clone().ok_or(Refusal::NobodyToReplyTo)?;
            Action::Tell { text, target }
        }
        Command::Retell(text) => {
            let target = state.chat.last_told.clone().ok_or(Refusal::NobodyToRetell)?;
            Action::Tell { text, target }
        }
        Command::Broadcast { to, text } => return Ok(broadcast(to, text, state)),
        Command::Befriend(name) => Action::AddFriend(name),
        Command::Unfriend(name) => {
            Action::RemoveFriend(state.friends.named(&name).ok_or(Refusal::NoSuchFriend)?)
        }
        Command::Squelch { name, on } => {
            Action::Squelch { on, guid: ObjectId::default(), name, chat_type: ChatType::ALL }
        }
        Command::Filter { topic, on } => Action::Filter { on, chat_type: chat_type(topic) },
        Command::ListConsents => Action::ListConsents,
        Command::ClearConsents => Action::ClearConsents,
        Command::RemoveConsent(name) => Action::RemoveConsent(name),
        Command::Permit { name, on: true } => Action::AddPermit(name),
        Command::Permit { name, on: false } => Action::RemovePermit(name),
        Command::Away(away) => Action::SetAfkMode(away),
        Command::EnterPkLite => Action::EnterPkLite,
        Command::ShowAge => Action::QueryAge(String::new()),
        Command::ShowBirth => Action::QueryBirth(String::new()),
        Command::Clear => return Ok(None),
        Command::Window(_) => return Err("That works only when typed in the window's chat.".into()),
        Command::ShowVersion => return show(concat!("waygate ", env!("CARGO_PKG_VERSION")), state),
        Command::ShowCommands => {
            for entry in
                table::within(&[Scope::Everywhere, Scope::Player, Scope::Chat, Scope::Slash])
            {
                show(
                    &format!("/{}  –  {}", entry.usage.trim_start_matches('/'), entry.help),
                    state,
                )?;
            }
            return Ok(None);
        }
        Command::ShowFriends => return show(&state.friends.describe(), state),
        Command::ShowLocation => {
            let position = state.objects.player_position().ok_or(Refusal::NotInWorld)?;
            return show(&format!("Your location is: {position}"), state);
        }
        Command::ShowCorpse => {
            let corpse = state.character.last_corpse();
            return match corpse.and_then(MapCoordinates::of) {
                Some(place) => show(&format!("You last died outdoors at {place}."), state),
                None => show("You have not died outdoors.", state),
            };
        }
    }))
}

fn show(line: &str, state: &mut State) -> Result<Option<Action>, Refusal> {
    state.out.say(Channel::System, line);
    Ok(None)
}

/// Some audiences are channels, reached by an action. The others are rooms, with their own message.
fn broadcast(to: Audience, text: String, state: &mut State) -> Option<Action> {
    let on = |channel| Some(Action::ChatChannel { channel, text: text.clone() });
    let room = match to {
        Audience::Fellowship => return on(wire::Channel::FELLOWSHIP),
        Audience::Monarch => return on(wire::Channel::MONARCH),
        Audience::Patron => return on(wire::Channel::PATRON),
        Audience::Vassals => return on(wire::Channel::VASSALS),
        Audience::CoVassals => return on(wire::Channel::CO_VASSALS),
        Audience::Allegiance => Room::ALLEGIANCE,
        Audience::General => Room::GENERAL,
        Audience::Trade => Room::TRADE,
        Audience::Lfg => Room::LFG,
        Audience::Roleplay => Room::ROLEPLAY,
        Audience::Society => Room::SOCIETY,
    };
    let guid = state.objects.player()?;
    state.out.send(ClientMessage::RoomChat(RoomChat::Say { room, text, guid }));
    None
}

fn chat_type(topic: Topic) -> ChatType {
    match topic {
        Topic::Speech => ChatType::SPEECH,
        Topic::Tell => ChatType::TELL,
        Topic::Emote => ChatType::EMOTE,
        Topic::Combat => ChatType::COMBAT,
        Topic::Magic => ChatType::MAGIC,
    }
}

/// What the server would pass on in Windows-1252. Rooms use UTF-16, and the names in a tell or a
/// command go only to the server, which reads UTF-8.
fn relayed_text(action: &Action) -> Option<&str> {
    match action {
        Action::Talk(text) => match text.strip_prefix('@').map(api::split_word) {
            Some((verb, rest)) => {
                let verb = verb.to_lowercase();
                (verb == "broadcast" || verb.starts_with("gamecast")).then_some(rest)
            }
            None => Some(text),
        },
        Action::Emote(text) | Action::ChatChannel { text, .. } | Action::Tell { text, .. } => {
            Some(text)
        }
        _ => None,
    }
}
