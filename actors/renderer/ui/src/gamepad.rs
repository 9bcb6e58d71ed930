//! A gamepad as a pointer and a keyboard, so that it can work every panel.

use std::collections::BTreeSet;

use config::Button;
use egui::{
    Align2, Color32, Event, FontId, Key, LayerId, Modifiers, PointerButton, Pos2, Rect, Stroke,
    vec2,
};
use glam::Vec2;

use crate::theme::{BRASS, DIM, GOLD, NIGHT, PANEL, RAISED, TEXT};

/// Screen heights a second, at full tilt.
const POINTER_SPEED: f32 = 1.1;
const SCROLL_SPEED: f32 = 1.2;
const KEYS: [&str; 5] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?", "/@:-+*_!# "];
const KEY_SIZE: f32 = 34.0;

/// What is held. Sticks are positive to the right and up, and zero within their dead zones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gamepad {
    pub buttons: BTreeSet<Button>,
    pub left: Vec2,
    pub right: Vec2,
}

impl Gamepad {
    pub fn is_idle(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn holds(&self, name: &str) -> bool {
        self.buttons.iter().any(|it| it.name() == name)
    }
}

#[derive(Default)]
pub struct PadPointer {
    last: Gamepad,
    /// `None` while it is not pointing.
    at: Option<Pos2>,
    /// The row and column of the keyboard's chosen key.
    key: [usize; 2],
}

impl PadPointer {
    /// What egui is to be told. With `is_pointing` false it lets go of whatever it held.
    pub fn advance(
        &mut self,
        egui: &egui::Context,
        pad: &Gamepad,
        is_pointing: bool,
        seconds: f32,
    ) -> Vec<Event> {
        let (screen, mut events) = (egui.content_rect(), Vec::new());
        let idle = Gamepad::default();
        let last = std::mem::replace(&mut self.last, pad.clone());
        let (was_pointing, now) = (self.at.is_some(), if is_pointing { pad } else { &idle });
        if !is_pointing && !was_pointing {
            return events;
        }
        let step = now.left * now.left.length() * POINTER_SPEED * screen.height() * seconds;
        let pos = screen.clamp(self.at.unwrap_or(screen.center()) + vec2(step.x, -step.y));
        events.extend((self.at != Some(pos)).then_some(Event::PointerMoved(pos)));
        self.at = is_pointing.then_some(pos);

        let modifiers = Modifiers::NONE;
        let is_typing = egui.text_edit_focused();
        for (name, button) in [("PadA", PointerButton::Primary), ("PadX", PointerButton::Secondary)]
        {
            let pressed = now.holds(name);
            if pressed != last.holds(name) && !(is_typing && name == "PadX") {
                events.push(Event::PointerButton { pos, button, pressed, modifiers });
            }
        }
        if now.right != Vec2::ZERO {
            let delta = vec2(-now.right.x, now.right.y) * SCROLL_SPEED * screen.height() * seconds;
            events.push(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta,
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            });
        }
        for button in now.buttons.difference(&last.buttons).filter(|_| is_typing) {
            self.type_with(button.name(), now, &mut events);
        }
        events
    }

    fn type_with(&mut self, button: &str, pad: &Gamepad, events: &mut Vec<Event>) {
        let [row, column] = &mut self.key;
        let (rows, columns) = (KEYS.len(), KEYS[0].len());
        let tap = |key| {
            [true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            })
        };
        match button {
            "PadUp" => *row = (*row + rows - 1) % rows,
            "PadDown" => *row = (*row + 1) % rows,
            "PadLeft" => *column = (*column + columns - 1) % columns,
            "PadRight" => *column = (*column + 1) % columns,
            "PadY" => {
                let typed = &KEYS[*row][*column..=*column];
                events.push(Event::Text(if pad.holds("PadLT") {
                    typed.to_uppercase()
                } else {
                    typed.to_owned()
                }));
            }
            "PadX" => events.extend(tap(Key::Backspace)),
            "PadStart" => events.extend(tap(Key::Enter)),
            _ => {}
        }
    }

    /// Over every panel: its arrow, and its keyboard while a field is being typed in.
    pub fn paint(&self, egui: &egui::Context) {
        let Some(at) = self.at else { return };
        let painter =
            egui.layer_painter(LayerId::new(egui::Order::Debug, egui::Id::unique("gamepad")));
        if egui.text_edit_focused() {
            let size = vec2(KEYS[0].len() as f32, KEYS.len() as f32 + 0.7) * KEY_SIZE;
            let board = Align2::RIGHT_BOTTOM
                .align_size_within_rect(size, egui.content_rect().shrink2(vec2(24.0, 60.0)));
            painter.rect(
                board.expand(8.0),
                6,
                PANEL,
                Stroke::new(1.0, BRASS),
                egui::StrokeKind::Inside,
            );
            for (row, keys) in KEYS.into_iter().enumerate() {
                for (column, key) in keys.chars().enumerate() {
                    let cell = Rect::from_min_size(
                        board.min + vec2(column as f32, row as f32) * KEY_SIZE,
                        egui::Vec2::splat(KEY_SIZE - 3.0),
                    );
                    let (fill, ink) =
                        if self.key == [row, column] { (GOLD, NIGHT) } else { (RAISED, TEXT) };
                    painter.rect_filled(cell, 4, fill);
                    let key = if self.last.holds("PadLT") { key.to_ascii_uppercase() } else { key };
                    painter.text(
                        cell.center(),
                        Align2::CENTER_CENTER,
                        key,
                        FontId::proportional(17.0),
                        ink,
                    );
                }
            }
            let legend = "Y types    X erases    LT capitals    Start enters";
            painter.text(
                board.center_bottom(),
                Align2::CENTER_BOTTOM,
                legend,
                FontId::proportional(13.0),
                DIM,
            );
        }
        let arrow = vec![at, at + vec2(15.0, 13.0), at + vec2(3.0, 20.0)];
        painter.add(egui::Shape::convex_polygon(arrow, GOLD, Stroke::new(1.5, Color32::BLACK)));
    }
}
