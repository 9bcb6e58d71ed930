//! The state of the network. It changes only by the store's own records, and keeps a journal of
//! them, so what is saved cannot differ from what is played.

use std::{collections::BTreeMap, sync::Arc};

use content::Content;
use records::gates::{Asker, Spot};
use server::gates::{Change, GateRecord, Key, Record};
use types::gate::{Address, Block, BlockKind, GateAction, GateOutcome};

use crate::grid::{Blocks, Placed, spot_of};

/// A refusal is a sentence for the player. A refused action changes nothing.
pub(crate) type Outcome = Result<GateOutcome, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Connection {
    pub(crate) source: Address,
    pub(crate) destination: Address,
    pub(crate) started: f64,
}

pub(crate) struct Network {
    pub(crate) content: Arc<Content>,
    pub(crate) settings: config::Gates,
    /// The host's game clock, in seconds.
    pub(crate) now: f64,
    pub(crate) state: State,
    journal: Vec<Change>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub(crate) blocks: Blocks,
    /// Broken gates stay, so that their addresses are theirs for good.
    pub(crate) gates: BTreeMap<Address, GateRecord>,
    pub(crate) realms: BTreeMap<String, char>,
    pub(crate) links: BTreeMap<Spot, Address>,
    pub(crate) books: BTreeMap<Address, BTreeMap<Address, String>>,
    /// Each connection is here twice, under both of its ends.
    pub(crate) connections: BTreeMap<Address, Connection>,

    // Indexes over the above.
    pub(crate) bases: BTreeMap<Spot, Block>,
    pub(crate) dhds: BTreeMap<Spot, Block>,
    pub(crate) blocks_owned: BTreeMap<String, usize>,
    /// The address that each base's place has been given.
    pub(crate) addresses: BTreeMap<Spot, Address>,
    /// The assembled gate that each of its 24 blocks is part of.
    pub(crate) frames: BTreeMap<Spot, Address>,
}

impl Network {
    /// Takes up saved records, and journals whatever repairs they need.
    pub(crate) fn open(
        content: Arc<Content>,
        settings: config::Gates,
        now: f64,
        records: Vec<Record>,
    ) -> Self {
        let mut network =
            Self { content, settings, now, state: State::default(), journal: Vec::new() };
        if records.is_empty() {
            network.build_the_worlds_gates();
        }
        let (connections, others): (Vec<_>, Vec<_>) =
            records.into_iter().partition(|record| matches!(record, Record::Connection { .. }));
        others.into_iter().for_each(|record| network.state.insert(record));
        network.disassemble_damaged_gates();
        connections.into_iter().for_each(|record| network.reconnect(record));
        network.advance_to(now);
        network
    }

    pub(crate) fn act(&mut self, asker: &Asker, action: GateAction) -> Outcome {
        use GateAction::*;
        match action {
            Hello => Ok(GateOutcome::Done(String::new())),
            List => Ok(GateOutcome::Listing(self.listing())),
            Place(block) => self.place(asker, block),
            Break { at } => self.break_block(asker, &at),
            Use { at } => self.use_block(asker, &at),
            Camouflage { at, material } => self.camouflage(asker, &at, material),
            Link { dhd, gate } => self.link(asker, dhd.as_ref(), &gate),
            Dial { dhd, address } => self.dial(self.gate_of_dhd(asker, dhd.as_ref())?, &address),
            Iris { gate, shut } => self.set_iris(asker, &gate, shut),
            _ if !asker.is_admin => Err("Only an admin may do that.".to_owned()),
            Build { origin, facing } => self.build(asker, &origin, facing).map(GateOutcome::Gate),
            DialFrom { from, to } => self.dial(self.find(&from)?.address, &to),
            Close { from } => self.dial(self.find(&from)?.address, ""),
            Demolish { gate } => self.demolish(asker, &gate),
        }
    }

