//! The screens outside the world: connecting, choosing a character, and a link that is lost.

use api::{
    Answer, Outcome, Phase,
    lobby::{self, CharacterSummary as Character, Command},
};
use egui::{Button, Color32, Id, LayerId, RichText, Ui};
use types::ObjectId;

use crate::{
    backdrop,
    dialog::Dialog,
    pass::Pass,
    theme::RED,
    widgets::{
        capitals, card, entered, field, list, list_height, plain, primary, rule, subheading, wide,
    },
};
use crate::{
    creation::{Creation, Ending},
    files::Load,
    order::{Exit, Order},
    portrait::{Portrait, Sitter},
    snapshots::Snapshots,
};

#[derive(Default)]
pub(crate) struct Lobby {
    chosen: Option<ObjectId>,
    new_name: String,
    /// The design of the character that was last asked for, until it has been seen in the world.
    newest: Option<Sitter>,
    /// The chosen character, with its picture once that has been read.
    portrayed: Option<(Sitter, Option<Portrait>)>,
    creation: Option<Creation>,
    /// A character has been asked for, and whether to enter the world with it at once.
    awaited: Option<bool>,
    /// The character whose deletion is waiting to be confirmed.
    doomed: Option<ObjectId>,
    /// A logout fades out, passes through the tunnel, and only then fades this screen in.
    past_tunnel: bool,
}

impl Lobby {
    pub(crate) fn forget_flow(&mut self) {
        self.past_tunnel = false;
    }

    pub(crate) fn on_portrait(&mut self, portrait: Option<Portrait>) {
        if let Some(creation) = &mut self.creation {
            creation.on_portrait(portrait);
        } else if let Some((_, shown)) = &mut self.portrayed {
            *shown = portrait;
        }
    }

    /// After a refusal, every choice is still there.
    pub(crate) fn on_created(&mut self, outcome: Outcome, orders: &mut Vec<Order>) {
        let enters = self.awaited.take() == Some(true);
        if let Ok(Answer::Object { guid, .. }) = outcome {
            (self.chosen, self.creation, self.new_name) = (Some(guid), None, String::new());
            orders.extend(enters.then(|| Order::command(Command::Enter(Some(guid.into())))));
        }
    }

    pub(crate) fn enter(&self, known: &Snapshots, orders: &mut Vec<Order>) {
        let character = self
            .character(&known.state.lobby)
            .filter(|_| !known.transition.locked && self.creation.is_none());
        orders.extend(character.map(|c| Order::Command(Command::Enter(Some(c.id.into())).into())));
    }

    pub(crate) fn show(&mut self, pass: &mut Pass, dialog: &mut Option<Dialog>) {
        let (transition, view) = (&pass.known.transition, pass.state);
        self.past_tunnel |= transition.tunnel.is_some();
        if pass.known.is_in_world()
            || transition.tunnel.is_some()
            || (transition.locked && !self.past_tunnel)
        {
            return;
        }
        backdrop::show(pass.egui);
        if view.phase != Phase::Lobby {
            self.awaited = None;
        }
        if let Some(creation) =
            self.creation.as_mut().filter(|_| dialog.is_none() && view.phase == Phase::Lobby)
        {
            match creation.show(pass, view.lobby.problem.as_deref()) {
                Some(Ending::Back) => self.creation = None,
                Some(Ending::Create(design)) => self.create(*design, false, pass),
                None => {}
            }
        } else if dialog.is_none() {
            self.show_portrait(pass);
            card(pass.egui, "lobby", 380.0, |ui| {
                match &view.phase {
                    Phase::Lobby if view.lobby.characters.is_empty() => {
                        self.first_character(ui, pass)
                    }
                    Phase::Lobby => self.characters(ui, pass),
                    Phase::Disconnected { reason, retrying } => {
                        lost(ui, reason, *retrying, pass.orders)
                    }
                    _ => connecting(ui, &view.lobby),
                }
                rule(ui);
                footer(ui, dialog, pass.orders);
            });
        }
        let curtain =
            pass.egui.layer_painter(LayerId::new(egui::Order::Debug, Id::unique("curtain")));
        curtain.rect_filled(
            pass.egui.viewport_rect(),
            0,
            Color32::BLACK.gamma_multiply(transition.black),
        );
    }

