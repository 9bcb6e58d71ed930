//! The spellbook, and the components that its spells need.

use std::collections::BTreeSet;

use api::{
    magic::Command,
    panels::{self, Panel},
};
use egui::{Button, DragValue, Ui, vec2};
use rules::{Tables, magic};

use crate::{
    pass::Pass,
    spells::{self, Dragged},
    theme::{RED, TEXT},
    widgets::{Side, field, line, list, list_height, note, plain, primary, wide, window},
};

const ROW: f32 = 28.0;

#[derive(Default)]
pub(crate) struct Spellbook {
    search: String,
    /// With none chosen, all are shown.
    schools: BTreeSet<u32>,
    levels: BTreeSet<u32>,
}

impl Spellbook {
    /// `bar` is the spell bar that is showing.
    pub(crate) fn show(&mut self, pass: &mut Pass, bar: u32) {
        let Some(tables) =
            pass.state.panels.contains(&Panel::Spellbook).then(|| pass.files.tables()).flatten()
        else {
            return;
        };
        let shown = window(pass.egui, "spellbook", "Spellbook", Side::Right, 360.0, |ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            let known: Vec<_> =
                pass.state.character.spells.iter().filter_map(|id| tables.spells.get(id)).collect();
            ui.add(field(&mut self.search, "Search"));
            ui.horizontal_wrapped(|ui| {
                filter(
                    ui,
                    &mut self.schools,
                    known.iter().map(|it| (it.school, magic::school_name(it).to_owned())),
                );
                filter(
                    ui,
                    &mut self.levels,
                    known
                        .iter()
                        .map(|it| (magic::level(it), format!("Level {}", magic::level(it)))),
                );
            });
            let (search, allows) = (self.search.to_lowercase(), |set: &BTreeSet<u32>, it| {
                set.is_empty() || set.contains(&it)
            });
            let mut listed: Vec<_> = known
                .iter()
                .filter(|it| {
                    allows(&self.schools, it.school) && allows(&self.levels, magic::level(it))
                })
                .collect();
            listed.retain(|it| {
                search.is_empty()
                    || [&it.name, &it.description]
                        .iter()
                        .any(|text| text.to_lowercase().contains(&search))
            });
            listed.sort_by_key(|it| (it.school, it.display_order));
            let height = list_height(ui, 330.0, 260.0);
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(height)
                .max_height(height)
                .show_rows(ui, ROW, listed.len(), |ui, rows| {
                    listed[rows].iter().for_each(|it| row(ui, pass, &tables, it.key, bar));
                });
            ui.label(note(if known.is_empty() {
                "Train a school of magic, and read scrolls, to learn spells."
            } else {
                "Drag a spell to the bar, or double-click to cast it."
            }));
            if ui.button("Components").clicked() {
                pass.send(panels::Command::Toggle(Panel::Components));
            }
        });
        if shown.closed {
            pass.send(panels::Command::Show { panel: Panel::Spellbook, on: false });
        }
    }
}

fn filter(ui: &mut Ui, chosen: &mut BTreeSet<u32>, choices: impl Iterator<Item = (u32, String)>) {
    for (key, label) in choices.collect::<BTreeSet<_>>() {
        if ui.selectable_label(chosen.contains(&key), note(label).color(TEXT)).clicked()
            && !chosen.remove(&key)
        {
            chosen.insert(key);
        }
    }
}

fn row(ui: &mut Ui, pass: &mut Pass, tables: &Tables, id: u32, bar: u32) {
    ui.horizontal(|ui| {
        let (name, spell) = (plain(&tables.spell_name(id)), id.to_string());
        let square = spells::square(ui, pass, tables, id, ROW)
            .on_hover_ui(|ui| spells::describe(ui, tables, id));
        square.dnd_set_drag_payload(Dragged(id));
        if square.double_clicked() {
            pass.send(spells::cast(id));
        }
        square.context_menu(|ui| {
            ui.menu_button("Forget", |ui| {
                ui.button(format!("Forget {name} for good"))
                    .clicked()
                    .then(|| pass.send(Command::Forget(spell.clone())))
            });
        });
        let is_pinned = pass.state.options.spell_bars[bar as usize].contains(&id);
        let label = line(ui, &name, |ui| {
            if ui
                .add(Button::selectable(is_pinned, note("On bar").color(TEXT)))
                .accessible_name(format!("Pin {name}"))
                .clicked()
            {
                pass.send(if is_pinned {
                    Command::Unpin { spell, bar }
                } else {
                    Command::Pin { spell, bar, position: None }
                });
            }
            ui.label(note(format!("{} mana", tables.spells[&id].mana)));
        });
        label.on_hover_ui(|ui| spells::describe(ui, tables, id));
    });
}

pub(crate) fn components(pass: &mut Pass) {
    let state = pass.state;
    if !state.panels.contains(&Panel::Components) {
        return;
    }
    let carried: Vec<_> =
        state.inventory.carried().filter_map(|id| state.inventory.items.get(&id)).collect();
    let shown = window(pass.egui, "components", "Components", Side::Middle, 320.0, |ui| {
        ui.label(note("How many you have, and how many to buy up to."));
        list(ui, "components", list_height(ui, 280.0, 170.0), |ui| {
            for component in &state.character.components {
                let held: u32 = carried
                    .iter()
                    .filter(|it| it.class == component.class)
                    .map(|it| it.count())
                    .sum();
                line(ui, &component.name, |ui| {
                    let mut count = component.wanted;
                    if ui.add(DragValue::new(&mut count).range(0..=5000)).changed() {
                        pass.send(Command::Keep { component: component.name.clone(), count });
                    }
                    ui.colored_label(if held == 0 { RED } else { TEXT }, format!("{held} of"));
                });
            }
        });
        if pass.state.objects.values().any(|it| it.kind == api::objects::Kind::Vendor)
            && wide(ui, primary("Buy what I lack"))
        {
            pass.send(Command::FillComponents);
        }
    });
    if shown.closed {
        pass.send(panels::Command::Show { panel: Panel::Components, on: false });
    }
}
