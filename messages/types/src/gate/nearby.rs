//! The gates around a player, and the changes that keep a client's copy of them up to date.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Address, Block, GateView};

/// The gates around a player, and the blocks that are part of none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Nearby {
    pub gates: Vec<GateView>,
    pub blocks: Vec<Block>,
    /// The world's files have no models for gates, so the client must make do with shapes.
    pub has_no_models: bool,
    /// The time at which it was sent, on the clock that its gates' times are on.
    pub clock: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NearbyChange {
    /// Each is new, or replaces the gate with its address.
    pub gates: Vec<GateView>,
    pub gates_gone: Vec<Address>,
    pub blocks: Vec<Block>,
    pub blocks_gone: Vec<Block>,
    pub clock: f64,
}

impl Nearby {
    /// What turns these gates and blocks into those. It keeps the order of `gates`.
    pub fn change_to(&self, gates: &[GateView], blocks: &[Block]) -> NearbyChange {
        let mut old: BTreeMap<_, _> = self.gates.iter().map(|gate| (gate.address, gate)).collect();
        let changed = gates.iter().filter(|&gate| old.remove(&gate.address) != Some(gate));
        let gates = changed.cloned().collect();
        let without = |all: &[Block], others: &[Block]| {
            all.iter().filter(|block| !others.contains(block)).copied().collect()
        };
        NearbyChange {
            gates,
            gates_gone: old.into_keys().collect(),
            blocks: without(blocks, &self.blocks),
            blocks_gone: without(&self.blocks, blocks),
            clock: 0.0,
        }
    }

    pub fn apply(&mut self, change: &NearbyChange) {
        let all = self.gates.drain(..).chain(change.gates.iter().cloned());
        let mut gates: BTreeMap<_, _> = all.map(|gate| (gate.address, gate)).collect();
        for address in &change.gates_gone {
            gates.remove(address);
        }
        self.gates = gates.into_values().collect();
        self.blocks.retain(|block| !change.blocks_gone.contains(block));
        self.blocks.extend(&change.blocks);
    }
}
