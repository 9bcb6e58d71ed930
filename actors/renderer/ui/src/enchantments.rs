//! The strip of spells that are on the player, and vitae.

use api::character::{Character, Enchantment};
use egui::{Align2, Stroke, StrokeKind, Ui, Vec2, vec2};
use rules::{Tables, enchantments::VITAE_SPELL};

use crate::{
    pass::Pass,
    spells::{self, clock},
    theme::{AMBER, NIGHT, RED, TEXT},
    widgets::{glass, grouped, note, outlined},
};

const SIDE: f32 = 28.0;
const WARNING_SECONDS: f64 = 30.0;
/// Those that end soonest come first, and the character sheet has the rest.
const MAX_SHOWN: usize = 21;

pub(crate) fn strip(ui: &mut Ui, pass: &mut Pass) {
    let character = &*pass.state.character;
    if character.vitae < 1.0 {
        glass().inner_margin([8, 3]).show(ui, |ui| ui.label(note(vitae(character)).color(RED)));
    }
    let now = pass.now.seconds();
    let left = |it: &Enchantment| {
        if it.duration < 0.0 { f64::INFINITY } else { it.cast_at + it.duration - now }
    };
    let mut all: Vec<_> =
        character.enchantments.iter().filter(|it| it.spell != VITAE_SPELL).collect();
    let Some(tables) = (!all.is_empty()).then(|| pass.files.tables()).flatten() else { return };
    all.sort_by(|a, b| a.is_overridden.cmp(&b.is_overridden).then(left(a).total_cmp(&left(b))));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        all.iter().take(MAX_SHOWN).for_each(|it| square(ui, pass, &tables, it, left(it)));
    });
    if let Some(ending) =
        all.iter().find(|it| it.is_beneficial && !it.is_overridden && left(it) < WARNING_SECONDS)
    {
        let warning = format!("{} ends in {}", ending.name, clock(left(ending)));
        glass().inner_margin([8, 3]).show(ui, |ui| ui.label(note(warning).color(AMBER)));
    }
}

pub(crate) fn vitae(character: &Character) -> String {
    format!(
        "Vitae −{:.0}%: earn {} xp to clear",
        100.0 * (1.0 - character.vitae),
        grouped(character.vitae_xp)
    )
}

fn square(ui: &mut Ui, pass: &mut Pass, tables: &Tables, it: &Enchantment, left: f64) {
    let response = spells::square(ui, pass, tables, it.spell.into(), SIDE);
    let (rect, painter) = (response.rect, ui.painter());
    if it.is_overridden {
        painter.rect_filled(rect, 3, NIGHT.gamma_multiply(0.65));
    } else if !it.is_beneficial || left < WARNING_SECONDS && left.rem_euclid(1.0) < 0.5 {
        painter.rect_stroke(
            rect,
            3,
            Stroke::new(2.0, if it.is_beneficial { AMBER } else { RED }),
            StrokeKind::Inside,
        );
    }
    if left.is_finite() {
        let time = if left < 100.0 {
            format!("{:.0}", left.max(0.0))
        } else {
            format!("{:.0}m", left / 60.0)
        };
        outlined(
            painter,
            rect.right_bottom() - vec2(1.0, 0.0),
            Align2::RIGHT_BOTTOM,
            &time,
            10.0,
            TEXT,
        );
    }
    response.on_hover_ui(|ui| {
        spells::describe(ui, tables, it.spell.into());
        ui.label(note(if left.is_finite() {
            format!("{} left", clock(left))
        } else {
            "It lasts while you wear its item.".to_owned()
        }));
        if it.is_overridden {
            ui.label(note("A stronger spell counts in its place.").color(AMBER));
        }
    });
}
