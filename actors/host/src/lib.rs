//! The actor that serves a world over the Asheron's Call protocol, in ACE's message order.
//!
//! [`Host`] gathers what it needs from the store and the data files, and then hands its mail to the
//! server: connections, logins and the lobby, around a game that knows of none of them. All that it
//! tells a client has been done is in the store by then, so a crash costs only the connections.

mod chat_limit;
mod connections;
mod lobby;
mod log;
mod login;
mod passwords;
mod policy;
mod roster;
mod serving;
mod write_queue;

use std::sync::Arc;

use content::Content;
use game::{Game, world_info};
use records::WorldInfo;
use runtime::{Actor, ActorId, Context, Shutdown};
use server::{
    HostPeers,
    host::Message,
    store::{self, Saved},
};
use wire::Password;
use world::Assets;

pub use crate::passwords::{OWN_ACCOUNT, OneTimePasswords};
use crate::serving::Server;
pub use game::world_info::first_clock;

/// Datagrams beyond this many, in the moments before the host is ready, are lost like any others.
const MAX_EARLY_MAIL: usize = 1024;

#[derive(Clone)]
pub struct Setup {
    pub assets: Arc<Assets>,
    pub content: Arc<Content>,
    /// The player of an embedded host: an admin whose password lasts for this run only.
    pub owner: Option<(String, Password)>,
    /// Accounts, in any letter case.
    pub admins: Vec<String>,
    pub one_time_passwords: OneTimePasswords,
    pub settings: config::Host,
}

pub struct Host {
    setup: Setup,
    peers: HostPeers,
    info: Option<WorldInfo>,
    saved: Option<Saved>,
    early_mail: Vec<Message>,
    server: Option<Server>,
}

impl Host {
    pub fn new(setup: Setup, peers: HostPeers) -> Self {
        Self { setup, peers, info: None, saved: None, early_mail: Vec::new(), server: None }
    }

    fn ask_store(&self, ctx: &mut Context<Message>) {
        ctx.send(&self.peers.store, store::Message::LoadPlayers(ctx.reply(Message::Restored)));
    }

    fn prepare(&mut self, message: Message, ctx: &mut Context<Message>) {
        let fail = |cause| ctx.directory().shut_down(Shutdown::Failed(cause));
        match message {
            Message::WorldRead(info) if info.start.is_none() => {
                fail("the data files have no dry, open land for the host to start on".to_owned());
            }
            Message::WorldRead(info) => self.info = Some(*info),
            Message::Restored(Ok(saved)) => self.saved = Some(saved),
            Message::Restored(Err(cause)) => fail(cause),
            Message::Received(_) if self.early_mail.len() >= MAX_EARLY_MAIL => {
                tracing::debug!("a datagram came before the host was ready, and found no room");
            }
            early => self.early_mail.push(early),
        }
        if self.saved.is_some()
            && let Some(info @ WorldInfo { start: Some(start), .. }) = self.info.take()
            && let Some(mut saved) = self.saved.take()
        {
            let (content, state) =
                (Arc::clone(&self.setup.content), std::mem::take(&mut saved.game));
            let game = Game::new(content, start, info, saved.clock, state, ctx.seed());
            let server = self.server.insert(Server::new(
                &self.setup,
                self.peers.clone(),
                saved,
                game,
                ctx.seed(),
            ));
            std::mem::take(&mut self.early_mail)
                .into_iter()
                .for_each(|message| server.handle(message, ctx));
        }
    }
}

impl Actor for Host {
    type Message = Message;

    fn started(&mut self, ctx: &mut Context<Message>) {
        let Setup { assets, content, .. } = self.setup.clone();
        ctx.spawn(move || Message::WorldRead(world_info::read(&assets, &content).into()));
        self.ask_store(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        match &mut self.server {
            Some(server) => server.handle(message, ctx),
            None => self.prepare(message, ctx),
        }
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Message>) {
        match &mut self.server {
            Some(server) => server.peer_restarted(peer, ctx),
            None if peer == self.peers.store.id() => self.ask_store(ctx),
            None => {}
        }
    }

    fn stopping(&mut self, ctx: &mut Context<Message>) {
        if let Some(server) = &mut self.server {
            server.shut_down(ctx);
        }
    }
}

#[cfg(test)]
mod tests;
