//! Tells the gate actor what moves near an open gate, and carries out its verdicts.

use std::collections::BTreeMap;

use glam::Vec3;
use records::gates::{Path, Verdict};
use types::{
    ObjectId, Position,
    gate::{GateNews, Passage},
    item::ItemType,
};
use wire::{ChatType, Counter, ServerMessage};

use super::show::ShownGates;
use crate::{effect::Effect, objects::announce, shard::Shard, teleport};

/// Nothing farther than this from a gate's base can be in its opening.
const GATE_REACH: f32 = 8.0;

/// What each player who is pressing against a gate has been told.
#[derive(Default)]
pub(crate) struct Attempts(BTreeMap<ObjectId, Attempt>);

/// One try at a gate. A player who holds a key down is pushed back again and again, and is told
/// why once. The next try begins with a new walk, a teleport, or a return from out of reach.
struct Attempt {
    reason: String,
    at: Position,
    walk: u32,
    teleport: Counter,
}

impl Attempts {
    pub(crate) fn forget(&mut self, player: ObjectId) {
        self.0.remove(&player);
    }

    pub(crate) fn on_moved(&mut self, player: ObjectId, to: &Position) {
        if self.0.get(&player).is_some_and(|it| it.at.distance_to(to) > GATE_REACH) {
            self.forget(player);
        }
    }
}

/// An object has moved in a straight line from `from` to where it is.
pub(crate) fn note_path(
    shard: &mut Shard,
    gates: &ShownGates,
    traveller: ObjectId,
    from: Position,
    seconds: f32,
    centre_height: f32,
) {
    let to = shard.objects[traveller].position;
    if !gates.is_any_open_within(from.distance_to(&to) + GATE_REACH, &to) {
        return;
    }
    let sparse = shard.players.contains_key(&traveller) && !shard.objects.is_waygate(traveller);
    shard.effects.push(Effect::Travelled(Path {
        traveller,
        from,
        to,
        seconds,
        centre_height,
        sparse,
    }));
}

/// Returns the velocity that the traveller now has, if the verdict still applied.
pub(crate) fn carry_out(
    shard: &mut Shard,
    gates: &ShownGates,
    attempts: &mut Attempts,
    id: ObjectId,
    verdict: Verdict,
) -> Option<Vec3> {
    // Since the path was sent, its traveller may have left by some other way.
    let has_left = shard.players.get(&id).is_some_and(|player| player.is_away());
    if has_left || shard.objects.get(id).is_none() {
        return None;
    }
    Some(match verdict {
        Verdict::Through { passage, arrival, velocity } => {
            pass_through(shard, gates, id, passage, arrival, velocity);
            velocity
        }
        Verdict::Pushed { to, velocity, reason } => {
            teleport::push(shard, id, to, velocity);
            if let Some(reason) = reason.filter(|_| shard.players.contains_key(&id)) {
                explain_push(shard, attempts, id, reason);
            }
            velocity
        }
    })
}

fn explain_push(shard: &mut Shard, attempts: &mut Attempts, id: ObjectId, reason: String) {
    let body = &mut shard.objects[id];
    let (at, walk, teleport) = (body.position, body.walks_begun, body.counters().teleport);
    let attempt = Attempt { reason: reason.clone(), at, walk, teleport };
    let is_same = |it: Attempt| (&it.reason, it.walk, it.teleport) == (&reason, walk, teleport);
    if !attempts.0.insert(id, attempt).is_some_and(is_same) {
        shard.objects.text(id, ChatType::BROADCAST, reason);
    }
}

fn pass_through(
    shard: &mut Shard,
    gates: &ShownGates,
    id: ObjectId,
    passage: Passage,
    arrival: Position,
    velocity: Vec3,
) {
    if shard.objects.is_waygate(id) {
        // It stays in sight, since its client does not enter the tunnel.
        shard.objects.send(id, &ServerMessage::Gate(GateNews::Crossed(passage)));
        let from = teleport::announce_teleport(shard, id, arrival, Some(velocity));
        shard.note_move(id, from);
    } else if shard.players.contains_key(&id) {
        teleport::depart(shard, id, arrival);
    } else {
        let from = std::mem::replace(&mut shard.objects[id].position, arrival);
        shard.objects[id].counters().teleport.advance();
        let is_creature = shard.objects[id].description.weenie.item_type == ItemType::CREATURE;
        announce::position(&mut shard.objects, id, is_creature, None);
        shard.note_move(id, from);
    }
    for frame in [passage.from, passage.to].into_iter().filter_map(|site| gates.frame_at(site)) {
        shard.objects.sound(frame, shard.content.gate_art.sounds.cross);
    }
}
