//! Decides who gets each key and click: the character, or a panel.
//!
//! Whenever text is being typed no key is held, so typing never moves the character.

use std::sync::Arc;

use client::physics::{self, Controls};
use config::{Action, Button, Chord, Settings};
use glam::Vec2;
use types::{CellId, Moment};

use crate::{
    input::{self, Keymap},
    order::Order,
    panels::{Panels, Turn},
    snapshots::Snapshots,
};

#[derive(Default)]
pub(crate) struct Interface {
    pub(crate) known: Snapshots,
    pub(crate) keymap: Keymap,
    pub(crate) panels: Panels,
    pub(crate) orders: Vec<Order>,
    /// The keys that physics was last told are held.
    controls: Controls,
    /// Pixels of mouse look that physics has not been told of.
    looked: Vec2,
    /// These two are as of the last pass.
    in_text_field: bool,
    over_panel: bool,
}

impl Interface {
    pub(crate) fn configure(&mut self, settings: Arc<Settings>) {
        self.keymap.bind(&settings.input);
        self.known.settings = settings;
        self.report_controls();
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.in_text_field || self.panels.takes_typing()
    }

    /// Returns whether the press has been dealt with. If not, it is for egui.
    pub(crate) fn press(&mut self, button: Button) -> bool {
        self.keymap.is_building = self.panels.build.is_on;
        if self.panels.settings.bindings.is_listening() {
            self.keymap.press(button);
            if !button.is_modifier() {
                self.rebind(button);
            }
            return true;
        }
        if button.is_on_mouse() && self.over_panel {
            return false;
        }
        if self.is_typing() && !button.is_on_mouse() {
            let action = self.keymap.action_of(button);
            return self.panels.stop_typing(button, action);
        }
        if let Some(action) = self.keymap.press(button) {
            self.begin(action);
        }
        self.report_controls();
        !button.is_on_mouse()
    }

    pub(crate) fn release(&mut self, button: Button) {
        self.report_look();
        self.keymap.release(button);
        // A modifier is bound by itself only if nothing was pressed with it.
        if button.is_modifier() && self.panels.settings.bindings.is_listening() {
            self.rebind(button);
        }
        self.report_controls();
    }

    pub(crate) fn release_all(&mut self) {
        self.keymap.release_all();
        self.report_controls();
    }

    pub(crate) fn move_mouse(&mut self, pixels: Vec2) {
        if self.keymap.is_looking() {
            self.looked += pixels;
        }
    }

    pub(crate) fn roll_wheel(&mut self, notches: f32) {
        if !self.over_panel {
            self.orders.push(Order::Physics(physics::Message::Zoom(notches)));
        }
    }

    /// One pass of the panels. `sees` says whether the camera sees into a cell.
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        now: Moment,
        sees: &dyn Fn(CellId) -> bool,
    ) {
        self.report_look();
        let layer = egui.pointer_latest_pos().and_then(|pointer| egui.layer_id_at(pointer));
        self.over_panel = layer.is_some_and(|layer| layer.order != egui::Order::Background);
        let pointer = egui.pointer_latest_pos().filter(|_| !self.over_panel);
        let (known, orders) = (&self.known, &mut self.orders);
        self.panels.show(&mut Turn { egui, known, orders, now, pointer, sees });
        self.in_text_field = egui.text_edit_focused();
        if self.is_typing() {
            self.keymap.release_keys();
            self.report_controls();
        }
    }

    /// Tells physics the keys again, since it has forgotten them.
    pub(crate) fn repeat_controls(&mut self) {
        self.orders.push(Order::Physics(physics::Message::Controls(self.controls)));
    }

    fn begin(&mut self, action: Action) {
        match input::bodily(action) {
            Some(act) => self.orders.push(Order::Physics(physics::Message::Act(act))),
            None => self.panels.act(action, &self.known, &mut self.orders),
        }
        if self.is_typing() {
            self.keymap.release_keys();
        }
    }

    fn rebind(&mut self, button: Button) {
        let chord = Chord { modifiers: self.keymap.modifiers(), button };
        let edits = self.panels.settings.bindings.hear(chord, &self.known.settings.input);
        self.orders.push(Order::Save(edits));
        self.release_all();
    }

    fn report_controls(&mut self) {
        let held = self.keymap.controls();
        if std::mem::replace(&mut self.controls, held) != held {
            self.repeat_controls();
        }
    }

    fn report_look(&mut self) {
        let pixels = std::mem::take(&mut self.looked);
        if pixels != Vec2::ZERO {
            self.orders.push(Order::Physics(self.keymap.look(pixels, &self.known.settings.input)));
        }
    }
}
