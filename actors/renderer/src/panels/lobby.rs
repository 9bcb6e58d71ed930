//! The screens outside the world: connecting, choosing a character, and a link that is lost.

use client::session::{self, Character, Phase, View};
use egui::{Button, Color32, Id, LayerId, RichText, Ui};
use types::ObjectId;

use super::{
    Dialog, Turn, backdrop,
    theme::RED,
    widgets::{
        capitals, card, entered, field, list, list_height, note, plain, primary, rule, subheading,
        wide,
    },
};
use crate::{
    order::{Exit, Order},
    snapshots::Snapshots,
};

#[derive(Default)]
pub(super) struct Lobby {
    chosen: Option<ObjectId>,
    new_name: String,
    /// The character whose deletion is waiting to be confirmed.
    doomed: Option<ObjectId>,
    /// A logout fades out, passes through the tunnel, and only then fades this screen in.
    past_tunnel: bool,
}

impl Lobby {
    pub(super) fn forget_flow(&mut self) {
        self.past_tunnel = false;
    }

    pub(super) fn enter(&self, known: &Snapshots, orders: &mut Vec<Order>) {
        let character = self.character(&known.session).filter(|_| !known.transition.locked);
        orders.extend(character.map(|c| Order::Session(session::Message::EnterWorld(c.id))));
    }

    pub(super) fn show(&mut self, turn: &mut Turn, dialog: &mut Option<Dialog>) {
        let (transition, view) = (&turn.known.transition, &*turn.known.session);
        self.past_tunnel |= transition.tunnel.is_some();
        if turn.known.is_in_world()
            || transition.tunnel.is_some()
            || (transition.locked && !self.past_tunnel)
        {
            return;
        }
        backdrop::show(turn.egui);
        if dialog.is_none() {
            card(turn.egui, "lobby", 380.0, |ui| {
                match &view.phase {
                    Phase::Lobby => self.characters(ui, turn),
                    Phase::Disconnected { reason, retrying } => {
                        lost(ui, reason, *retrying, turn.orders)
                    }
                    _ => connecting(ui, view),
                }
                rule(ui);
                footer(ui, dialog, turn.orders);
            });
        }
        let curtain =
            turn.egui.layer_painter(LayerId::new(egui::Order::Debug, Id::unique("curtain")));
        curtain.rect_filled(
            turn.egui.viewport_rect(),
            0,
            Color32::BLACK.gamma_multiply(transition.black),
        );
    }

    fn character<'a>(&self, view: &'a View) -> Option<&'a Character> {
        let chosen = view.characters.iter().find(|character| Some(character.id) == self.chosen);
        chosen.or(view.characters.first())
    }

    fn characters(&mut self, ui: &mut Ui, turn: &mut Turn) {
        let view = &*turn.known.session;
        title(ui, &plain(&view.server_name));
        subheading(ui, "Your characters");
        let chosen = self.character(view);
        list(ui, "characters", list_height(ui, 130.0, 330.0), |ui| {
            if view.characters.is_empty() {
                ui.label(note("You have none here yet. Make one below."));
            }
            for character in &view.characters {
                let name = RichText::new(plain(&character.name)).size(17.0);
                let row = Button::selectable(Some(character) == chosen, name).truncate();
                let row = ui.add_sized([ui.available_width(), 30.0], row);
                if row.clicked() {
                    (self.chosen, self.doomed) = (Some(character.id), None);
                }
                if row.double_clicked() {
                    self.enter(turn.known, turn.orders);
                }
            }
        });
        match chosen {
            Some(character) if self.doomed == Some(character.id) => {
                self.confirm_deletion(ui, character, turn.orders)
            }
            Some(character) => self.enter_or_delete(ui, character, turn),
            None => {}
        }
        self.creation(ui, turn.orders);
        if let Some(problem) = &view.problem {
            ui.colored_label(RED, plain(problem));
        }
    }

    fn enter_or_delete(&mut self, ui: &mut Ui, character: &Character, turn: &mut Turn) {
        ui.add_enabled_ui(!turn.known.transition.locked, |ui| {
            ui.horizontal(|ui| {
                if ui
                    .add_sized([ui.available_width() - 78.0, 32.0], primary("Enter the world"))
                    .clicked()
                {
                    self.enter(turn.known, turn.orders);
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
                orders.push(Order::Session(session::Message::DeleteCharacter(character.id)));
                self.doomed = None;
            }
            if ui.add(primary("No, keep them")).clicked() {
                self.doomed = None;
            }
        });
    }

    fn creation(&mut self, ui: &mut Ui, orders: &mut Vec<Order>) {
        subheading(ui, "New character");
        ui.horizontal(|ui| {
            let edit = field(&mut self.new_name, "Name").char_limit(32);
            let edit =
                ui.add(edit.desired_width(ui.available_width() - 78.0)).accessible_name("Name");
            let asked = ui.button("Create").clicked() || entered(&edit);
            if asked && !self.new_name.trim().is_empty() {
                let name = std::mem::take(&mut self.new_name).trim().to_owned();
                orders.push(Order::Session(session::Message::CreateCharacter { name }));
            }
        });
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.vertical_centered(|ui| ui.label(capitals(text, 22.0)));
    rule(ui);
}

fn connecting(ui: &mut Ui, view: &View) {
    title(ui, "waygate");
    waiting(ui, view.problem.as_deref().unwrap_or("Connecting…"));
}

fn lost(ui: &mut Ui, reason: &str, retrying: bool, orders: &mut Vec<Order>) {
    title(ui, "Not connected");
    ui.label(plain(reason));
    ui.add_space(6.0);
    if retrying {
        waiting(ui, "Trying again…");
    } else if wide(ui, primary("Reconnect")) {
        orders.push(Order::Session(session::Message::Reconnect));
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
