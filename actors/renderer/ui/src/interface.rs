//! Decides who gets each key and click: the character, or a panel.
//!
//! Whenever text is being typed no key is held, so typing never moves the character.

use std::sync::Arc;

use api::{ClientState, Command, Outcome, chat::Channel, movement::Controls};
use config::{Action, Button, Chord, Settings};
use glam::Vec2;
use types::{CellId, MailboxReport, Moment, gate::DhdScreen};
use world::snapshot::{Ghost, Viewpoint};

use crate::{
    dialog::Dialog,
    files::{Files, Loaded},
    gamepad::Gamepad,
    hand::Hand,
    input,
    keymap::Keymap,
    layout,
    order::Order,
    panels::Panels,
    pass::Pass,
    snapshots::Snapshots,
};

#[derive(Default)]
pub struct Interface {
    pub known: Snapshots,
    /// For its owner to carry out.
    pub orders: Vec<Order>,
    pub(crate) panels: Panels,
    keymap: Keymap,
    files: Files,
    hand: Hand,
    /// The keys that physics was last told are held.
    controls: Controls,
    /// Pixels of mouse look that physics has not been told of.
    looked: Vec2,
    /// The gamepad, as far as the character and the keys' actions have it.
    gamepad: Gamepad,
    /// The Back button has turned the gamepad into a pointer with no panel open, or back with one.
    is_pointer_swapped: bool,
    was_panel_open: bool,
    /// These two are as of the last pass.
    in_text_field: bool,
    over_panel: bool,
}

impl Interface {
    pub fn configure(&mut self, settings: Arc<Settings>) {
        self.keymap.bind(&settings.input);
        self.known.settings = settings;
        self.report_controls();
    }

    pub fn is_typing(&self) -> bool {
        self.in_text_field || self.panels.takes_typing()
    }

    /// Whether the mouse moves the view, and not the pointer.
    pub fn is_looking(&self) -> bool {
        self.keymap.holds(Action::MouseLook) || self.keymap.holds(Action::MouseOrbit)
    }

    pub fn held(&self) -> impl Iterator<Item = Button> {
        self.keymap.held()
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.panels.dialog
    }

    pub fn ghost(&self) -> Option<Ghost> {
        self.panels.build.ghost()
    }

    pub fn on_state(&mut self, state: Arc<ClientState>) {
        self.panels.on_state(&state, &self.known.settings);
        self.known.state = state;
    }

    pub fn on_outcome(&mut self, command: Command, outcome: Outcome) {
        self.panels.on_outcome(command, outcome, &mut self.orders);
    }

