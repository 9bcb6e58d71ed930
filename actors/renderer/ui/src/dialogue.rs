//! What townsfolk tell the player and what scenes show, one passage at a time. The chat has it all too.

use api::{ClientState, Event, objects::Kind};
use egui::{Align2, Button, RichText, vec2};
use types::{Moment, Position};

use crate::{
    pass::Pass,
    theme::{BLUE, TEXT},
    widgets::{capitals, glass, note, pinned},
};

/// A slow reader's.
const CHARACTERS_A_SECOND: f64 = 12.0;
const LEAST_SECONDS: f64 = 4.0;
const MAX_LINES: usize = 8;
/// Whoever walks this many metres has stopped reading.
const WALKING_AWAY: f32 = 5.0;

#[derive(Default)]
pub(crate) struct Dialogue {
    /// Each with its speaker, unless it is narration.
    lines: Vec<(Option<String>, String)>,
    /// When the passage came up, and where the player stood.
    shown_since: Option<(Moment, Position)>,
    last_event: u64,
}

impl Dialogue {
    pub(crate) fn on_state(&mut self, state: &ClientState) {
        let last = std::mem::replace(&mut self.last_event, state.events.last_number());
        let is_story = |guid: &types::ObjectId| {
            guid.0 == 0
                || state
                    .objects
                    .get(guid)
                    .is_some_and(|it| matches!(it.kind, Kind::Person | Kind::Vendor | Kind::Animal))
        };
        for (_, event) in state.events.since(last) {
            let line = match event {
                Event::Tell { from, guid, text } if is_story(guid) => {
                    (Some(from.clone()), text.clone())
                }
                Event::Narrated { text } => (None, text.clone()),
                _ => continue,
            };
            // What has been on the screen gives way to what is new.
            if self.shown_since.take().is_some() || self.lines.len() == MAX_LINES {
                self.lines.clear();
            }
            self.lines.push(line);
        }
    }

    pub(crate) fn show(&mut self, pass: &Pass, player: &Position) {
        if self.lines.is_empty() {
            return;
        }
        let reading = LEAST_SECONDS
            + self.lines.iter().map(|it| it.1.len()).sum::<usize>() as f64 / CHARACTERS_A_SECOND;
        let (since, stood) = *self.shown_since.get_or_insert((pass.now, *player));
        let has_read =
            (pass.now - since).as_secs_f64() > reading || stood.distance_to(player) > WALKING_AWAY;
        let mut is_over = has_read && pass.state.questions.open.is_empty();
        let width = (pass.egui.content_rect().width() - 520.0).clamp(220.0, 520.0);
        pinned("dialogue", Align2::CENTER_BOTTOM, vec2(0.0, 200.0)).show(pass.egui, |ui| {
            glass().fill(crate::theme::PANEL).show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 4.0;
                let mut last_speaker = None;
                for (speaker, text) in &self.lines {
                    if let Some(speaker) =
                        speaker.as_ref().filter(|&it| last_speaker.replace(it) != Some(it))
                    {
                        ui.label(capitals(speaker, 12.0));
                    }
                    ui.label(if speaker.is_some() {
                        RichText::new(text).color(TEXT)
                    } else {
                        RichText::new(text).italics().color(BLUE)
                    });
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                    is_over |= ui
                        .add(Button::new(note("Close")).frame(false))
                        .accessible_name("Close dialogue")
                        .clicked();
                });
            });
        });
        if is_over {
            self.dismiss();
        }
    }

    /// Returns whether it was showing.
    pub(crate) fn dismiss(&mut self) -> bool {
        self.shown_since = None;
        !std::mem::take(&mut self.lines).is_empty()
    }
}
