//! From a login request to the lobby: limits, passwords, and new accounts.

use std::{
    collections::{BTreeMap, VecDeque},
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use crate::MAX_ACCOUNT_CHARACTERS;
use runtime::{Context, Reply};
use server::{
    host::Message,
    store::{Account, Change},
};
use types::Moment;
use wire::{CharacterError, LinkState, LoginRequest, Password, ServerMessage, names};

use crate::{
    bans::Bans,
    connections::{Connection, ConnectionId, Connections, Stage},
    lobby,
    passwords::{OWN_ACCOUNT, OneTimePasswords, check},
    policy::Policy,
    roster::Roster,
    write_queue::{Then, WriteQueue},
};

/// With this many changes waiting for the store, the host lets nobody else in.
const MAX_UNSAVED: usize = 1024;
const MAX_CHECKS_AT_ONCE: usize = 2;
/// Connections beyond the limit that may exist at once, only to be told that the host is full.
const ROOM_FOR_REFUSALS: usize = 64;
/// One address may have this share of all connections unfinished: logging in, or being refused.
const UNFINISHED_SHARE: usize = 2;
/// An address may fail on this many accounts before it is refused for all, since neighbours may
/// share it.
const ACCOUNTS_GUESSED: usize = 10;
const FAILURE_MEMORY: Duration = Duration::from_secs(60);
const MAX_FAILURES: usize = 10_000;

pub(crate) struct Authenticator {
    one_time_passwords: OneTimePasswords,
    unchecked: VecDeque<ConnectionId>,
    checking: BTreeMap<ConnectionId, Attempt>,
    /// Oldest first.
    failures: VecDeque<(Moment, Attempt)>,
}

struct Attempt {
    address: IpAddr,
    account: String,
}

impl Authenticator {
    pub(crate) fn new(one_time_passwords: OneTimePasswords) -> Self {
        let (unchecked, checking, failures) = Default::default();
        Self { one_time_passwords, unchecked, checking, failures }
    }

    fn note_failure(&mut self, attempt: Attempt, now: Moment) {
        if self.failures.len() == MAX_FAILURES {
            self.failures.pop_front();
        }
        self.failures.push_back((now, attempt));
    }

    fn has_failed_too_often(&mut self, attempt: &Attempt, limit: usize, now: Moment) -> bool {
        while self.failures.pop_front_if(|(at, _)| now - *at > FAILURE_MEMORY).is_some() {}
        let failures = self.failures.iter().filter(|(_, failed)| failed.address == attempt.address);
        let on_account = failures.clone().filter(|(_, failed)| failed.account == attempt.account);
        on_account.count() >= limit || failures.count() >= limit * ACCOUNTS_GUESSED
    }
}

/// The parts of the host that a login touches.
pub(crate) struct Login<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) connections: &'a mut Connections,
    pub(crate) authenticator: &'a mut Authenticator,
    pub(crate) roster: &'a mut Roster,
    pub(crate) bans: &'a Bans,
    pub(crate) writes: &'a mut WriteQueue,
}

