//! Takes changes from the file, the console and the settings panel, and passes them on.

use std::{mem, path::PathBuf, sync::Arc, time::Duration};

use client::{Peers, session};
use config::{Edit, Loaded, Problem, Settings, Value};
use parking_lot::Mutex;
use runtime::{Actor, ActorId, Context, Reply, Tree, tree};
use server::HostPeers;
use shared::settings::Message;

use crate::{layers::Layers, owners::Owners};

/// One save is several file events, and the first may find the file empty.
pub(crate) const SETTLING_TIME: Duration = Duration::from_millis(150);

/// To rebuild it after a crash, keep a clone: clones share the settings in force, and the clients.
#[derive(Clone)]
pub struct SettingsActor {
    file: Option<PathBuf>,
    owners: Owners,
    layers: Arc<Mutex<Layers>>,
    settling: bool,
    /// One job uses the file at a time, so that a read never overtakes a save.
    disk_busy: bool,
    unsaved: Vec<Edit>,
    /// Handed to a job, which holds the lock until they are on disk.
    saving: Arc<Mutex<Vec<Edit>>>,
    unread: bool,
    /// The problems found by the last read, so that each is reported only once.
    complaints: Vec<String>,
}

impl SettingsActor {
    /// `settings` are those that the other actors were built with. The actor reads `file` as it
    /// starts, and reports whatever is wrong with it.
    pub fn new(file: Option<PathBuf>, settings: Settings, host: Option<HostPeers>) -> Self {
        Self {
            file,
            owners: Owners { clients: Arc::default(), host },
            layers: Arc::new(Mutex::new(Layers::new(settings))),
            settling: false,
            disk_busy: false,
            unsaved: Vec::new(),
            saving: Arc::default(),
            unread: true,
            complaints: Vec::new(),
        }
    }

    /// Returns the settings to build the client's actors with. It is told of every later change.
    pub fn add_client(&self, client: Peers) -> Settings {
        let layers = self.layers.lock();
        self.owners.clients.lock().push(client);
        layers.in_force().clone()
    }

    pub fn remove_client(&self, client: &Peers) {
        self.owners.clients.lock().retain(|other| other.session.id() != client.session.id());
    }

    /// Makes a change, and tells the owners of whatever now differs.
    fn change<T>(&self, ctx: &mut Context<Message>, change: impl FnOnce(&mut Layers) -> T) -> T {
        let mut layers = self.layers.lock();
        let old = layers.in_force().clone();
        let outcome = change(&mut layers);
        self.owners.tell_changes(&old, layers.in_force(), ctx);
        for key in old.restart_needed_for(layers.in_force()) {
            self.report(format!("{key} needs a restart to take effect."), ctx);
        }
        outcome
    }

    fn get(&self, key: String, reply: Reply<Result<Value, String>>, ctx: &mut Context<Message>) {
        match self.layers.lock().in_force().get(&key) {
            Ok(own) => self.owners.ask(key, own, reply, ctx),
            Err(problem) => reply.send(Err(problem.to_string())),
        }
    }

    fn set(&self, key: &str, value: &str, ctx: &mut Context<Message>) -> Result<(), String> {
        if Settings::needs_restart(key) {
            return Err(format!("{key} needs a restart: set it in the config file"));
        }
        let set = |edit| self.change(ctx, |layers| layers.set_for_this_run(edit));
        Edit::typed(key, value).and_then(set).map_err(|problem| problem.to_string())
    }

    fn save(&mut self, edits: Vec<Edit>, ctx: &mut Context<Message>) {
        match self.change(ctx, |layers| layers.edit_file(&edits)) {
            Ok(()) if self.file.is_some() => self.unsaved.extend(edits),
            Ok(()) => {}
            Err(problem) => self.report(problem.to_string(), ctx),
        }
    }

