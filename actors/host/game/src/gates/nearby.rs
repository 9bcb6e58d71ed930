//! Keeps each waygate client told of the gates and loose blocks around it, by sending changes.

use std::collections::{BTreeMap, BTreeSet};

use types::{
    DataId, LandblockId, ObjectId,
    gate::{GateNews, Nearby, NearbyChange, RealmSky},
};
use wire::ServerMessage;

use super::show::ShownGates;
use crate::{discovery, objects::sight, places, shard::Shard};

/// A client is told of this many loose blocks, the nearest, for its build mode.
const MAX_NEARBY_BLOCKS: usize = 256;
/// Any more follow as the client's link has room.
const MAX_GATES_IN_A_MESSAGE: usize = 64;

/// What each waygate client has been told.
#[derive(Default)]
pub(crate) struct Onlookers {
    told: BTreeMap<ObjectId, Told>,
}

#[derive(Default)]
struct Told {
    /// What the client has, once it has been told anything.
    nearby: Option<Nearby>,
    /// The landblocks whose gates it is told of.
    area: BTreeSet<LandblockId>,
    is_stale: bool,
}

/// Tells a waygate client of the realms, places and portals, in place of any that it knew.
pub(crate) fn describe_world(shard: &mut Shard, player: ObjectId) {
    let skies = shard.content.realms.iter().filter_map(|realm| {
        Some(RealmSky {
            day_group: realm.day_group.clone()?,
            landblocks: realm.landblocks.clone().into(),
        })
    });
    shard.objects.send(player, &ServerMessage::Gate(GateNews::Realms(skies.collect())));
    for places in places::in_parts(&shard.content) {
        shard.objects.send(player, &ServerMessage::Gate(GateNews::Places(places)));
    }
    discovery::tell_found(shard, player, &Default::default());
}

impl Onlookers {
    pub(crate) fn forget(&mut self, player: ObjectId) {
        self.told.remove(&player);
    }

    pub(crate) fn on_gates_changed(
        &mut self,
        shard: &mut Shard,
        gates: &ShownGates,
        changed: &BTreeSet<LandblockId>,
    ) {
        let affected = self.told.iter().filter(|(_, told)| !told.area.is_disjoint(changed));
        for player in affected.map(|(&player, _)| player).collect::<Vec<_>>() {
            self.look_around(shard, gates, player);
        }
    }

    /// A client has said that it is waygate.
    pub(crate) fn welcome(&mut self, shard: &mut Shard, gates: &ShownGates, player: ObjectId) {
        if shard.objects.is_waygate(player) {
            return;
        }
        shard.objects.mark_waygate(player);
        describe_world(shard, player);
        self.look_around(shard, gates, player);
    }

    /// Shows a player what is in sight; a waygate client also gets the far side of each gate near.
    pub(crate) fn look_around(&mut self, shard: &mut Shard, gates: &ShownGates, id: ObjectId) {
        if !shard.objects.is_waygate(id) {
            return sight::set_far_sides(&mut shard.objects, id, Vec::new());
        }
        let here = shard.objects[id].position.cell;
        let near = gates.gates_in(here.landblock().around(1));
        let far_sides: Vec<_> = near.filter_map(|it| Some(it.destination?.origin.cell)).collect();
        let told = self.told.entry(id).or_default();
        told.area =
            far_sides.iter().chain([&here]).flat_map(|it| it.landblock().around(1)).collect();
        told.is_stale = true;
        sight::set_far_sides(&mut shard.objects, id, far_sides);
        self.tell(shard, gates, id);
    }

    /// Which blocks are nearest matters only to a player who could not be told of them all.
    pub(crate) fn refresh_nearest_blocks(
        &mut self,
        shard: &mut Shard,
        gates: &ShownGates,
        id: ObjectId,
    ) {
        if let Some(Told { nearby: Some(nearby), is_stale, .. }) = self.told.get_mut(&id) {
            *is_stale |= nearby.blocks.len() == MAX_NEARBY_BLOCKS;
            self.tell(shard, gates, id);
        }
    }

    /// Brings a client up to date, as far as its link has room.
    pub(crate) fn tell(&mut self, shard: &mut Shard, gates: &ShownGates, id: ObjectId) {
        let may_tell = |told: &&Told| {
            told.is_stale && shard.objects.has_room(id) && shard.objects.may_review(id)
        };
        let Some(told) = self.told.get(&id).filter(may_tell) else { return };
        let here = shard.objects[id].position;
        let mut views: Vec<_> = gates.gates_in(told.area.iter().copied()).cloned().collect();
        let mut blocks: Vec<_> = gates.blocks_around(here.landblock()).collect();
        shard.objects.charge_review(id, views.len() + blocks.len());
        // Distances are never negative, so their bits are in order.
        views.sort_by_cached_key(|gate| gate.site.origin.distance_to(&here).to_bits());
        if blocks.len() > MAX_NEARBY_BLOCKS {
            blocks.sort_by_cached_key(|block| block.at.distance_to(&here).to_bits());
            blocks.truncate(MAX_NEARBY_BLOCKS);
        }

        let has_no_models = shard.content.gate_art.frame.setup == DataId::NONE;
        let told = self.told.entry(id).or_default();
        let is_first = told.nearby.is_none();
        let nearby = told.nearby.get_or_insert(Nearby { has_no_models, ..Nearby::default() });
        let mut change = nearby.change_to(&views, &blocks);
        told.is_stale = change.gates.len() > MAX_GATES_IN_A_MESSAGE;
        change.gates.truncate(MAX_GATES_IN_A_MESSAGE);
        nearby.apply(&change);
        let clock = shard.clock.read(shard.now);
        let news = match is_first {
            true => GateNews::Nearby(Nearby { clock, ..nearby.clone() }),
            false if change == Default::default() => return,
            false => GateNews::NearbyChanged(NearbyChange { clock, ..change }),
        };
        shard.objects.send(id, &ServerMessage::Gate(news));
    }
}
