//! Making a character, from the files' CharGen table, beside a turning preview.

mod pages;

use std::sync::Arc;

use egui::{Sense, Ui, vec2};
use rules::{Tables, creation};
use types::creation::{Attire, Design, Looks};

use crate::{
    files::Load,
    order::Order,
    pass::Pass,
    portrait::{Portrait, Sitter},
    theme::{LINE, NIGHT, RED},
    widgets::{capitals, card, field, list, list_height, note, primary, rule, tabs},
};

/// Radians a second, and for each point that the figure is dragged.
const TURNING: f32 = 0.6;
const DRAGGING: f32 = 0.015;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Origin,
    Face,
    Clothes,
    Attributes,
    Skills,
}

const PAGES: [(Page, &str); 5] = [
    (Page::Origin, "Origin"),
    (Page::Face, "Face"),
    (Page::Clothes, "Clothes"),
    (Page::Attributes, "Attributes"),
    (Page::Skills, "Skills"),
];

pub(crate) enum Ending {
    Back,
    Create(Box<Design>),
}

pub(crate) struct Creation {
    tables: Arc<Tables>,
    design: Design,
    page: Page,
    portrait: Option<Portrait>,
    /// What the portrait was last asked to show, and whether that is still being read.
    portrayed: Option<(Looks, [Attire; 4])>,
    is_loading: bool,
    radians: f32,
}

impl Creation {
    pub(crate) fn new(tables: Arc<Tables>, design: Design) -> Self {
        Self {
            tables,
            design,
            page: Page::Origin,
            portrait: None,
            portrayed: None,
            is_loading: false,
            radians: 0.0,
        }
    }

    pub(crate) fn on_portrait(&mut self, portrait: Option<Portrait>) {
        (self.portrait, self.is_loading) = (portrait, false);
    }

    pub(crate) fn show(&mut self, pass: &mut Pass, problem: Option<&str>) -> Option<Ending> {
        let wanted = Some((self.design.looks, self.design.clothes));
        if !self.is_loading && self.portrayed != wanted {
            (self.portrayed, self.is_loading) = (wanted, true);
            pass.orders.push(Order::Load(Load::Portrait(Sitter::Designed(
                Arc::clone(&self.tables),
                self.design.clone().into(),
            ))));
        }
        let mut ending = None;
        card(pass.egui, "creation", 760.0, |ui| {
            ui.label(capitals("A new character", 17.0));
            rule(ui);
            let height = list_height(ui, 440.0, 150.0);
            ui.horizontal_top(|ui| {
                self.preview(ui, height);
                ui.vertical(|ui| {
                    tabs(ui, &mut self.page, &PAGES);
                    list(ui, "page", height - 34.0, |ui| {
                        self.choices(ui, pass.now.since_start().as_nanos() as u64)
                    });
                });
            });
            rule(ui);
            ending = self.footer(ui, problem);
        });
        ending
    }

    fn preview(&mut self, ui: &mut Ui, height: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(height * 0.6, height), Sense::drag());
        let seconds = ui.input(|input| input.stable_dt).min(0.1);
        self.radians +=
            if response.dragged() { response.drag_delta().x * DRAGGING } else { seconds * TURNING };
        let closeness = ui.ctx().animate_bool_with_time(response.id, self.page == Page::Face, 0.3);
        // Close to, the face swings from side to side and never turns away.
        self.radians = (self.radians + std::f32::consts::PI).rem_euclid(std::f32::consts::TAU)
            - std::f32::consts::PI;
        let radians = egui::lerp(self.radians..=0.6 * self.radians.sin(), closeness);
        ui.painter().rect(rect, 4, NIGHT, (1.0, LINE), egui::StrokeKind::Inside);
        if let Some(portrait) = &mut self.portrait {
            portrait.paint(&ui.painter_at(rect.shrink(1.0)), rect, radians, closeness);
        }
    }

    fn choices(&mut self, ui: &mut Ui, seed: u64) {
        let offer = creation::fit(&self.tables, &mut self.design);
        let design = &mut self.design;
        if matches!(self.page, Page::Face | Page::Clothes) && ui.button("Shuffle").clicked() {
            creation::shuffle_looks(offer, design, seed);
        }
        match self.page {
            Page::Origin => pages::origin(ui, offer, design),
            Page::Face => pages::face(ui, offer, design),
            Page::Clothes => pages::clothes(ui, offer, design),
            Page::Attributes => pages::attributes(ui, offer, design),
            Page::Skills => pages::skills(ui, offer, design),
        }
        creation::fit(&self.tables, design);
    }

    fn footer(&mut self, ui: &mut Ui, problem: Option<&str>) -> Option<Ending> {
        let flaw = creation::check(&self.tables, &self.design).err();
        let ending = ui.horizontal(|ui| {
            let is_back = ui.button("Back").clicked();
            ui.add(
                field(&mut self.design.name, "Name")
                    .char_limit(creation::MAX_NAME_CHARACTERS)
                    .desired_width(220.0),
            )
            .accessible_name("Name");
            let is_done = ui.add_enabled(flaw.is_none(), primary("Create")).clicked();
            match (&flaw, problem) {
                (Some(_), _) if self.design.name.is_empty() => {
                    _ = ui.label(note("All that is needed is a name."))
                }
                (Some(flaw), _) => {
                    _ = ui
                        .add(egui::Label::new(note(format!("Not yet: {flaw}.")).color(RED)).wrap())
                }
                (None, problem) => {
                    _ = ui.add(egui::Label::new(note(problem.unwrap_or("")).color(RED)).wrap())
                }
            }
            is_back
                .then_some(Ending::Back)
                .or(is_done.then(|| Ending::Create(self.design.clone().into())))
        });
        ending.inner
    }
}
