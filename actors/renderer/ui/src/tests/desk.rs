//! Stands in for the window and the player's hands.

use std::{sync::Arc, time::Duration};

use api::{ClientState, Phase, movement::Controls};
use config::{Button, Settings};
use egui::{Event, PointerButton, Pos2, RawInput, Rect, vec2};
use glam::Vec3;
use types::{Heading, LandblockId, Moment, ObjectId, Position};
use world::snapshot::{RenderSnapshot, Viewpoint};

use crate::{Gamepad, Interface, Order, PadPointer, inspect, theme};

pub(super) const PLAYER: ObjectId = ObjectId(0x5000_0001);

/// So many metres east and north of the player, who faces north.
pub(super) fn near(east: f32, north: f32) -> Position {
    let point = Vec3::new(96.0 + east, 96.0 + north, 0.0);
    Position::outdoors(LandblockId::new(0xA9, 0xB4), point, Heading::NORTH).unwrap()
}

pub(super) struct Desk {
    pub(super) interface: Interface,
    egui: egui::Context,
    now: Moment,
    pointer: PadPointer,
    shapes: Vec<egui::epaint::ClippedShape>,
    pub(super) copied: Option<String>,
}

impl Desk {
    pub(super) fn in_world() -> Self {
        let mut interface = Interface::default();
        interface.configure(Arc::default());
        let view = ClientState {
            phase: Phase::InWorld,
            player: Some(PLAYER),
            has_gates: true,
            ..ClientState::default()
        };
        let eye = near(0.0, -4.0).moved_by(Vec3::Z * 1.5);
        interface.known.state = Arc::new(view);
        interface.known.bodies = Arc::new(RenderSnapshot {
            eye,
            player: Some(near(0.0, 0.0)),
            ..RenderSnapshot::default()
        });
        let mut desk = Self {
            interface,
            egui: theme::context(),
            now: Moment::START,
            pointer: PadPointer::default(),
            shapes: Vec::new(),
            copied: None,
        };
        desk.pass([]);
        desk
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::clone(&self.interface.known.settings);
        change(&mut settings);
        self.interface.configure(Arc::new(settings));
    }

    /// Plays the settings actor's part for the edits asked for so far.
    pub(super) fn save(&mut self) {
        for order in self.orders() {
            if let Order::Save(edits) = order {
                self.change_settings(|settings| {
                    edits.iter().for_each(|edit| edit.apply(settings).unwrap())
                });
            }
        }
    }

