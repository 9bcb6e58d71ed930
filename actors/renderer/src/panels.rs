//! Everything drawn over the world. Panels read snapshots and give orders; none touches the GPU.

mod backdrop;
mod bindings;
mod build;
mod chat;
mod console;
mod dhd;
mod gates;
mod help;
mod hints;
mod hud;
pub(crate) mod inspect;
mod key_names;
mod lobby;
pub(crate) mod mailboxes;
mod map;
mod menu;
mod prompt;
mod radar;
mod selection;
mod server_list;
mod settings;
pub(crate) mod start;
pub(crate) mod theme;
mod widgets;

use client::session::{Channel, Phase};
use config::{Action, Button, Edit};
use egui::{Pos2, pos2};
use scene::Camera;
use types::{
    CellId, Moment, Position,
    gate::{DhdScreen, GateOutcome},
};

pub(crate) use self::hud::please_wait;
use self::{
    build::Build, chat::Chat, console::Console, dhd::Dhd, hints::Hints, lobby::Lobby, map::Map,
    selection::Selection, settings::SettingsPanel,
};
use crate::{order::Order, snapshots::Snapshots};

/// What a panel has to work with during one pass.
pub(crate) struct Turn<'a> {
    pub(crate) egui: &'a egui::Context,
    pub(crate) known: &'a Snapshots,
    pub(crate) orders: &'a mut Vec<Order>,
    pub(crate) now: Moment,
    /// Where the pointer is, while it is over the world and not over a panel.
    pub(crate) pointer: Option<Pos2>,
    pub(crate) sees: &'a dyn Fn(CellId) -> bool,
}

impl Turn<'_> {
    /// The camera, measuring the screen in points.
    fn lens(&self) -> Option<Camera> {
        let size = self.egui.viewport_rect().size();
        Camera::new(&self.known.frame(self.now, None), size.x as u32, size.y as u32)
    }

    fn clicked_world(&self) -> bool {
        self.pointer.is_some() && self.egui.input(|input| input.pointer.primary_pressed())
    }

    /// For marks that belong to the world, and so lie under every panel.
    fn world_painter(&self) -> egui::Painter {
        self.egui.layer_painter(egui::LayerId::background())
    }
}

fn project(lens: &Camera, position: &Position) -> Option<Pos2> {
    lens.project(position).map(|point| pos2(point.x, point.y))
}

/// The panel in the middle of the screen. There is one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Menu,
    Help,
    Settings,
    Map,
    Gates,
    Dhd,
    ConfirmDeath,
}

#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) dialog: Option<Dialog>,
    pub(crate) build: Build,
    pub(crate) chat: Chat,
    pub(crate) console: Console,
    pub(crate) map: Map,
    pub(crate) selection: Selection,
    pub(crate) settings: SettingsPanel,
    dhd: Option<Dhd>,
    hints: Hints,
    lobby: Lobby,
    network: gates::Network,
    /// Whether a text field that is no longer shown may still have the keyboard.
    typing_ended: bool,
}

impl Panels {
    pub(crate) fn takes_typing(&self) -> bool {
        self.console.is_open || self.chat.is_open || self.dialog == Some(Dialog::Dhd)
    }

    /// Closes what is being typed into, if this key is for that. Returns whether it was.
    pub(crate) fn stop_typing(&mut self, button: Button, action: Option<Action>) -> bool {
        let escape = button.name() == "Escape";
        if self.console.is_open && (escape || action == Some(Action::Console)) {
            self.console.is_open = false;
        } else if escape && self.chat.is_open {
            self.chat.is_open = false;
        } else if escape && self.dialog == Some(Dialog::Dhd) {
            self.dialog = None;
        } else if !escape {
            return false;
        }
        self.typing_ended = true;
        true
    }

    pub(crate) fn act(&mut self, action: Action, known: &Snapshots, orders: &mut Vec<Order>) {
        match action {
            Action::Menu => self.back(),
            Action::Help => self.toggle(Dialog::Help),
            Action::Settings => self.toggle(Dialog::Settings),
            Action::Console => self.console.is_open = true,
            Action::Screenshot => orders.push(Order::Screenshot),
            Action::Mute => {
                let muted = !known.settings.audio.muted;
                orders.push(Order::Save(vec![Edit::set("audio.muted", &muted)]));
                self.chat
                    .add(Channel::System, if muted { "Sound is off." } else { "Sound is on." });
            }
            Action::Chat if known.session.phase == Phase::Lobby => self.lobby.enter(known, orders),
            _ if !known.is_in_world() => {}
            Action::LogOut => orders.push(Order::LogOut),
            Action::Chat => self.chat.is_open = true,
            Action::SlashCommand => self.chat.begin("/"),
            Action::Map => self.toggle(Dialog::Map),
            Action::Gates | Action::Build if !known.session.has_gates => {
                self.chat.add(Channel::Problem, "This server has no gates.");
            }
            Action::Gates => self.toggle(Dialog::Gates),
            Action::Build => (self.build.is_on, self.dialog) = (!self.build.is_on, None),
            _ => {
                self.build.act(action);
                self.selection.act(action, known, orders, &mut self.chat);
            }
        }
    }

