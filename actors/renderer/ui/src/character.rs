//! The character sheet: figures and what raising them costs, titles, contracts and options.

use api::{
    character::{Character, Command, Stat},
    options,
    panels::{self, Panel},
};
use egui::{Button, RichText, Sense, Ui, vec2};
use types::{
    options::Switch,
    stats::{StatId, Training},
};

use crate::{
    hud::bar,
    pass::Pass,
    theme::{BRASS, DIM, GOLD, GREEN, RED, TEXT},
    widgets::{Side, grouped, line, list, list_height, note, subheading, tabs, window},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Attributes,
    Skills,
    Effects,
    Titles,
    Contracts,
    Options,
}

const TABS: [(Tab, &str); 6] = [
    (Tab::Attributes, "Attributes"),
    (Tab::Skills, "Skills"),
    (Tab::Effects, "Effects"),
    (Tab::Titles, "Titles"),
    (Tab::Contracts, "Contracts"),
    (Tab::Options, "Options"),
];

#[derive(Default)]
pub(crate) struct Sheet {
    tab: Tab,
}

impl Sheet {
    pub(crate) fn show(&mut self, pass: &mut Pass) {
        let (state, character) = (pass.state, &*pass.state.character);
        if !state.panels.contains(&Panel::Character) {
            return;
        }
        let name = state.me().map_or("", |it| &it.name);
        let shown = window(pass.egui, "sheet", name, Side::Middle, 440.0, |ui| {
            heading(ui, character);
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().item_spacing.x = 5.0;
            tabs(ui, &mut self.tab, &TABS);
            list(ui, "sheet", list_height(ui, 340.0, 170.0), |ui| match self.tab {
                Tab::Attributes => {
                    stats(ui, pass, "Attributes", |it| matches!(it.id, StatId::Attribute(_)));
                    stats(ui, pass, "Vitals", |it| matches!(it.id, StatId::Vital(_)));
                }
                Tab::Skills => {
                    stats(ui, pass, "Specialised", |it| it.training == Some(Training::SPECIALISED));
                    stats(ui, pass, "Trained", |it| it.training == Some(Training::TRAINED));
                    stats(ui, pass, "Untrained", |it| it.training == Some(Training::UNTRAINED));
                }
                Tab::Effects => effects(ui, character, pass.now.seconds()),
                Tab::Titles => titles(ui, pass),
                Tab::Contracts => contracts(ui, pass),
                Tab::Options => switches(ui, pass),
            });
        });
        if shown.closed {
            pass.send(panels::Command::Show { panel: Panel::Character, on: false });
        }
    }
}

fn heading(ui: &mut Ui, character: &Character) {
    let title =
        character.titles.iter().find(|it| it.id == character.title).map_or("", |it| &it.name);
    line(ui, format!("Level {} {title}", character.level), |ui| {
        if let Some([_, next]) = character.level_span {
            ui.label(note(format!(
                "{} to the next",
                grouped(next.saturating_sub(character.total_xp))
            )));
        }
    });
    let [from, to] = character.level_span.unwrap_or([0, character.total_xp]);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    bar(
        ui.painter(),
        rect,
        character.total_xp.saturating_sub(from) as f32 / to.saturating_sub(from).max(1) as f32,
        BRASS,
    );
    line(
        ui,
        RichText::new(format!("{} experience to spend", grouped(character.unassigned_xp)))
            .color(GOLD),
        |ui| {
            ui.colored_label(GOLD, format!("Skill credits: {}", character.skill_credits));
        },
    );
}

fn stats(ui: &mut Ui, pass: &mut Pass, heading: &str, is_wanted: impl Fn(&Stat) -> bool) {
    let mut all: Vec<_> = pass.state.character.stats.iter().filter(|it| is_wanted(it)).collect();
    all.sort_by_key(|it| it.training.map(|_| &it.name));
    if !all.is_empty() {
        subheading(ui, heading);
    }
    for stat in all {
        let name = line(ui, &stat.name, |ui| {
            ui.allocate_ui_with_layout(
                vec2(190.0, 22.0),
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| {
                    ui.set_min_width(190.0);
                    spend(ui, pass, stat);
                },
            );
            let (base, current) = (stat.figure.base, stat.figure.current);
            let colour = [RED, TEXT, GREEN][(current.cmp(&base) as i8 + 1) as usize];
            ui.colored_label(colour, current.to_string())
                .on_hover_text(format!("{base} without magic"));
        });
        if !stat.description.is_empty() {
            name.on_hover_text(&stat.description);
        }
    }
}

fn spend(ui: &mut Ui, pass: &mut Pass, stat: &Stat) {
    let name = &stat.name;
    if let Some(credits) = stat.training_cost {
        let train =
            ui.add_enabled(credits <= pass.state.character.skill_credits, Button::new("Train"));
        if train.accessible_name(format!("Train {name}")).clicked() {
            pass.send(Command::Train { skill: name.clone() });
        }
        ui.label(note(format!("{credits} credits")));
    } else if let Some(xp) = stat.next_rank {
        for ranks in [10, 1] {
            let raise =
                ui.add_enabled(ranks <= stat.affordable_ranks, Button::new(format!("+{ranks}")));
            if raise.accessible_name(format!("Raise {name} by {ranks}")).clicked() {
                pass.send(Command::Raise { stat: name.clone(), ranks });
            }
        }
        ui.label(note(format!("{} xp", grouped(xp))));
    }
}

fn effects(ui: &mut Ui, character: &Character, now: f64) {
    if character.vitae < 1.0 {
        ui.colored_label(RED, crate::enchantments::vitae(character));
    } else if character.enchantments.is_empty() {
        ui.label(note("No spell is on you."));
    }
    for it in &character.enchantments {
        line(ui, RichText::new(&it.name).color(if it.is_overridden { DIM } else { TEXT }), |ui| {
            ui.label(note(if it.duration < 0.0 {
                "Lasting".into()
            } else {
                crate::spells::clock(it.cast_at + it.duration - now)
            }));
        });
    }
}

fn titles(ui: &mut Ui, pass: &mut Pass) {
    let character = &pass.state.character;
    ui.label(note(if character.titles.is_empty() {
        "You have earned no title."
    } else {
        "Others see the one that you choose."
    }));
    for title in &character.titles {
        if ui.radio(title.id == character.title, &title.name).clicked() {
            pass.send(Command::SetTitle(title.name.clone()));
        }
    }
}

fn contracts(ui: &mut Ui, pass: &mut Pass) {
    let contracts = &pass.state.character.contracts;
    if contracts.is_empty() {
        ui.label(note("You have taken on no contract."));
    }
    for contract in contracts {
        line(ui, RichText::new(&contract.name).color(GOLD), |ui| {
            if ui.button("Abandon").accessible_name(format!("Abandon {}", contract.name)).clicked()
            {
                pass.send(Command::AbandonContract(contract.name.clone()));
            }
            ui.label(&contract.progress);
        });
        ui.label(note(&contract.description));
    }
}

fn switches(ui: &mut Ui, pass: &mut Pass) {
    ui.label(note("The server keeps these with your character."));
    for switch in Switch::ALL {
        let mut on = pass.state.options.switches.is_on(switch);
        if ui.checkbox(&mut on, switch.label).changed() {
            pass.send(options::Command::Set { index: switch.index, on });
        }
    }
}
