//! Speech, emotes and tells.

use types::ObjectId;
use wire::{ChatType, Event, ServerMessage, WeenieError};

use super::Game;

/// How far speech carries, in metres.
pub(super) const EARSHOT: f32 = 96.0;
const LONGEST_LINE: usize = 1000;

impl Game {
    pub(super) fn talk(&mut self, guid: ObjectId, text: &str) {
        let Some(text) = self.plain_line(guid, text) else { return };
        if text.starts_with('@') {
            let (Ok(answer) | Err(answer)) = self.command(Some(guid), &text);
            for line in answer.lines() {
                self.objects.text(guid, ChatType::BROADCAST, line);
            }
        } else {
            let (sender, chat_type) = (self.objects[guid].name().to_owned(), ChatType::SPEECH);
            self.objects.broadcast_within(
                guid,
                EARSHOT,
                &ServerMessage::HearSpeech { text, sender, guid, chat_type },
            );
        }
    }

    pub(super) fn emote(&mut self, guid: ObjectId, text: &str) {
        let Some(text) = self.plain_line(guid, text) else { return };
        let sender = self.objects[guid].name().to_owned();
        self.objects.broadcast_within(
            guid,
            EARSHOT,
            &ServerMessage::EmoteText { guid, sender, text },
        );
    }

    pub(super) fn tell(&mut self, guid: ObjectId, name: &str, text: &str) {
        let Some(text) = self.plain_line(guid, text) else { return };
        let Some(target) = self.player_named(name) else {
            return self.objects.event(guid, Event::WeenieError(WeenieError::NO_SUCH_PLAYER));
        };
        if target != guid {
            let echo = format!("You tell {}, \"{text}\"", self.objects[target].name());
            self.objects.text(guid, ChatType::OWN_TELL, echo);
        }
        let sender = self.objects[guid].name().to_owned();
        self.objects.event(
            target,
            Event::Tell { text, sender, guid, target, chat_type: ChatType::TELL, secret: 0 },
        );
    }

    pub(super) fn tell_age(&mut self, id: ObjectId) {
        let seconds = self.players[&id].seconds_played(self.now);
        let age = format!("{}h {}m {}s", seconds / 3600, seconds / 60 % 60, seconds % 60);
        self.objects.event(id, Event::QueryAgeResponse { name: String::new(), age });
    }

    pub(super) fn player_named(&self, name: &str) -> Option<ObjectId> {
        let name = name.trim().to_lowercase();
        let player =
            self.players.values().find(|player| player.character.name.to_lowercase() == name);
        player.map(|player| player.character.id)
    }

    /// One line of text, so that no player can make another's client show a line of its choosing.
    fn plain_line(&mut self, speaker: ObjectId, text: &str) -> Option<String> {
        if text.chars().count() > LONGEST_LINE {
            let refusal =
                format!("That was not sent: a line holds at most {LONGEST_LINE} characters.");
            self.objects.text(speaker, ChatType::BROADCAST, refusal);
            return None;
        }
        Some(text.replace(char::is_control, " ")).filter(|line| !line.trim().is_empty())
    }
}
