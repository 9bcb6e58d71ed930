//! The connections to clients: whose each datagram is, and when each link next transmits.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    net::SocketAddr,
    time::Duration,
};

use game::{Outgoing, Scheduler};
use runtime::HopId;
use shared::link::Datagram;
use types::{Moment, ObjectId};
use wire::{LoginRequest, Offer, ServerLink, ServerMessage};

use crate::log::{self, RefusalLog};

/// A link transmits no more often than this, so that a crowd's updates share datagrams.
const PACE: Duration = Duration::from_millis(30);
/// A client may send this many seconds' worth of messages at once, as it does after a stall.
const BURST_SECONDS: f32 = 5.0;

/// Names a connection for good. The id in its packets is only 16 bits, and is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ConnectionId(pub(crate) u64);

pub(crate) struct Connection {
    pub(crate) peer: SocketAddr,
    pub(crate) link: ServerLink,
    pub(crate) account: String,
    /// The name of the character that it last entered the world with.
    pub(crate) character: String,
    pub(crate) stage: Stage,
    /// The characters as the client knows them, since it deletes one by its place in the list.
    pub(crate) listed: Vec<ObjectId>,
    /// Set while a first login has yet to show that it is where it says it is.
    pub(crate) awaits_cookie: bool,
    /// Whether it logged in with the secret of the host's owner.
    pub(crate) is_owners: bool,
    heard_at: Moment,
    /// Messages sent lately. It drains at the permitted rate.
    load: f32,
    /// The latest cause of what is waiting to be transmitted.
    cause: HopId,
    transmitted_at: Option<Moment>,
    transmits_at: Option<Moment>,
}

#[derive(PartialEq)]
pub(crate) enum Stage {
    LoggingIn(LoginRequest),
    Lobby,
    /// In the lobby, while the store creates or deletes a character.
    Waiting,
    Playing(ObjectId),
    /// Refused or booted. It lingers only to get that across.
    Dismissed,
}

#[derive(Default)]
pub(crate) struct Transmitted {
    /// The bytes that each player's link still has waiting.
    pub(crate) backlogs: Vec<(ObjectId, usize)>,
    pub(crate) ended: Vec<ConnectionId>,
}

pub(crate) struct Connections {
    all: BTreeMap<ConnectionId, Connection>,
    by_client_id: BTreeMap<u16, ConnectionId>,
    by_player: BTreeMap<ObjectId, ConnectionId>,
    pub(crate) scheduler: Scheduler<ConnectionId>,
    pub(crate) now: Moment,
    pub(crate) cause: HopId,
    /// Players whose connections have ended, and who must leave the game.
    pub(crate) dropped: Vec<ObjectId>,
    pub(crate) refusals: RefusalLog,
    opened: u64,
    /// Gives the keys for each new connection, by its number.
    pub(crate) offers: Box<dyn Fn(u64) -> Offer>,
}

impl Connection {
    pub(crate) fn is_logged_in(&self) -> bool {
        !matches!(self.stage, Stage::LoggingIn(_) | Stage::Dismissed)
    }

    /// Counts a datagram's messages. Returns whether the client is still within its rate.
    pub(crate) fn count(&mut self, messages: usize, per_second: u32, now: Moment) -> bool {
        let drained =
            (now - std::mem::replace(&mut self.heard_at, now)).as_secs_f32() * per_second as f32;
        self.load = (self.load - drained).max(0.0) + messages as f32;
        self.load <= per_second as f32 * BURST_SECONDS
    }
}

/// Hashed, so that one client's keys say nothing of the next one's.
fn offer_from(seed: u64, number: u64) -> Offer {
    let draw = |purpose: u8| {
        let mut hasher = DefaultHasher::new();
        (seed, number, purpose).hash(&mut hasher);
        hasher.finish()
    };
    Offer {
        client_id: draw(0) as u16,
        cookie: draw(1),
        server_seed: draw(2) as u32,
        client_seed: draw(3) as u32,
    }
}

