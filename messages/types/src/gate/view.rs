//! One gate, as those near it see it.

use serde::{Deserialize, Serialize};

use super::{Address, Passage, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GateState {
    Idle,
    /// Both ends of a connection that has not opened yet.
    Dialling,
    Outgoing,
    Incoming,
}

/// All that a gate shows. It is derived from the network's state and never stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GateView {
    pub address: Address,
    pub realm: String,
    pub site: Site,
    pub state: GateState,
    /// From 0 to 7.
    pub chevrons_locked: u8,
    pub iris_shut: bool,
    pub camouflage: Option<String>,
    /// The other end of its connection.
    pub peer: Option<Address>,
    /// Where it leads. Only the source has this, from the moment that dialling starts.
    pub destination: Option<Site>,
}

impl GateView {
    pub fn is_open(&self) -> bool {
        matches!(self.state, GateState::Outgoing | GateState::Incoming)
    }

    pub fn passage(&self) -> Option<Passage> {
        self.destination.map(|to| Passage { from: self.site, to })
    }
}