    /// Beside the list, if there is room.
    fn show_portrait(&mut self, pass: &mut Pass) {
        let view = &*pass.state.lobby;
        let sitter =
            self.character(view).filter(|_| pass.state.phase == Phase::Lobby).and_then(|chosen| {
                let designed = self.newest.clone().filter(|_| view.newest == Some(chosen.id));
                chosen.body.clone().map(Sitter::Seen).or(designed)
            });
        if sitter.as_ref() != self.portrayed.as_ref().map(|it| &it.0) {
            pass.orders.extend(sitter.clone().map(|it| Order::Load(Load::Portrait(it))));
            self.portrayed = sitter.map(|it| (it, None));
        }
        let screen = pass.egui.viewport_rect();
        let frame = egui::Rect::from_center_size(
            screen.center() - egui::vec2(340.0, 0.0),
            egui::vec2(240.0, 400.0),
        );
        if let Some((_, Some(portrait))) =
            self.portrayed.as_mut().filter(|_| screen.contains_rect(frame))
        {
            let painter =
                pass.egui.layer_painter(LayerId::new(egui::Order::Middle, Id::unique("portrait")));
            painter.add(crate::widgets::glass().paint(frame));
            portrait.paint(&painter, frame, 0.5 * (pass.now.seconds() * 0.6).sin() as f32, 0.0);
        }
    }

