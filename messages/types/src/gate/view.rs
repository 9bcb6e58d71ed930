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
    #[serde(default)]
    pub name: Option<String>,
    /// Whether only its code opens its iris.
    #[serde(default)]
    pub is_sealed: bool,
    #[serde(default)]
    pub far_end: Option<FarEnd>,
}

/// What a gate knows of the other end of its connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FarEnd {
    /// Its name, or else its address.
    pub name: String,
    pub iris_shut: bool,
    /// In seconds. A host has it on the game clock, and a client on its own.
    pub closes_at: f64,
}

impl GateView {
    pub fn idle(address: Address, realm: &str, site: Site) -> Self {
        Self {
            address,
            realm: realm.to_owned(),
            site,
            state: GateState::Idle,
            chevrons_locked: 0,
            iris_shut: false,
            camouflage: None,
            peer: None,
            destination: None,
            name: None,
            is_sealed: false,
            far_end: None,
        }
    }

    /// Its name, or else its address.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.address.to_string())
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, GateState::Outgoing | GateState::Incoming)
    }

    pub fn passage(&self) -> Option<Passage> {
        self.destination.map(|to| Passage { from: self.site, to })
    }
}