    /// The assembled gate with this address, as a person typed it.
    pub(crate) fn find(&self, typed: &str) -> Result<&GateRecord, String> {
        let address = typed.parse::<Address>().map_err(|error| error.to_string())?;
        self.assembled(address).ok_or_else(|| format!("No gate has the address {address}."))
    }

    pub(crate) fn assembled(&self, address: Address) -> Option<&GateRecord> {
        self.state.gates.get(&address).filter(|gate| gate.assembled)
    }

    /// Each connection once.
    pub(crate) fn connections(&self) -> impl Iterator<Item = &Connection> {
        self.state.connections.iter().filter(|(end, it)| **end == it.source).map(|(_, it)| it)
    }

    pub(crate) fn put(&mut self, record: Record) {
        self.journal.push(Change::Put(record.clone()));
        self.state.insert(record);
    }

    pub(crate) fn delete(&mut self, key: Key) {
        self.state.remove(&key);
        self.journal.push(Change::Delete(key));
    }

    /// The changes that the store has not been told of.
    pub(crate) fn journal(&mut self) -> &mut Vec<Change> {
        &mut self.journal
    }

    fn reconnect(&mut self, record: Record) {
        let Record::Connection { source, destination, .. } = record else { return };
        let is_free =
            |end| self.assembled(end).is_some() && !self.state.connections.contains_key(&end);
        if source != destination && is_free(source) && is_free(destination) {
            self.state.insert(record);
        } else {
            self.journal.push(Change::Delete(record.key()));
        }
    }
}

impl State {
    fn insert(&mut self, record: Record) {
        self.remove(&record.key());
        match record {
            Record::Block { spot, kind, at, owner } => {
                let block = Block { kind, at };
                match kind {
                    BlockKind::Base => _ = self.bases.insert(spot, block),
                    BlockKind::Dhd => _ = self.dhds.insert(spot, block),
                    BlockKind::Ring | BlockKind::Chevron => {}
                }
                *self.blocks_owned.entry(owner.clone()).or_default() += 1;
                self.blocks.insert(Placed { spot, block, owner });
            }
            Record::Gate(gate) => {
                self.frames.extend(frame_spots(&gate).map(|spot| (spot, gate.address)));
                self.addresses.insert(gate.base, gate.address);
                self.gates.insert(gate.address, gate);
            }
            Record::Link { dhd, gate } => _ = self.links.insert(dhd, gate),
            Record::Realm { name, glyph } => _ = self.realms.insert(name, glyph),
            Record::Connection { source, destination, started } => {
                let connection = Connection { source, destination, started };
                self.connections.extend([(source, connection), (destination, connection)]);
            }
            Record::BookEntry { gate, entry } => {
                self.books.entry(gate).or_default().insert(entry.address, entry.name);
            }
        }
    }

    fn remove(&mut self, key: &Key) -> Option<()> {
        match key {
            Key::Block(spot) => {
                let owner = self.blocks.remove(*spot)?.owner;
                self.bases.remove(spot);
                self.dhds.remove(spot);
                match self.blocks_owned.get_mut(&owner)? {
                    1 => _ = self.blocks_owned.remove(&owner),
                    count => *count -= 1,
                }
            }
            Key::Gate(address) => {
                let gate = self.gates.remove(address)?;
                self.addresses.remove(&gate.base);
                frame_spots(&gate).for_each(|spot| _ = self.frames.remove(&spot));
            }
            Key::Link(dhd) => _ = self.links.remove(dhd),
            Key::Realm(name) => _ = self.realms.remove(name),
            Key::Connection { source } => {
                let destination = self.connections.remove(source)?.destination;
                self.connections.remove(&destination);
            }
            Key::BookEntry { gate, address } => _ = self.books.get_mut(gate)?.remove(address),
        }
        Some(())
    }
}

/// None, unless it is assembled.
fn frame_spots(gate: &GateRecord) -> impl Iterator<Item = Spot> {
    gate.site.blocks().filter(|_| gate.assembled).map(|block| spot_of(&block.at))
}