    fn character<'a>(&self, view: &'a lobby::Lobby) -> Option<&'a Character> {
        let chosen = view.characters.iter().find(|character| Some(character.id) == self.chosen);
        chosen.or(view.characters.first())
    }

    fn characters(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let view = &*pass.state.lobby;
        title(ui, &plain(&view.server_name));
        subheading(ui, "Your characters");
        let chosen = self.character(view);
        list(ui, "characters", list_height(ui, 130.0, 330.0), |ui| {
            for character in &view.characters {
                let name = RichText::new(plain(&character.name)).size(17.0);
                let row = Button::selectable(Some(character) == chosen, name).truncate();
                let row = ui.add_sized([ui.available_width(), 30.0], row);
                if Some(character) == chosen
                    && self.chosen == view.newest
                    && !ui.is_rect_visible(row.rect)
                    && !ui.ui_contains_pointer()
                {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    (self.chosen, self.doomed) = (Some(character.id), None);
                }
                if row.double_clicked() {
                    self.enter(pass.known, pass.orders);
                }
            }
        });
        match chosen {
            Some(character) if self.doomed == Some(character.id) => {
                self.confirm_deletion(ui, character, pass.orders)
            }
            Some(character) => self.enter_or_delete(ui, character, pass),
            None => {}
        }
        subheading(ui, "New character");
        self.new_character(ui, pass, false);
    }

    /// A name is all that is asked for.
    fn first_character(&mut self, ui: &mut Ui, pass: &mut Pass) {
        title(ui, &plain(&pass.state.lobby.server_name));
        ui.label("What is your character called?");
        self.new_character(ui, pass, true);
    }

    fn enter_or_delete(&mut self, ui: &mut Ui, character: &Character, pass: &mut Pass) {
        ui.add_enabled_ui(!pass.known.transition.locked, |ui| {
            ui.horizontal(|ui| {
                if ui
                    .add_sized([ui.available_width() - 78.0, 32.0], primary("Enter the world"))
                    .clicked()
                {
                    self.enter(pass.known, pass.orders);
                }
                if wide(ui, Button::new("Delete")) {
                    self.doomed = Some(character.id);
                }
            });
        });
    }

    fn confirm_deletion(&mut self, ui: &mut Ui, character: &Character, orders: &mut Vec<Order>) {
        ui.colored_label(RED, format!("Delete {} for good?", plain(&character.name)));
        ui.horizontal(|ui| {
            if ui.button("Yes, delete").clicked() {
                orders.push(Order::Command(Command::Delete(character.id.into()).into()));
                self.doomed = None;
            }
            if ui.add(primary("No, keep them")).clicked() {
                self.doomed = None;
            }
        });
    }

    fn new_character(&mut self, ui: &mut Ui, pass: &mut Pass, takes_keyboard: bool) {
        let edit =
            field(&mut self.new_name, "Name").char_limit(rules::creation::MAX_NAME_CHARACTERS);
        let edit = ui.add(edit).accessible_name("Name");
        let is_entered = entered(&edit);
        if takes_keyboard && ui.memory(|memory| memory.focused().is_none()) {
            edit.request_focus();
        }
        let tables = pass.files.tables().filter(|_| self.awaited.is_none());
        let has_name = !self.new_name.trim().is_empty();
        let [plays, customises] = ui.columns_const(|[left, right]| {
            let play = if takes_keyboard { primary("Just play") } else { Button::new("Just play") };
            [
                left.add_enabled_ui(tables.is_some() && has_name, |ui| wide(ui, play)).inner,
                right
                    .add_enabled_ui(tables.is_some(), |ui| wide(ui, Button::new("Customise…")))
                    .inner,
            ]
        });
        if let Some(tables) = tables.filter(|_| plays || customises || is_entered && has_name) {
            let design = rules::creation::ready_made(
                &tables,
                self.new_name.trim(),
                pass.now.since_start().as_micros() as u64,
            );
            match customises {
                true => self.creation = Some(Creation::new(tables, design)),
                false => self.create(design, true, pass),
            }
        }
        if let Some(problem) = &pass.state.lobby.problem {
            ui.colored_label(RED, plain(problem));
        }
    }

    fn create(&mut self, design: types::creation::Design, enters: bool, pass: &mut Pass) {
        if self.awaited.replace(enters).is_none() {
            self.newest =
                pass.files.tables().map(|tables| Sitter::Designed(tables, design.clone().into()));
            pass.send(Command::CreateFrom(design.into()));
        }
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.vertical_centered(|ui| ui.label(capitals(text, 22.0)));
    rule(ui);
}

fn connecting(ui: &mut Ui, view: &lobby::Lobby) {
    title(ui, "waygate");
    let Some([done, total]) = view.fetching.map(|bytes| bytes.map(|it| it as f32 / 1e6)) else {
        return waiting(ui, view.problem.as_deref().unwrap_or("Connecting…"));
    };
    ui.label(format!("Fetching the world: {done:.1} of {total:.1} MB"));
    ui.add(egui::ProgressBar::new(done / total.max(f32::EPSILON)).desired_height(8.0));
}

fn lost(ui: &mut Ui, reason: &str, retrying: bool, orders: &mut Vec<Order>) {
    title(ui, "Not connected");
    ui.label(plain(reason));
    ui.add_space(6.0);
    if retrying {
        waiting(ui, "Trying again…");
    } else if wide(ui, primary("Reconnect")) {
        orders.push(Order::Command(Command::Reconnect.into()));
    }
}

fn waiting(ui: &mut Ui, text: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.spinner();
        ui.label(plain(text));
    });
}

fn footer(ui: &mut Ui, dialog: &mut Option<Dialog>, orders: &mut Vec<Order>) {
    ui.columns_const(|[left, middle, right]| {
        if wide(left, Button::new("Other worlds")) {
            orders.push(Order::Leave(Exit::StartScreen));
        }
        if wide(middle, Button::new("Settings")) {
            *dialog = Some(Dialog::Settings);
        }
        if wide(right, Button::new("Quit")) {
            orders.push(Order::Leave(Exit::Quit));
        }
    });
}
