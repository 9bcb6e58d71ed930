//! Speech, emotes, tells and the channels.

use types::ObjectId;
use wire::{Channel, ChatType, Event, Room, RoomChat, ServerMessage, WeenieError};

use crate::{allegiance::Tree, objects::feed::Line, shard::Shard};

/// How far speech carries, in metres.
pub(crate) const EARSHOT: f32 = 96.0;

const NOT_A_MEMBER: &str = "That was not sent: you are not in that channel.";

pub(crate) fn say(shard: &mut Shard, guid: ObjectId, text: &str) {
    let (text, sender) = (text.to_owned(), shard.objects[guid].name().to_owned());
    let speech = ServerMessage::HearSpeech { text, sender, guid, chat_type: ChatType::SPEECH };
    speak(shard, guid, in_earshot(shard, guid), Line::Message(speech));
}

pub(crate) fn emote(shard: &mut Shard, guid: ObjectId, text: &str) {
    let Some(text) = plain_line(text) else { return };
    let sender = shard.objects[guid].name().to_owned();
    speak(
        shard,
        guid,
        in_earshot(shard, guid),
        Line::Message(ServerMessage::EmoteText { guid, sender, text }),
    );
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
    speak(shard, guid, vec![target], Line::Event(tell));
}

pub(crate) fn say_in_room(shard: &mut Shard, guid: ObjectId, room: Room, text: &str) {
    let (Some(speaker), Some(text)) = (shard.objects.get(guid), plain_line(text)) else {
        return;
    };
    let sender = speaker.name().to_owned();
    let hearers = match room {
        Room::GENERAL | Room::TRADE | Room::LFG | Room::ROLEPLAY => {
            shard.players.keys().copied().collect()
        }
        Room::ALLEGIANCE => members(shard, guid, Channel::ALLEGIANCE),
        _ => Vec::new(),
    };
    if hearers.is_empty() {
        shard.objects.text(guid, ChatType::BROADCAST, NOT_A_MEMBER);
    }
    speak(
        shard,
        guid,
        hearers,
        Line::Message(ServerMessage::RoomChat(RoomChat::Heard { room, sender, text, guid })),
    );
    shard.objects.send(guid, &ServerMessage::RoomChat(RoomChat::Accepted));
}

/// To a fellowship, or to part of an allegiance.
pub(crate) fn say_in_channel(shard: &mut Shard, guid: ObjectId, channel: Channel, text: &str) {
    let (mut hearers, Some(text)) = (members(shard, guid, channel), plain_line(text)) else {
        return;
    };
    if hearers.is_empty() {
        return shard.objects.text(guid, ChatType::BROADCAST, NOT_A_MEMBER);
    }
    hearers.retain(|&it| it != guid);
    shard.objects.event(
        guid,
        Event::ChannelBroadcast { channel, sender: String::new(), text: text.clone() },
    );
    let sender = shard.name_of(guid).to_owned();
    speak(shard, guid, hearers, Line::Event(Event::ChannelBroadcast { channel, sender, text }));
}

/// Online or not.
fn members(shard: &Shard, id: ObjectId, channel: Channel) -> Vec<ObjectId> {
    let state = shard.transactions.committed();
    let (patron, monarch, tree) = (state.patron_of(id), state.monarch_of(id), || Tree::of(state));
    match channel {
        Channel::FELLOWSHIP => shard.fellowships.members_with(id),
        Channel::PATRON => patron.into_iter().collect(),
        Channel::MONARCH => patron.map(|_| monarch).into_iter().collect(),
        Channel::VASSALS => tree().vassals(id).to_vec(),
        Channel::CO_VASSALS => {
            patron.map(|it| [tree().vassals(it), &[it]].concat()).unwrap_or_default()
        }
        Channel::ALLEGIANCE => {
            Some(tree().branch(monarch)).filter(|all| all.len() > 1).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn in_earshot(shard: &Shard, speaker: ObjectId) -> Vec<ObjectId> {
    let from = shard.objects[speaker].position;
    shard
        .players
        .keys()
        .copied()
        .filter(|&it| shard.objects[it].position.distance_to(&from) <= EARSHOT)
        .collect()
}

/// To those who are in the world, and have not squelched the speaker.
fn speak(shard: &mut Shard, speaker: ObjectId, mut hearers: Vec<ObjectId>, line: Line) {
    hearers.retain(|it| {
        shard.players.get(it).is_some_and(|it| !it.sheet.squelched.contains(&speaker))
    });
    shard.objects.say_to(hearers, line);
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
