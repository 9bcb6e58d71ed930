//! The start screen: the sample world, one's own, or a server.
//!
//! It runs before there are any actors, so it reads and saves the config file itself.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    thread,
};

use config::{Edit, Server, Settings};
use egui::{Button, Color32, Context, RichText, ScrollArea, Ui};

use crate::{
    backdrop, server_list,
    settings::SettingsPanel,
    theme::{GREEN, RED},
    widgets::{
        capitals, card, entered, field, list, list_height, note, plain, primary, rule, subheading,
        wide,
    },
};

/// Where the player wants to play.
#[derive(Clone, PartialEq, Eq)]
pub enum Choice {
    SampleWorld,
    /// By its source.
    OwnWorld(PathBuf),
    /// With no account, as a guest.
    Server {
        address: String,
        account: String,
        password: String,
    },
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SampleWorld => f.write_str("the sample world"),
            Self::OwnWorld(source) => source.fmt(f),
            Self::Server { address, account, .. } => {
                write!(f, "{account} on {}", place_of(address))
            }
        }
    }
}

/// What the start screen cannot find out for itself.
pub struct Listing {
    /// Each one's name and source.
    pub own_worlds: Vec<(String, PathBuf)>,
    /// Waits for the network.
    pub is_up: fn(&str) -> bool,
}

/// So many servers are asked at a time whether they are up.
const MAX_ASKED: usize = 16;

pub struct StartScreen {
    listing: Listing,
    /// By address. Each is empty until its server has answered or been given up on.
    up: BTreeMap<String, Arc<OnceLock<bool>>>,
    pub settings: Settings,
    settings_panel: Option<SettingsPanel>,
    pub has_quit: bool,
    config_file: PathBuf,
    saved: Vec<Server>,
    form: Server,
    password: String,
    list_file: String,
    message: Option<(Color32, String)>,
    pub choice: Option<Choice>,
}

impl StartScreen {
    /// `trouble` is why the last choice did not work out.
    pub fn new(
        config_file: &Path,
        settings: Settings,
        listing: Listing,
        trouble: Option<&str>,
    ) -> Self {
        let saved = settings.servers.clone();
        Self {
            settings,
            settings_panel: None,
            has_quit: false,
            listing,
            up: BTreeMap::new(),
            config_file: config_file.to_owned(),
            form: saved.first().cloned().unwrap_or_default(),
            saved,
            password: String::new(),
            list_file: String::new(),
            message: trouble.map(|trouble| (RED, trouble.to_owned())),
            choice: None,
        }
    }

    pub fn show(&mut self, egui: &Context) {
        self.ask_servers();
        backdrop::show(egui);
        if self.settings_panel.is_some() {
            return self.show_settings(egui);
        }
        card(egui, "start", 470.0, |ui| {
            let room = list_height(ui, f32::INFINITY, 40.0);
            ScrollArea::vertical()
                .min_scrolled_height(room)
                .max_height(room)
                .show(ui, |ui| self.contents(ui));
        });
    }

    fn show_settings(&mut self, egui: &Context) {
        let mut edits = Vec::new();
        let is_escaped = egui.input(|input| input.key_pressed(egui::Key::Escape));
        self.settings_panel
            .take_if(|it| it.show(egui, &self.settings, None, &mut edits) || is_escaped);
        edits.retain(|edit| edit.apply(&mut self.settings).is_ok());
        if !edits.is_empty()
            && let Err(error) = config::save(&self.config_file, &edits)
        {
            self.settings_panel = None;
            self.complain(error.to_string());
        }
    }

    fn ask_servers(&mut self) {
        let room =
            MAX_ASKED.saturating_sub(self.up.values().filter(|it| it.get().is_none()).count());
        let unasked: Vec<_> =
            self.saved.iter().filter(|it| !self.up.contains_key(&it.address)).take(room).collect();
        for Server { address, .. } in unasked {
            let (answer, address, is_up) = (
                Arc::clone(self.up.entry(address.clone()).or_default()),
                address.clone(),
                self.listing.is_up,
            );
            thread::spawn(move || answer.set(is_up(&address)));
        }
    }

