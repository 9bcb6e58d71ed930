//! The console in the window: the commands of `waygate console`, under a live view of the actors.

use std::collections::VecDeque;

use egui::{Align2, Color32, Frame, Key, RichText, ScrollArea, TextStyle, Ui, Vec2, vec2};

use crate::{
    mailboxes::Mailboxes,
    pass::Pass,
    prompt::Prompt,
    theme::{DIM, GOLD, GUTTER, RED, TEXT},
    widgets::{glass, list, note, pinned, rule, takes},
};
use crate::{order::Order, snapshots::Snapshots};

const LINES_KEPT: usize = 1000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Mailboxes,
    Senders,
    Taps,
    Output,
}

#[derive(Default)]
pub(crate) struct Console {
    pub(crate) is_open: bool,
    pub(crate) mailboxes: Mailboxes,

    tab: Tab,
    prompt: Prompt,
    output: VecDeque<(Color32, String)>,
}

impl Console {
    pub(crate) fn on_outcome(&mut self, ok: bool, text: &str) {
        self.print(if ok { TEXT } else { RED }, text);
    }

    /// Extends the line as far as every candidate agrees, and lists them if there are several.
    pub(crate) fn complete(&mut self, candidates: &[String]) {
        let Some(first) = candidates.first() else { return };
        let mut shared = first.clone();
        while !candidates.iter().all(|candidate| candidate.starts_with(&shared)) {
            shared.pop();
        }
        if candidates.len() > 1 {
            let last_word = |line: &String| line.split_whitespace().last().map(str::to_owned);
            let words: Vec<_> = candidates.iter().filter_map(last_word).collect();
            words.chunks(6).for_each(|row| self.print(DIM, &row.join("  ")));
        }
        // The player may have typed on while the answer was coming.
        if shared.starts_with(self.prompt.text()) {
            self.prompt.replace(shared);
        }
    }

    pub(crate) fn show(&mut self, pass: &mut Pass) {
        self.warn_of_stuck_actors(pass.egui);
        if !self.is_open {
            return;
        }
        let screen = pass.egui.content_rect().size();
        let area = pinned("console", Align2::LEFT_TOP, Vec2::ZERO).order(egui::Order::Tooltip);
        area.show(pass.egui, |ui| {
            Frame::window(ui.style()).inner_margin(12).show(ui, |ui| {
                ui.set_width((screen.x - 2.0 * GUTTER - 26.0).max(100.0));
                let mut command = self.actors(ui, pass.known, (screen.y - 150.0).max(120.0));
                if takes(ui, Key::Tab) {
                    pass.orders.push(Order::Complete(self.prompt.text().to_owned()));
                }
                let hint = "A command, or help. Tab completes.";
                command = self.prompt.show(ui, hint, TextStyle::Monospace).or(command);
                if let Some(line) = command.filter(|line| !line.is_empty()) {
                    self.run(line, pass.orders);
                }
            });
        });
    }

    fn run(&mut self, line: String, orders: &mut Vec<Order>) {
        self.print(GOLD, &format!("> {line}"));
        if line.starts_with("tap ") {
            self.tab = Tab::Taps;
        }
        orders.push(Order::Run(line));
    }

    /// The chosen view above the output. Returns the command of a button that was pressed.
    fn actors(&mut self, ui: &mut Ui, known: &Snapshots, height: f32) -> Option<String> {
        ui.horizontal(|ui| {
            let all = [
                (Tab::Mailboxes, "Mailboxes"),
                (Tab::Senders, "Who sends to whom"),
                (Tab::Taps, "Taps"),
                (Tab::Output, "Output only"),
            ];
            for (tab, label) in all {
                ui.selectable_value(&mut self.tab, tab, label);
            }
            ui.label(note(format!("{:.0} frames a second", known.frames_a_second)));
        });
        let view = if self.tab == Tab::Output { 0.0 } else { (height * 0.64).min(350.0) };
        let mut command = None;
        match self.tab {
            Tab::Mailboxes => list(ui, "table", view, |ui| {
                command = ScrollArea::horizontal().show(ui, |ui| self.mailboxes.table(ui)).inner;
            }),
            Tab::Senders => command = self.mailboxes.graph(ui, vec2(ui.available_width(), view)),
            Tab::Taps if known.taps.is_empty() => list(ui, "no taps", view, |ui| {
                ui.label(note("The command \"tap ACTOR\" shows that actor's messages here."));
            }),
            Tab::Taps => log(ui, "taps", view, known.taps.len(), |row| (TEXT, &known.taps[row])),
            Tab::Output => {}
        }
        rule(ui);
        let line = |row: usize| (self.output[row].0, &*self.output[row].1);
        log(ui, "output", (height - view).min(560.0 - view), self.output.len(), line);
        command
    }

    fn print(&mut self, colour: Color32, text: &str) {
        self.output.extend(text.lines().map(|line| (colour, line.to_owned())));
        self.output.drain(..self.output.len().saturating_sub(LINES_KEPT));
    }

    fn warn_of_stuck_actors(&self, egui: &egui::Context) {
        let stuck: Vec<_> = self.mailboxes.stuck().collect();
        if !stuck.is_empty() {
            let area = pinned("stuck", Align2::CENTER_BOTTOM, vec2(0.0, 130.0));
            area.interactable(false).show(egui, |ui| {
                let warning = format!("Stuck on one message for seconds: {}", stuck.join(", "));
                glass().show(ui, |ui| {
                    ui.add(egui::Label::new(RichText::new(warning).color(RED)).extend())
                });
            });
        }
    }
}

/// Lines of fixed width that follow their end. Only those in view are laid out.
fn log<'a>(
    ui: &mut Ui,
    id: &str,
    height: f32,
    rows: usize,
    line: impl Fn(usize) -> (Color32, &'a str),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = ScrollArea::both().id_salt(id).stick_to_bottom(true).auto_shrink(false);
        let row_height = ui.text_style_height(&TextStyle::Monospace);
        area.min_scrolled_height(height).max_height(height).show_rows(
            ui,
            row_height,
            rows,
            |ui, rows| {
                for (colour, text) in rows.map(line) {
                    ui.add(
                        egui::Label::new(RichText::new(text).monospace().color(colour)).extend(),
                    );
                }
            },
        );
    });
}
