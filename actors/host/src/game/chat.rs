//! Speech, emotes, tells and the global channels.

use types::ObjectId;
use wire::{ChatType, Event, Room, RoomChat, ServerMessage, WeenieError};

use super::{Game, objects::Line};

/// How far speech carries, in metres.
pub(super) const EARSHOT: f32 = 96.0;

impl Game {
    pub(super) fn talk(&mut self, guid: ObjectId, text: &str) {
        let Some(text) = plain_line(text) else { return };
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
        let Some(text) = plain_line(text) else { return };
        let sender = self.objects[guid].name().to_owned();
        self.objects.broadcast_within(
            guid,
            EARSHOT,
            &ServerMessage::EmoteText { guid, sender, text },
        );
    }

    pub(super) fn tell(&mut self, guid: ObjectId, name: &str, text: &str) {
        let Some(text) = plain_line(text) else { return };
        let Some(target) = self.player_named(name) else {
            return self.objects.event(guid, Event::WeenieError(WeenieError::NO_SUCH_PLAYER));
        };
        if target != guid {
            let echo = format!("You tell {}, \"{text}\"", self.objects[target].name());
            self.objects.text(guid, ChatType::OWN_TELL, echo);
        }
        let sender = self.objects[guid].name().to_owned();
        let tell = Event::Tell { text, sender, guid, target, chat_type: ChatType::TELL, secret: 0 };
        self.objects.say_to([target], Line::Event(tell));
    }

    pub(crate) fn say_in_room(&mut self, guid: ObjectId, room: Room, text: &str) {
        let (Some(speaker), Some(text)) = (self.objects.get(guid), plain_line(text)) else {
            return;
        };
        let sender = speaker.name().to_owned();
        if let Room::GENERAL | Room::TRADE | Room::LFG | Room::ROLEPLAY = room {
            let heard = ServerMessage::RoomChat(RoomChat::Heard { room, sender, text, guid });
            self.objects.say_to(self.players.keys().copied(), Line::Message(heard));
        } else {
            let refusal = "That was not sent: this host has no allegiances or societies.";
            self.objects.text(guid, ChatType::BROADCAST, refusal);
        }
        self.objects.send(guid, &ServerMessage::RoomChat(RoomChat::Accepted));
    }

    pub(super) fn tell_age(&mut self, id: ObjectId) {
        let seconds = self.players[&id].seconds_played(self.now);
        let age = format!("{}h {}m {}s", seconds / 3600, seconds / 60 % 60, seconds % 60);
        self.objects.event(id, Event::QueryAgeResponse { name: String::new(), age });
    }

    pub(super) fn player_named(&self, name: &str) -> Option<ObjectId> {
        let characters = self.players.values().map(|player| &player.character);
        wire::names::find(characters.map(|it| (it.name.as_str(), it.id)), name)
    }
}

/// One line of text, so that no player can make another's client show a line of its choosing.
fn plain_line(text: &str) -> Option<String> {
    Some(text.replace(char::is_control, " ")).filter(|line| !line.trim().is_empty())
}
