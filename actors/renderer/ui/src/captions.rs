//! Important sounds in words, low in the middle of the screen.

use std::time::Duration;

use egui::{Align2, vec2};
use types::Moment;

use crate::{pass::Pass, theme::TEXT, widgets::tag};

const SHOWN_FOR: Duration = Duration::from_secs(3);
const MAX_LINES: usize = 3;

#[derive(Default)]
pub(crate) struct Captions(Vec<(String, Moment)>);

impl Captions {
    pub(crate) fn add(&mut self, words: String, now: Moment) {
        self.0.retain(|(older, _)| *older != words);
        self.0.insert(0, (words, now));
        self.0.truncate(MAX_LINES);
    }

    pub(crate) fn show(&mut self, pass: &Pass) {
        self.0.retain(|&(_, since)| pass.now - since < SHOWN_FOR);
        for ((words, _), line) in self.0.iter().zip(0_u8..) {
            let at = pass.egui.content_rect().lerp_inside([0.5, 0.7])
                - vec2(0.0, 24.0 * f32::from(line));
            tag(
                &pass.world_painter(),
                at,
                Align2::CENTER_BOTTOM,
                &format!("[{words}]"),
                15.0,
                TEXT,
            );
        }
    }
}
