//! Large words that come and go: a place's name, a quest's end, a finished gate.

use std::collections::VecDeque;

use api::{ClientState, Event};
use egui::{Align2, vec2};
use types::Moment;

use crate::{
    pass::Pass,
    theme::{GOLD, TEXT},
    widgets::outlined,
};

const SECONDS: f32 = 4.0;
const FADE_SECONDS: f32 = 0.6;
const MAX_WAITING: usize = 3;

#[derive(Default)]
pub(crate) struct Banner {
    /// Each is a heading, and a smaller line under it.
    waiting: VecDeque<(String, String)>,
    shown_since: Option<Moment>,
    last_event: u64,
}

impl Banner {
    pub(crate) fn add(&mut self, heading: &str, line: &str) {
        self.waiting.truncate(MAX_WAITING - 1);
        self.waiting.push_back((heading.to_owned(), line.to_owned()));
    }

    pub(crate) fn on_state(&mut self, state: &ClientState) {
        let last = std::mem::replace(&mut self.last_event, state.events.last_number());
        for (_, event) in state.events.since(last) {
            match event {
                Event::Reached { name, realm } => {
                    self.add(name, realm.as_deref().unwrap_or_default())
                }
                Event::QuestChanged { name, done: true, .. } => self.add(name, "Quest complete"),
                Event::Died => {
                    self.add("You have died", "/rewind saves the last minutes, to watch again")
                }
                Event::LevelGained { level } => {
                    self.add(&format!("Level {level}"), "You have experience to spend")
                }
                _ => {}
            }
        }
    }

    pub(crate) fn show(&mut self, pass: &Pass) {
        let Some((heading, line)) = self.waiting.front() else { return };
        let age = (pass.now - *self.shown_since.get_or_insert(pass.now)).as_secs_f32();
        let strength = (age.min(SECONDS - age) / FADE_SECONDS).clamp(0.0, 1.0);
        let (painter, at) =
            (pass.world_painter(), pass.egui.content_rect().lerp_inside([0.5, 0.2]));
        outlined(&painter, at, Align2::CENTER_CENTER, heading, 32.0, GOLD.gamma_multiply(strength));
        outlined(
            &painter,
            at + vec2(0.0, 30.0),
            Align2::CENTER_CENTER,
            line,
            17.0,
            TEXT.gamma_multiply(strength),
        );
        if age >= SECONDS {
            (_, self.shown_since) = (self.waiting.pop_front(), None);
        }
    }
}
