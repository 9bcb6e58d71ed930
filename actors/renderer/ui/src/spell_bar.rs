//! The spell bar. A number key casts from it in the magic stance, or when its quick slot is empty.

use api::{ClientState, Event, magic::Command};
use config::Action;
use egui::{Align2, Button, DragAndDrop, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use wire::CombatMode;

use crate::{
    combat,
    order::Order,
    pass::Pass,
    slots::{self, GAP, SIDE},
    spells::{self, Dragged},
    theme::{GLASS, GOLD},
    widgets::{outlined, pinned},
};

const BARS: usize = 8;
const KEYED_SLOTS: usize = 9;

#[derive(Default)]
pub(crate) struct SpellBar {
    pub(crate) bar: usize,
    /// The slot that the attack key casts.
    chosen: usize,
    last_event: u64,
}

impl SpellBar {
    fn spells<'s>(&self, state: &'s ClientState) -> impl Iterator<Item = u32> + use<'s> {
        state.options.spell_bars[self.bar]
            .iter()
            .copied()
            .filter(|it| state.character.spells.binary_search(it).is_ok())
    }

    /// The spell that a quick slot's key casts, in place of using the slot.
    pub(crate) fn keyed(&self, state: &ClientState, slot: usize) -> Option<u32> {
        let is_empty = state.shortcut(slot as u32).is_none();
        self.spells(state).nth(slot).filter(|_| {
            slot < KEYED_SLOTS && (is_empty || combat::mode(state) == CombatMode::MAGIC)
        })
    }

    /// For a player who holds a caster.
    pub(crate) fn act(&mut self, action: Action, state: &ClientState, orders: &mut Vec<Order>) {
        let count = self.spells(state).count().max(1);
        match action {
            Action::LessPower => self.turn(BARS - 1),
            Action::MorePower => self.turn(1),
            Action::AttackLow => self.chosen = (self.chosen + count - 1) % count,
            Action::AttackHigh => self.chosen = (self.chosen + 1) % count,
            Action::Attack | Action::AttackMiddle => orders.extend(
                self.spells(state).nth(self.chosen % count).map(spells::cast).map(Order::command),
            ),
            _ => {}
        }
    }

    fn turn(&mut self, by: usize) {
        (self.bar, self.chosen) = ((self.bar + by) % BARS, 0);
    }

    pub(crate) fn show(&mut self, pass: &mut Pass) {
        self.pin_new_spells(pass);
        let Some(tables) =
            (!pass.state.character.spells.is_empty()).then(|| pass.files.tables()).flatten()
        else {
            return;
        };
        let (state, bar) = (pass.state, self.bar as u32);
        let pinned_spells: Vec<_> = self.spells(state).collect();
        pinned("spell bar", Align2::CENTER_BOTTOM, vec2(0.0, 34.0)).show(pass.egui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            ui.set_max_width(10.0 * (SIDE + GAP));
            ui.horizontal_wrapped(|ui| {
                self.page_button(ui);
                for (slot, &id) in pinned_spells.iter().enumerate() {
                    let response = spells::square(ui, pass, &tables, id, SIDE)
                        .on_hover_ui(|ui| spells::describe(ui, &tables, id));
                    self.mark(ui, pass, response.rect, slot);
                    response.dnd_set_drag_payload(Dragged(id));
                    if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
                        pass.send(Command::Pin {
                            spell: dragged.0.to_string(),
                            bar,
                            position: Some(slot as u32),
                        });
                    } else if response.clicked() {
                        pass.send(spells::cast(id));
                    } else if response.secondary_clicked() {
                        pass.send(Command::Unpin { spell: id.to_string(), bar });
                    }
                }
                if DragAndDrop::has_payload_of_type::<Dragged>(pass.egui)
                    || pinned_spells.is_empty()
                {
                    let spare = slots::square(ui, pass, None, Sense::hover())
                        .accessible_name("Empty spell slot");
                    if let Some(dragged) = spare.dnd_release_payload::<Dragged>() {
                        pass.send(Command::Pin {
                            spell: dragged.0.to_string(),
                            bar,
                            position: None,
                        });
                    }
                }
            });
        });
    }

    fn page_button(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding = Vec2::ZERO;
        let page = ui.add_sized(
            [18.0, SIDE],
            Button::new(RichText::new((self.bar + 1).to_string()).small()).fill(GLASS),
        );
        let page = page
            .accessible_name("Spell bar")
            .on_hover_text("Click for the next bar, or right-click for the last");
        if page.clicked() || page.secondary_clicked() {
            self.turn(if page.clicked() { 1 } else { BARS - 1 });
        }
    }

    fn mark(&self, ui: &Ui, pass: &Pass, rect: egui::Rect, slot: usize) {
        if slot == self.chosen && combat::holds_caster(pass.state) {
            ui.painter().rect_stroke(rect, 3, Stroke::new(2.0, GOLD), StrokeKind::Inside);
        }
        if self.keyed(pass.state, slot).is_some() {
            let key = pass.known.key_for(Action::QUICK_SLOTS[slot]);
            outlined(
                ui.painter(),
                rect.left_top() + vec2(3.0, 1.0),
                Align2::LEFT_TOP,
                &key,
                11.0,
                GOLD,
            );
        }
    }

    fn pin_new_spells(&mut self, pass: &mut Pass) {
        let mut room = KEYED_SLOTS.saturating_sub(self.spells(pass.state).count());
        for (number, event) in pass.state.events.since(self.last_event) {
            self.last_event = number;
            if let Event::SpellLearned { spell, .. } = event
                && room > 0
            {
                room -= 1;
                pass.send(Command::Pin {
                    spell: spell.to_string(),
                    bar: self.bar as u32,
                    position: None,
                });
            }
        }
    }
}
