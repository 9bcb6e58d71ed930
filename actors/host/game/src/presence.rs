//! Entering the world, staying in it, and leaving it, with the messages that ACE sends for each.

use std::{sync::Arc, time::Duration};

use glam::Vec3;
use types::{ObjectId, Position};
use wire::{ChatType, Event, IntKey, MotionCommand, PhysicsState, ServerMessage, WeenieError};

use crate::{
    activity, appearance, death, describe,
    effect::Awaited,
    enchanting,
    entering::Newcomer,
    fog, friends, inventory, item_news, journal,
    objects::{announce, sight},
    player::{Activity, Player},
    purpose::Purpose,
    recovery, saving,
    shard::{Shard, Task},
    transaction::Refusal,
};

const HEARTBEAT: Duration = Duration::from_secs(7);

/// A client that takes longer than this to send LoginComplete is logged off.
const MAX_IN_PORTAL_SPACE: Duration = Duration::from_secs(300);
/// In a fuller world they would drown the chat.
const MAX_TOLD_OF_ARRIVALS: usize = 50;
/// Metres between newcomers.
const ELBOW_ROOM: f32 = 1.1;
const CHANNELS: [&str; 3] = ["General", "Trade", "LFG"];
const CHANNEL_ROOMS: [u32; 10] = [0, 2, 3, 4, 5, 10, 0, 7, 8, 9];

const FIRST_HINT: &str = "Use a lifestone to choose where you return when you die or recall.";

pub(crate) fn admit(shard: &mut Shard, newcomer: Newcomer, notices: &[String]) {
    let Newcomer { mut character, is_admin } = newcomer;
    character.logins = character.logins.wrapping_add(1);
    if character.seen.position == shard.start {
        character.seen.position = free_place_at_start(shard);
    }
    let (id, position, look) = (character.id, character.seen.position, shard.look_of(character.id));
    let mut body = describe::player(id, &character.name, &look, character.logins);
    let state = shard.transactions.committed();
    let (sheet, encumbrance) = (Arc::clone(&state.sheets[&id]), state.entities.burden(id));
    shard.players.insert(
        id,
        Player::new(character, sheet, Arc::clone(&state.tables), encumbrance, is_admin, shard.now),
    );
    body.model =
        appearance::of_player(shard.entities(), &shard.info.wardrobe, &shard.players[&id], &look);
    shard.objects.add_viewer(id);
    enchanting::refresh(shard, id);

    welcome(shard, id);
    for notice in notices {
        shard.objects.text(id, ChatType::BROADCAST, notice);
    }
    shard.objects.send(id, &ServerMessage::PlayerCreate { guid: id });
    let (held, worn) = item_news::describe_worn(shard, id);
    shard.objects.add_wielder(body, position, &look.held, held);
    sight::show(&mut shard.objects, id, id);
    item_news::create_contents(shard, id, id);
    for item in worn {
        shard.objects.send(id, &ServerMessage::CreateObject(item.into()));
    }
    if !shard.players[&id].sheet.has_kit {
        // If this is refused, the kit is still owed at the next visit.
        let _: Result<(), Refusal> =
            shard.transactions.run(|tx| inventory::give_kit(tx, id).map(|()| Purpose::Supply));
    }
    if !friends::is_hiding(&shard.players[&id].sheet) {
        friends::announce(shard, id);
        announce_arrival(shard, id);
    }
    journal::update(shard, id);
    recovery::recover(shard, id);
    heartbeat(shard, id);
    saving::save(shard, id, None);
}

/// Newcomers fan out beside the start. Indoors a wall may be there, and they share the one place.
fn free_place_at_start(shard: &Shard) -> Position {
    let start = shard.start;
    let beside = |(right, back): (f32, f32)| {
        start.moved_by(start.rotation * Vec3::new(right, -back, 0.0) * ELBOW_ROOM).on_land_cell()
    };
    let places =
        [0.0, 1.0].into_iter().flat_map(|back| [1.0, -1.0, 2.0, -2.0].map(|right| (right, back)));
    let is_free = |place: &Position| {
        shard
            .players
            .keys()
            .all(|&other| shard.objects[other].position.distance_to(place) > ELBOW_ROOM / 2.0)
    };
    std::iter::once(start)
        .chain(places.filter(|_| !start.cell.is_indoors()).filter_map(beside))
        .find(is_free)
        .unwrap_or(start)
}

