//! A vendor's wares, and what the player has put forward to sell.

use std::collections::BTreeMap;

use api::{
    appraisal,
    vendors::{Command, Lot, Vendor, Ware},
};
use egui::{Button, DragValue, RichText, ScrollArea, Sense, Ui};
use types::ObjectId;

use crate::{
    pass::Pass,
    slots::{self, SIDE},
    theme::{GOLD, RED},
    widgets::{Side, grouped, line, list_height, note, primary, subheading, window},
};

const COLUMNS: usize = 10;
const MAX_COUNT: u32 = 1000;

#[derive(Default)]
pub(crate) struct Shop {
    /// How many of each ware the player means to buy.
    counts: BTreeMap<ObjectId, u32>,
    was_open: bool,
}

/// A pack that has something in it stands for its contents.
pub(crate) fn put_forward(pass: &mut Pass, item: ObjectId) {
    let pack =
        pass.state.inventory.packs.iter().find(|pack| pack.id == item && !pack.items.is_empty());
    let items = pack.map_or(vec![item], |pack| pack.items.clone());
    pass.hand.to_sell.retain(|it| !items.contains(it));
    pass.hand.to_sell.extend(items);
}

impl Shop {
    pub(crate) fn show(&mut self, pass: &mut Pass) {
        let was_open = std::mem::replace(&mut self.was_open, pass.state.vendor.is_some());
        let Some(vendor) = &pass.state.vendor else {
            if was_open {
                (self.counts, pass.hand.to_sell) = Default::default();
            }
            return;
        };
        let shown = window(pass.egui, "shop", &vendor.name, Side::Middle, 404.0, |ui| {
            let height = list_height(ui, 6.5 * (SIDE + 6.0), 220.0);
            let wares = ScrollArea::vertical()
                .id_salt("wares")
                .auto_shrink(false)
                .min_scrolled_height(height);
            wares.max_height(height).show_rows(ui, SIDE, vendor.wares.len(), |ui, rows| {
                vendor.wares[rows].iter().for_each(|ware| self.ware(ui, pass, vendor, ware));
            });
            sale(ui, pass, vendor);
        });
        if let Some(item) = slots::dropped_within(pass, shown.rect) {
            put_forward(pass, item);
        }
        if shown.closed {
            pass.send(Command::Close);
        }
    }

    fn ware(&mut self, ui: &mut Ui, pass: &mut Pass, vendor: &Vendor, ware: &Ware) {
        let count =
            self.counts.entry(ware.id).or_insert(ware.supply.map_or(1, |_| ware.item.count()));
        ui.horizontal(|ui| {
            if slots::square(ui, pass, Some(&ware.item), Sense::click()).clicked() {
                pass.send(appraisal::Command::Examine(ware.id.into()));
            }
            line(ui, &*ware.item.name, |ui| {
                let price = vendor.price(ware, *count);
                let is_affordable =
                    vendor.currency.is_some() || price <= pass.state.inventory.coins;
                if ui
                    .add_enabled(is_affordable, Button::new("Buy"))
                    .accessible_name(format!("Buy {}", ware.item.name))
                    .clicked()
                {
                    pass.send(Command::Buy(vec![Lot {
                        item: ware.id.into(),
                        count: Some(*count),
                    }]));
                }
                let unit = vendor.currency.as_ref().map_or("p", |currency| &currency.name);
                ui.label(
                    RichText::new(format!("{} {unit}", grouped(price))).color(if is_affordable {
                        GOLD
                    } else {
                        RED
                    }),
                );
                if ware.item.stack.is_some() && ware.supply.is_none() {
                    ui.add(DragValue::new(count).range(1..=MAX_COUNT).prefix("× "));
                }
            });
        });
    }
}

fn sale(ui: &mut Ui, pass: &mut Pass, vendor: &Vendor) {
    let inventory = &pass.state.inventory;
    pass.hand.to_sell.retain(|&id| inventory.owns(id));
    let offered = pass.hand.to_sell.clone();
    let payment = |id: &ObjectId| vendor.payment(inventory.items.get(id)?);
    subheading(ui, "To sell");
    let rows = offered.len().div_ceil(COLUMNS).max(1);
    slots::grid(ui, "sale", [COLUMNS, rows.min(2)], rows * COLUMNS, |ui, index| {
        let id = offered.get(index);
        let square =
            slots::square(ui, pass, id.and_then(|id| inventory.items.get(id)), Sense::click());
        if id.is_some_and(|id| payment(id).is_none()) {
            ui.painter()
                .line_segment([square.rect.left_bottom(), square.rect.right_top()], (2.0, RED));
        }
        if square.clicked() {
            pass.hand.to_sell.retain(|it| Some(it) != id);
        }
    });
    let wanted: Vec<_> = offered.iter().filter_map(|id| Some((*id, payment(id)?))).collect();
    let advice = match (offered.len(), wanted.len()) {
        (0, _) => "Drag items or a pack here.",
        (all, some) if some < all => "What is crossed out is not wanted.",
        _ => "Click an item to take it back.",
    };
    line(ui, note(advice), |ui| {
        if ui.add_enabled(!wanted.is_empty(), primary("Sell")).clicked() {
            pass.send(Command::Sell(
                wanted.iter().map(|&(id, _)| Lot { item: id.into(), count: None }).collect(),
            ));
        }
        ui.colored_label(
            GOLD,
            format!("{} p", grouped(wanted.iter().map(|it| u64::from(it.1)).sum::<u64>())),
        );
    });
}
