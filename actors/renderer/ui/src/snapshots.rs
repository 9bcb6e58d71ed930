//! The latest of everything that the interface has been told.

use std::sync::Arc;

use api::{ClientState, Phase, navigation::Journey, plugins::Plugin};
use config::Settings;
use types::{Position, gate::Nearby};
use world::{
    Resident,
    snapshot::{RenderSnapshot, ScreenTransition, Skies},
};

#[derive(Default)]
pub struct Snapshots {
    pub settings: Arc<Settings>,
    pub resident: Arc<Resident>,
    pub bodies: Arc<RenderSnapshot>,
    pub skies: Option<Arc<Skies>>,
    pub transition: ScreenTransition,
    pub state: Arc<ClientState>,
    pub gates: Arc<Nearby>,
    /// The latest messages of the tapped actors, oldest first.
    pub taps: Arc<Vec<String>>,
    pub journey: Arc<Journey>,
    pub plugins: Arc<Vec<Plugin>>,
    /// Every character that this program is playing.
    pub party: Vec<Companion>,
    pub frames_a_second: f32,
}

pub struct Companion {
    pub name: String,
    pub state: Arc<ClientState>,
    pub doing: Option<String>,
    pub is_shown: bool,
}

impl Snapshots {
    pub(crate) fn is_in_world(&self) -> bool {
        matches!(self.state.phase, Phase::InWorld | Phase::InPortalSpace)
    }

    /// Where the player is, while they are free to move.
    pub fn player(&self) -> Option<Position> {
        self.bodies.player.filter(|_| self.is_in_world() && !self.transition.locked)
    }
}
