//! Both sides of a secure trade.

use api::trade::Command;
use egui::{Button, Ui};
use types::ObjectId;

use crate::{
    pass::Pass,
    slots,
    theme::{DIM, GREEN},
    widgets::{Side, capitals, grouped, line, note, primary, rule, window},
};

const COLUMNS: usize = 8;

pub(crate) fn show(pass: &mut Pass) {
    let Some(trade) = &pass.state.trade else { return };
    let partner = pass.state.objects.get(&trade.partner).map_or("Someone", |it| &it.name);
    let shown =
        window(pass.egui, "trade", &format!("Trade with {partner}"), Side::Middle, 326.0, |ui| {
            offer(ui, pass, "They offer", &trade.theirs, trade.they_accept);
            offer(ui, pass, "You offer", &trade.mine, trade.i_accept);
            ui.label(note("Drag items here. Any change takes back both acceptances."));
            rule(ui);
            ui.horizontal(|ui| {
                let (button, command) = match trade.i_accept {
                    true => (Button::new("Think again"), Command::Decline),
                    false => (primary("Accept"), Command::Accept),
                };
                let has_offers = !(trade.mine.is_empty() && trade.theirs.is_empty());
                if ui.add_enabled(has_offers, button).clicked() {
                    pass.send(command);
                }
                if ui.add_enabled(has_offers, Button::new("Start over")).clicked() {
                    pass.send(Command::Reset);
                }
            });
        });
    if let Some(item) =
        slots::dropped_within(pass, shown.rect).filter(|it| !trade.mine.contains(it))
    {
        pass.send(Command::Offer { item: item.into(), count: None });
    }
    if shown.closed {
        pass.send(Command::Close);
    }
}

fn offer(ui: &mut Ui, pass: &mut Pass, heading: &str, items: &[ObjectId], is_accepted: bool) {
    let values = items
        .iter()
        .filter_map(|id| pass.state.inventory.items.get(id))
        .map(|it| u64::from(it.value));
    let worth = grouped(values.sum::<u64>());
    line(ui, capitals(heading, 12.0), |ui| {
        ui.label(if is_accepted {
            note("Accepted").color(GREEN)
        } else {
            note("Not yet accepted").color(DIM)
        });
        ui.label(note(format!("Worth {worth} p  ·")));
    });
    slots::grid(ui, heading, [COLUMNS, 2], items.len().max(2 * COLUMNS), |ui, index| {
        slots::slot(ui, pass, items.get(index).copied());
    });
}
