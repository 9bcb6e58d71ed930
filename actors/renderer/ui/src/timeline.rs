//! A replay's controls: pause, speed, seeking, and the free camera.

use std::{ops::RangeInclusive, time::Duration};

use egui::{Align2, Button, Context, Key, Slider, Vec2};
use types::{Moment, Position};

use crate::{
    free_camera,
    snapshots::Snapshots,
    theme::RED,
    widgets::{glass, note, pinned},
};

const SPEEDS: [(f32, &str); 6] =
    [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (8.0, "8×")];
const USUAL_SPEED: usize = 3;
const SKIP_SECONDS: f64 = 5.0;

pub struct Timeline {
    /// The replay's first and last seconds.
    span: RangeInclusive<f64>,
    /// Where the replay should be, which it may take a while to reach.
    playhead: f64,
    /// Where the slider is being held. Going back means starting again, so that waits for its release.
    dragged: Option<f64>,
    is_paused: bool,
    speed: usize,
    /// Set while the camera is free.
    pub eye: Option<Position>,
    /// Why the replay cannot go on.
    pub problem: Option<String>,
}

impl Timeline {
    /// With `paused_at` it opens there, and otherwise plays from the start.
    pub fn new(span: RangeInclusive<Moment>, paused_at: Option<Moment>) -> Self {
        let (start, end) = (span.start().seconds(), span.end().seconds());
        let span = start..=end.max(start);
        Self {
            playhead: paused_at.map_or(start, Moment::seconds).clamp(start, *span.end()),
            span,
            dragged: None,
            is_paused: paused_at.is_some(),
            speed: USUAL_SPEED,
            eye: None,
            problem: None,
        }
    }

    pub fn playhead(&self) -> Moment {
        Moment::START + Duration::from_secs_f64(self.playhead)
    }

    /// Lets real time pass.
    pub fn advance(&mut self, time: Duration) {
        if !self.is_paused && self.dragged.is_none() {
            self.seek(self.playhead + time.mul_f32(SPEEDS[self.speed].0).as_secs_f64());
            self.is_paused = self.playhead == *self.span.end();
        }
    }

    /// `is_seeking` says that the replay has not reached the playhead yet.
    pub fn show(&mut self, egui: &Context, known: &Snapshots, is_seeking: bool) {
        self.take_keys(egui, known);
        let width = (egui.content_rect().width() * 0.6).min(720.0);
        pinned("timeline", Align2::RIGHT_BOTTOM, Vec2::ZERO).show(egui, |ui| {
            glass().show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().slider_width = width;
                self.slider(ui);
                ui.horizontal(|ui| self.buttons(ui, known, is_seeking));
                match &self.problem {
                    Some(problem) => ui.colored_label(RED, problem),
                    None if self.eye.is_some() => ui.label(note(
                        "W A S D fly, Q and E sink and rise, Shift hurries, and the right mouse button looks.",
                    )),
                    None => ui.label(note(
                        "Space pauses. Left and Right skip, Up and Down change the speed, and F frees the camera.",
                    )),
                };
            });
        });
        // Or Space would also press the last button that was clicked.
        egui.memory_mut(egui::Memory::stop_text_input);
    }

    fn slider(&mut self, ui: &mut egui::Ui) {
        let mut seconds = self.dragged.unwrap_or(self.playhead);
        let slider =
            Slider::new(&mut seconds, self.span.clone()).show_value(false).smart_aim(false);
        let slider = ui.add(slider.clamping(egui::SliderClamping::Edits).trailing_fill(true));
        let slider = slider.accessible_name("Timeline");
        if slider.is_pointer_button_down_on() {
            self.dragged = Some(seconds);
        } else if self.dragged.take().is_some() || slider.changed() {
            self.seek(seconds);
        }
    }

    fn buttons(&mut self, ui: &mut egui::Ui, known: &Snapshots, is_seeking: bool) {
        let label = if self.is_paused { "Play" } else { "Pause" };
        if ui.add(Button::new(label).min_size(egui::vec2(64.0, 0.0))).clicked() {
            self.toggle_pause();
        }
        for (index, (_, label)) in SPEEDS.into_iter().enumerate() {
            ui.selectable_value(&mut self.speed, index, label);
        }
        if ui.add(Button::new("Free camera").selected(self.eye.is_some())).clicked() {
            self.toggle_camera(known);
        }
        let [at, end] = [self.dragged.unwrap_or(self.playhead), *self.span.end()].map(|seconds| {
            let tenths = ((seconds - self.span.start()) * 10.0).round() as u64;
            format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
        });
        ui.label(format!("{at} of {end}{}", if is_seeking { ", seeking" } else { "" }));
    }

    fn take_keys(&mut self, egui: &Context, known: &Snapshots) {
        let is_pressed = |key| egui.input(|input| input.key_pressed(key));
        let steps = |more, less| isize::from(is_pressed(more)) - isize::from(is_pressed(less));
        self.seek(self.playhead + steps(Key::ArrowRight, Key::ArrowLeft) as f64 * SKIP_SECONDS);
        self.speed = self
            .speed
            .saturating_add_signed(steps(Key::ArrowUp, Key::ArrowDown))
            .min(SPEEDS.len() - 1);
        if is_pressed(Key::Space) {
            self.toggle_pause();
        }
        if is_pressed(Key::F) {
            self.toggle_camera(known);
        }
        egui.input(|input| {
            let is_looking = input.pointer.secondary_down() && !input.pointer.secondary_pressed();
            let pixels = if is_looking { input.pointer.delta() } else { Vec2::ZERO };
            let degrees = pixels * known.settings.input.mouse_sensitivity;
            let eye = self.eye.or((pixels != Vec2::ZERO).then_some(known.bodies.eye));
            self.eye = eye.map(|eye| free_camera::fly(eye, input, degrees, &known.resident));
        });
    }

    fn seek(&mut self, seconds: f64) {
        self.playhead = seconds.clamp(*self.span.start(), *self.span.end());
    }

    fn toggle_pause(&mut self) {
        self.is_paused ^= true;
        if !self.is_paused && self.playhead == *self.span.end() {
            self.playhead = *self.span.start();
        }
    }

    fn toggle_camera(&mut self, known: &Snapshots) {
        self.eye = self.eye.is_none().then_some(known.bodies.eye);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: u64) -> Moment {
        Moment::START + Duration::from_secs(seconds)
    }

    fn tap(timeline: &mut Timeline, key: Key) {
        let modifiers = egui::Modifiers::NONE;
        let events = vec![egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }];
        let mut output =
            crate::context().run_ui(egui::RawInput { events, ..Default::default() }, |ui| {
                timeline.show(ui.ctx(), &Snapshots::default(), false);
            });
        output.textures_delta.clear();
    }

    #[test]
    fn it_plays_at_the_chosen_speed_stops_at_the_end_and_plays_again_from_the_start() {
        let mut timeline = Timeline::new(at(10)..=at(30), None);
        tap(&mut timeline, Key::ArrowUp);
        timeline.advance(Duration::from_secs(4));
        assert_eq!(timeline.playhead(), at(18));

        tap(&mut timeline, Key::Space);
        tap(&mut timeline, Key::ArrowLeft);
        timeline.advance(Duration::from_secs(4));
        assert_eq!(timeline.playhead(), at(13));

        tap(&mut timeline, Key::Space);
        timeline.advance(Duration::from_secs(60));
        assert_eq!(timeline.playhead(), at(30));
        tap(&mut timeline, Key::Space);
        assert_eq!(timeline.playhead(), at(10));
    }
}
