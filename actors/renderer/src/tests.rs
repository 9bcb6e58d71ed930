//! The interface with no window and no graphics device, played by keys and clicks.

mod actor;
mod keys;
mod panels;

use std::{sync::Arc, time::Duration};

use client::{
    physics::{self, Controls},
    session::{Phase, View},
};
use config::{Button, Settings};
use egui::{Event, PointerButton, Pos2, RawInput, Rect, vec2};
use glam::Vec3;
use types::{Heading, LandblockId, Moment, ObjectId, Position};
use world::snapshot::RenderSnapshot;

use crate::{
    interface::Interface,
    order::Order,
    panels::{inspect, theme},
};

const PLAYER: ObjectId = ObjectId(0x5000_0001);

/// So many metres east and north of the player, who faces north.
fn near(east: f32, north: f32) -> Position {
    let point = Vec3::new(96.0 + east, 96.0 + north, 0.0);
    Position::outdoors(LandblockId::new(0xA9, 0xB4), point, Heading::NORTH).unwrap()
}

struct Desk {
    interface: Interface,
    egui: egui::Context,
    now: Moment,
    copied: Option<String>,
}

impl Desk {
    fn in_world() -> Self {
        let mut interface = Interface::default();
        interface.configure(Arc::default());
        let view = View {
            phase: Phase::InWorld,
            player: Some(PLAYER),
            has_gates: true,
            ..View::default()
        };
        let eye = near(0.0, -4.0).moved_by(Vec3::Z * 1.5);
        interface.known.session = Arc::new(view);
        interface.known.stage = Arc::new(RenderSnapshot {
            eye,
            player: Some(near(0.0, 0.0)),
            ..RenderSnapshot::default()
        });
        let mut desk = Self { interface, egui: theme::context(), now: Moment::START, copied: None };
        desk.pass([]);
        desk
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::clone(&self.interface.known.settings);
        change(&mut settings);
        self.interface.configure(Arc::new(settings));
    }

    /// Plays the settings actor's part for the edits asked for so far.
    fn save(&mut self) {
        for order in self.orders() {
            if let Order::Save(edits) = order {
                self.change_settings(|settings| {
                    edits.iter().for_each(|edit| edit.apply(settings).unwrap())
                });
            }
        }
    }

    fn pass(&mut self, events: impl Into<Vec<Event>>) -> egui::PlatformOutput {
        self.now += Duration::from_millis(20);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            time: Some(self.now.seconds()),
            events: events.into(),
            ..RawInput::default()
        };
        let mut output =
            self.egui.run_ui(input, |ui| self.interface.show(ui.ctx(), self.now, &|_| true));
        output.textures_delta.clear();
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied = Some(text.clone());
            }
        }
        output.platform_output
    }

    fn hold(&mut self, name: &str) {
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

    fn release(&mut self, name: &str) {
        self.interface.release(Button::named(name).unwrap());
    }

    /// Presses and releases each of the keys in turn.
    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.hold(name);
            self.release(name);
        }
    }

    fn widgets(&mut self) -> Vec<inspect::Widget> {
        self.pass([]);
        self.pass([]);
        inspect::widgets(&self.egui.clone(), || self.pass([]))
    }

    fn shows(&mut self, text: &str) -> bool {
        self.widgets().iter().any(|widget| widget.text.contains(text))
    }

    #[track_caller]
    fn click(&mut self, text: &str) {
        let widgets = self.widgets();
        let texts: Vec<_> = widgets.iter().map(|widget| &widget.text).collect();
        let widget = widgets.iter().rfind(|widget| widget.text == text);
        self.click_at(widget.unwrap_or_else(|| panic!("no {text:?} among {texts:?}")).centre);
    }

    fn click_at(&mut self, pos: Pos2) {
        self.pass([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
            self.pass([Event::PointerButton { pos, button, pressed, modifiers }]);
        }
    }

    fn orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.interface.orders)
    }

    /// The orders given since last asked, as `Debug` writes them.
    fn ordered(&mut self) -> String {
        format!("{:?}", self.orders())
    }

    /// Each change of the keys that physics has been told of since last asked.
    fn controls(&mut self) -> Vec<Controls> {
        let controls = |order| match order {
            Order::Physics(physics::Message::Controls(controls)) => Some(controls),
            _ => None,
        };
        self.orders().into_iter().filter_map(controls).collect()
    }
}
