//! The small things that stay on screen during play.

use api::character::Vital;
use config::Action;
use egui::{
    Align2, Button, Color32, Context, LayerId, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2,
};
use world::snapshot::ScreenTransition;

use crate::{
    pass::Pass,
    theme::{BRASS, GLASS, GOLD, NIGHT, TEXT},
    widgets::{capitals, glass, outlined, pinned, plain},
};

pub(crate) const VITALS: [(&str, Color32); 3] = [
    ("Health", Color32::from_rgb(186, 58, 52)),
    ("Stamina", Color32::from_rgb(186, 142, 46)),
    ("Mana", Color32::from_rgb(56, 112, 196)),
];

pub(crate) fn vitals(pass: &Pass) {
    let known = pass.known;
    let player = known.state.player.and_then(|player| known.state.objects.get(&player));
    pinned("vitals", Align2::LEFT_TOP, Vec2::ZERO).interactable(false).show(pass.egui, |ui| {
        glass().show(ui, |ui| {
            ui.set_width(190.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            let name = player.map(|player| plain(&player.name)).unwrap_or_default();
            ui.add(egui::Label::new(capitals(&name, 13.0)).truncate());
            for ((label, colour), vital) in VITALS.into_iter().zip(known.state.character.vitals) {
                vital_bar(ui, label, colour, vital);
            }
        });
    });
}

fn vital_bar(ui: &mut Ui, label: &str, colour: Color32, Vital { current, maximum }: Vital) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    bar(ui.painter(), rect, current as f32 / maximum.max(1) as f32, colour);
    let (words, font) = (rect.shrink2(vec2(6.0, 0.0)), egui::FontId::proportional(12.0));
    let figures = format!("{current} / {maximum}");
    ui.painter().text(
        words.left_center(),
        Align2::LEFT_CENTER,
        label,
        font.clone(),
        Color32::WHITE,
    );
    ui.painter().text(words.right_center(), Align2::RIGHT_CENTER, figures, font, Color32::WHITE);
}

pub(crate) fn bar(painter: &egui::Painter, rect: Rect, fraction: f32, colour: Color32) {
    let filled = rect.with_max_x(rect.left() + rect.width() * fraction.clamp(0.0, 1.0));
    painter.rect_filled(rect, 3, NIGHT);
    painter.rect_filled(filled, 3, colour);
    painter.rect_filled(filled.with_max_y(rect.center().y), 3, Color32::from_white_alpha(14));
}

pub(crate) fn jump_charge(pass: &Pass) {
    if let Some(charge) = pass.known.bodies.jump_charge {
        let centre = pass.egui.content_rect().lerp_inside([0.5, 0.78]);
        bar(&pass.world_painter(), Rect::from_center_size(centre, vec2(160.0, 7.0)), charge, GOLD);
    }
}

/// Buttons for the panels, each naming its key. Returns the action of one that was clicked.
pub(crate) fn shortcuts(pass: &Pass) -> Option<Action> {
    let gates = [(Action::Gates, "Gates"), (Action::Build, "Build")];
    let gates = gates.into_iter().filter(|_| pass.state.has_gates);
    let others = [
        (Action::Inventory, "Inventory"),
        (Action::Character, "Character"),
        (Action::Journal, "Journal"),
        (Action::Spellbook, "Spells"),
        (Action::Fellowship, "Company"),
        (Action::Map, "Map"),
        (Action::Help, "Help"),
        (Action::Menu, "Menu"),
    ];
    let mut clicked = None;
    pinned("shortcuts", Align2::RIGHT_BOTTOM, Vec2::ZERO).show(pass.egui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        ui.horizontal(|ui| {
            for (action, label) in gates.chain(others) {
                let key = RichText::new(pass.known.key_for(action)).small();
                let button = Button::new((key.color(GOLD), RichText::new(label).size(13.5)));
                let button = button.fill(GLASS).stroke(Stroke::new(1.0, BRASS.gamma_multiply(0.7)));
                if ui.add(button).accessible_name(label).clicked() {
                    clicked = Some(action);
                }
            }
        });
    });
    clicked
}

pub fn please_wait(egui: &Context, transition: &ScreenTransition) {
    if transition.please_wait {
        let (painter, screen) = (egui.layer_painter(LayerId::background()), egui.content_rect());
        let [title, line] =
            [0.0, 26.0].map(|down| screen.lerp_inside([0.5, 0.2]) + vec2(0.0, down));
        outlined(&painter, title, Align2::CENTER_CENTER, "In portal space", 22.0, GOLD);
        outlined(&painter, line, Align2::CENTER_CENTER, "Please wait…", 17.0, TEXT);
    }
}
