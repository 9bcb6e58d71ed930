//! Each character's lists of friends, and of those whom it will not hear.

use records::Sheet;
use types::{ObjectId, options::Switch};
use wire::{ChatType, Event, Friend, SquelchInfo, WeenieError, names};

use crate::{advancement::change_character, failure::Failure, shard::Shard};

const MAX_LISTED: usize = 100;
const WHOLE_LIST: u32 = 0;
const LOGGED_IN_OR_OUT: u32 = 4;

pub(crate) fn add(shard: &mut Shard, id: ObjectId, name: &str) {
    change_list(shard, id, named(shard, name), true, |sheet| &mut sheet.friends);
}

pub(crate) fn remove(shard: &mut Shard, id: ObjectId, friend: ObjectId) {
    change_list(shard, id, Some(friend), false, |sheet| &mut sheet.friends);
}

/// A client names the other by its guid or else by its name.
pub(crate) fn squelch(shard: &mut Shard, id: ObjectId, guid: ObjectId, name: &str, is_on: bool) {
    let other = Some(guid).filter(|it| shard.names.contains_key(it)).or_else(|| named(shard, name));
    change_list(shard, id, other, is_on, |sheet| &mut sheet.squelched);
}

pub(crate) fn list_friends(shard: &mut Shard, id: ObjectId) {
    let friends = shard.players[&id].sheet.friends.iter().filter_map(|&it| describe(shard, it));
    shard
        .objects
        .event(id, Event::FriendsList { friends: friends.collect(), update_kind: WHOLE_LIST });
}

pub(crate) fn list_squelches(shard: &mut Shard, id: ObjectId) {
    let info = |name: &String| SquelchInfo {
        filters: vec![u32::MAX; 4],
        name: name.clone(),
        is_whole_account: false,
    };
    let squelched = shard.players[&id].sheet.squelched.iter();
    let characters = squelched.filter_map(|&it| Some((it, info(shard.names.get(&it)?)))).collect();
    shard.objects.event(
        id,
        Event::Squelches {
            accounts: Default::default(),
            characters,
            global: SquelchInfo::default(),
        },
    );
}

/// Tells those who count a character a friend that it has come or gone.
pub(crate) fn announce(shard: &mut Shard, id: ObjectId) {
    let Some(friend) = describe(shard, id) else { return };
    let news = format!(
        "{} has {}.",
        friend.name,
        if friend.online { "come online" } else { "gone offline" }
    );
    for (&other, _) in shard.players.iter().filter(|(_, it)| it.sheet.friends.contains(&id)) {
        shard.objects.event(
            other,
            Event::FriendsList { friends: vec![friend.clone()], update_kind: LOGGED_IN_OR_OUT },
        );
        shard.objects.text(other, ChatType::BROADCAST, &news);
    }
}

pub(crate) fn is_hiding(sheet: &Sheet) -> bool {
    sheet.switches.is_on(Switch::APPEAR_OFFLINE)
}

fn describe(shard: &Shard, guid: ObjectId) -> Option<Friend> {
    let online = shard.players.get(&guid).is_some_and(|it| !is_hiding(&it.sheet));
    let name = shard.names.get(&guid)?.clone();
    Some(Friend {
        guid,
        online,
        appears_offline: false,
        name,
        friends: Vec::new(),
        friend_of: Vec::new(),
    })
}

fn named(shard: &Shard, name: &str) -> Option<ObjectId> {
    names::find(shard.names.iter().map(|(&id, name)| (name.as_str(), id)), name)
}

fn change_list(
    shard: &mut Shard,
    id: ObjectId,
    other: Option<ObjectId>,
    is_added: bool,
    list: fn(&mut Sheet) -> &mut std::collections::BTreeSet<ObjectId>,
) {
    change_character(shard, id, |tx| {
        let other =
            other.filter(|&it| it != id).ok_or(Failure::error(WeenieError::NO_SUCH_PLAYER))?;
        let list = list(tx.sheet_mut(id));
        match is_added {
            true if list.len() >= MAX_LISTED => {
                Err(Failure::words(format!("That list holds {MAX_LISTED} at most.")))
            }
            true => list
                .insert(other)
                .then_some(())
                .ok_or(Failure::words("They are on that list already.")),
            false => list
                .remove(&other)
                .then_some(())
                .ok_or(Failure::words("They are not on that list.")),
        }
    });
}
