//! The chat log, and how each thing that the server says reads in it.

use std::sync::Arc;

use client::session::{Channel, ChatLine};
use types::ObjectId;
use wire::{Event, Room, RoomChat, ServerMessage, WeenieError};

const LINES_KEPT: usize = 500;
const MAX_LINE_CHARACTERS: usize = 2000;

pub(crate) struct Chat {
    lines: Arc<Vec<ChatLine>>,
    /// Who last sent us a tell, and whom we last sent one to.
    pub(crate) last_teller: Option<String>,
    pub(crate) last_told: Option<String>,
}

impl Chat {
    pub(crate) fn new(lines: Arc<Vec<ChatLine>>) -> Self {
        Self { lines, last_teller: None, last_told: None }
    }

    pub(crate) fn lines(&self) -> &Arc<Vec<ChatLine>> {
        &self.lines
    }

    pub(crate) fn add(&mut self, channel: Channel, text: &str) {
        let lines = Arc::make_mut(&mut self.lines);
        let number = lines.last().map_or(0, |line| line.number) + 1;
        lines.push(ChatLine { number, channel, text: plain(text) });
        lines.drain(..lines.len().saturating_sub(LINES_KEPT));
    }

    /// Only the server's own words may take several lines, so that no player can pose as it.
    fn add_notice(&mut self, text: &str) {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.take(LINES_KEPT).for_each(|line| self.add(Channel::System, line));
    }

    /// Logs a message that has words for the player, and ignores any other.
    pub(crate) fn hear(&mut self, message: &ServerMessage, player: Option<ObjectId>) {
        use ServerMessage as M;
        let says = |guid: &ObjectId, sender: &str, text: &str| match player == Some(*guid) {
            true => format!("You say, \"{text}\""),
            false => format!("{sender} says, \"{text}\""),
        };
        match message {
            M::HearSpeech { text, sender, guid, .. }
            | M::HearRangedSpeech { text, sender, guid, .. } => {
                self.add(Channel::Speech, &says(guid, sender, text));
            }
            M::RoomChat(RoomChat::Heard { room, sender, text, guid }) => {
                let line = format!("[{}] {}", room_name(*room), says(guid, sender, text));
                self.add(Channel::Speech, &line);
            }
            M::EmoteText { sender, text, .. } | M::SoulEmote { sender, text, .. } => {
                self.add(Channel::Emote, &format!("{sender} {text}"));
            }
            M::Text { text, .. } => self.add_notice(text),
            // The victim is told in other words.
            M::PlayerKilled { text, victim, .. } if player != Some(*victim) => {
                self.add_notice(text)
            }
            M::Event { event, .. } => self.hear_event(event),
            _ => {}
        }
    }

    fn hear_event(&mut self, event: &Event) {
        match event {
            Event::Tell { text, sender, .. } => {
                self.last_teller = Some(sender.clone());
                self.add(Channel::Tell, &format!("{sender} tells you, \"{text}\""));
            }
            Event::ChannelBroadcast { channel, sender, text } => {
                let who =
                    if sender.is_empty() { "You say".into() } else { format!("{sender} says") };
                let line = format!("[{}] {who}, \"{text}\"", channel_name(*channel));
                self.add(Channel::Speech, &line);
            }
            Event::PopupString(text)
            | Event::TransientString(text)
            | Event::VictimNotification(text) => self.add_notice(text),
            Event::QueryAgeResponse { age, .. } => {
                self.add(Channel::System, &format!("You have played for {age}."));
            }
            Event::WeenieError(notice @ WeenieError::KILLED_YOURSELF) => {
                self.add(Channel::System, &notice.to_string());
            }
            // Steering away from a use cancels it, and the player knows that.
            Event::UseDone(WeenieError::CANCELLED) => {}
            Event::UseDone(error) | Event::WeenieError(error) if error.is_refusal() => {
                self.add(Channel::Problem, &error.to_string());
            }
            Event::WeenieErrorWithString { error, text } if error.is_refusal() => {
                self.add(Channel::Problem, &error.with_text(text));
            }
            _ => {}
        }
    }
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

/// Text from elsewhere as one line of bounded length that cannot steer a terminal.
pub(crate) fn plain(text: &str) -> String {
    types::plain_text(&text.chars().take(MAX_LINE_CHARACTERS).collect::<String>())
}
