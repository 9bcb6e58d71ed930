//! The clients of one process, as they know each other.
//!
//! Each posts its latest state here, so that one that is stuck holds up no other. Adding and removing
//! them is for the process, on its main thread.

use std::{collections::BTreeMap, sync::Arc};

use api::ClientState;
use parking_lot::Mutex;
use runtime::{Directory, Reply};
use serde::{Deserialize, Serialize};
use shared::Saved;

use crate::Peers;

#[derive(Clone, Default)]
pub struct Party {
    roll: Arc<Mutex<Roll>>,
    pub groups: Saved<Groups>,
}

#[derive(Default)]
struct Roll {
    members: Vec<Member>,
    /// The one that has the window, if there is one, and the loudspeakers.
    shown: Option<Directory>,
    requests: Vec<Request>,
    /// Those that were typed into the window, by account, until that joins.
    passwords: BTreeMap<String, wire::Password>,
    wake: Option<Box<dyn Fn() + Send>>,
}

#[derive(Clone)]
pub struct Member {
    pub account: String,
    /// The character that it plays, or last played, or is to play.
    pub name: String,
    pub directory: Directory,
    pub peers: Peers,
    pub state: Arc<ClientState>,
    /// What its navigation is doing.
    pub doing: Option<String>,
    pub rewind: Option<Arc<dyn crate::rewind::Rewind>>,
}

pub enum Request {
    Join(Login, Reply<Result<Member, String>>),
    Leave(Directory, Reply<Result<(), String>>),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Groups {
    pub groups: BTreeMap<String, Vec<Login>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Login {
    pub account: String,
    pub character: String,
}

impl Party {
    pub fn new(groups: Saved<Groups>) -> Self {
        Self { roll: Arc::default(), groups }
    }

    /// In the order in which they joined.
    pub fn members(&self) -> Vec<Member> {
        self.roll.lock().members.clone()
    }

    /// By its whole name, in any letter case.
    pub fn named(&self, name: &str) -> Option<Member> {
        let key = wire::names::key(name);
        self.roll.lock().members.iter().find(|it| wire::names::key(&it.name) == key).cloned()
    }

    pub fn add(&self, member: Member) {
        self.roll.lock().members.push(member);
    }

    pub fn remove(&self, client: &Directory) {
        self.roll.lock().members.retain(|it| it.directory != *client);
    }

    pub fn post(&self, client: &Directory, change: impl FnOnce(&mut Member)) {
        self.roll.lock().members.iter_mut().find(|it| it.directory == *client).map(change);
    }

    /// The one last asked for, or else the first.
    pub fn shown(&self) -> Option<Directory> {
        let Roll { members, shown, .. } = &*self.roll.lock();
        let asked = members.iter().find(|it| Some(&it.directory) == shown.as_ref());
        asked.or(members.first()).map(|it| it.directory.clone())
    }

    pub fn show(&self, client: Directory) {
        self.change_for_the_process(|roll| roll.shown = Some(client));
    }

    pub fn request(&self, request: Request) {
        self.change_for_the_process(|roll| roll.requests.push(request));
    }

    pub fn offer_password(&self, account: &str, password: wire::Password) {
        self.roll.lock().passwords.insert(account.to_lowercase(), password);
    }

    pub fn take_password(&self, account: &str) -> Option<wire::Password> {
        self.roll.lock().passwords.remove(&account.to_lowercase())
    }

    pub fn has_requests(&self) -> bool {
        !self.roll.lock().requests.is_empty()
    }

    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.roll.lock().requests)
    }

    /// `wake` is called when the process has something to do.
    pub fn wake_with(&self, wake: impl Fn() + Send + 'static) {
        self.roll.lock().wake = Some(Box::new(wake));
    }

    fn change_for_the_process(&self, change: impl FnOnce(&mut Roll)) {
        let mut roll = self.roll.lock();
        change(&mut roll);
        roll.wake.iter().for_each(|wake| wake());
    }
}
