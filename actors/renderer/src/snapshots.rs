//! The latest of everything that the renderer has been told.

use std::sync::Arc;

use client::session::{Phase, Roster, View};
use config::Settings;
use scene::{Frame, Ghost};
use types::{LANDBLOCK_SIZE, Moment, Position, gate::Nearby};
use world::{
    Resident,
    snapshot::{Overlays, RenderSnapshot, ScreenTransition, Skies},
};

#[derive(Default)]
pub(crate) struct Snapshots {
    pub(crate) settings: Arc<Settings>,
    pub(crate) resident: Arc<Resident>,
    pub(crate) stage: Arc<RenderSnapshot>,
    pub(crate) skies: Option<Arc<Skies>>,
    pub(crate) transition: ScreenTransition,
    pub(crate) session: Arc<View>,
    pub(crate) objects: Arc<Roster>,
    pub(crate) gates: Arc<Nearby>,
    /// The same gates, with the moment that each opened.
    pub(crate) gate_bursts: scene::Gates,
    pub(crate) overlays: Overlays,
}

impl Snapshots {
    pub(crate) fn is_in_world(&self) -> bool {
        matches!(self.session.phase, Phase::InWorld | Phase::InPortalSpace)
    }

    /// Where the player is, while they are free to move.
    pub(crate) fn player(&self) -> Option<Position> {
        self.stage.player.filter(|_| self.is_in_world() && !self.transition.locked)
    }

    pub(crate) fn frame(&self, now: Moment, ghost: Option<Ghost>) -> Frame<'_> {
        Frame {
            resident: &self.resident,
            snapshot: self.stage.player.map(|_| &*self.stage),
            skies: self.skies.as_deref(),
            transition: &self.transition,
            gates: &self.gate_bursts,
            graphics: &self.settings.graphics,
            horizon: f32::from(self.settings.streaming.far_radius) * LANDBLOCK_SIZE,
            overlays: self.overlays,
            ghost,
            now,
        }
    }
}
