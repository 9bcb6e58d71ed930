//! The list of actions in the settings panel, where a click and a key press rebind one.

use config::{Action, Chord, Edit};
use egui::{Button, Ui, vec2};

use crate::{
    snapshots::Snapshots,
    widgets::{note, subheading},
};

/// Keys shown for each action. The file may give it more.
const SLOTS: usize = 2;

#[derive(Default)]
pub(crate) struct Bindings {
    /// The action and slot that the next key press goes to.
    listening: Option<(Action, usize)>,
    /// What the last change took a key from.
    displaced: Option<String>,
}

impl Bindings {
    pub(crate) fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub(crate) fn stop_listening(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn displaced(&self) -> Option<&str> {
        self.displaced.as_deref()
    }

    /// Binds `chord` to the waiting slot, and takes it from any action that had it.
    pub(crate) fn on_chord(&mut self, chord: Chord, known: &Snapshots) -> Vec<Edit> {
        let input = &known.settings.input;
        let Some((action, slot)) = self.listening.take() else { return Vec::new() };
        if matches!(&*chord.to_string(), "Escape" | "MouseLeft") {
            return Vec::new();
        }
        let losers = Action::all().filter(|&it| {
            it != action
                && it.competes_with(action)
                && input.chords_with_gamepad(it).contains(&chord)
        });
        let losers: Vec<_> = losers.map(|it| format!("“{}”", it.label())).collect();
        self.displaced = (!losers.is_empty()).then(|| {
            format!("{} no longer does {}.", known.key_caps.label(chord), losers.join(" or "))
        });
        let mut chords = input.chords(action);
        match chords.get_mut(slot) {
            Some(old) => *old = chord,
            None => chords.push(chord),
        }
        chords.dedup();
        let others = input
            .bindings
            .iter()
            .filter(|(other, own)| other.competes_with(action) && own.contains(&chord));
        let taken = others.map(|(other, own)| without(*other, own, chord));
        taken.chain([Edit::set(action.key(), &chords)]).collect()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, known: &Snapshots, edits: &mut Vec<Edit>) {
        let input = &known.settings.input;
        ui.horizontal(|ui| {
            if ui.add_enabled(!input.bindings.is_empty(), Button::new("Reset all")).clicked() {
                edits.extend(input.bindings.keys().map(|action| Edit::reset(action.key())));
            }
            ui.label(note("Click a key to change it. Right-click to clear it. Esc cancels."));
        });
        ui.spacing_mut().interact_size.y = 28.0;
        for &(group, actions) in Action::GROUPS {
            subheading(ui, group);
            for &action in actions {
                ui.horizontal(|ui| self.row(ui, action, known, edits));
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, action: Action, known: &Snapshots, edits: &mut Vec<Edit>) {
        let chords = &known.settings.input.chords(action);
        let start = ui.cursor().left();
        ui.label(action.label());
        ui.add_space(start + 220.0 - ui.cursor().left());
        for slot in 0..SLOTS {
            let (chord, listening) =
                (chords.get(slot).copied(), self.listening == Some((action, slot)));
            let label = if listening {
                Some("Press a key".into())
            } else {
                chord.map(|it| known.key_caps.label(it))
            };
            let button = Button::new(label.unwrap_or_default()).selected(listening);
            let response = ui.add_sized(vec2(136.0, 24.0), button);
            let response = response.accessible_name(format!("{} key {}", action.label(), slot + 1));
            if response.clicked() {
                self.listening = Some((action, slot));
            }
            let cleared = chord.filter(|_| response.secondary_clicked());
            edits.extend(cleared.map(|chord| without(action, chords, chord)));
        }
    }
}

fn without(action: Action, chords: &[Chord], gone: Chord) -> Edit {
    Edit::set(action.key(), &chords.iter().filter(|&&chord| chord != gone).collect::<Vec<_>>())
}