    pub fn on_loaded(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::Chart(atlas) => self.panels.map.take(atlas),
            Loaded::Icons(icons) => self.files.add_icons(icons),
            Loaded::Tables(tables) => self.files.set_tables(tables),
            Loaded::Portrait(portrait) => self.panels.lobby.on_portrait(portrait),
        }
    }

    /// The data files have been replaced.
    pub fn forget_files(&mut self) {
        (self.files, self.panels.map) = Default::default();
    }

    pub fn on_invited(&mut self, address: Result<String, String>) {
        self.panels.invitation.on_answer(address);
    }

    /// Adds a line to the chat that only this window shows.
    pub fn say(&mut self, channel: Channel, text: &str) {
        self.panels.chat.add(channel, text);
    }

    pub fn open_dhd(&mut self, screen: DhdScreen) {
        self.panels.open_dhd(screen);
    }

    /// Shows what came of an [`Order::Run`].
    pub fn print(&mut self, ok: bool, text: &str) {
        self.panels.console.on_outcome(ok, text);
    }

    /// Takes what came of an [`Order::Complete`].
    pub fn complete(&mut self, candidates: &[String]) {
        self.panels.console.complete(candidates);
    }

    pub fn sample_mailboxes(&mut self, now: Moment, reports: Vec<MailboxReport>) {
        self.panels.console.mailboxes.sample(now, reports);
    }

    /// Returns whether the press has been dealt with. If not, it is for egui.
    pub fn press(&mut self, button: Button) -> bool {
        self.keymap.is_building = self.panels.build.is_on;
        self.known.is_on_gamepad = button.is_on_gamepad();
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
            return self.panels.stop_typing(button.name() == "Escape", action);
        }
        if let Some(action) = self.keymap.press(button) {
            self.begin(action);
        }
        self.report_controls();
        !button.is_on_mouse()
    }

    pub fn release(&mut self, button: Button) {
        self.report_look();
        self.keymap.release(button);
        // A modifier is bound by itself only if nothing was pressed with it.
        if button.is_modifier() && self.panels.settings.bindings.is_listening() {
            self.rebind(button);
        }
        self.report_controls();
    }

    /// Whether the sticks and buttons of a gamepad are for a [`PadPointer`](crate::PadPointer).
    pub fn is_pointing(&self) -> bool {
        self.is_typing() || self.panels.wants_pointer(&self.known) != self.is_pointer_swapped
    }

    /// Call this before each frame, `seconds` after the last.
    pub fn on_gamepad(&mut self, pad: &Gamepad, seconds: f32) {
        self.known.is_on_gamepad |= !pad.is_idle();
        let is_panel_open = self.panels.wants_pointer(&self.known);
        self.is_pointer_swapped &=
            std::mem::replace(&mut self.was_panel_open, is_panel_open) == is_panel_open;
        let last = std::mem::replace(&mut self.gamepad, pad.clone());
        last.buttons.difference(&pad.buttons).for_each(|&button| self.release(button));
        for &button in pad.buttons.difference(&last.buttons) {
            match button.name() {
                _ if self.panels.settings.bindings.is_listening() => _ = self.press(button),
                "PadBack" => self.is_pointer_swapped ^= true,
                "PadA" | "PadX" if self.is_pointing() => {}
                "PadB" if self.is_typing() => _ = self.panels.stop_typing(true, None),
                _ => _ = self.press(button),
            }
        }
        if pad.right != Vec2::ZERO && !self.is_pointing() {
            let input = &self.known.settings.input;
            let degrees = pad.right * pad.right.length() * input.stick_sensitivity * seconds;
            self.orders.push(Order::Look {
                yaw: degrees.x,
                pitch: 0.6 * if input.invert_mouse { degrees.y } else { -degrees.y },
                steer: true,
            });
        }
        self.report_controls();
    }

    /// A `/` has been typed, with whatever keys that takes. Returns whether it opened the chat.
    pub fn on_slash(&mut self) -> bool {
        let is_free = !self.is_typing() && !self.panels.settings.bindings.is_listening();
        let opens = is_free && !self.known.settings.input.chords(Action::SlashCommand).is_empty();
        opens.then(|| self.begin(Action::SlashCommand)).is_some()
    }

    /// Gives each line of chat its hour, minute and second.
    pub fn set_clock(&mut self, clock: fn() -> [u8; 3]) {
        self.panels.chat.clock = Some(clock);
    }

    /// What is to be added to the chat's log, with that log's name.
    pub fn take_logged(&mut self) -> Option<(String, String)> {
        self.panels.chat.take_logged()
    }

    pub fn stop_logging(&mut self) {
        self.panels.chat.log = None;
    }

    pub fn caption(&mut self, words: String, now: Moment) {
        self.panels.captions.add(words, now);
    }

    pub fn release_all(&mut self) {
        self.keymap.release_all();
        self.report_controls();
    }

    pub fn move_mouse(&mut self, pixels: Vec2) {
        if self.is_looking() {
            self.looked += pixels;
        }
    }

    pub fn roll_wheel(&mut self, notches: f32) {
        if !self.over_panel {
            self.orders.push(Order::Zoom(notches));
        }
    }

    /// One pass of the panels. `sees` says whether the camera sees into a cell.
    pub fn show(
        &mut self,
        egui: &egui::Context,
        now: Moment,
        viewpoint: Option<Viewpoint>,
        sees: &dyn Fn(CellId) -> bool,
    ) {
        self.report_look();
        let layer = egui.pointer_latest_pos().and_then(|pointer| egui.layer_id_at(pointer));
        self.over_panel = layer.is_some_and(|layer| layer.order != egui::Order::Background);
        let pointer = egui.pointer_latest_pos().filter(|_| !self.over_panel);
        let Self { known, orders, files, hand, .. } = self;
        let state = &*known.state;
        layout::begin(egui, &known.settings.interface);
        self.panels.show(&mut Pass {
            egui,
            known,
            state,
            orders,
            files,
            hand,
            now,
            pointer,
            viewpoint,
            sees,
        });
        self.orders.extend(layout::finish(egui).map(|edit| Order::Save(vec![edit])));
        self.orders.extend(self.files.take_loads().into_iter().map(Order::Load));
        self.in_text_field = egui.text_edit_focused();
        if self.is_typing() {
            self.keymap.release_keys();
            self.report_controls();
        }
    }

    /// Tells physics the keys again, since it has forgotten them.
    pub fn repeat_controls(&mut self) {
        self.orders.push(Order::Controls(self.controls));
    }

    fn begin(&mut self, action: Action) {
        match input::bodily(action) {
            Some(act) => self.orders.push(Order::Act(act)),
            None => self.panels.act(action, &self.known, &mut self.hand, &mut self.orders),
        }
        if self.is_typing() {
            self.keymap.release_keys();
        }
    }

    fn rebind(&mut self, button: Button) {
        let chord = Chord { modifiers: self.keymap.modifiers(), button };
        let edits = self.panels.settings.bindings.on_chord(chord, &self.known);
        self.orders.push(Order::Save(edits));
        self.release_all();
    }

    fn report_controls(&mut self) {
        let held = input::controls(
            &self.keymap,
            if self.is_pointing() { Vec2::ZERO } else { self.gamepad.left },
        );
        if std::mem::replace(&mut self.controls, held) != held {
            self.repeat_controls();
        }
    }

    fn report_look(&mut self) {
        let pixels = std::mem::take(&mut self.looked);
        if pixels != Vec2::ZERO {
            self.orders.push(input::look(&self.keymap, pixels, &self.known.settings.input));
        }
    }
}
