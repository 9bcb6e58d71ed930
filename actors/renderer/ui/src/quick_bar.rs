//! The quick bar. Its second row shows while that has anything in it, or an item is dragged.

use api::options::Command;
use config::Action;
use egui::{Align2, DragAndDrop, FontId, Sense, Vec2, vec2};

use crate::{pass::Pass, slots, spell_bar::SpellBar, theme::GOLD, widgets::pinned};

pub(crate) fn show(pass: &mut Pass, spells: &SpellBar) {
    let state = pass.state;
    let item_in = |slot| state.inventory.items.get(&state.shortcut(slot)?);
    let is_dragging = DragAndDrop::has_any_payload(pass.egui);
    pinned("quick bar", Align2::RIGHT_BOTTOM, vec2(0.0, 34.0)).show(pass.egui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(slots::GAP);
        for first in [9, 0] {
            if first > 0 && !is_dragging && (first..first + 9).all(|slot| item_in(slot).is_none()) {
                continue;
            }
            ui.horizontal(|ui| {
                for slot in first..first + 9 {
                    let item = item_in(slot);
                    ui.set_opacity(if item.is_some() || is_dragging { 1.0 } else { 0.55 });
                    let response = slots::square(ui, pass, item, Sense::click());
                    let key = match spells.keyed(state, slot as usize) {
                        Some(_) => String::new(),
                        None => pass.known.key_for(Action::QUICK_SLOTS[slot as usize]),
                    };
                    ui.painter().text(
                        response.rect.left_top() + vec2(3.0, 1.0),
                        Align2::LEFT_TOP,
                        key,
                        FontId::proportional(10.0),
                        GOLD,
                    );
                    if let Some(item) = slots::dropped(&response) {
                        pass.send(Command::SetShortcut { slot, item: Some(item.into()) });
                    } else if item.is_some() && response.clicked() {
                        pass.send(Command::UseShortcut { slot });
                    } else if item.is_some() && response.secondary_clicked() {
                        pass.send(Command::SetShortcut { slot, item: None });
                    }
                    response.accessible_name(format!("Quick slot {}", slot + 1));
                }
            });
        }
    });
}
