//! Dial devices, and the making and ending of connections.

use records::gates::{Asker, Spot};
use server::gates::{GateRecord, Key, Record};
use types::{
    Position,
    gate::{Address, Block, BlockKind, BookEntry, DhdScreen, GateOutcome},
};

use crate::{
    building::check_owner,
    grid::{self, Placed, snap, spot_of},
    network::{Connection, Network, Outcome},
};

/// How far a DHD may be from a gate chosen for it, so that nobody works a gate from afar.
pub(crate) const MAX_LINK: f32 = 64.0;
const BOOK_ENTRIES: usize = 64;
const CHEVRONS: u8 = Address::LENGTH as u8;

impl Network {
    /// The first two checks of dialling: there is a DHD in reach, and it has a gate.
    pub(crate) fn gate_of_dhd(
        &self,
        asker: &Asker,
        dhd: Option<&Position>,
    ) -> Result<Address, String> {
        let gate = self.linked_gate(self.dhd_in_reach(asker, dhd)?.spot);
        gate.ok_or_else(|| "This DHD is not linked to an assembled gate.".to_owned())
    }

    /// The other checks, in order, and then the connection.
    pub(crate) fn dial(&mut self, source: Address, typed: &str) -> Outcome {
        if typed.trim().is_empty() {
            return self.close(source);
        }
        let target = self.find(typed)?;
        let destination = target.address;
        if destination == source {
            return Err("A gate cannot dial itself.".to_owned());
        }
        if self.state.connections.contains_key(&source) {
            return Err("This gate is busy with another connection.".to_owned());
        }
        if self.state.connections.contains_key(&destination) {
            return Err(format!("Gate {destination} is busy."));
        }
        let name = whereabouts(target);
        self.put(Record::Connection { source, destination, started: self.now });
        self.remember(source, BookEntry { address: destination, name });
        Ok(GateOutcome::Done(format!("Dialling {destination}.")))
    }

    pub(crate) fn link(&mut self, asker: &Asker, dhd: Option<&Position>, gate: &str) -> Outcome {
        let (dhd, gate) = (self.dhd_in_reach(asker, dhd)?, self.find(gate)?);
        check_owner(asker, &dhd.owner, "link")?;
        if grid::offset(dhd.spot, gate.base).length() > MAX_LINK {
            return Err(format!("A DHD must be within {MAX_LINK} m of its gate."));
        }
        let (dhd, gate) = (dhd.spot, gate.address);
        self.put(Record::Link { dhd, gate });
        Ok(GateOutcome::Done(format!("This DHD now dials from gate {gate}.")))
    }

    /// The gate chosen for it, or else the nearest. A chosen gate that is broken is no gate.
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

    pub(crate) fn dhd_screen(&self, spot: Spot, dhd: &Block) -> DhdScreen {
        let gate = self.linked_gate(spot);
        let entries = gate.and_then(|gate| self.state.books.get(&gate)).into_iter().flatten();
        let entry = |(&address, name): (_, &String)| {
            let target = self.assembled(address)?;
            // Coordinates are worked out afresh, since older stores have them 0.1 too low.
            let place = name.strip_prefix(&format!("{}, ", target.realm));
            let is_coordinates = place.is_some_and(|it| it.contains("N, ") || it.contains("S, "));
            let name = if is_coordinates { whereabouts(target) } else { name.clone() };
            Some(BookEntry { address, name })
        };
        let mut book: Vec<_> = entries.filter_map(entry).collect();
        book.sort_by(|a, b| a.name.cmp(&b.name));
        DhdScreen { dhd: dhd.at, gate, book }
    }

    /// Adds to a gate's address book, unless the entry is there, is the gate itself or does not fit.
    pub(crate) fn remember(&mut self, gate: Address, entry: BookEntry) {
        let book = self.state.books.get(&gate);
        let has_room =
            book.is_none_or(|book| book.len() < BOOK_ENTRIES && !book.contains_key(&entry.address));
        if has_room && entry.address != gate {
            self.put(Record::BookEntry { gate, entry });
        }
    }

    /// Moves the clock on, and ends the connections that have timed out.
    pub(crate) fn advance_to(&mut self, now: f64) {
        self.now = self.now.max(now);
        let expired = self.connections().filter(|it| self.now >= self.end_of(it));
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
        let times = self.connections().flat_map(|it| self.lock_times(it).chain([self.end_of(it)]));
        times.filter(|&time| time > self.now).min_by(f64::total_cmp)
    }

    fn lock_times(&self, connection: &Connection) -> impl Iterator<Item = f64> {
        let each = self.settings.dial_seconds / f64::from(CHEVRONS);
        (1..=CHEVRONS).map(move |chevron| connection.started + each * f64::from(chevron))
    }

    fn end_of(&self, connection: &Connection) -> f64 {
        connection.started + self.settings.timeout_seconds
    }

    fn close(&mut self, source: Address) -> Outcome {
        match self.state.connections.get(&source) {
            None => Err("This gate has no connection to close.".to_owned()),
            Some(connection) if connection.source != source => {
                Err("Only the gate that dialled can close a connection.".to_owned())
            }
            Some(_) => {
                self.delete(Key::Connection { source });
                Ok(GateOutcome::Done("The gate closes.".to_owned()))
            }
        }
    }

    /// The one at `at`, or else the nearest.
    fn dhd_in_reach(&self, asker: &Asker, at: Option<&Position>) -> Result<&Placed, String> {
        let out_of_reach = || "There is no DHD within reach.".to_owned();
        let here = spot_of(&asker.position.ok_or_else(out_of_reach)?);
        let in_reach = grid::near(&self.state.dhds, here, self.settings.dhd_radius);
        let dhd = match at {
            Some(at) => self.state.blocks.containing(spot_of(&snap(at)?)),
            None => self.state.blocks.at(in_reach.first().ok_or_else(out_of_reach)?.0),
        };
        let dhd =
            dhd.filter(|it| it.block.kind == BlockKind::Dhd).ok_or("There is no DHD there.")?;
        in_reach.iter().any(|&(spot, _)| spot == dhd.spot).then_some(dhd).ok_or_else(out_of_reach)
    }
}

/// What an address book calls a gate that has no name.
fn whereabouts(gate: &GateRecord) -> String {
    match gate.site.origin.map_coordinates() {
        Some(coordinates) => format!("{}, {coordinates}", gate.realm),
        None => format!("{}, indoors", gate.realm),
    }
}