impl Connections {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            all: BTreeMap::new(),
            by_client_id: BTreeMap::new(),
            by_player: BTreeMap::new(),
            scheduler: Scheduler::default(),
            now: Moment::START,
            cause: HopId::default(),
            dropped: Vec::new(),
            refusals: RefusalLog::default(),
            opened: 0,
            offers: Box::new(move |number| offer_from(seed, number)),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ConnectionId, &Connection)> {
        self.all.iter().map(|(&id, connection)| (id, connection))
    }

    pub(crate) fn get(&self, id: ConnectionId) -> Option<&Connection> {
        self.all.get(&id)
    }

    /// Whatever is done to the link, it transmits soon after.
    pub(crate) fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        let connection = self.all.get_mut(&id)?;
        let due = connection.transmitted_at.map_or(self.now, |last| self.now.max(last + PACE));
        schedule(&mut self.scheduler, id, connection, due);
        Some(connection)
    }

    pub(crate) fn find(&self, client_id: u16, peer: SocketAddr) -> Option<ConnectionId> {
        self.by_client_id.get(&client_id).copied().filter(|id| self.all[id].peer == peer)
    }

    pub(crate) fn playing(&self, player: ObjectId) -> Option<ConnectionId> {
        self.by_player.get(&player).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn players(&self) -> usize {
        self.by_player.len()
    }

    /// `None` if every client id is taken.
    pub(crate) fn open(&mut self, peer: SocketAddr, request: LoginRequest) -> Option<ConnectionId> {
        self.opened += 1;
        let offer = (self.offers)(self.opened);
        let mut ids = (0..=u16::MAX).map(|step| offer.client_id.wrapping_add(step));
        let client_id = ids.find(|id| !self.by_client_id.contains_key(id))?;
        let id = ConnectionId(self.opened);
        let mut connection = Connection {
            peer,
            link: ServerLink::new(Offer { client_id, ..offer }, self.now),
            account: request.account.to_lowercase(),
            stage: Stage::LoggingIn(request),
            character: String::new(),
            listed: Vec::new(),
            awaits_cookie: false,
            is_owners: false,
            heard_at: self.now,
            load: 0.0,
            cause: HopId::default(),
            transmitted_at: None,
            transmits_at: None,
        };
        schedule(&mut self.scheduler, id, &mut connection, self.now);
        self.by_client_id.insert(client_id, id);
        self.all.insert(id, connection);
        Some(id)
    }

    /// Returns the stage that it was at.
    pub(crate) fn set_stage(&mut self, id: ConnectionId, stage: Stage) -> Option<Stage> {
        let connection = self.all.get_mut(&id)?;
        if let Stage::Playing(player) = connection.stage {
            self.by_player.remove(&player);
        }
        if let (Stage::LoggingIn(_), Stage::Lobby) = (&connection.stage, &stage) {
            tracing::info!(account = connection.account, peer = %connection.peer, "joined");
        }
        if let Stage::Playing(player) = stage {
            self.by_player.insert(player, id);
        }
        Some(std::mem::replace(&mut connection.stage, stage))
    }

    /// Ends a connection with a last word. Its player, if any, is dropped.
    pub(crate) fn dismiss(&mut self, id: ConnectionId, last_word: &ServerMessage) {
        let now = self.now;
        match self.all.get(&id) {
            Some(Connection { stage: Stage::LoggingIn(_), peer, account, .. }) => {
                self.refusals.add(*peer, account, log::why_dismissed(last_word), now)
            }
            _ => self.log_leaving(id, "left", &log::why_dismissed(last_word)),
        }
        let Some(connection) = self.get_mut(id).filter(|it| it.stage != Stage::Dismissed) else {
            return;
        };
        connection.link.send(last_word);
        connection.link.close(now);
        if let Some(Stage::Playing(player)) = self.set_stage(id, Stage::Dismissed) {
            self.dropped.push(player);
        }
    }

    pub(crate) fn boot(&mut self, id: ConnectionId, reason: &str) {
        self.dismiss(
            id,
            &ServerMessage::AccountBoot { reason: Some(format!(" because {reason}")) },
        );
    }

    /// Forgets a connection without a word.
    pub(crate) fn hang_up(&mut self, id: ConnectionId) {
        let Some(connection) = self.all.get(&id) else { return };
        self.log_leaving(id, "left", &log::why_hung_up(connection.link.state()));
        if let Stage::Playing(player) = connection.stage {
            self.dropped.push(player);
        }
        self.remove(id);
    }

    /// Says nothing of a client that never joined, or has left already.
    pub(crate) fn log_leaving(&self, id: ConnectionId, what: &str, why: &str) {
        let Some(Connection { peer, account, character, stage, .. }) = self.get(id) else {
            return;
        };
        if let Stage::LoggingIn(_) | Stage::Dismissed = stage {
            return;
        }
        let character = matches!(stage, Stage::Playing(_)).then_some(character.as_str());
        tracing::info!(account, character, %peer, "{what}: {why}");
    }

    fn remove(&mut self, id: ConnectionId) {
        self.set_stage(id, Stage::Dismissed);
        if let Some(gone) = self.all.remove(&id) {
            self.by_client_id.remove(&gone.link.offer().client_id);
        }
    }

    pub(crate) fn send(&mut self, id: ConnectionId, message: &ServerMessage) {
        if let Some(connection) = self.get_mut(id) {
            connection.link.send(message);
        }
    }

    pub(crate) fn deliver(&mut self, Outgoing { to, queue, bytes }: Outgoing) {
        let cause = self.cause;
        if let Some(connection) = self.playing(to).and_then(|id| self.get_mut(id)) {
            connection.cause = connection.cause.max(cause);
            connection.link.send_encoded(queue, bytes);
        }
    }

    /// Has a link transmit at once, whatever its pace.
    pub(crate) fn hurry(&mut self, id: ConnectionId) {
        if let Some(connection) = self.all.get_mut(&id) {
            schedule(&mut self.scheduler, id, connection, self.now);
        }
    }

    /// Lets every link that is due transmit.
    pub(crate) fn transmit(
        &mut self,
        game_time: f64,
        mut send: impl FnMut(Vec<Datagram>, HopId),
    ) -> Transmitted {
        let (now, mut transmitted) = (self.now, Transmitted::default());
        while let Some(id) = self.scheduler.take_due(now) {
            let Some(connection) = self.all.get_mut(&id) else { continue };
            if connection.transmits_at.take_if(|due| *due <= now).is_none() {
                continue;
            }
            let cause = Some(std::mem::take(&mut connection.cause))
                .filter(|&it| it != HopId::default())
                .unwrap_or(self.cause);
            let peer = connection.peer;
            let addressed =
                |wire::Datagram { port, bytes }| Datagram { peer, local_port: port as u8, bytes };
            let datagrams = connection.link.transmit(now, game_time);
            if !datagrams.is_empty() {
                connection.transmitted_at = Some(now);
                send(datagrams.into_iter().map(addressed).collect(), cause);
            }
            if let Stage::Playing(player) = connection.stage {
                transmitted.backlogs.push((player, connection.link.backlog()));
            }
            match connection.link.deadline() {
                Some(due) => schedule(&mut self.scheduler, id, connection, due.max(now + PACE)),
                None => transmitted.ended.push(id),
            }
        }
        transmitted
    }
}

fn schedule(
    scheduler: &mut Scheduler<ConnectionId>,
    id: ConnectionId,
    connection: &mut Connection,
    due: Moment,
) {
    if connection.transmits_at.is_none_or(|planned| due < planned) {
        connection.transmits_at = Some(due);
        scheduler.add(due, id);
    }
}
