//! Names the regions that a player comes into, and notes the landmarks that it finds.

use content::Content;
use records::Sheet;
use types::{
    ObjectId, Position,
    gate::Address,
    gate::GateNews,
    places::{Landmark, LandmarkKind, Region},
};
use wire::{ChatType, ServerMessage};

use crate::{advancement::change_character, shard::Shard};

/// It looks again once the player has gone this many metres.
const STRIDE: f32 = 4.0;
/// A region is left only this far beyond its edge, so that walking along that names nothing.
const MARGIN: f32 = 25.0;
const MAX_IN_A_MESSAGE: usize = 50;

pub(crate) fn on_moved(shard: &mut Shard, id: ObjectId) {
    let (here, content) = (shard.objects[id].position, shard.content.clone());
    let player = shard.player_mut(id);
    if player.bearings.looked_from.is_some_and(|it| it.distance_to(&here) < STRIDE) {
        return;
    }
    player.bearings.looked_from = Some(here);
    name_region(shard, id, &content, &here);

    let sheet = &shard.transactions.planned().sheets[&id];
    let is_hidden = |it: &Landmark| {
        it.kind == LandmarkKind::Gate
            && content.gates.iter().any(|gate| gate.name == it.name && gate.terms.is_hidden)
    };
    let is_new = |it: &&Landmark| {
        !sheet.found.contains(&key(it))
            || is_hidden(it) && sheet.address_book.glyphs_of(&it.name) != Address::ALL_GLYPHS
    };
    let found: Vec<_> =
        content.landmarks.iter().filter(|it| is_at(it, &here, 0.0)).filter(is_new).collect();
    if !found.is_empty() {
        change_character(shard, id, |tx| {
            let sheet = tx.sheet_mut(id);
            sheet.found.extend(found.iter().copied().map(key));
            found
                .iter()
                .filter(|it| is_hidden(it))
                .for_each(|it| sheet.address_book.reveal(&it.name, Address::ALL_GLYPHS));
            Ok(())
        });
    }
}

/// Tells a waygate client of the landmarks that it has found since `before`.
pub(crate) fn tell_found(shard: &mut Shard, id: ObjectId, before: &Sheet) {
    let found = &shard.players[&id].sheet.found;
    if *found != before.found && shard.objects.is_waygate(id) {
        let is_new = |it: &&Landmark| found.contains(&key(it)) && !before.found.contains(&key(it));
        let new: Vec<_> = shard.content.landmarks.iter().filter(is_new).cloned().collect();
        for part in new.chunks(MAX_IN_A_MESSAGE) {
            shard.objects.send(id, &ServerMessage::Gate(GateNews::Found(part.to_vec())));
        }
    }
}

pub(crate) fn tell_addresses(shard: &mut Shard, id: ObjectId, before: &Sheet) {
    let book = &shard.players[&id].sheet.address_book;
    for gate in shard
        .content
        .gates
        .iter()
        .filter(|it| book.glyphs_of(&it.name) != before.address_book.glyphs_of(&it.name))
    {
        let news = match book.glyphs_of(&gate.name) {
            Address::ALL_GLYPHS => format!("{} is now in your address book.", gate.name),
            glyphs => format!("You have {} of the 7 glyphs of {}.", glyphs.count_ones(), gate.name),
        };
        shard.objects.text(id, ChatType::ADVANCEMENT, news);
    }
}

fn name_region(shard: &mut Shard, id: ObjectId, content: &Content, here: &Position) {
    let bearings = &mut shard.player_mut(id).bearings;
    let regions = || {
        content
            .landmarks
            .iter()
            .filter(|it| matches!(it.kind, LandmarkKind::Site | LandmarkKind::Dungeon))
    };
    let same = || {
        regions().find(|it| Some(&it.name) == bearings.region.as_ref() && is_at(it, here, MARGIN))
    };
    let region =
        same().or_else(|| regions().find(|it| is_at(it, here, 0.0))).map(|it| it.name.clone());
    let realm = match content.realm_of(here.landblock()) {
        Some(realm) => realm.title.clone(),
        None if here.cell.is_indoors() => bearings.realm.clone(),
        None => content.overworld_title.clone(),
    };
    let new_region = region.clone().filter(|_| bearings.region != region);
    let new_realm = realm.clone().filter(|_| bearings.realm != realm);
    (bearings.region, bearings.realm) = (region, realm);
    let reached = match (new_region, new_realm) {
        (Some(name), realm) => Region { name, realm },
        (None, Some(name)) => Region { name, realm: None },
        (None, None) => return,
    };
    match shard.objects.is_waygate(id) {
        true => shard.objects.send(id, &ServerMessage::Gate(GateNews::Reached(reached))),
        false => shard.objects.text(
            id,
            ChatType::BROADCAST,
            format!("You have come to {}.", reached.name),
        ),
    }
}

fn is_at(landmark: &Landmark, here: &Position, margin: f32) -> bool {
    match landmark.kind {
        LandmarkKind::Dungeon => here.landblock() == landmark.at.landblock(),
        _ => here.offset_to(&landmark.at).truncate().length() <= landmark.radius + margin,
    }
}

fn key(landmark: &Landmark) -> String {
    format!("{} {}", landmark.at.landblock(), landmark.name.to_lowercase())
}
