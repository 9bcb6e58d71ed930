//! The oldest of the server's questions, or else of its notices.

use api::questions::Command;
use egui::{Align2, Button, Frame, Order, vec2};

use crate::{
    pass::Pass,
    widgets::{list_height, note, pinned, primary, wide},
};

pub(crate) fn show(pass: &mut Pass) {
    let waiting = &pass.state.questions;
    let Some(text) = waiting.open.first().or(waiting.notices.first()) else { return };
    let area = pinned("question", Align2::CENTER_TOP, vec2(0.0, 90.0)).order(Order::Foreground);
    area.show(pass.egui, |ui| {
        Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(360.0);
            let height = list_height(ui, 300.0, 200.0);
            ui.set_max_height(height + 80.0);
            egui::ScrollArea::vertical().max_height(height).show(ui, |ui| ui.label(text));
            if waiting.open.is_empty() {
                if wide(ui, primary("OK")) {
                    pass.send(Command::Dismiss);
                }
            } else {
                ui.columns_const(|[left, right]| {
                    let answers = [
                        (true, wide(left, primary("Yes"))),
                        (false, wide(right, Button::new("No"))),
                    ];
                    answers
                        .into_iter()
                        .filter(|it| it.1)
                        .for_each(|(yes, _)| pass.send(Command::Answer { yes }));
                });
            }
            let more = waiting.open.len() + waiting.notices.len() - 1;
            if more > 0 {
                ui.label(note(format!("{more} more waiting")));
            }
        });
    });
}