    pub(crate) fn open_dhd(&mut self, screen: DhdScreen) {
        (self.dhd, self.dialog) = (Some(Dhd::new(screen)), Some(Dialog::Dhd));
        self.chat.is_open = false;
    }

    /// Takes the host's answer to something asked of the gate network.
    pub(crate) fn hear_gates(&mut self, outcome: Result<GateOutcome, String>) {
        let dhd = self.dhd.as_mut().filter(|_| self.dialog == Some(Dialog::Dhd));
        match (outcome, dhd) {
            (Ok(GateOutcome::Listing(listing)), _) => self.network.take(listing),
            (Ok(GateOutcome::Dhd(screen)), _) => self.open_dhd(screen),
            (Err(refusal), Some(dhd)) => dhd.refuse(refusal),
            (Err(refusal), None) => self.chat.add(Channel::Problem, &refusal),
            (Ok(GateOutcome::Gate(address)), _) => {
                self.chat.add(Channel::System, &format!("This gate's address is {address}."));
            }
            (Ok(GateOutcome::Done(news)), dhd) => {
                // The screen has done its job, and would hide the gate as it turns.
                if dhd.is_some_and(|dhd| dhd.is_dialling()) {
                    self.dialog = None;
                }
                self.chat.add(Channel::System, &news);
            }
        }
    }

    pub(crate) fn show(&mut self, turn: &mut Turn) {
        if std::mem::take(&mut self.typing_ended) {
            turn.egui.memory_mut(egui::Memory::stop_text_input);
        }
        if self.takes_typing() {
            // Or Tab would pass the keyboard to a button, which Enter would then press.
            turn.egui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        if let Some(player) = turn.known.player() {
            self.show_play(turn, &player);
        } else {
            self.leave_play(turn.known);
            self.lobby.show(turn, &mut self.dialog);
            please_wait(turn.egui, &turn.known.transition);
        }
        if turn.known.is_in_world() {
            self.chat.show(turn, &mut self.dialog);
        }
        self.show_dialog(turn);
        self.console.show(turn);
    }

    fn show_play(&mut self, turn: &mut Turn, player: &Position) {
        self.lobby.forget_flow();
        hud::vitals(turn);
        hud::jump_charge(turn);

        self.selection.show_names(turn, player);
        if self.build.is_on {
            self.build.show(turn, player, self.network.listing());
        } else {
            self.selection.show(turn, player, self.dialog.is_none());
            if let Some(action) = hud::shortcuts(turn) {
                self.act(action, turn.known, turn.orders);
            }
        }
        radar::show(turn, player, self.selection.object);
        self.hints.show(turn, player, self.dialog.is_none() && !self.build.is_on);
        if self.build.is_on
            || matches!(self.dialog, Some(Dialog::Gates | Dialog::Map | Dialog::Dhd))
        {
            self.network.refresh(turn);
        }
    }

    /// Closes whatever makes sense only while the player is free in the world.
    fn leave_play(&mut self, known: &Snapshots) {
        use Dialog::{ConfirmDeath, Dhd, Gates, Map};
        self.dialog.take_if(|dialog| matches!(dialog, Map | Gates | Dhd | ConfirmDeath));
        self.build.is_on = false;
        self.chat.is_open &= known.is_in_world();
    }

    fn show_dialog(&mut self, turn: &mut Turn) {
        if self.dialog != Some(Dialog::Settings) {
            self.settings.bindings.stop_listening();
        }
        if self.dialog != Some(Dialog::Map) {
            self.map.recentre();
        }
        let listing = self.network.listing();
        let closed = match self.dialog {
            None => false,
            Some(Dialog::Menu) => menu::show(turn, &mut self.dialog),
            Some(Dialog::ConfirmDeath) => menu::confirm_death(turn),
            Some(Dialog::Help) => help::show(turn.egui, &turn.known.settings.input),
            Some(Dialog::Map) => self.map.show(turn, listing),
            Some(Dialog::Gates) => gates::show(turn, listing, &mut self.chat),
            Some(Dialog::Dhd) => {
                self.dhd.as_mut().is_none_or(|dhd| dhd.show(turn, !self.console.is_open))
            }
            Some(Dialog::Settings) => {
                let mut edits = Vec::new();
                let closed = self.settings.show(turn.egui, &turn.known.settings, &mut edits);
                turn.orders.extend((!edits.is_empty()).then_some(Order::Save(edits)));
                closed
            }
        };
        self.dialog.take_if(|_| closed);
    }

    fn toggle(&mut self, dialog: Dialog) {
        self.dialog = (self.dialog != Some(dialog)).then_some(dialog);
    }

    /// Undoes the topmost thing, or with nothing to undo opens the menu.
    fn back(&mut self) {
        let undone = self.dialog.take().is_some()
            || std::mem::take(&mut self.build.is_on)
            || self.selection.clear();
        if !undone {
            self.dialog = Some(Dialog::Menu);
        }
    }
}
