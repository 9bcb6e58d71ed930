//! The paper doll: a square for each place on the body.

use api::inventory::Command;
use egui::{Align2, DragAndDrop, FontId, Stroke, StrokeKind, Ui, Vec2};
use types::item::Locations as L;

use crate::{
    hand::Dragged,
    pass::Pass,
    slots::{self, GAP, SIDE},
    theme::{DIM, GREEN},
};

const NONE: (&str, L) = ("", L::empty());
const SHIRT: L = L::CHEST.union(L::UPPER_ARMS).union(L::FOREARMS);
const TROUSERS: L = L::THIGHS.union(L::SHINS);

/// The body runs down the middle two columns.
#[rustfmt::skip]
const ROWS: [[(&str, L); 4]; 8] = [
    [("Neck", L::NECK), ("Head", L::HEAD), ("Cloak", L::CLOAK), ("Trinket", L::TRINKET)],
    [("Arms", L::UPPER_ARM_ARMOUR), ("Chest", L::CHEST_ARMOUR), ("Shirt", SHIRT), ("Sigil", L::FIRST_SIGIL)],
    [("Elbows", L::FOREARM_ARMOUR), ("Waist", L::ABDOMEN_ARMOUR), NONE, ("Sigil", L::SECOND_SIGIL)],
    [("Hands", L::HANDS), ("Thighs", L::THIGH_ARMOUR), ("Legs", TROUSERS), ("Sigil", L::THIRD_SIGIL)],
    [("Wrist", L::RIGHT_WRIST), ("Shins", L::SHIN_ARMOUR), NONE, ("Wrist", L::LEFT_WRIST)],
    [("Ring", L::RIGHT_RING), ("Feet", L::FEET), NONE, ("Ring", L::LEFT_RING)],
    [NONE, NONE, NONE, NONE],
    [("Weapon", L::WEAPONS), ("Shield", L::SHIELD), NONE, ("Ammo", L::AMMUNITION)],
];

pub(super) fn show(ui: &mut Ui, pass: &mut Pass) {
    let inventory = &pass.state.inventory;
    let dragged =
        DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|it| inventory.items.get(&it.0));
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    for row in ROWS {
        ui.horizontal(|ui| {
            for (label, locations) in row {
                if locations.is_empty() {
                    ui.allocate_space(Vec2::new(SIDE, SIDE / 2.0));
                    continue;
                }
                let worn = inventory
                    .wielded
                    .iter()
                    .find(|(_, at)| at.intersects(locations))
                    .map(|(&id, _)| id);
                let mut response = slots::slot(ui, pass, worn);
                if worn.is_none() {
                    ui.painter().text(
                        response.rect.center(),
                        Align2::CENTER_CENTER,
                        label,
                        FontId::proportional(9.5),
                        DIM.gamma_multiply(0.7),
                    );
                    response = response.accessible_name(label);
                }
                if dragged.is_some_and(|item| item.valid_locations.intersects(locations)) {
                    ui.painter().rect_stroke(
                        response.rect,
                        3,
                        Stroke::new(1.5, GREEN),
                        StrokeKind::Inside,
                    );
                }
                if let Some(item) = slots::dropped(&response) {
                    // Dropped anywhere that it does not fit, it goes where it does.
                    let valid =
                        inventory.items.get(&item).map(|it| it.valid_locations).unwrap_or_default();
                    let fits = valid.intersects(locations)
                        || (valid, locations) == (L::MELEE_WEAPON, L::SHIELD);
                    pass.send(Command::Wield {
                        item: item.into(),
                        location: fits.then_some(locations),
                    });
                }
            }
        });
    }
}