    fn on_file_read(&mut self, read: Result<Box<Loaded>, Problem>, ctx: &mut Context<Message>) {
        let path = self.file.clone().unwrap_or_default();
        let path = path.display();
        let complaints = match read {
            Ok(loaded) => {
                let Loaded { settings, mistakes, unknown, .. } = *loaded;
                let old = self.layers.lock().in_force().clone();
                self.change(ctx, |layers| layers.replace_file(settings));
                let appliers =
                    Vec::from_iter(self.owners.affected(&old, self.layers.lock().in_force()));
                if !appliers.is_empty() {
                    self.announce(
                        format!("Settings reloaded, and applied by {}.", appliers.join(", ")),
                        ctx,
                    );
                }
                let kept = |problem| format!("{path}, {problem}. Keeping its last good value.");
                let named = |problem| format!("{path}, {problem}");
                mistakes.iter().map(kept).chain(unknown.iter().map(named)).collect()
            }
            Err(problem) => vec![format!("{path}, {problem}. Keeping the last good settings.")],
        };
        for complaint in complaints.iter().filter(|&new| !self.complaints.contains(new)) {
            self.report(complaint.clone(), ctx);
        }
        self.complaints = complaints;
    }

    fn use_disk(&mut self, ctx: &mut Context<Message>) {
        let wanted = !self.disk_busy && (self.unread || !self.unsaved.is_empty());
        let Some(path) = self.file.as_ref().filter(|_| wanted).cloned() else { return };
        self.disk_busy = true;
        if self.unsaved.is_empty() {
            self.unread = false;
            let before = self.layers.lock().file().clone();
            let read = move || path.exists().then(|| config::load(&path, &before).map(Box::new));
            ctx.spawn(move || Message::Read(read()));
        } else {
            self.saving.lock().append(&mut self.unsaved);
            let saving = Arc::clone(&self.saving);
            ctx.spawn(move || {
                let mut edits = saving.lock();
                Message::Saved(config::save(&path, &mem::take(&mut *edits)))
            });
        }
    }

    fn report(&self, text: String, ctx: &mut Context<Message>) {
        tracing::warn!("{text}");
        self.notify(text, ctx);
    }

    fn announce(&self, text: String, ctx: &mut Context<Message>) {
        tracing::info!("{text}");
        self.notify(text, ctx);
    }

    fn notify(&self, text: String, ctx: &mut Context<Message>) {
        for client in self.owners.clients.lock().iter() {
            ctx.send(&client.session, session::Message::Notice(text.clone()));
        }
    }
}

impl Actor for SettingsActor {
    type Message = Message;

    fn started(&mut self, ctx: &mut Context<Message>) {
        self.use_disk(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        self.disk_busy &= !matches!(message, Message::Read(_) | Message::Saved(_));
        match message {
            Message::Get { key, reply } => self.get(key, reply, ctx),
            Message::Set { key, value, reply } => match self.set(&key, &value, ctx) {
                Ok(()) => self.get(key, reply, ctx),
                Err(cause) => reply.send(Err(cause)),
            },
            Message::Diff(reply) => reply.send(self.layers.lock().changes()),
            Message::Save(edits) => self.save(edits, ctx),
            Message::FileTouched => {
                if !mem::replace(&mut self.settling, true) {
                    ctx.after(SETTLING_TIME, Message::FileSettled);
                }
            }
            Message::FileSettled => (self.settling, self.unread) = (false, true),
            // What was read is already out of date.
            Message::Read(_) if !self.unsaved.is_empty() => self.unread = true,
            Message::Read(Some(read)) => self.on_file_read(read, ctx),
            Message::Read(None) | Message::Saved(Ok(())) => {}
            Message::Saved(Err(error)) => self.report(error.to_string(), ctx),
        }
        self.use_disk(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Message>) {
        self.owners.resend(peer, self.layers.lock().in_force(), ctx);
    }

    fn stopping(&mut self, ctx: &mut Context<Message>) {
        let mut edits = self.saving.lock();
        edits.append(&mut self.unsaved);
        let path = self.file.as_deref().filter(|_| !edits.is_empty());
        if let Some(Err(error)) = path.map(|path| config::save(path, &mem::take(&mut *edits))) {
            ctx.directory().note_loss(error.to_string());
        }
    }

    fn inspect(&self) -> Tree {
        tree!({
            "file": self.file.as_ref().map(|it| it.display().to_string()),
            "changed": self.layers.lock().changes(),
            "unsaved": self.unsaved.len(),
            "complaints": self.complaints,
        })
    }
}
