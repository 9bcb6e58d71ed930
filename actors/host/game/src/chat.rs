//! Speech, emotes, tells and the global channels.

use types::ObjectId;
use wire::{ChatType, Event, Room, RoomChat, ServerMessage, WeenieError};

use crate::{objects::feed::Line, shard::Shard};

/// How far speech carries, in metres.
pub(crate) const EARSHOT: f32 = 96.0;

pub(crate) fn say(shard: &mut Shard, guid: ObjectId, text: &str) {
    let (text, sender) = (text.to_owned(), shard.objects[guid].name().to_owned());
    let speech = ServerMessage::HearSpeech { text, sender, guid, chat_type: ChatType::SPEECH };
    shard.objects.broadcast_within(guid, EARSHOT, &speech);
}

pub(crate) fn emote(shard: &mut Shard, guid: ObjectId, text: &str) {
    let Some(text) = plain_line(text) else { return };
    let sender = shard.objects[guid].name().to_owned();
    shard.objects.broadcast_within(guid, EARSHOT, &ServerMessage::EmoteText { guid, sender, text });
}

pub(crate) fn tell(shard: &mut Shard, guid: ObjectId, name: &str, text: &str) {
    let Some(text) = plain_line(text) else { return };
    let Some(target) = shard.player_named(name) else {
        return shard.objects.event(guid, Event::WeenieError(WeenieError::NO_SUCH_PLAYER));
    };
    if target != guid {
        let echo = format!("You tell {}, \"{text}\"", shard.objects[target].name());
        shard.objects.text(guid, ChatType::OWN_TELL, echo);
    }
    let sender = shard.objects[guid].name().to_owned();
    let tell = Event::Tell { text, sender, guid, target, chat_type: ChatType::TELL, secret: 0 };
    shard.objects.say_to([target], Line::Event(tell));
}

pub(crate) fn say_in_room(shard: &mut Shard, guid: ObjectId, room: Room, text: &str) {
    let (Some(speaker), Some(text)) = (shard.objects.get(guid), plain_line(text)) else {
        return;
    };
    let sender = speaker.name().to_owned();
    if let Room::GENERAL | Room::TRADE | Room::LFG | Room::ROLEPLAY = room {
        let heard = ServerMessage::RoomChat(RoomChat::Heard { room, sender, text, guid });
        shard.objects.say_to(shard.players.keys().copied(), Line::Message(heard));
    } else {
        let refusal = "That was not sent: this host has no allegiances or societies.";
        shard.objects.text(guid, ChatType::BROADCAST, refusal);
    }
    shard.objects.send(guid, &ServerMessage::RoomChat(RoomChat::Accepted));
}

pub(crate) fn tell_age(shard: &mut Shard, id: ObjectId) {
    let seconds = shard.players[&id].seconds_played(shard.now);
    let age = format!("{}h {}m {}s", seconds / 3600, seconds / 60 % 60, seconds % 60);
    shard.objects.event(id, Event::QueryAgeResponse { name: String::new(), age });
}

/// One line of text, so that no player can make another's client show a line of its choosing.
pub(crate) fn plain_line(text: &str) -> Option<String> {
    Some(text.replace(char::is_control, " ")).filter(|line| !line.trim().is_empty())
}
