//! The dialog that lets a friend into this world.

use egui::{Button, RichText};

use crate::{
    order::Order,
    pass::Pass,
    theme::RED,
    widgets::{dialog, note, plain, primary, wide},
};

#[derive(Default)]
pub(crate) struct Invitation {
    /// `None` while nobody is invited.
    answer: Option<Result<String, String>>,
    is_copied: bool,
}

impl Invitation {
    pub(crate) fn on_answer(&mut self, answer: Result<String, String>) {
        *self =
            Self { answer: Some(answer).filter(|it| it.as_deref() != Ok("")), is_copied: false };
    }

    /// Returns whether it was closed.
    pub(crate) fn show(&mut self, pass: &mut Pass) -> bool {
        dialog(pass.egui, "Invite a friend", 440.0, |ui| match &self.answer {
            Some(Ok(address)) => {
                ui.label("Your world is open. Send this address to your friend:");
                ui.add(
                    egui::Label::new(RichText::new(address).monospace()).selectable(true).wrap(),
                );
                if wide(ui, primary(if self.is_copied { "Copied" } else { "Copy" })) {
                    ui.ctx().copy_text(address.clone());
                    self.is_copied = true;
                }
                ui.label(note(
                    "They paste it on their start screen, and need no account or files. For someone outside your \
                     own network, forward its UDP port on your router, and put your public address at its start.",
                ));
                if wide(ui, Button::new("End the invitation")) {
                    pass.orders.push(Order::Invite(false));
                }
            }
            answer => {
                ui.label("Opening your world gives you an address. Only those who have it can come in, and only while you play.");
                if let Some(Err(why)) = answer {
                    ui.colored_label(RED, plain(why));
                }
                if wide(ui, primary("Open my world")) {
                    pass.orders.push(Order::Invite(true));
                }
            }
        })
    }
}
