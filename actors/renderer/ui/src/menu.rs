//! The menu behind Escape, and the question that `/die` asks.

use api::travel;
use egui::Button;

use crate::order::{Exit, Order};
use crate::{
    dialog::Dialog,
    pass::Pass,
    widgets::{dialog, primary, rule, wide},
};

/// Returns whether it was closed. It may instead put another dialog in its place.
pub(crate) fn show(pass: &mut Pass, current: &mut Option<Dialog>) -> bool {
    let mut done = false;
    let closed = dialog(pass.egui, "waygate", 240.0, |ui| {
        done = wide(ui, primary("Resume"));
        for (label, next) in [
            ("Invite a friend", Dialog::Invite),
            ("Add a character", Dialog::Join),
            ("Settings", Dialog::Settings),
            ("Help and keys", Dialog::Help),
        ] {
            if (next != Dialog::Invite || pass.known.is_host) && wide(ui, Button::new(label)) {
                *current = Some(next);
            }
        }
        if pass.known.is_in_world() && wide(ui, Button::new("Save the last minutes")) {
            pass.orders.push(Order::SaveRewind);
            done = true;
        }
        rule(ui);
        let log_out = pass
            .known
            .is_in_world()
            .then_some(("Log out", Order::command(api::lobby::Command::LogOut)));
        let leave =
            [("Other worlds", Order::Leave(Exit::StartScreen)), ("Quit", Order::Leave(Exit::Quit))];
        for (label, order) in log_out.into_iter().chain(leave) {
            if wide(ui, Button::new(label)) {
                pass.orders.push(order);
                done = true;
            }
        }
    });
    closed || done
}

/// Returns whether it has been answered.
pub(crate) fn confirm_death(pass: &mut Pass) -> bool {
    let mut answered = false;
    let closed = dialog(pass.egui, "Die?", 300.0, |ui| {
        ui.label("You will wake at your lifestone. A server may make you pay for it.");
        ui.columns_const(|[left, right]| {
            if wide(left, Button::new("Die")) {
                pass.send(travel::Command::Die);
                answered = true;
            }
            answered |= wide(right, primary("Live"));
        });
    });
    closed || answered
}
