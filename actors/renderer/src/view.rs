//! All that is drawn: the interface, and what the scene needs beside the interface's snapshots.

use client::renderer::Message;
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
    /// Keeps a snapshot of the world. Any other message is given back.
    pub(crate) fn take(&mut self, message: Message, now: Moment) -> Option<Message> {
        let known = &mut self.interface.known;
        match message {
            Message::Resident(resident) => known.resident = resident,
            Message::RenderSnapshot(bodies) => known.bodies = bodies,
            Message::Skies(skies) => known.skies = Some(skies),
            Message::ScreenTransition(transition) => known.transition = transition,
            Message::State(state) => self.interface.on_state(state),
            Message::Gates(gates) => {
                self.gates.update(&gates, now);
                known.gates = gates;
            }
            Message::Overlays(overlays) => self.overlays = overlays,
            other => return Some(other),
        }
        None
    }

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
