//! What the scene is told of gates.

use types::{
    Moment,
    gate::{Block, GateState, GateView, Nearby},
};

/// The gates around the player, and when each was seen to open.
#[derive(Clone, Debug, Default)]
pub struct Gates {
    pub(crate) known: Vec<(GateView, Option<Moment>)>,
    /// The loose blocks, if no model will be drawn for them or for the gates.
    pub(crate) bare_blocks: Option<Vec<Block>>,
}

impl Gates {
    /// Takes a new snapshot. A gate that is already open when it first appears has no burst.
    pub fn update(&mut self, nearby: &Nearby, now: Moment) {
        let opened = |gate: &GateView| {
            let (before, opened) =
                self.known.iter().find(|(known, _)| known.address == gate.address)?;
            if before.state == GateState::Dialling { Some(now) } else { *opened }
        };
        let dated = |gate: &GateView| (gate.clone(), opened(gate).filter(|_| gate.is_open()));
        self.known = nearby.gates.iter().map(dated).collect();
        self.bare_blocks = nearby.has_no_models.then(|| nearby.blocks.clone());
    }
}