impl Login<'_> {
    pub(crate) fn begin_login(&mut self, peer: SocketAddr, request: LoginRequest) {
        let is_repeat = |it: &Connection| {
            it.peer == peer && matches!(&it.stage, Stage::LoggingIn(first) if *first == request)
        };
        let repeated = self.connections.iter().find(|(_, it)| is_repeat(it)).map(|(id, _)| id);
        if let Some(connection) = repeated.and_then(|id| self.connections.get_mut(id)) {
            return connection.link.offer_again();
        }
        if !self.make_room_for(peer.ip()) {
            return tracing::debug!(%peer, "no room even to refuse a login");
        }
        let Some(id) = self.connections.open(peer, request.clone()) else { return };
        let error = |error| Some(ServerMessage::CharacterError(error));
        let refusal =
            match request.password.as_ref().filter(|password| !password.reveal().is_empty()) {
                _ if !request.is_current_version() => {
                    return self.connections.boot(id, "this host speaks protocol version 1802");
                }
                _ if self.is_full() => error(CharacterError::FULL_OR_CLOSED),
                Some(_) if is_account_name(&request.account) => None,
                _ => error(CharacterError::ACCOUNT_INVALID),
            };
        match refusal {
            Some(refusal) => self.connections.dismiss(id, &refusal),
            None => self.authenticate(id),
        }
    }

    pub(crate) fn cookie_returned(
        &mut self,
        peer: SocketAddr,
        cookie: u64,
    ) -> Option<ConnectionId> {
        let was_offered = |it: &Connection| it.link.offer().cookie == cookie && it.peer == peer;
        let (id, _) = self.connections.iter().find(|(_, it)| was_offered(it))?;
        if std::mem::take(&mut self.connections.get_mut(id)?.awaits_cookie) {
            self.authenticator.unchecked.push_back(id);
        }
        Some(id)
    }

    pub(crate) fn start_password_checks(&mut self, ctx: &mut Context<Message>) {
        while self.authenticator.checking.len() < MAX_CHECKS_AT_ONCE
            && let Some(id) = self.authenticator.unchecked.pop_front()
        {
            let Some((peer, name, password)) = self.credentials(id) else { continue };
            let attempt = Attempt { address: peer.ip(), account: name.clone() };
            let limit = self.policy.settings.max_login_attempts_per_minute as usize;
            if self.authenticator.has_failed_too_often(&attempt, limit, ctx.now()) {
                self.connections
                    .boot(id, "too many logins from your address have failed; wait a minute");
                continue;
            }
            let hash = self.roster.account(&name).and_then(|account| account.password_hash.clone());
            self.authenticator.checking.insert(id, attempt);
            ctx.spawn(move || {
                let account =
                    check(&password, hash).map(|hash| Account { name, password_hash: Some(hash) });
                Message::PasswordChecked { login: id.0, account }
            });
        }
    }

    pub(crate) fn password_checked(&mut self, id: ConnectionId, account: Option<Account>) {
        let Some(attempt) = self.authenticator.checking.remove(&id) else { return };
        let Some(account) = account else { return self.refuse_password(id, attempt) };
        match self.roster.account(&account.name).and_then(|known| known.password_hash.as_ref()) {
            // Someone else made the account meanwhile, so it has a password to check against now.
            Some(hash) if Some(hash) != account.password_hash.as_ref() => {
                self.authenticator.unchecked.push_front(id)
            }
            _ => self.admit_once_stored(id, account),
        }
    }

    pub(crate) fn account_stored(&mut self, id: ConnectionId, account: Account, is_saved: bool) {
        if is_saved {
            self.roster.put_account(account, true);
            self.admit(id);
        } else {
            self.connections.boot(id, "the host could not save your account");
        }
    }

    /// Opens the lobby to a login that has both its password checked and its cookie returned.
    pub(crate) fn greet_if_connected(&mut self, id: ConnectionId) {
        let is_ready = |it: &&Connection| {
            matches!(it.stage, Stage::LoggingIn(_)) && it.link.state() == LinkState::Connected
        };
        let Some(peer) = self.connections.get(id).filter(is_ready).map(|it| it.peer) else {
            return;
        };
        if let Some((earlier, earlier_peer)) = self.rival_of(id) {
            // From the same socket it is one client starting again, deaf to the old link.
            match earlier_peer == peer {
                true => self.connections.hang_up(earlier),
                false => self.connections.dismiss(
                    earlier,
                    &ServerMessage::CharacterError(CharacterError::ACCOUNT_IN_USE),
                ),
            }
        }
        if let Some(connection) = self.connections.get(id) {
            self.authenticator.one_time_passwords.use_up(&connection.account);
        }
        lobby::open(self.connections, self.roster, self.policy, id);
    }

    fn authenticate(&mut self, id: ConnectionId) {
        let Some((peer, name, password)) = self.credentials(id) else { return };
        let known = self.roster.account(&name).cloned();
        let has_password = known.as_ref().is_some_and(|account| account.password_hash.is_some());
        // The owner's secret opens any account, so that they can play several characters.
        let owners = self
            .policy
            .owner
            .clone()
            .filter(|(owner, secret)| *owner == name || *secret == password);
        let owners = owners.map(|(_, secret)| secret);
        self.connections
            .get_mut(id)
            .into_iter()
            .for_each(|it| it.is_owners = owners.as_ref() == Some(&password));
        let once = self.authenticator.one_time_passwords.of(&name).filter(|_| !has_password);
        match owners.or(once) {
            Some(expected) if expected == password => {
                self.admit_once_stored(id, known.unwrap_or(Account { name, password_hash: None }));
            }
            Some(_) if !has_password => {
                self.refuse_password(id, Attempt { address: peer.ip(), account: name })
            }
            _ if !has_password && (known.is_some() || name == OWN_ACCOUNT) => {
                self.connections
                    .boot(id, "this account has no password; the host's owner can give it one");
            }
            _ if !has_password && !self.policy.settings.create_accounts => {
                self.connections
                    .dismiss(id, &ServerMessage::CharacterError(CharacterError::NO_SUCH_ACCOUNT));
            }
            _ if !has_password && let Err(why) = names::check_name(&name) => {
                self.connections.boot(id, &why)
            }
            _ if has_password => self.authenticator.unchecked.push_back(id),
            // No account is made, and no password hashed, for a request that nobody stands behind.
            _ => self.connections.get_mut(id).into_iter().for_each(|it| it.awaits_cookie = true),
        }
    }

    /// A ban is told only to one who knows the password.
    fn admit_once_stored(&mut self, id: ConnectionId, account: Account) {
        let Some((peer, ..)) = self.credentials(id) else { return };
        if let Some(why) = self.bans.refusal(
            &account.name,
            self.roster.account(&account.name).is_none(),
            peer.ip(),
        ) {
            self.connections.boot(id, &why);
        } else if self.roster.is_stored(&account) {
            self.admit(id);
        } else {
            self.roster.put_account(account.clone(), false);
            self.writes.add(Change::Account(account), Then::Admit(id));
        }
    }

    fn admit(&mut self, id: ConnectionId) {
        let Some((peer, ..)) = self.credentials(id) else { return };
        if let Some((earlier, _)) =
            self.rival_of(id).filter(|&(_, earlier_peer)| earlier_peer != peer)
        {
            for both in [earlier, id] {
                self.connections
                    .dismiss(both, &ServerMessage::CharacterError(CharacterError::ACCOUNT_IN_USE));
            }
        } else if let Some(connection) = self.connections.get_mut(id) {
            connection.link.admit();
            self.greet_if_connected(id);
        }
    }

    /// The connection that is already past login on the same account.
    fn rival_of(&self, id: ConnectionId) -> Option<(ConnectionId, SocketAddr)> {
        let account = &self.connections.get(id)?.account;
        let mut finished = self.connections.iter().filter(|(_, it)| it.is_logged_in());
        finished
            .find(|(other, it)| *other != id && it.account == *account)
            .map(|(other, it)| (other, it.peer))
    }

    /// `None` once the connection is no longer logging in.
    fn credentials(&self, id: ConnectionId) -> Option<(SocketAddr, String, Password)> {
        let Connection { peer, account, stage: Stage::LoggingIn(request), .. } =
            self.connections.get(id)?
        else {
            return None;
        };
        Some((*peer, account.clone(), request.password.clone()?))
    }

    fn refuse_password(&mut self, id: ConnectionId, attempt: Attempt) {
        self.authenticator.note_failure(attempt, self.connections.now);
        self.connections.boot(id, "the password entered for this account was not correct");
    }

    fn is_full(&self) -> bool {
        let open = self.connections.iter().filter(|(_, it)| it.stage != Stage::Dismissed).count();
        open > self.policy.settings.max_connections || self.writes.len() >= MAX_UNSAVED
    }

    /// An address with more than its share of unfinished connections loses the oldest of them.
    fn make_room_for(&mut self, address: IpAddr) -> bool {
        let unfinished =
            self.connections.iter().filter(|(_, it)| it.peer.ip() == address && !it.is_logged_in());
        let unfinished: Vec<_> = unfinished.map(|(id, _)| id).collect();
        if unfinished.len()
            > (self.policy.settings.max_connections / UNFINISHED_SHARE).max(ROOM_FOR_REFUSALS / 2)
        {
            self.authenticator.unchecked.retain(|&id| id != unfinished[0]);
            self.connections.hang_up(unfinished[0]);
        }
        self.connections.len() < self.policy.settings.max_connections + ROOM_FOR_REFUSALS
    }
}

/// Hashes the password that the host's owner has chosen for an account.
pub(crate) fn set_password(
    account: &str,
    password: Password,
    reply: Reply<Result<(), String>>,
    ctx: &mut Context<Message>,
) {
    if !is_account_name(account) {
        return reply
            .send(Err(format!("an account's name has 1 to {MAX_ACCOUNT_CHARACTERS} characters")));
    }
    if !(1..=Password::MAX_BYTES).contains(&password.reveal().len()) {
        return reply.send(Err(format!("a password has 1 to {} bytes", Password::MAX_BYTES)));
    }
    let name = account.to_lowercase();
    ctx.spawn(move || {
        Message::PasswordHashed(Account { name, password_hash: check(&password, None) }, reply)
    });
}

fn is_account_name(name: &str) -> bool {
    (1..=MAX_ACCOUNT_CHARACTERS).contains(&name.chars().count()) && !name.contains(char::is_control)
}
