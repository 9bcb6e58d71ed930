//! The menu behind Escape, and the question that `/die` asks.

use client::session;
use egui::Button;

use super::{
    Dialog, Turn,
    widgets::{dialog, primary, rule, wide},
};
use crate::order::{Exit, Order};

/// Returns whether it was closed. It may instead put another dialog in its place.
pub(super) fn show(turn: &mut Turn, current: &mut Option<Dialog>) -> bool {
    let mut done = false;
    let closed = dialog(turn.egui, "waygate", 240.0, |ui| {
        done = wide(ui, primary("Resume"));
        for (label, next) in [("Settings", Dialog::Settings), ("Help and keys", Dialog::Help)] {
            if wide(ui, Button::new(label)) {
                *current = Some(next);
            }
        }
        rule(ui);
        let log_out = turn.known.is_in_world().then_some(("Log out", Order::LogOut));
        let leave =
            [("Other worlds", Order::Leave(Exit::StartScreen)), ("Quit", Order::Leave(Exit::Quit))];
        for (label, order) in log_out.into_iter().chain(leave) {
            if wide(ui, Button::new(label)) {
                turn.orders.push(order);
                done = true;
            }
        }
    });
    closed || done
}

/// Returns whether it has been answered.
pub(super) fn confirm_death(turn: &mut Turn) -> bool {
    let mut answered = false;
    let closed = dialog(turn.egui, "Die?", 300.0, |ui| {
        ui.label("You will wake at your lifestone. A server may make you pay for it.");
        ui.columns_const(|[left, right]| {
            if wide(left, Button::new("Die")) {
                turn.orders.push(Order::Session(session::Message::Die));
                answered = true;
            }
            answered |= wide(right, primary("Live"));
        });
    });
    closed || answered
}
