//! Changes the world under its players, when its source has been edited.

use std::sync::Arc;

use content::Content;
use records::{Entity, Place, WorldInfo};
use types::ObjectId;

use crate::{
    activity, enchanting, equipment, fog, gates::nearby, item_news, journal, places,
    player::Activity, shard::Shard,
};

/// Swaps the content and the tables, and tells each player what that changes of its own. Returns the
/// content that was in force.
pub(crate) fn begin_edition(
    shard: &mut Shard,
    content: Arc<Content>,
    info: WorldInfo,
) -> Arc<Content> {
    shard.transactions.follow_edit(&content, &info.tables);
    shard.start = info.start.unwrap_or(shard.start);
    shard.info = info;
    shard.edition += 1;
    let old = std::mem::replace(&mut shard.content, content);
    let has_new_places = old.realms != shard.content.realms
        || old.landmarks != shard.content.landmarks
        || places::in_parts(&old) != places::in_parts(&shard.content);
    for id in shard.players.keys().copied().collect::<Vec<_>>() {
        if let Some(Activity::Casting(_)) = shard.players[&id].doing() {
            activity::cancel(shard, id);
            activity::stand_up(shard, id);
        }
        let tables = Arc::clone(&shard.info.tables);
        shard.player_mut(id).tables = tables;
        shard.refresh_player(id);
        enchanting::update(shard, id);
        fog::update(shard, id);
        journal::update(shard, id);
        if has_new_places && shard.objects.is_waygate(id) {
            nearby::describe_world(shard, id);
        }
    }
    if old.items != shard.content.items {
        describe_changed_items(shard, &old);
    }
    old
}

fn describe_changed_items(shard: &mut Shard, old: &Content) {
    let changed = shard
        .entities()
        .iter()
        .filter(|it| old.items.get(&it.kind) != shard.content.items.get(&it.kind));
    for item in changed.cloned().collect::<Vec<_>>() {
        let keeper = item_news::audience(shard, shard.entities().keeper(item.id));
        match (item.place, keeper) {
            (Place::Ground(at), _) => {
                let description = shard.describe_item(&item);
                shard.objects.remove(item.id);
                shard.objects.add(description, at, &[]);
            }
            (Place::Wielded { by, location }, Some(_)) => {
                equipment::take_off(shard, by, item.id);
                describe_to(shard, by, &item);
                equipment::put_on(shard, by, &item, location);
            }
            (_, Some(player)) => describe_to(shard, player, &item),
            (_, None) => {}
        }
    }
}

fn describe_to(shard: &mut Shard, player: ObjectId, item: &Entity) {
    item_news::create(shard, player, item);
    item_news::load(shard, player, item);
}
