//! The settings panel. It is made from the config crate's list of keys, and only asks for edits.

use config::{Edit, Key, Settings, Value};
use egui::{Context, Label, Slider, Ui};

use crate::{
    bindings::Bindings,
    snapshots::Snapshots,
    theme::AMBER,
    widgets::{dialog, list, list_height, note, rule, tabs},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Graphics,
    Sound,
    Interface,
    Controls,
    Access,
    Keys,
}

/// A row's label, its key, and the words that it may be set to, if it takes words.
type Row = (&'static str, &'static str, &'static [&'static str]);

impl Tab {
    const ALL: [(Self, &str); 6] = [
        (Self::Graphics, "Graphics"),
        (Self::Sound, "Sound"),
        (Self::Interface, "Interface"),
        (Self::Controls, "Controls"),
        (Self::Access, "Accessibility"),
        (Self::Keys, "Keys"),
    ];

    fn rows(self) -> &'static [Row] {
        match self {
            Self::Graphics => &[
                ("Quality", "graphics.preset", &["auto", "low", "medium", "high"]),
                ("Portal travel", "teleport.style", &["fade", "warp", "swift"]),
                ("Classic look", "graphics.classic", &[]),
                ("Shadows", "graphics.shadows", &[]),
                ("Bloom and shading", "graphics.grading", &[]),
                ("Grass", "graphics.grass", &[]),
                ("Field of view", "graphics.field_of_view", &[]),
                ("Land in view", "streaming.far_radius", &[]),
                ("Buildings in view", "streaming.near_radius", &[]),
                ("Frame limit", "graphics.max_fps", &[]),
                ("Vertical sync", "graphics.vsync", &[]),
                ("Full screen", "graphics.fullscreen", &[]),
            ],
            Self::Sound => &[
                ("Master volume", "audio.master", &[]),
                ("Effects", "audio.effects", &[]),
                ("Surroundings", "audio.ambient", &[]),
                ("Music", "audio.music", &[]),
                ("Interface sounds", "audio.interface", &[]),
                ("Mute", "audio.muted", &[]),
            ],
            Self::Interface => &[
                ("Scale", "interface.scale", &[]),
                ("Radar range", "interface.radar_range", &[]),
                ("Names over heads", "interface.names", &[]),
                ("Combat log", "interface.combat_log", &[]),
                ("Floating damage", "interface.damage_numbers", &[]),
                ("Times in the chat", "interface.timestamps", &[]),
                ("Lock the panels", "interface.locked", &[]),
                ("Hints", "interface.hints", &[]),
                ("Open on the start screen", "interface.start_screen", &[]),
            ],
            Self::Controls => &[
                ("Key layout", "input.preset", &["wasd", "retail"]),
                ("Mouse sensitivity", "input.mouse_sensitivity", &[]),
                ("Invert mouse", "input.invert_mouse", &[]),
                ("Gamepad", "input.gamepad", &[]),
                ("Stick sensitivity", "input.stick_sensitivity", &[]),
                ("Camera distance", "camera.distance", &[]),
                ("Over the shoulder", "camera.shoulder", &[]),
                ("Camera stiffness", "camera.stiffness", &[]),
            ],
            Self::Access => &[
                ("Less flashing and motion", "graphics.reduce_motion", &[]),
                ("Captions for sounds", "audio.captions", &[]),
                ("Turn to a dialled gate", "camera.frame_gates", &[]),
            ],
            Self::Keys => &[],
        }
    }
}

#[derive(Default)]
pub(crate) struct SettingsPanel {
    tab: Tab,
    /// A slider in mid-drag. Saving waits for its release, as the scale would move it meanwhile.
    dragged: Option<(&'static str, f64)>,
    pub(crate) bindings: Bindings,
}

impl SettingsPanel {
    /// Returns whether it was closed. Keys can be rebound only in a world, where there is `known`.
    pub(crate) fn show(
        &mut self,
        egui: &Context,
        settings: &Settings,
        known: Option<&Snapshots>,
        edits: &mut Vec<Edit>,
    ) -> bool {
        dialog(egui, "Settings", 540.0, |ui| {
            tabs(ui, &mut self.tab, &Tab::ALL[..Tab::ALL.len() - usize::from(known.is_none())]);
            ui.add_space(6.0);

            list(ui, "settings", list_height(ui, 440.0, 160.0), |ui| match (self.tab, known) {
                (Tab::Keys, Some(known)) => self.bindings.show(ui, known, edits),
                (tab, _) => self.rows(ui, tab.rows(), settings, edits),
            });
            rule(ui);
            match self.bindings.displaced().filter(|_| self.tab == Tab::Keys) {
                Some(news) => ui.colored_label(AMBER, news),
                None => {
                    ui.label(note("Changes are saved in the config file, which has more settings."))
                }
            };
        })
    }

    fn rows(&mut self, ui: &mut Ui, rows: &[Row], settings: &Settings, edits: &mut Vec<Edit>) {
        let keys = Settings::keys();
        let values = config::lookup(settings, "").unwrap_or_default();
        for &(label, dotted, words) in rows {
            let key = keys.iter().find(|key| key.dotted() == dotted).expect("rows name real keys");
            ui.horizontal(|ui| {
                ui.set_min_height(32.0);
                let start = ui.cursor().left();
                ui.add(Label::new(label)).on_hover_text(key.help);
                ui.add_space(start + 200.0 - ui.cursor().left());
                edits.extend(match &values[key.section][key.name] {
                    Value::Bool(on) => switch(ui, label, dotted, *on),
                    Value::Number(number) => number
                        .as_f64()
                        .and_then(|value| self.slider(ui, dotted, key, value, !number.is_f64())),
                    word => choice(ui, dotted, word.as_str().unwrap_or_default(), words),
                });
            });
        }
    }

    fn slider(
        &mut self,
        ui: &mut Ui,
        dotted: &'static str,
        key: &Key,
        saved: f64,
        whole: bool,
    ) -> Option<Edit> {
        let range = key.range.clone()?;
        let dragged = self.dragged.filter(|&(key, _)| key == dotted);
        let mut value = dragged.map_or(saved, |(_, value)| value);
        let slider = Slider::new(&mut value, range.clone())
            .logarithmic(*range.end() >= 100.0 && *range.start() <= 1.0)
            .smallest_positive(1.0)
            .clamping(egui::SliderClamping::Edits)
            .update_while_editing(false);
        let response = ui.add(if whole { slider.integer() } else { slider.max_decimals(2) });
        if response.is_pointer_button_down_on() {
            self.dragged = Some((dotted, value));
            return None;
        }
        self.dragged.take_if(|(key, _)| *key == dotted);
        (value != saved).then(|| match whole {
            true => Edit::set(dotted, &(value as i64)),
            false => Edit::set(dotted, &value),
        })
    }
}

fn switch(ui: &mut Ui, label: &str, key: &str, mut on: bool) -> Option<Edit> {
    let response = ui.add(egui::Checkbox::without_text(&mut on)).accessible_name(label);
    response.changed().then(|| Edit::set(key, &on))
}

fn choice(ui: &mut Ui, key: &str, current: &str, words: &[&str]) -> Option<Edit> {
    let mut chosen = None;
    for &word in words {
        let label = match word {
            "wasd" => word.to_uppercase(),
            _ => word[..1].to_uppercase() + &word[1..],
        };
        if ui.add(egui::Button::new(label).selected(word == current)).clicked() {
            chosen = Some(Edit::set(key, &word));
        }
    }
    chosen
}
