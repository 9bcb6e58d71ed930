//! A spell's square, which looks alike in every panel.

use egui::{
    Align2, Color32, FontId, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, pos2,
};
use rules::{Tables, magic};
use types::item::{Icon, ItemType};

use crate::{
    pass::Pass,
    theme::{DIM, GOLD, LINE, NIGHT},
    widgets::{note, plain},
};

/// egui's payload while a spell is dragged.
#[derive(Clone, Copy)]
pub(crate) struct Dragged(pub(crate) u32);

pub(crate) fn square(
    ui: &mut Ui,
    pass: &mut Pass,
    tables: &Tables,
    id: u32,
    side: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click_and_drag());
    let name = plain(&tables.spell_name(id));
    if ui.is_rect_visible(rect) {
        ui.painter().rect(
            rect,
            3,
            NIGHT,
            Stroke::new(1.0, if response.hovered() { GOLD } else { LINE }),
            StrokeKind::Inside,
        );
        let icon = tables.spells.get(&id).map(|it| Icon { image: it.icon, ..Icon::default() });
        match icon.and_then(|icon| pass.files.icon(pass.egui, (icon, ItemType::empty()))) {
            Some(texture) => {
                _ = ui.painter().image(
                    texture,
                    rect.shrink(2.0),
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                )
            }
            None => {
                _ = ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    name.chars().take(2).collect::<String>(),
                    FontId::proportional(14.0),
                    DIM,
                )
            }
        }
    }
    response.accessible_name(name)
}

pub(crate) fn describe(ui: &mut Ui, tables: &Tables, id: u32) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.set_max_width(280.0);
    ui.label(RichText::new(plain(&tables.spell_name(id))).color(GOLD));
    let Some(spell) = tables.spells.get(&id) else { return };
    ui.label(plain(&spell.description));
    let lasts = if spell.duration > 0.0 {
        format!(", lasts {}", clock(spell.duration))
    } else {
        String::new()
    };
    ui.label(note(format!(
        "{} magic, level {}, {} mana{lasts}",
        magic::school_name(spell),
        magic::level(spell),
        spell.mana
    )));
}

pub(crate) fn clock(seconds: f64) -> String {
    let seconds = seconds.max(0.0) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn cast(id: u32) -> api::magic::Command {
    api::magic::Command::Cast { spell: id.to_string(), on: None }
}
