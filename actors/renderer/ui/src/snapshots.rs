//! The latest of everything that the interface has been told.

use std::sync::Arc;

use api::{ClientState, Phase, navigation::Journey, plugins::Plugin};
use config::{Action, Settings};
use types::{Position, gate::Nearby};
use world::{
    Resident,
    snapshot::{RenderSnapshot, ScreenTransition, Skies},
};

use crate::key_names::KeyCaps;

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
    pub key_caps: KeyCaps,
    /// Whether a gamepad has been touched since any key was.
    pub is_on_gamepad: bool,
    /// Whether this program has the world's host.
    pub is_host: bool,
    pub is_replay: bool,
}

pub struct Companion {
    pub name: String,
    pub state: Arc<ClientState>,
    pub doing: Option<String>,
    pub is_shown: bool,
}

impl Snapshots {
    /// The first key for `action`, or its button on a gamepad that is in use, to name in a sentence.
    pub(crate) fn key_for(&self, action: Action) -> String {
        let chords = self.settings.input.chords_with_gamepad(action);
        let chord = chords
            .iter()
            .find(|it| it.button.is_on_gamepad() == self.is_on_gamepad)
            .or(chords.first());
        chord.map_or_else(|| "(no key)".to_owned(), |&chord| self.key_caps.label(chord))
    }

    pub(crate) fn is_in_world(&self) -> bool {
        matches!(self.state.phase, Phase::InWorld | Phase::InPortalSpace)
    }

    /// Where the player is, while they are free to move.
    pub fn player(&self) -> Option<Position> {
        self.bodies.player.filter(|_| self.is_in_world() && !self.transition.locked)
    }
}
