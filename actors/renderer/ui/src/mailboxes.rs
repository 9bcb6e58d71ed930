//! The live view of the actors: a table with history plots, and a graph of who sends to whom.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use egui::{Align2, Color32, FontId, Grid, Pos2, RichText, Sense, Stroke, Ui, Vec2, pos2, vec2};
use types::{MailboxReport, Moment};

use crate::{
    theme::{AMBER, BLUE, BRASS, DIM, GOLD, GREEN, NIGHT, RAISED, RED, TEXT},
    widgets::outlined,
};

pub const SAMPLE_EVERY: Duration = Duration::from_millis(500);
const SAMPLES_KEPT: usize = 120;

#[derive(Default)]
pub(crate) struct Mailboxes {
    actors: BTreeMap<&'static str, Watched>,
    sampled_at: Moment,
}

#[derive(Default)]
struct Watched {
    report: MailboxReport,
    history: VecDeque<Sample>,
    /// Recent messages a second, by sender.
    flows: BTreeMap<&'static str, f32>,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    depth: f32,
    per_second: f32,
    wait_us: f32,
    handling_us: f32,
    restarted: bool,
}

impl Mailboxes {
    pub(crate) fn sample(&mut self, now: Moment, reports: Vec<MailboxReport>) {
        let seconds = (now - self.sampled_at).max(SAMPLE_EVERY).as_secs_f32();
        self.sampled_at = now;
        for report in reports {
            self.actors.entry(report.name).or_default().add(report, seconds);
        }
    }

    pub(crate) fn stuck(&self) -> impl Iterator<Item = &'static str> {
        self.actors.iter().filter(|(_, actor)| actor.report.stuck).map(|(&name, _)| name)
    }

    /// Returns the console command for a button that was pressed.
    pub(crate) fn table(&self, ui: &mut Ui) -> Option<String> {
        const HEADINGS: [&str; 10] = [
            "actor",
            "thread",
            "depth",
            "high",
            "per second",
            "wait p99",
            "handling",
            "refused",
            "restarts",
            "",
        ];
        let mut command = None;
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().button_padding = vec2(5.0, 0.0);
        Grid::new("mailboxes").striped(true).spacing([22.0, 3.0]).show(ui, |ui| {
            for heading in HEADINGS {
                ui.label(RichText::new(heading).small().color(GOLD));
            }
            for actor in self.actors.values() {
                ui.end_row();
                actor.row(ui);
                let hold = if actor.report.paused { "resume" } else { "pause" };
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    for verb in ["inspect", "tap", hold, "crash"] {
                        let line = format!("{verb} {}", actor.report.name);
                        if ui.button(RichText::new(verb).small()).accessible_name(&line).clicked() {
                            command = Some(line);
                        }
                    }
                });
            }
        });
        command
    }

    /// The actors on a ring, with an arrow for each sender: bright and thick while it is busy.
    /// Returns the console command for an actor that was clicked.
    pub(crate) fn graph(&self, ui: &mut Ui, size: Vec2) -> Option<String> {
        let (response, painter) = ui.allocate_painter(size, Sense::click());
        let senders = self.actors.values().flat_map(|actor| actor.flows.keys());
        let names: BTreeSet<_> = self.actors.keys().chain(senders).copied().collect();
        let ring = response.rect.shrink2(vec2(60.0, 26.0));
        let place = |index: usize| {
            let (sin, cos) = (std::f32::consts::TAU * index as f32 / names.len() as f32).sin_cos();
            ring.center() + ring.size() / 2.0 * vec2(sin, -cos)
        };
        let places: BTreeMap<_, _> = names.iter().zip(0..).map(|(&n, i)| (n, place(i))).collect();
        let pointer = response.hover_pos();
        let near = |at: &Pos2| pointer.is_some_and(|pointer| pointer.distance(*at) < 36.0);
        let focus = places.iter().find(|(_, at)| near(at)).map(|(&name, _)| name);

        for (&to, actor) in &self.actors {
            for (&from, &rate) in actor.flows.iter().filter(|&(&from, _)| from != to) {
                if focus.is_none_or(|name| name == from || name == to) {
                    arrow(&painter, places[from], places[to], rate, focus.is_some());
                }
            }
        }
        for (name, &at) in &places {
            let colour = self.actors.get(name).map_or(DIM, Watched::colour);
            let label = painter.layout_no_wrap(
                self.actors.get(name).map_or((*name).into(), Watched::caption),
                FontId::proportional(13.0),
                colour,
            );
            let rect = Align2::CENTER_CENTER.anchor_size(at, label.size());
            let has_backlog = self.actors.get(name).is_some_and(|it| it.report.depth > 0);
            let edge = if has_backlog { Stroke::new(2.5, AMBER) } else { Stroke::new(1.0, BRASS) };
            painter.rect(rect.expand2(vec2(9.0, 4.0)), 11, RAISED, edge, egui::StrokeKind::Inside);
            painter.galley(rect.min, label, colour);
        }
        let (legend, font) = (
            "Point at an actor for each arrow's messages a second. Click it for its state.",
            FontId::proportional(12.5),
        );
        painter.text(response.rect.left_bottom(), Align2::LEFT_BOTTOM, legend, font, DIM);
        focus
            .filter(|name| response.clicked() && self.actors.contains_key(name))
            .map(|name| format!("inspect {name}"))
    }
}

