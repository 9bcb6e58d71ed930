//! Which panels are shown, and which of them an action or an answer is for.

use api::{Answer, ClientState, Command, Outcome, Phase, chat::Channel};
use config::{Action, Edit};
use types::{
    Position,
    gate::{BlockKind, DhdScreen, GateAction, GateOutcome},
};

use crate::{
    build::Build,
    captions::Captions,
    chat::Chat,
    console::Console,
    dhd::Dhd,
    dialog::Dialog,
    dungeon_map::{self, DungeonMap},
    framing::Framing,
    game_panels::{self, GamePanels},
    gates,
    hand::Hand,
    help,
    hints::Hints,
    hud,
    lobby::Lobby,
    map::Map,
    menu,
    order::Order,
    party,
    pass::Pass,
    plugins,
    radar::Radar,
    selection::Selection,
    settings::SettingsPanel,
    snapshots::Snapshots,
    story::StoryPanels,
    widgets::pinned,
};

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
    dungeon_map: DungeonMap,
    join: party::Join,
    pub(crate) invitation: crate::invitation::Invitation,
    hints: Hints,
    pub(crate) captions: Captions,
    framing: Option<Framing>,
    radar: Radar,
    pub(crate) lobby: Lobby,
    game: GamePanels,
    story: StoryPanels,
    network: gates::Network,
    /// Whether a text field that is no longer shown may still have the keyboard.
    typing_ended: bool,
}

impl Panels {
    pub(crate) fn takes_typing(&self) -> bool {
        self.console.is_open || self.chat.is_open || self.dialog == Some(Dialog::Dhd)
    }

    /// Whether there is something to point at, rather than a character to steer.
    pub(crate) fn wants_pointer(&self, known: &Snapshots) -> bool {
        let is_asked = !known.state.questions.open.is_empty();
        !known.is_in_world()
            || self.dialog.is_some()
            || is_asked
            || !game_panels::to_close(&known.state).is_empty()
    }

    /// Closes what is being typed into, if this key is for that. Returns whether it was.
    pub(crate) fn stop_typing(&mut self, escape: bool, action: Option<Action>) -> bool {
        if self.console.is_open && (escape || action == Some(Action::Console)) {
            self.console.is_open = false;
        } else if escape && self.chat.is_open {
            self.chat.is_open = false;
        } else if escape && matches!(self.dialog, Some(Dialog::Dhd | Dialog::Join)) {
            self.dialog = None;
        } else if !escape {
            return false;
        }
        self.typing_ended = true;
        true
    }

    pub(crate) fn act(
        &mut self,
        action: Action,
        known: &Snapshots,
        hand: &mut Hand,
        orders: &mut Vec<Order>,
    ) {
        match action {
            Action::Menu => self.back(known, hand, orders),
            Action::Help => self.toggle(Dialog::Help),
            Action::Settings => self.toggle(Dialog::Settings),
            Action::Console => self.console.is_open = true,
            Action::Screenshot => orders.push(Order::Screenshot),
            Action::SaveRewind => orders.push(Order::SaveRewind),
            Action::Mute => {
                let muted = !known.settings.audio.muted;
                orders.push(Order::Save(vec![Edit::set("audio.muted", &muted)]));
                self.chat
                    .add(Channel::System, if muted { "Sound is off." } else { "Sound is on." });
            }
            Action::Chat if known.state.phase == Phase::Lobby => self.lobby.enter(known, orders),
            _ if !known.is_in_world() => {}
            Action::LogOut => orders.push(Order::command(api::lobby::Command::LogOut)),
            Action::Chat => self.chat.open(),
            Action::SlashCommand => self.chat.begin("/"),
            Action::Map => self.toggle(Dialog::Map),
            Action::Gates | Action::Build if !known.state.has_gates => {
                self.chat.add(Channel::Problem, "This server has no gates.");
            }
            Action::Gates => self.toggle(Dialog::Gates),
            Action::Build => (self.build.is_on, self.dialog) = (!self.build.is_on, None),
            _ => {
                self.build.act(action);
                let action = self.selection.act(action, known, orders, &mut self.chat);
                self.game.act(action, &known.state, self.selection.object, hand, orders);
            }
        }
    }

    pub(crate) fn open_dhd(&mut self, screen: DhdScreen) {
        (self.dhd, self.dialog) = (Some(Dhd::new(screen)), Some(Dialog::Dhd));
        self.chat.is_open = false;
    }

    pub(crate) fn on_state(&mut self, state: &ClientState, settings: &config::Settings) {
        self.chat.on_lines(&state.chat, settings.interface.combat_log);
        self.selection.on_state(state);
        self.story.on_state(state);
    }

