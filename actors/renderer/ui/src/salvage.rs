//! Items put forward to be broken into their materials.

use api::{
    inventory,
    panels::{self, Panel},
};
use egui::Sense;

use crate::{
    pass::Pass,
    slots,
    widgets::{Side, note, primary, wide, window},
};

const COLUMNS: usize = 6;

pub(crate) fn show(pass: &mut Pass) {
    let (inventory, is_open) = (&pass.state.inventory, pass.state.panels.contains(&Panel::Salvage));
    pass.hand.to_salvage.retain(|&id| is_open && inventory.owns(id));
    if !is_open {
        return;
    }
    let chosen = pass.hand.to_salvage.clone();
    let shown = window(pass.egui, "salvage", "Salvage", Side::Middle, 250.0, |ui| {
        slots::grid(ui, "salvage", [COLUMNS, 3], chosen.len().max(3 * COLUMNS), |ui, index| {
            let id = chosen.get(index);
            if slots::square(ui, pass, id.and_then(|id| inventory.items.get(id)), Sense::click())
                .clicked()
            {
                pass.hand.to_salvage.retain(|it| Some(it) != id);
            }
        });
        ui.label(note(
            "Drag items that have a material here, or a pack of them. They will be destroyed.",
        ));
        ui.add_enabled_ui(!chosen.is_empty(), |ui| {
            if wide(ui, primary("Salvage")) {
                pass.send(inventory::Command::Salvage(
                    chosen.iter().map(|&id| id.into()).collect(),
                ));
            }
        });
    });
    if let Some(item) = slots::dropped_within(pass, shown.rect) {
        let items = inventory
            .packs
            .iter()
            .find(|pack| pack.id == item)
            .map_or(vec![item], |pack| pack.items.clone());
        let has_material = |id: &_| {
            inventory
                .items
                .get(id)
                .is_some_and(|it| it.material.is_some() && it.workmanship.is_some())
        };
        pass.hand
            .to_salvage
            .extend(items.into_iter().filter(|id| has_material(id) && !chosen.contains(id)));
    }
    if shown.closed {
        pass.send(panels::Command::Show { panel: Panel::Salvage, on: false });
    }
}