impl Watched {
    fn add(&mut self, report: MailboxReport, seconds: f32) {
        let old = &self.report;
        for (&sender, count) in &report.senders {
            let rate = (count - old.senders.get(sender).unwrap_or(&0)) as f32 / seconds;
            let flow = self.flows.entry(sender).or_default();
            *flow = 0.5 * (*flow + rate);
        }
        let handled = (report.handled - old.handled) as f32;
        self.history.push_back(Sample {
            depth: report.depth as f32,
            per_second: handled / seconds,
            wait_us: report.wait_p99_us as f32,
            handling_us: (report.busy_us - old.busy_us) as f32 / handled.max(1.0),
            restarted: report.restarts > old.restarts,
        });
        self.history.drain(..self.history.len().saturating_sub(SAMPLES_KEPT));
        self.report = report;
    }

    fn caption(&self) -> String {
        let (MailboxReport { name, depth, .. }, rate) =
            (&self.report, self.history.back().map_or(0.0, |it| it.per_second));
        if *depth == 0 {
            format!("{name}  {rate:.0}/s")
        } else {
            format!("{name}  {rate:.0}/s, {depth} waiting")
        }
    }

    fn colour(&self) -> Color32 {
        match self.report {
            MailboxReport { stuck: true, .. } => RED,
            MailboxReport { paused: true, .. } => AMBER,
            _ => TEXT,
        }
    }

    fn row(&self, ui: &mut Ui) {
        let (report, now) = (&self.report, self.history.back().copied().unwrap_or_default());
        let count = |ui: &mut Ui, count: u64| {
            let colour = if count == 0 { DIM } else { AMBER };
            ui.label(RichText::new(count.to_string()).monospace().color(colour));
        };
        ui.label(RichText::new(report.name).monospace().color(self.colour()));
        ui.label(RichText::new(report.thread).monospace().color(DIM));
        self.plot(ui, format!("{:>3}/{:<4}", report.depth, report.capacity), AMBER, |s| s.depth);
        ui.monospace(report.high_water.to_string());
        self.plot(ui, format!("{:>5.0}", now.per_second), BLUE, |s| s.per_second);
        self.plot(ui, time(now.wait_us), GOLD, |s| s.wait_us);
        self.plot(ui, time(now.handling_us), GREEN, |s| s.handling_us);
        count(ui, report.refused);
        count(ui, report.restarts);
    }

    /// A figure, and its last minute scaled to its peak. A red line marks a restart.
    fn plot(&self, ui: &mut Ui, figure: String, colour: Color32, value: fn(&Sample) -> f32) {
        ui.horizontal(|ui| {
            ui.monospace(figure);
            let (rect, _) = ui.allocate_exact_size(vec2(72.0, 15.0), Sense::hover());
            ui.painter().rect_filled(rect, 2, NIGHT);
            let peak = self.history.iter().map(value).fold(1.0, f32::max);
            let mut line = Vec::new();
            for (age, sample) in self.history.iter().rev().enumerate() {
                let x = rect.right() - rect.width() * age as f32 / SAMPLES_KEPT as f32;
                line.push(pos2(
                    x,
                    rect.bottom() - 1.0 - (rect.height() - 2.0) * value(sample) / peak,
                ));
                if sample.restarted {
                    ui.painter().vline(x, rect.y_range(), Stroke::new(1.0, RED));
                }
            }
            ui.painter().line(line, Stroke::new(1.0, colour));
        });
    }
}

fn time(micros: f32) -> String {
    match micros {
        ..1e3 => format!("{micros:>3.0} µs"),
        ..1e6 => format!("{:>3.0} ms", micros / 1e3),
        _ => format!("{:>3.0} s ", micros / 1e6),
    }
}

fn arrow(painter: &egui::Painter, from: Pos2, to: Pos2, per_second: f32, labelled: bool) {
    let along = (to - from).normalized();
    // Each direction keeps to its own side.
    let side = along.rot90() * 3.0;
    let colour = if per_second >= 0.5 { BLUE } else { DIM.gamma_multiply(0.45) };
    let stroke = Stroke::new(1.0 + 0.8 * per_second.max(1.0).log10(), colour);
    painter.line_segment([from + side, to + side], stroke);
    let tip = from.lerp(to, 0.68) + side;
    let wings = [1.2, -1.2].map(|wing| tip - along * 9.0 + side * wing);
    painter.add(egui::Shape::convex_polygon(vec![tip, wings[0], wings[1]], colour, Stroke::NONE));
    if labelled {
        let rate = format!("{per_second:.0}");
        outlined(painter, tip + side * 4.0, Align2::CENTER_CENTER, &rate, 13.0, TEXT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_come_from_the_change_between_samples_and_history_is_bounded() {
        let mut mailboxes = Mailboxes::default();
        for tick in 1..=200 {
            let report = MailboxReport {
                name: "physics",
                handled: 30 * tick,
                busy_us: 600 * tick,
                senders: [("renderer", 30 * tick)].into(),
                ..MailboxReport::default()
            };
            mailboxes.sample(Moment::START + SAMPLE_EVERY * tick as u32, vec![report]);
        }
        let physics = &mailboxes.actors["physics"];
        let last = physics.history.back().unwrap();
        assert_eq!((last.per_second, last.handling_us), (60.0, 20.0));
        assert_eq!(physics.flows["renderer"].round(), 60.0);
        assert_eq!(physics.history.len(), SAMPLES_KEPT);
    }
}