/// The client has sent LoginComplete. Returns whether that ended a teleport.
pub(crate) fn arrive(shard: &mut Shard, id: ObjectId) -> bool {
    let now = shard.now;
    let player = shard.player_mut(id);
    if player.in_portal_space_since.take().is_none() {
        return false;
    }
    player.reported_at = now;
    if player.doing() != Some(Activity::Dying) && std::mem::take(&mut player.is_dead) {
        death::revive(shard, id);
    }
    if shard.objects[id].description.physics.state != PhysicsState::PLAYER {
        announce::state(&mut shard.objects, id, PhysicsState::PLAYER);
    }
    fog::update(shard, id);
    true
}

pub(crate) fn begin_log_off(shard: &mut Shard, id: ObjectId) {
    let Some(player) = shard.players.get(&id) else { return };
    // Logging off escapes neither a death nor a teleport, and a fall is saved with the position.
    let bound_for = match player.doing() {
        Some(Activity::LoggingOff { .. }) => return,
        _ => saving::bound_for(shard, id),
    };
    announce_channels(shard, id, WeenieError::LEFT_CHANNEL);
    let state = shard.objects[id].description.physics.state;
    announce::state(&mut shard.objects, id, state);
    announce::perform(&mut shard.objects, id, MotionCommand::LOG_OUT);
    activity::begin(
        shard,
        id,
        Activity::LoggingOff { bound_for },
        shard.motion_time(id, MotionCommand::LOG_OUT),
    );
}

pub(crate) fn finish_log_off(shard: &mut Shard, id: ObjectId, bound_for: Option<Position>) {
    shard.player_mut(id).activity = Some((Activity::LoggingOff { bound_for }, None));
    saving::save(shard, id, Some(Awaited::LogOff));
}

pub(crate) fn is_logging_off(shard: &Shard, id: ObjectId) -> bool {
    matches!(shard.players.get(&id).and_then(Player::doing), Some(Activity::LoggingOff { .. }))
}

pub(crate) fn heartbeat(shard: &mut Shard, id: ObjectId) {
    let now = shard.now;
    let Some(player) = shard.players.get_mut(&id).filter(|player| player.next_heartbeat <= now)
    else {
        return;
    };
    player.next_heartbeat = now + HEARTBEAT;
    let age = player.int_update(IntKey::AGE, player.seconds_played(now));
    let is_lost =
        player.in_portal_space_since.is_some_and(|since| now - since > MAX_IN_PORTAL_SPACE);
    shard.objects.send(id, &age);
    shard.after(HEARTBEAT, Task::Heartbeat(id));
    if is_lost {
        begin_log_off(shard, id);
    }
}

/// To waygate clients, but for those who have just been told of it as a friend.
fn announce_arrival(shard: &mut Shard, id: ObjectId) {
    let news = format!("{} has arrived.", shard.players[&id].character.name);
    let others = shard.players.iter().filter(|&(&other, it)| {
        other != id && !it.sheet.friends.contains(&id) && !it.sheet.squelched.contains(&id)
    });
    for (&other, _) in others.filter(|_| shard.players.len() <= MAX_TOLD_OF_ARRIVALS) {
        if shard.objects.is_waygate(other) {
            shard.objects.text(other, ChatType::BROADCAST, &news);
        }
    }
}

fn welcome(shard: &mut Shard, id: ObjectId) {
    let player = &shard.players[&id];
    let is_new = player.character.logins == 1;
    let (current, titles) = (player.sheet.title, player.sheet.titles.iter().copied().collect());
    let trackers =
        player.sheet.contracts.iter().map(|(&id, &stage)| (id, journal::tracker(id, stage)));
    let contracts =
        (!player.sheet.contracts.is_empty()).then(|| Event::Contracts(trackers.collect()));
    let mut description = player.description(shard.clock.read(shard.now));
    item_news::list_possessions(shard.entities(), id, &mut description);
    for event in [
        Event::PlayerDescription(description.into()),
        Event::CharacterTitle { version: 1, current, titles },
    ] {
        shard.objects.event(id, event);
    }
    friends::list_friends(shard, id);
    if !shard.players[&id].sheet.squelched.is_empty() {
        friends::list_squelches(shard, id);
    }
    for event in contracts.into_iter().chain([Event::WeenieError(WeenieError::GLOBAL_CHAT_ON)]) {
        shard.objects.event(id, event);
    }
    announce_channels(shard, id, WeenieError::JOINED_CHANNEL);
    if is_new {
        shard.objects.text(id, ChatType::BROADCAST, FIRST_HINT);
    }
    shard.objects.text(id, ChatType::BROADCAST, &shard.content.welcome);
}

fn announce_channels(shard: &mut Shard, id: ObjectId, error: WeenieError) {
    for channel in CHANNELS {
        shard.objects.event(id, Event::WeenieErrorWithString { error, text: channel.to_owned() });
        shard.objects.event(id, Event::SetTurbineChatChannels { rooms: CHANNEL_ROOMS });
    }
}
