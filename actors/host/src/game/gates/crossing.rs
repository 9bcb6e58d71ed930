//! Tells the gate actor what moves near an open gate, and carries out its verdicts.

use collision::Shape;
use glam::Vec3;
use server::gates::{Path, Verdict};
use types::{
    ObjectId, Position,
    gate::{GateNews, Passage},
};
use wire::{ChatType, Counter, ServerMessage};

use crate::game::{Effect, Game, thrown};

/// Nothing farther than this from a gate's base can be in its opening.
const GATE_REACH: f32 = 8.0;

/// One try at a gate. A player who holds a key down is pushed back again and again, and is told
/// why once. The next try begins with a new walk, a teleport, or a return from out of reach.
pub(super) struct Attempt {
    reason: String,
    at: Position,
    walk: u32,
    teleport: Counter,
}

impl Game {
    /// An object has moved in a straight line from `from` to where it is.
    pub(crate) fn note_path(&mut self, traveller: ObjectId, from: Position, seconds: f32) {
        let to = self.objects[traveller].position;
        if self.gates.refused.get(&traveller).is_some_and(|it| it.at.distance_to(&to) > GATE_REACH)
        {
            self.gates.refused.remove(&traveller);
        }
        if self.gates.tickets.is_empty() {
            return;
        }
        let range = from.distance_to(&to) + GATE_REACH;
        let mut gates = self.gates.gates_in(to.landblock().around(1));
        if !gates.any(|gate| gate.is_open() && gate.site.origin.distance_to(&to) <= range) {
            return;
        }
        let centre_height = match self.creatures.get(&traveller) {
            Some(creature) => creature.shape.height() / 2.0,
            None if self.thrown.contains_key(&traveller) => thrown::RADIUS,
            None => Shape::HUMAN.height() / 2.0,
        };
        let sparse = self.players.contains_key(&traveller) && !self.objects.is_waygate(traveller);
        drop(gates);
        self.effects.push(Effect::Travelled(Path {
            traveller,
            from,
            to,
            seconds,
            centre_height,
            sparse,
        }));
    }

    pub(crate) fn carry_out(&mut self, id: ObjectId, verdict: Verdict) {
        // Since the path was sent, its traveller may have left by some other way.
        let has_left = self
            .players
            .get(&id)
            .is_some_and(|player| player.is_leaving() || player.in_portal_space_since.is_some());
        if has_left || self.objects.get(id).is_none() {
            return;
        }
        let velocity = match verdict {
            Verdict::Through { passage, arrival, velocity } => {
                self.pass_through(id, passage, arrival, velocity);
                velocity
            }
            Verdict::Pushed { to, velocity, reason } => {
                self.push(id, to, velocity);
                if let Some(reason) = reason.filter(|_| self.players.contains_key(&id)) {
                    self.explain_push(id, reason);
                }
                velocity
            }
        };
        if let Some(stone) = self.thrown.get_mut(&id) {
            stone.body.carry_to(self.objects[id].position);
            stone.body.launch(velocity);
        } else if self.creatures.contains_key(&id) {
            self.resettle(id);
        }
    }

    fn explain_push(&mut self, id: ObjectId, reason: String) {
        let body = &mut self.objects[id];
        let (at, walk, teleport) = (body.position, body.walks_begun, body.counters().teleport);
        let attempt = Attempt { reason: reason.clone(), at, walk, teleport };
        let is_same = |it: Attempt| (&it.reason, it.walk, it.teleport) == (&reason, walk, teleport);
        if !self.gates.refused.insert(id, attempt).is_some_and(is_same) {
            self.objects.text(id, ChatType::BROADCAST, reason);
        }
    }

    fn pass_through(&mut self, id: ObjectId, passage: Passage, arrival: Position, velocity: Vec3) {
        if self.objects.is_waygate(id) {
            // It stays in sight, since its client does not enter the tunnel.
            self.objects.send(id, &ServerMessage::Gate(GateNews::Crossed(passage)));
            let from = self.announce_teleport(id, arrival, Some(velocity));
            self.note_move(id, from);
        } else if self.players.contains_key(&id) {
            self.depart(id, arrival);
        } else {
            let from = std::mem::replace(&mut self.objects[id].position, arrival);
            self.objects[id].counters().teleport.advance();
            self.objects.announce_position(id, self.creatures.contains_key(&id), None);
            self.note_move(id, from);
        }
        for site in [passage.from, passage.to] {
            let gates = self.gates.gates.get(&site.origin.landblock());
            if let Some(gate) =
                gates.and_then(|gates| gates.values().find(|gate| gate.view.site == site))
            {
                self.objects.sound(gate.frame, self.content.gate_art.sounds.cross);
            }
        }
    }
}
