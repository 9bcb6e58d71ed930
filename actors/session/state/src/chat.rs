//! How each thing that the server says reads in the chat.

use api::chat::Channel;
use types::ObjectId;
use wire::{Action, ChatType, Event, Room, RoomChat, ServerMessage, WeenieError};

use crate::{
    combat::spell_damage,
    output::{Output, plain},
};

const MAX_NOTICE_LINES: usize = 500;

#[derive(Default)]
pub(crate) struct Chat {
    /// Who last sent us a tell, and whom we last sent one to.
    pub(crate) last_teller: Option<String>,
    pub(crate) last_told: Option<String>,
}

impl Chat {
    pub(crate) fn on_action(&mut self, action: &Action) {
        if let Action::Tell { target, .. } = action {
            self.last_told = Some(target.clone());
        }
    }

    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        player: Option<ObjectId>,
        out: &mut Output,
    ) {
        use ServerMessage as M;
        let says = |guid: &ObjectId, sender: &str, text: &str| match player == Some(*guid) {
            true => format!("You say, \"{text}\""),
            false => format!("{sender} says, \"{text}\""),
        };
        match message {
            M::HearSpeech { text, sender, guid, chat_type: ChatType::SPELL_WORDS } => {
                out.say(Channel::Magic, &says(guid, sender, text))
            }
            M::HearSpeech { text, sender, guid, .. }
            | M::HearRangedSpeech { text, sender, guid, .. } => {
                out.say(Channel::Speech, &says(guid, sender, text));
            }
            M::RoomChat(RoomChat::Heard { room, sender, text, guid }) => {
                let line = format!("[{}] {}", room_name(*room), says(guid, sender, text));
                out.say(Channel::Speech, &line);
            }
            M::EmoteText { sender, text, .. } | M::SoulEmote { sender, text, .. } => {
                out.say(Channel::Emote, &format!("{sender} {text}"));
            }
            M::Text { text, chat_type: ChatType::EMOTE } => {
                out.event(api::Event::Narrated { text: plain(text) });
                lines(Channel::Emote, text, out);
            }
            M::Text { text, chat_type } => {
                let channel = match *chat_type {
                    ChatType::COMBAT | ChatType::BLOW_DEALT | ChatType::BLOW_TAKEN => {
                        Channel::Combat
                    }
                    ChatType::MAGIC if spell_damage(text).is_some() => Channel::Combat,
                    ChatType::MAGIC => Channel::Magic,
                    _ => Channel::System,
                };
                lines(channel, text, out);
            }
            // The victim is told in other words.
            M::PlayerKilled { text, victim, .. } if player != Some(*victim) => notice(text, out),
            M::Event { event, .. } => self.on_event(event, out),
            _ => {}
        }
    }

    fn on_event(&mut self, event: &Event, out: &mut Output) {
        match event {
            Event::Tell { text, sender, guid, .. } => {
                out.event(api::Event::Tell { from: plain(sender), guid: *guid, text: plain(text) });
                self.last_teller = Some(sender.clone());
                out.say(Channel::Tell, &format!("{sender} tells you, \"{text}\""));
            }
            Event::ChannelBroadcast { channel, sender, text } => {
                let who =
                    if sender.is_empty() { "You say".into() } else { format!("{sender} says") };
                let line = format!("[{}] {who}, \"{text}\"", channel_name(*channel));
                out.say(Channel::Speech, &line);
            }
            Event::PopupString(text)
            | Event::TransientString(text)
            | Event::VictimNotification(text) => notice(text, out),
            Event::QueryAgeResponse { age, .. } => {
                out.say(Channel::System, &format!("You have played for {age}."));
            }
            Event::WeenieError(error @ WeenieError::KILLED_YOURSELF) => {
                out.say(Channel::System, &error.to_string());
            }
            // Steering away from a use cancels it, and the player knows that.
            Event::UseDone(WeenieError::CANCELLED) => {}
            Event::UseDone(error) | Event::WeenieError(error) if error.is_refusal() => {
                out.say(Channel::Problem, &error.to_string());
            }
            Event::WeenieErrorWithString { error, text } if error.is_refusal() => {
                out.say(Channel::Problem, &error.with_text(text));
            }
            _ => {}
        }
    }
}

fn notice(text: &str, out: &mut Output) {
    lines(Channel::System, text, out);
}

/// Only the server's own words may take several lines, so that no player can pose as it.
fn lines(channel: Channel, text: &str, out: &mut Output) {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.take(MAX_NOTICE_LINES).for_each(|line| out.say(channel, line));
}

fn room_name(room: Room) -> &'static str {
    match room {
        Room::ALLEGIANCE => "Allegiance",
        Room::GENERAL => "General",
        Room::TRADE => "Trade",
        Room::LFG => "LFG",
        Room::ROLEPLAY => "Roleplay",
        _ => "Society",
    }
}

fn channel_name(channel: wire::Channel) -> &'static str {
    match channel {
        wire::Channel::FELLOWSHIP => "Fellowship",
        wire::Channel::VASSALS => "Vassals",
        wire::Channel::PATRON => "Patron",
        wire::Channel::MONARCH => "Monarch",
        wire::Channel::CO_VASSALS => "Co-vassals",
        wire::Channel::ALLEGIANCE => "Allegiance",
        _ => "Channel",
    }
}
