//! The state of the network. It changes only by the store's own records, and keeps a journal of
//! them, so what is saved cannot differ from what is played.

use std::sync::Arc;

use content::{Content, GateTerms};
use records::gates::{Asker, Entries, Spot};
use server::gates::{Change, Connection, GateRecord, Key, Record};
use types::gate::{Address, GateOutcome};

use crate::{
    grid,
    state::{State, frame_spots},
};

const CHEVRONS: u8 = Address::LENGTH as u8;

/// A refusal is a sentence for the player. A refused action changes nothing.
pub(crate) type Outcome = Result<GateOutcome, String>;

pub(crate) struct Network {
    pub(crate) content: Arc<Content>,
    pub(crate) settings: config::Gates,
    /// The host's game clock, in seconds.
    pub(crate) now: f64,
    pub(crate) state: State,
    journal: Vec<Change>,
    /// What may look different since this was last taken.
    pub(crate) touched: Entries,
}

impl Network {
    pub(crate) fn new(content: Arc<Content>, settings: config::Gates, now: f64) -> Self {
        Self {
            content,
            settings,
            now,
            state: State::default(),
            journal: Vec::new(),
            touched: Entries::default(),
        }
    }

    /// `None` for a gate that is not the world's own.
    pub(crate) fn terms(&self, gate: &GateRecord) -> Option<&GateTerms> {
        let name = gate.source_name.as_ref()?;
        self.content.gates.iter().find(|it| it.name == *name).map(|it| &it.terms)
    }

    pub(crate) fn assembled(&self, address: Address) -> Option<&GateRecord> {
        self.state.gates.get(&address).filter(|gate| gate.assembled)
    }

    /// Each connection once.
    pub(crate) fn connections(&self) -> impl Iterator<Item = &Connection> {
        self.state.connections_by_age()
    }

    pub(crate) fn put(&mut self, record: Record) {
        let key = record.key();
        self.journal.push(Change::Put(record.clone()));
        self.touch(&key);
        self.state.insert(record);
        self.touch(&key);
    }

    pub(crate) fn delete(&mut self, key: Key) {
        self.touch(&key);
        self.state.remove(&key);
        self.journal.push(Change::Delete(key));
    }

    fn touch(&mut self, key: &Key) {
        let Self { state, touched, .. } = self;
        match *key {
            Key::Block(spot) | Key::Link(spot) => _ = touched.spots.insert(spot),
            Key::Gate(address) | Key::Connection { source: address } => {
                touched.gates.insert(address);
                touched.gates.extend(
                    state
                        .connections
                        .get(&address)
                        .iter()
                        .flat_map(|it| [it.source, it.destination]),
                );
                let gate = state.gates.get(&address).filter(|_| matches!(key, Key::Gate(_)));
                touched.spots.extend(gate.into_iter().flat_map(frame_spots));
            }
            Key::Realm(_) | Key::BookEntry { .. } => {}
        }
    }

    /// Those with chevrons still to lock.
    fn dialling(&self) -> impl Iterator<Item = &Connection> {
        self.state.connections_by_age().rev().take_while(|it| !self.is_open(it))
    }

    /// The changes that the store has not been told of.
    pub(crate) fn journal(&mut self) -> &mut Vec<Change> {
        &mut self.journal
    }

    /// The gate chosen for it, or else the nearest. `None` if the chosen gate is broken.
    pub(crate) fn linked_gate(&self, dhd: Spot) -> Option<Address> {
        let is_assembled = |gate: &Address| self.assembled(*gate).is_some();
        match self.state.links.get(&dhd) {
            Some(chosen) => Some(*chosen).filter(is_assembled),
            None => {
                let nearby = grid::near(&self.state.addresses, dhd, self.settings.dhd_radius);
                nearby.into_iter().map(|(_, gate)| *gate).find(is_assembled)
            }
        }
    }

    /// Moves the clock on, and ends the connections that have timed out.
    pub(crate) fn advance_to(&mut self, now: f64) {
        let has_locked =
            |it: &&Connection| self.lock_times(it).any(|time| self.now < time && time <= now);
        let locked: Vec<_> =
            self.dialling().filter(has_locked).flat_map(|it| [it.source, it.destination]).collect();
        self.touched.gates.extend(locked);
        self.now = self.now.max(now);
        let expired = self.connections().take_while(|it| self.now >= self.end_of(it));
        for source in expired.map(|it| it.source).collect::<Vec<_>>() {
            self.delete(Key::Connection { source });
        }
    }

    /// It is open once all seven have locked.
    pub(crate) fn chevrons_locked(&self, connection: &Connection) -> u8 {
        self.lock_times(connection).filter(|&time| time <= self.now).count() as u8
    }

    pub(crate) fn is_open(&self, connection: &Connection) -> bool {
        self.chevrons_locked(connection) == CHEVRONS
    }

    /// When a chevron next locks or a connection next times out.
    pub(crate) fn next_change(&self) -> Option<f64> {
        let first_end = self.connections().next().map(|it| self.end_of(it));
        let times = self.dialling().flat_map(|it| self.lock_times(it)).chain(first_end);
        times.filter(|&time| time > self.now).min_by(f64::total_cmp)
    }

    fn lock_times(&self, connection: &Connection) -> impl Iterator<Item = f64> {
        let each = self.settings.dial_seconds / f64::from(CHEVRONS);
        (1..=CHEVRONS).map(move |chevron| connection.started + each * f64::from(chevron))
    }

    pub(crate) fn end_of(&self, connection: &Connection) -> f64 {
        connection.started + self.settings.timeout_seconds
    }
}

pub(crate) fn check_owner(asker: &Asker, owner: &str, verb: &str) -> Result<(), String> {
    if asker.is_admin || asker.account == owner {
        return Ok(());
    }
    Err(format!("Only its builder or an admin may {verb} that."))
}
