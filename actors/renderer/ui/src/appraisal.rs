//! What examining revealed, and how that compares with what is worn.

use api::appraisal::{Command, Examined};
use egui::{Color32, RichText, Ui};
use serde_json::Value;

use crate::{
    pass::Pass,
    theme::{AMBER, DIM, GREEN, RED, TEXT},
    widgets::{Side, grouped, line, list_height, note, window},
};

/// These are written out, under the figures.
const PROSE: [&str; 3] = ["use", "description", "inscription"];
/// A lower speed is a shorter swing.
const BETTER_LOWER: [&str; 3] = ["burden", "speed", "mana_cost"];

pub(crate) fn show(pass: &mut Pass) {
    let Some(examined) = &pass.state.examined else { return };
    let shown = window(pass.egui, "appraisal", &examined.appraisal.name, Side::Left, 236.0, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 18.0;
        egui::ScrollArea::vertical()
            .max_height(list_height(ui, 380.0, 60.0))
            .show(ui, |ui| properties(ui, examined));
    });
    if shown.closed {
        pass.send(Command::Close);
    }
}

fn properties(ui: &mut Ui, examined: &Examined) {
    let Examined { appraisal, worn } = examined;
    if !appraisal.success {
        ui.colored_label(AMBER, "You could make out only a little.");
    }
    if !worn.is_empty() {
        let names: Vec<_> = worn.iter().map(|it| it.name.as_str()).collect();
        ui.label(note(format!("Compared with your {}", names.join(" and "))));
    }
    for (key, value) in
        appraisal.properties.iter().filter(|(key, _)| !PROSE.contains(&key.as_str()))
    {
        let label = RichText::new(label(key)).size(13.5).color(DIM);
        let colour = match (appraisal.improved.contains(key), appraisal.impaired.contains(key)) {
            (true, _) => GREEN,
            (_, true) => RED,
            _ => TEXT,
        };
        match value.as_array().filter(|list| list.iter().all(Value::is_string)) {
            Some(list) => {
                ui.label(label);
                list.iter().for_each(|entry| {
                    _ = ui.label(small(format!("   {}", words(key, entry)), colour))
                });
            }
            None => {
                line(ui, label, |ui| {
                    if let Some(by) = examined.difference(key).filter(|by| by.abs() > 1e-6) {
                        let is_better = (by > 0.0) != BETTER_LOWER.contains(&key.as_str());
                        ui.label(small(
                            format!("{:+}", (by * 100.0).round() / 100.0),
                            if is_better { GREEN } else { RED },
                        ));
                    }
                    ui.label(small(words(key, value), colour));
                });
            }
        }
    }
    for text in PROSE.iter().filter_map(|&key| appraisal.properties.get(key)?.as_str()) {
        ui.add_space(6.0);
        ui.label(small(text.to_owned(), TEXT));
    }
}

fn small(text: String, colour: Color32) -> RichText {
    RichText::new(text).size(13.5).color(colour)
}

/// `armour_level` reads "Armour level".
fn label(key: &str) -> String {
    let (first, rest) = key.split_at_checked(1).unwrap_or_default();
    first.to_uppercase() + &rest.replace('_', " ")
}

fn words(key: &str, value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(is_so) => if *is_so { "Yes" } else { "No" }.to_owned(),
        Value::Array(parts) => {
            parts.iter().map(|part| words(key, part)).collect::<Vec<_>>().join(" / ")
        }
        _ if key.ends_with("_bonus") => format!("{:+}%", value.as_f64().unwrap_or(0.0)),
        _ => value.as_u64().map_or_else(|| value.as_f64().unwrap_or(0.0).to_string(), grouped),
    }
}
