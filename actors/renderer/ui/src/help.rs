//! The help overlay: the keys as they are bound now, and the commands of chat.

use api::table::{self, Scope};
use config::Action;
use egui::{Align, Context, Layout, RichText, Ui};

use crate::{
    snapshots::Snapshots,
    theme::BLUE,
    widgets::{dialog, keycap, list, list_height, note, subheading},
};

/// The first words of those chat commands that there is room for. `/help` lists them all.
const CHAT_COMMANDS: [&str; 8] = ["/tell", "/r", "/e", "/loc", "/ls", "/die", "/clear", "/help"];

/// The width that they need, in points.
const THREE_COLUMNS: f32 = 900.0;

/// Returns whether it was closed.
pub(crate) fn show(egui: &Context, known: &Snapshots) -> bool {
    dialog(egui, "Help", 1060.0, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(28.0, 1.0);
        list(ui, "help", list_height(ui, 575.0, 90.0), |ui| {
            if ui.available_width() < THREE_COLUMNS {
                (0..3).for_each(|part| column(ui, known, part));
            } else {
                ui.columns(3, |columns| {
                    columns.iter_mut().zip(0..).for_each(|(ui, part)| column(ui, known, part));
                });
            }
        });
    })
}

fn column(ui: &mut Ui, known: &Snapshots, part: u8) {
    match part {
        0 => {
            keys(ui, known, &["Moving", "Doing"]);
            subheading(ui, "Mouse");
            for (purpose, how) in [
                ("Select", "Click"),
                ("Use", "Click again"),
                ("Move an item", "Drag"),
                ("Zoom", "Wheel"),
            ] {
                row(ui, purpose.into(), |ui| keycap(ui, how));
            }
        }
        1 => keys(ui, known, &["Fighting", "Panels"]),
        _ => {
            chat_commands(ui);
            keys(ui, known, &["Camera", "Gestures"]);
            ui.add_space(6.0);
            ui.label(note("Settings lists every key, and can change it."));
        }
    }
}

fn keys(ui: &mut Ui, known: &Snapshots, groups: &[&str]) {
    for (group, actions) in Action::GROUPS.iter().filter(|(group, _)| groups.contains(group)) {
        subheading(ui, group);
        for &action in *actions {
            row(ui, action.label().into(), |ui| {
                let chords = known.settings.input.chords_with_gamepad(action);
                let in_use: Vec<_> = chords
                    .into_iter()
                    .filter(|it| it.button.is_on_gamepad() == known.is_on_gamepad)
                    .take(2)
                    .collect();
                in_use.into_iter().rev().for_each(|chord| keycap(ui, &known.key_caps.label(chord)));
            });
        }
    }
}

fn chat_commands(ui: &mut Ui) {
    subheading(ui, "In chat");
    let rows = table::within(&[Scope::Chat, Scope::Slash]);
    for entry in rows.filter(|it| CHAT_COMMANDS.contains(&api::split_word(it.usage).0)) {
        let purpose = entry.help.split(';').next().unwrap_or_default();
        row(ui, purpose.into(), |ui| {
            _ = ui.label(RichText::new(entry.usage).monospace().color(BLUE))
        });
    }
}

fn row(ui: &mut Ui, label: RichText, right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(label.size(14.0));
        ui.with_layout(Layout::right_to_left(Align::Center), right);
    });
}