    pub(super) fn pass(&mut self, events: impl Into<Vec<Event>>) -> egui::PlatformOutput {
        self.now += Duration::from_millis(20);
        let viewpoint = Viewpoint {
            eye: self.interface.known.bodies.eye,
            zoom: 1.73,
            size: glam::vec2(1280.0, 720.0),
        };
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            time: Some(self.now.seconds()),
            events: events.into(),
            ..RawInput::default()
        };
        let mut output = self.egui.run_ui(input, |ui| {
            self.interface.show(ui.ctx(), self.now, Some(viewpoint), &|_| true)
        });
        output.textures_delta.clear();
        self.shapes = output.shapes;
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied = Some(text.clone());
            }
        }
        output.platform_output
    }

    pub(super) fn hold(&mut self, name: &str) {
        let mut events = Vec::new();
        if !self.interface.press(Button::named(name).unwrap()) {
            let modifiers = egui::Modifiers::NONE;
            let press = |key| Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers,
            };
            let release = |key| Event::Key {
                key,
                physical_key: None,
                pressed: false,
                repeat: false,
                modifiers,
            };
            events.extend(
                egui::Key::from_name(name).into_iter().flat_map(|key| [press(key), release(key)]),
            );
            events.extend((name.len() == 1).then(|| Event::Text(name.to_owned())));
        }
        self.pass(events);
    }

    /// One frame with the gamepad held like this.
    pub(super) fn hold_pad(&mut self, buttons: &str, left: glam::Vec2) {
        let buttons = buttons.split_whitespace().map(|it| Button::named(it).unwrap()).collect();
        let pad = Gamepad { buttons, left, ..Gamepad::default() };
        let events = self.pointer.advance(&self.egui, &pad, self.interface.is_pointing(), 0.02);
        self.interface.on_gamepad(&pad, 0.02);
        self.pass(events);
    }

    pub(super) fn tap_pad(&mut self, names: &str) {
        for held in names.split(' ').flat_map(|name| [name, ""]) {
            self.hold_pad(held, glam::Vec2::ZERO);
        }
    }

    /// Steers the gamepad's pointer to a widget.
    #[track_caller]
    pub(super) fn point_pad_at(&mut self, text: &str) {
        let goal = self.place_of(text);
        for _ in 0..200 {
            let way = goal - self.egui.pointer_latest_pos().unwrap_or(Pos2::ZERO);
            self.hold_pad("", (glam::vec2(way.x, -way.y) / 20.0).clamp_length_max(1.0));
        }
    }

    pub(super) fn release(&mut self, name: &str) {
        self.interface.release(Button::named(name).unwrap());
    }

    /// Presses and releases each of the keys in turn.
    pub(super) fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.hold(name);
            self.release(name);
        }
    }

    pub(super) fn widgets(&mut self) -> Vec<inspect::Widget> {
        self.pass([]);
        self.pass([]);
        inspect::widgets(&self.egui.clone(), || self.pass([]))
    }

    pub(super) fn shows(&mut self, text: &str) -> bool {
        self.widgets().iter().any(|widget| widget.text.contains(text))
    }

    /// Whether this is drawn, widget or not.
    pub(super) fn paints(&mut self, text: &str) -> bool {
        self.pass([]);
        self.shapes
            .iter()
            .any(|it| matches!(&it.shape, egui::Shape::Text(it) if it.galley.text() == text))
    }

    #[track_caller]
    pub(super) fn place_of(&mut self, text: &str) -> Pos2 {
        let widgets = self.widgets();
        let texts: Vec<_> = widgets.iter().map(|widget| &widget.text).collect();
        let widget = widgets.iter().rfind(|widget| widget.text == text);
        widget.unwrap_or_else(|| panic!("no {text:?} among {texts:?}")).centre
    }

    #[track_caller]
    pub(super) fn click(&mut self, text: &str) {
        let place = self.place_of(text);
        self.click_at(place);
    }

    #[track_caller]
    pub(super) fn drag(&mut self, text: &str, to: Pos2) {
        let (from, button, modifiers) =
            (self.place_of(text), PointerButton::Primary, egui::Modifiers::NONE);
        self.pass([Event::PointerMoved(from)]);
        self.pass([Event::PointerButton { pos: from, button, pressed: true, modifiers }]);
        for pos in [from.lerp(to, 0.5), to, to] {
            self.pass([Event::PointerMoved(pos)]);
        }
        self.pass([Event::PointerButton { pos: to, button, pressed: false, modifiers }]);
    }

    pub(super) fn change_state(&mut self, change: impl FnOnce(&mut ClientState)) {
        let mut state = ClientState::clone(&self.interface.known.state);
        change(&mut state);
        self.interface.on_state(Arc::new(state));
    }

    /// The commands given since last asked, but for those that only select.
    pub(super) fn commands(&mut self) -> Vec<api::Command> {
        let command = |order| match order {
            Order::Command(api::Command::Objects(api::objects::Command::Select(_))) => None,
            Order::Command(command) => Some(command),
            _ => None,
        };
        self.orders().into_iter().filter_map(command).collect()
    }

    pub(super) fn click_at(&mut self, pos: Pos2) {
        self.pass([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
            self.pass([Event::PointerButton { pos, button, pressed, modifiers }]);
        }
    }

    pub(super) fn orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.interface.orders)
    }

    /// The orders given since last asked, as `Debug` writes them.
    pub(super) fn ordered(&mut self) -> String {
        format!("{:?}", self.orders())
    }

    /// Each change of the keys that physics has been told of since last asked.
    pub(super) fn controls(&mut self) -> Vec<Controls> {
        let controls = |order| match order {
            Order::Controls(controls) => Some(controls),
            _ => None,
        };
        self.orders().into_iter().filter_map(controls).collect()
    }
}
