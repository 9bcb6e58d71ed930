//! What outlives the session actor: whom to log in as, what it was doing, and the chat so far.

use std::sync::Arc;

use client::session::ChatLine;
use parking_lot::Mutex;
use shared::link::Datagram;
use wire::Password;

/// What to do on reaching the list of characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Wait for the player.
    Choose,
    /// Play this character, creating it if need be.
    Named(String),
    /// Play the character last played or, if there is none, create one with this name or one like it.
    LastOrCreate(String),
}

/// Kept at the edge. Its clones share a memory, so a rebuilt session carries on from its last.
#[derive(Clone, Debug)]
pub struct Login {
    pub(crate) server: String,
    pub(crate) account: String,
    pub(crate) password: Password,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Debug)]
struct Memory {
    entry: Entry,
    goodbye: Option<Datagram>,
    chat: Arc<Vec<ChatLine>>,
}

impl Login {
    /// `server` is `HOST:PORT`.
    pub fn new(server: String, account: String, password: Password, entry: Entry) -> Self {
        let memory = Arc::new(Mutex::new(Memory { entry, goodbye: None, chat: Arc::default() }));
        Self { server, account, password, memory }
    }

    pub(crate) fn entry(&self) -> Entry {
        self.memory.lock().entry.clone()
    }

    pub(crate) fn set_entry(&self, entry: Entry) {
        self.memory.lock().entry = entry;
    }

    pub(crate) fn chat(&self) -> Arc<Vec<ChatLine>> {
        Arc::clone(&self.memory.lock().chat)
    }

    pub(crate) fn set_chat(&self, chat: Arc<Vec<ChatLine>>) {
        self.memory.lock().chat = chat;
    }

    /// The datagram that ends our latest connection. Until that has ended, ACE ignores login
    /// requests from the same socket.
    pub(crate) fn goodbye(&self) -> Option<Datagram> {
        self.memory.lock().goodbye.clone()
    }

    pub(crate) fn set_goodbye(&self, goodbye: Option<Datagram>) {
        self.memory.lock().goodbye = goodbye;
    }
}
