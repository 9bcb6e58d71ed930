//! All that is drawn: the interface, and what the scene needs beside the interface's snapshots.

use scene::{Camera, Frame};
use types::{CellId, LANDBLOCK_SIZE, Moment};
use ui::Interface;
use world::snapshot::Overlays;

#[derive(Default)]
pub(crate) struct View {
    pub(crate) interface: Interface,
    /// The nearby gates, with the moment that each opened.
    pub(crate) gates: scene::Gates,
    pub(crate) overlays: Overlays,
}

impl View {
    pub(crate) fn frame(&self, now: Moment) -> Frame<'_> {
        let known = &self.interface.known;
        Frame {
            resident: &known.resident,
            snapshot: known.bodies.player.map(|_| &*known.bodies),
            skies: known.skies.as_deref(),
            transition: &known.transition,
            gates: &self.gates,
            graphics: &known.settings.graphics,
            horizon: f32::from(known.settings.streaming.far_radius) * LANDBLOCK_SIZE,
            overlays: self.overlays,
            ghost: self.interface.ghost(),
            now,
        }
    }

    /// One pass of the panels. `sees` says whether the camera sees into a cell.
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        now: Moment,
        sees: &dyn Fn(CellId) -> bool,
    ) {
        let size = egui.viewport_rect().size();
        let camera = Camera::new(&self.frame(now), size.x as u32, size.y as u32);
        self.interface.show(egui, now, camera.map(|camera| camera.viewpoint()), sees);
    }
}
