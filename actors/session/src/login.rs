//! What outlives the session actor: whom to log in as, what it was doing, and the chat so far.

use std::sync::Arc;

use parking_lot::Mutex;
use shared::link::Datagram;
use state::{Entry, Memory, ObjectPool};
use wire::Password;

/// Kept at the edge. Its clones share a memory, so a rebuilt session carries on from its last.
#[derive(Clone, Debug)]
pub struct Login {
    pub(crate) server: String,
    pub(crate) account: String,
    /// Empty for a guest, whose password comes from the link.
    pub(crate) password: Password,
    /// Whether the link must first find out what kind of server it is.
    pub(crate) asks_link: bool,
    pub(crate) objects: Arc<Mutex<ObjectPool>>,
    pub(crate) rewinding: crate::rewinding::Rewinding,
    memory: Arc<Mutex<Memory>>,
    goodbye: Arc<Mutex<Option<Datagram>>>,
}

impl Login {
    /// `server` is `HOST:PORT`.
    pub fn new(server: String, account: String, password: Password, entry: Entry) -> Self {
        let memory = Arc::new(Mutex::new(Memory { entry, ..Memory::default() }));
        Self {
            server,
            account,
            password,
            asks_link: false,
            objects: Arc::default(),
            rewinding: Default::default(),
            memory,
            goodbye: Arc::default(),
        }
    }

    /// For a server on a real network, whose address may have a key and an invitation.
    pub fn asking_link(self, asks_link: bool) -> Self {
        Self { asks_link, ..self }
    }

    /// For a character among others, which are likely to see the same things.
    pub fn sharing(self, objects: Arc<Mutex<ObjectPool>>) -> Self {
        Self { objects, ..self }
    }

    pub fn noting_in(self, rewind: Option<Arc<dyn client::rewind::Rewind>>) -> Self {
        Self { rewinding: crate::rewinding::Rewinding(rewind), ..self }
    }

    pub(crate) fn memory(&self) -> Memory {
        self.memory.lock().clone()
    }

    pub(crate) fn remember(&self, memory: Memory) {
        *self.memory.lock() = memory;
    }

    /// The datagram that ends our latest connection. Until that has ended, ACE ignores login
    /// requests from the same socket.
    pub(crate) fn goodbye(&self) -> Option<Datagram> {
        self.goodbye.lock().clone()
    }

    pub(crate) fn set_goodbye(&self, goodbye: Option<Datagram>) {
        *self.goodbye.lock() = goodbye;
    }
}
