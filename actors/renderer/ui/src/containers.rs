//! The chest or corpse that is open.

use api::inventory::Command;

use crate::{
    pass::Pass,
    slots,
    widgets::{Side, primary, subheading, wide, window},
};

const COLUMNS: usize = 6;

pub(crate) fn show(pass: &mut Pass) {
    let open = &pass.state.inventory.open;
    let Some(outer) = open.first() else { return };
    let shown = window(pass.egui, "container", &outer.name, Side::Middle, 250.0, |ui| {
        slots::pack(ui, pass, outer, [COLUMNS, (outer.items.len() / COLUMNS + 1).clamp(2, 6)]);
        if !outer.packs.is_empty() {
            ui.horizontal_wrapped(|ui| {
                outer.packs.iter().for_each(|&id| _ = slots::slot(ui, pass, Some(id)))
            });
        }
        for inner in &open[1..] {
            subheading(ui, &inner.name);
            slots::pack(ui, pass, inner, [COLUMNS, 2]);
        }
        ui.add_enabled_ui(outer.contents().next().is_some(), |ui| {
            if wide(ui, primary("Take all")) {
                pass.send(api::loot::Command::Take);
            }
        });
    });
    if let Some(item) = slots::dropped_within(pass, shown.rect) {
        pass.send(Command::Put {
            item: item.into(),
            pack: outer.id.into(),
            slot: None,
            count: None,
        });
    }
    if shown.closed {
        pass.send(Command::CloseContainer);
    }
}