    /// Session has put any refusal in the chat already, but for those of the gates.
    pub(crate) fn on_outcome(
        &mut self,
        command: Command,
        outcome: Outcome,
        orders: &mut Vec<Order>,
    ) {
        match (command, outcome) {
            (Command::Gate(GateAction::Place(_)), Ok(Answer::Gate(GateOutcome::Gate(address)))) => {
                self.story.banner.add("The gate stands", &format!("Its address is {address}"));
                self.build.on_assembled(orders);
                self.on_gate_outcome(Ok(GateOutcome::Gate(address)));
            }
            // Build mode shows what is left to do, so a line for each block would only fill the chat.
            (Command::Gate(GateAction::Place(block)), Ok(_))
                if self.build.is_on && block.kind != BlockKind::Dhd => {}
            (Command::Gate(_), Ok(Answer::Gate(outcome))) => self.on_gate_outcome(Ok(outcome)),
            // Panels ask for the list by themselves, so a refusal is no news to the player.
            (Command::Gate(GateAction::List), _) => self.network.take(Default::default()),
            (Command::Gate(_), Err(refusal)) => self.on_gate_outcome(Err(refusal.to_string())),
            (Command::Lobby(api::lobby::Command::LogOut), Ok(_)) => {
                self.chat.add(Channel::System, "Logging out.")
            }
            (Command::Lobby(api::lobby::Command::CreateFrom(_)), outcome) => {
                self.lobby.on_created(outcome, orders)
            }
            _ => {}
        }
    }

    pub(crate) fn on_gate_outcome(&mut self, outcome: Result<GateOutcome, String>) {
        let dhd = self.dhd.as_mut().filter(|_| self.dialog == Some(Dialog::Dhd));
        match (outcome, dhd) {
            (Ok(GateOutcome::Listing(listing)), _) => self.network.take(listing),
            (Ok(GateOutcome::Dhd(screen)), _) => self.open_dhd(screen),
            (Err(refusal), Some(dhd)) => dhd.refuse(refusal),
            (Err(refusal), None) => self.chat.add(Channel::Problem, &refusal),
            (Ok(GateOutcome::Gate(address)), _) => {
                self.chat.add(Channel::System, &format!("This gate's address is {address}."));
            }
            (Ok(GateOutcome::Done(news) | GateOutcome::Dialled { message: news, .. }), dhd) => {
                // The screen has done its job, and would hide the gate as it turns.
                if let Some(dhd) = dhd.filter(|dhd| dhd.is_dialling()) {
                    self.framing = dhd.opening().map(Framing::on);
                    self.dialog = None;
                }
                self.chat.add(Channel::System, &news);
            }
        }
    }

    pub(crate) fn show(&mut self, pass: &mut Pass) {
        if pass.known.is_replay {
            return self.show_past(pass);
        }
        if std::mem::take(&mut self.typing_ended) {
            pass.egui.memory_mut(egui::Memory::stop_text_input);
        }
        if self.takes_typing() {
            // Or Tab would pass the keyboard to a button, which Enter would then press.
            pass.egui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        if let Some(player) = pass.known.player() {
            self.show_play(pass, &player);
        } else {
            self.leave_play(pass.known);
            self.lobby.show(pass, &mut self.dialog);
            hud::please_wait(pass.egui, &pass.known.transition);
        }
        self.show_party(pass);
        if pass.known.is_in_world() {
            self.chat.show(pass, &mut self.dialog);
        }
        if pass.known.player().is_some() {
            crate::questions::show(pass);
        }
        self.show_dialog(pass);
        self.console.show(pass);
    }

    /// What a replay shows: nothing that can be acted on.
    pub(crate) fn show_past(&mut self, pass: &mut Pass) {
        let Some(player) = pass.known.player() else { return };
        hud::vitals(pass);
        self.selection.show_names(pass, &player);
        self.game.numbers.show(pass);
        self.radar.show(pass, &player, None, None);
        self.chat.show(pass, &mut self.dialog);
    }

    /// Under the radar. It is there in the lobby too, so that the others can be switched to.
    fn show_party(&mut self, pass: &mut Pass) {
        let room = pass.egui.content_rect().height() - 330.0;
        pinned("party", egui::Align2::RIGHT_TOP, egui::vec2(0.0, 220.0)).show(pass.egui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.set_max_height(room);
            egui::ScrollArea::vertical().max_height(room).show(ui, |ui| {
                if pass.known.player().is_some() {
                    self.story.journal.tracker(ui, pass);
                }
                party::strip(ui, pass, &mut self.dialog);
                plugins::panels(ui, pass);
            });
        });
    }

