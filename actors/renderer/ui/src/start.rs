//! The start screen: the sample world, or a server.
//!
//! It runs before there are any actors, so it reads and saves the config file itself.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use config::{Edit, Server};
use egui::{Button, Color32, Context, ScrollArea, Ui};

use crate::{
    backdrop, server_list,
    theme::{GREEN, RED},
    widgets::{
        capitals, card, entered, field, list, list_height, note, primary, rule, subheading, wide,
    },
};

/// Where the player wants to play.
#[derive(Clone, PartialEq, Eq)]
pub enum Choice {
    SampleWorld,
    Server { address: String, account: String, password: String },
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SampleWorld => f.write_str("the sample world"),
            Self::Server { address, account, .. } => write!(f, "{account} on {address}"),
        }
    }
}

pub struct StartScreen {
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
    pub fn new(config_file: &Path, saved: Vec<Server>, trouble: Option<&str>) -> Self {
        Self {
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
        backdrop::show(egui);
        card(egui, "start", 470.0, |ui| {
            let room = list_height(ui, f32::INFINITY, 40.0);
            ScrollArea::vertical()
                .min_scrolled_height(room)
                .max_height(room)
                .show(ui, |ui| self.contents(ui));
        });
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| ui.label(capitals("waygate", 34.0)));
        if wide(ui, primary("Play the sample world")) {
            self.choice = Some(Choice::SampleWorld);
        }
        ui.vertical_centered(|ui| ui.label(note("It needs no game files and no account.")));
        rule(ui);
        ui.columns_const(|[left, right]| {
            self.saved_servers(left);
            self.login_form(right);
        });
        rule(ui);
        self.import_row(ui);
        if let Some((colour, message)) = &self.message {
            ui.colored_label(*colour, message);
        }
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
                let name = if server.name.is_empty() { &server.address } else { &server.name };
                let row = Button::selectable(server.address == self.form.address, name).truncate();
                let about = format!("{}\n{}", server.address, server.description);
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
            (&mut self.form.address, "host:port"),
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
        if account.is_empty() || self.password.is_empty() {
            return self.complain("Enter your account and its password.".to_owned());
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
