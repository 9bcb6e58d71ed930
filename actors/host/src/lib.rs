//! The actor that serves a world over the Asheron's Call protocol, in ACE's message order.
//!
//! [`Host`] gathers what it needs from the store and the data files, and then hands its mail to the
//! server: connections, logins and the lobby, around a game that knows of none of them. All that it
//! tells a client has been done is in the store by then, so a crash costs only the connections.

mod bans;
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

use content::Content;
use game::world_info;
use runtime::{Actor, ActorId, Context, Shutdown, Tree, tree};
use server::{
    HostPeers,
    host::{Edition, Message},
    store::{self, Saved},
};
use shared::Latest;
use wire::Password;
use world::Assets;

pub use crate::passwords::{OWN_ACCOUNT, OneTimePasswords};
use crate::serving::Server;
pub use game::world_info::first_clock;

const MAX_ACCOUNT_CHARACTERS: usize = 50;

/// Datagrams beyond this many, in the moments before the host is ready, are lost like any others.
const MAX_EARLY_MAIL: usize = 1024;

#[derive(Clone)]
pub struct Setup {
    pub assets: Latest<Assets>,
    pub content: Latest<Content>,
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
    /// The number of the latest that it has begun to read. Any other is out of date.
    newest_edition: u32,
    edition: Option<Edition>,
    saved: Option<Saved>,
    early_mail: Vec<Message>,
    server: Option<Server>,
}

impl Host {
    pub fn new(setup: Setup, peers: HostPeers) -> Self {
        Self {
            setup,
            peers,
            newest_edition: 0,
            edition: None,
            saved: None,
            early_mail: Vec::new(),
            server: None,
        }
    }

    fn read_world(&mut self, ctx: &mut Context<Message>) {
        self.newest_edition += 1;
        let (number, assets, content) =
            (self.newest_edition, self.setup.assets.get(), self.setup.content.get());
        ctx.spawn(move || {
            Message::WorldRead(
                Edition { number, info: world_info::read(&assets, &content), assets, content }
                    .into(),
            )
        });
    }

    fn ask_store(&self, ctx: &mut Context<Message>) {
        ctx.send(&self.peers.store, store::Message::LoadPlayers(ctx.reply(Message::Restored)));
    }

    fn prepare(&mut self, message: Message, ctx: &mut Context<Message>) {
        let fail = |cause| ctx.directory().shut_down(Shutdown::Failed(cause));
        match message {
            Message::WorldRead(edition) if edition.info.start.is_none() => {
                fail("the data files have no dry, open land for the host to start on".to_owned());
            }
            Message::WorldRead(edition) => self.edition = Some(*edition),
            Message::Restored(Ok(saved)) => self.saved = Some(saved),
            Message::Restored(Err(cause)) => fail(cause),
            Message::Received(_) if self.early_mail.len() >= MAX_EARLY_MAIL => {
                tracing::debug!("a datagram came before the host was ready, and found no room");
            }
            early => self.early_mail.push(early),
        }
        if self.saved.is_some()
            && let Some(edition) = self.edition.take()
            && let Some((saved, start)) = self.saved.take().zip(edition.info.start)
        {
            let server = self.server.insert(Server::new(
                &self.setup,
                self.peers.clone(),
                saved,
                edition,
                start,
                ctx,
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
        self.read_world(ctx);
        self.ask_store(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        match (&mut self.server, message) {
            (_, Message::Edited) => self.read_world(ctx),
            (_, Message::WorldRead(edition)) if edition.number != self.newest_edition => {}
            (Some(server), message) => server.handle(message, ctx),
            (None, message) => self.prepare(message, ctx),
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

    fn inspect(&self) -> Tree {
        tree!({
        "world": self.setup.content.get().name,
        "edition": self.newest_edition,
        "serving": self.server.as_ref().map(Server::inspect),
        })
    }
}

#[cfg(test)]
mod tests;
