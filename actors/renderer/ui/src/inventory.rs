//! The inventory: a paper doll beside the packs, with search and sorting.

mod doll;
mod listing;

use api::{ClientState, inventory::Command, panels::Panel};
use egui::{Align2, ComboBox, FontId, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use types::ObjectId;

use self::listing::{Listing, Query, Sort};
use crate::{
    hud::bar,
    pass::Pass,
    slots::{self, GAP},
    theme::{AMBER, BLUE, BRASS, GOLD, RED, TEXT},
    widgets::{Side, field, grouped, line, note, window},
};

const GRID: [usize; 2] = [7, 8];

#[derive(Default)]
pub(crate) struct Inventory {
    /// `None` shows every pack at once.
    pack: Option<ObjectId>,
    /// Whether the player has chosen that; until then, the main pack is shown.
    has_chosen: bool,
    search: String,
    sort: Sort,
    listing: Listing,
}

/// Whatever items can be dragged into brings the inventory with it.
pub(crate) fn is_shown(state: &ClientState) -> bool {
    let is_asked_for =
        [Panel::Inventory, Panel::Salvage].iter().any(|it| state.panels.contains(it));
    is_asked_for
        || state.vendor.is_some()
        || state.trade.is_some()
        || !state.inventory.open.is_empty()
}

impl Inventory {
    /// Returns whether it was closed.
    pub(crate) fn show(&mut self, pass: &mut Pass) -> bool {
        if !is_shown(pass.state) {
            self.search.clear();
            return false;
        }
        let inventory = &pass.state.inventory;
        if !self.has_chosen
            || self.pack.is_some_and(|id| inventory.packs.iter().all(|it| it.id != id))
        {
            self.pack = pass.state.player;
        }
        let shown = window(pass.egui, "inventory", "Inventory", Side::Right, 466.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| doll::show(ui, pass));
                ui.vertical(|ui| {
                    self.packs(ui, pass);
                    self.filters(ui);
                    self.items(ui, pass);
                });
            });
            totals(ui, pass.state);
        });
        if let Some(item) =
            slots::dropped_within(pass, shown.rect).filter(|&it| !inventory.owns(it))
        {
            pass.send(Command::Get { item: item.into(), count: None });
        }
        shown.closed
    }

    fn packs(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let inventory = &pass.state.inventory;
        let Some(main) = inventory.packs.first() else { return };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            let ids = [None, Some(main.id)].into_iter().chain(main.packs.iter().copied().map(Some));
            for (index, id) in ids.enumerate() {
                let response = match index {
                    0 => labelled(ui, pass, "All", "All packs"),
                    1 => labelled(ui, pass, "Main", "Main pack"),
                    _ => slots::slot(ui, pass, id),
                };
                let pack = inventory.packs.iter().find(|pack| Some(pack.id) == id);
                if let Some(pack) = pack {
                    let fullness = pack.items.len() as f32 / pack.item_capacity.max(1) as f32;
                    let edge = response.rect.shrink(2.0);
                    bar(
                        ui.painter(),
                        edge.with_min_y(edge.bottom() - 3.0),
                        fullness,
                        if fullness < 1.0 { BLUE } else { RED },
                    );
                }
                if response.clicked() && (pack.is_some() || id.is_none()) {
                    (self.pack, self.has_chosen) = (id, true);
                }
                if self.pack == id {
                    ui.painter().rect_stroke(
                        response.rect,
                        3,
                        Stroke::new(2.0, BLUE),
                        StrokeKind::Inside,
                    );
                }
                if let Some((item, id)) =
                    slots::dropped(&response).zip(id).filter(|(item, id)| item != id)
                {
                    let is_pack = inventory.items.get(&item).is_some_and(|it| it.takes_pack_slot);
                    let (pack, slot) =
                        if is_pack { (main.id, index.saturating_sub(2)) } else { (id, 0) };
                    pass.send(Command::Put {
                        item: item.into(),
                        pack: pack.into(),
                        slot: Some(slot as u32),
                        count: None,
                    });
                }
            }
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.add(field(&mut self.search, "Search all packs").desired_width(140.0))
                .accessible_name("Search");
            let sorts =
                ComboBox::from_id_salt("sort").width(108.0).selected_text(self.sort.label());
            sorts.show_ui(ui, |ui| {
                Sort::ALL
                    .into_iter()
                    .for_each(|sort| _ = ui.selectable_value(&mut self.sort, sort, sort.label()));
            });
        });
    }

    fn items(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let inventory = &pass.state.inventory;
        let id = self.pack.filter(|_| self.search.trim().is_empty());
        if let Some(pack) =
            inventory.packs.iter().find(|it| Some(it.id) == id && self.sort == Sort::Slot)
        {
            return slots::pack(ui, pass, pack, GRID);
        }
        let items = self
            .listing
            .of(inventory, Query { pack: id, search: self.search.clone(), sort: self.sort });
        // An empty square at the end takes what is dropped there.
        slots::grid(ui, "listing", GRID, items.len() + usize::from(id.is_some()), |ui, index| {
            let there = items.get(index).copied();
            if let Some(item) = slots::dropped(&slots::slot(ui, pass, there))
                && let Some(pack) =
                    there.and_then(|it| inventory.pack_of(it)).map(|it| it.id).or(id)
            {
                slots::place(pass, item, there, pack, 0);
            }
        });
    }
}

fn labelled(ui: &mut Ui, pass: &mut Pass, label: &str, name: &str) -> egui::Response {
    let response = slots::square(ui, pass, None, Sense::click());
    ui.painter().text(
        response.rect.center(),
        Align2::CENTER_CENTER,
        label,
        FontId::proportional(12.0),
        TEXT,
    );
    response.accessible_name(name)
}

fn totals(ui: &mut Ui, state: &ClientState) {
    let api::inventory::Inventory { coins, burden, capacity, .. } = *state.inventory;
    let share = burden as f32 / capacity.max(1) as f32;
    line(ui, egui::RichText::new(format!("{} pyreals", grouped(coins))).color(GOLD), |ui| {
        let (rect, meter) = ui.allocate_exact_size(vec2(120.0, 8.0), Sense::hover());
        let colour = [BRASS, AMBER, RED][(share as usize).min(2)];
        bar(ui.painter(), rect, share, colour);
        meter.on_hover_text("Above 100% you are slowed, and at 300% you can lift no more.");
        ui.label(note(format!(
            "Burden {} of {} ({:.0}%)",
            grouped(burden),
            grouped(capacity),
            share * 100.0
        )));
    });
}