    fn own_worlds(&mut self, ui: &mut Ui) {
        subheading(ui, "Your worlds");
        ui.horizontal_wrapped(|ui| {
            for (name, source) in &self.listing.own_worlds {
                if ui.button(plain(name)).on_hover_text(source.display().to_string()).clicked() {
                    self.choice = Some(Choice::OwnWorld(source.clone()));
                }
            }
        });
        rule(ui);
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| ui.label(capitals("waygate", 34.0)));
        if wide(ui, primary("Play the sample world")) {
            self.choice = Some(Choice::SampleWorld);
        }
        ui.vertical_centered(|ui| ui.label(note("It needs no game files and no account.")));
        rule(ui);
        if !self.listing.own_worlds.is_empty() {
            self.own_worlds(ui);
        }
        ui.columns_const(|[left, right]| {
            self.saved_servers(left);
            self.login_form(right);
        });
        rule(ui);
        self.import_row(ui);
        if let Some((colour, message)) = &self.message {
            ui.colored_label(*colour, message);
        }
        rule(ui);
        ui.columns_const(|[left, right]| {
            if wide(left, Button::new("Settings")) {
                self.settings_panel = Some(SettingsPanel::default());
            }
            self.has_quit |= wide(right, Button::new("Quit"));
        });
    }

    /// Adds the servers of a `Servers.xml` to those saved.
    pub fn import(&mut self, path: &Path) {
        match server_list::read(path) {
            Ok(import) => {
                let mut message = format!("Servers imported: {}.", import.servers.len());
                if let Some(first) = import.skipped.first() {
                    message += &format!(" Left out: {} ({first}).", import.skipped.len());
                }
                self.message = Some((GREEN, message));
                for server in import.servers {
                    server_list::remember(&mut self.saved, server);
                }
                self.save();
            }
            Err(error) => self.complain(format!("Cannot import {}: {error}", path.display())),
        }
    }

    fn saved_servers(&mut self, ui: &mut Ui) {
        subheading(ui, "Saved servers");
        list(ui, "servers", 164.0, |ui| {
            if self.saved.is_empty() {
                ui.label(note("None yet."));
            }
            for server in &self.saved {
                let name =
                    if server.name.is_empty() { place_of(&server.address) } else { &server.name };
                let state = match self.up.get(&server.address).and_then(|it| it.get()) {
                    Some(true) => RichText::new("up").color(GREEN),
                    Some(false) => RichText::new("down").color(RED),
                    None => note("…"),
                };
                let row = Button::selectable(server.address == self.form.address, name)
                    .right_text(state.small())
                    .truncate();
                let row = row.min_size(egui::vec2(ui.available_width(), 0.0));
                let about = format!("{}\n{}", place_of(&server.address), server.description);
                if ui.add(row).on_hover_text(about.trim()).clicked() {
                    self.form = server.clone();
                    self.password.clear();
                }
            }
        });
    }

    fn login_form(&mut self, ui: &mut Ui) {
        subheading(ui, "Join a server");
        let mut submitted = false;
        for (text, hint) in [
            (&mut self.form.name, "Name (optional)"),
            (&mut self.form.address, "Address"),
            (&mut self.form.account, "Account"),
            (&mut self.password, "Password"),
        ] {
            let edit = field(text, hint).password(hint == "Password");
            submitted |= entered(&ui.add(edit).accessible_name(hint));
        }
        ui.horizontal(|ui| {
            if ui.add(primary("Connect")).clicked() || submitted {
                self.connect();
            }
            if ui.button("Save").clicked() {
                self.remember_form();
            }
            let known = self.saved.iter().position(|saved| saved.address == self.form.address);
            if let Some(index) = known.filter(|_| ui.button("Forget").clicked()) {
                self.saved.remove(index);
                self.save();
            }
        });
    }

    fn import_row(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let hint = "Path of Servers.xml, or drop the file here";
            let edit = field(&mut self.list_file, hint).desired_width(ui.available_width() - 80.0);
            let submitted = entered(&ui.add(edit).accessible_name("Servers.xml"));
            if ui.button("Import").clicked() || submitted {
                // Windows' "Copy as path" adds the quotes.
                self.import(&PathBuf::from(self.list_file.trim().trim_matches('"')));
            }
        });
    }

    fn connect(&mut self) {
        if !self.remember_form() {
            return;
        }
        let Server { address, account, .. } = self.form.clone();
        if account.is_empty() != self.password.is_empty() {
            return self.complain(
                "Enter your account and its password. For a friend's world, leave both empty."
                    .to_owned(),
            );
        }
        self.choice = Some(Choice::Server { address, account, password: self.password.clone() });
    }

    /// Returns whether the form names a server.
    fn remember_form(&mut self) -> bool {
        match server_list::address(&self.form.address) {
            Ok(address) => self.form.address = address,
            Err(cause) => {
                self.complain(format!("That is no server: {cause}."));
                return false;
            }
        }
        self.message = None;
        self.form.account = self.form.account.trim().to_owned();
        server_list::remember(&mut self.saved, self.form.clone());
        self.save();
        true
    }

    fn save(&mut self) {
        if let Err(error) = config::save(&self.config_file, &[Edit::set("servers", &self.saved)]) {
            self.complain(error.to_string());
        }
    }

    fn complain(&mut self, message: String) {
        self.message = Some((RED, message));
    }
}

/// Without the key and the invitation.
fn place_of(address: &str) -> &str {
    address.split('/').next().unwrap_or(address)
}