    fn show_play(&mut self, pass: &mut Pass, player: &Position) {
        self.dungeon_map.note_seen(pass, player);
        self.lobby.forget_flow();
        hud::vitals(pass);
        hud::jump_charge(pass);

        self.selection.show_names(pass, player);
        if self.build.is_on {
            self.build.show(pass, player, self.network.listing());
        } else {
            let pointed = self.selection.show(pass, player, self.dialog.is_none());
            if std::mem::take(&mut self.selection.is_attack_asked) {
                self.act(Action::Attack, pass.known, pass.hand, pass.orders);
            }
            self.game.show(pass, pointed);
            if let Some(action) = hud::shortcuts(pass) {
                self.act(action, pass.known, pass.hand, pass.orders);
            }
        }
        self.captions.show(pass);
        self.framing
            .take_if(|it| !pass.known.settings.camera.frame_gates || !it.advance(pass, player));
        self.radar.show(pass, player, self.selection.object, self.story.journal.mark(pass, player));
        self.story.show(pass, player);
        gates::countdown(pass, player);
        let has_room = self.dialog.is_none()
            && !self.build.is_on
            && game_panels::to_close(pass.state).is_empty();
        self.hints.show(pass, player, has_room);
        if self.build.is_on
            || matches!(self.dialog, Some(Dialog::Gates | Dialog::Map | Dialog::Dhd))
        {
            self.network.refresh(pass);
        }
    }

    /// Closes whatever makes sense only while the player is free in the world.
    fn leave_play(&mut self, known: &Snapshots) {
        use Dialog::{ConfirmDeath, Dhd, Gates, Map};
        self.dialog.take_if(|dialog| matches!(dialog, Map | Gates | Dhd | ConfirmDeath));
        self.build.is_on = false;
        self.chat.is_open &= known.is_in_world();
    }

    fn show_dialog(&mut self, pass: &mut Pass) {
        if self.dialog != Some(Dialog::Settings) {
            self.settings.bindings.stop_listening();
        }
        if self.dialog != Some(Dialog::Join) {
            // It may hold a password.
            self.join = Default::default();
        }
        if self.dialog != Some(Dialog::Map) {
            self.map.recentre();
            self.dungeon_map.chosen = None;
        }
        let listing = self.network.listing();
        let closed = match self.dialog {
            None => false,
            Some(Dialog::Menu) => menu::show(pass, &mut self.dialog),
            Some(Dialog::ConfirmDeath) => menu::confirm_death(pass),
            Some(Dialog::Help) => help::show(pass.egui, pass.known),
            Some(Dialog::Join) => self.join.show(pass),
            Some(Dialog::Invite) => self.invitation.show(pass),
            Some(Dialog::Map) => match pass
                .known
                .player()
                .and_then(|at| Some((at, dungeon_map::dungeon(pass, &at)?)))
            {
                Some((player, dungeon)) => self.dungeon_map.show(pass, &player, dungeon),
                None => self.map.show(pass, listing, self.story.journal.tracked(pass.state)),
            },
            Some(Dialog::Gates) => self.network.show(pass, &mut self.chat),
            Some(Dialog::Dhd) => {
                self.dhd.as_mut().is_none_or(|dhd| dhd.show(pass, listing, !self.console.is_open))
            }
            Some(Dialog::Settings) => {
                let mut edits = Vec::new();
                let closed = self.settings.show(
                    pass.egui,
                    &pass.known.settings,
                    Some(pass.known),
                    &mut edits,
                );
                pass.orders.extend((!edits.is_empty()).then_some(Order::Save(edits)));
                closed
            }
        };
        self.dialog.take_if(|_| closed);
    }

    fn toggle(&mut self, dialog: Dialog) {
        self.dialog = (self.dialog != Some(dialog)).then_some(dialog);
    }

    /// Undoes the topmost thing, or with nothing to undo opens the menu.
    fn back(&mut self, known: &Snapshots, hand: &mut Hand, orders: &mut Vec<Order>) {
        let undone = self.dialog.take().is_some()
            || std::mem::take(&mut self.build.is_on)
            || hand.cancel()
            || game_panels::disengage(&known.state, orders)
            || game_panels::close_all(&known.state, orders)
            || self.story.dialogue.dismiss()
            || self.selection.select(None, orders);
        if !undone {
            self.dialog = Some(Dialog::Menu);
        }
    }
}
