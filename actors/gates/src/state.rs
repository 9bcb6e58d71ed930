//! The store's records in memory, with the indexes that the rules search.

use std::collections::{BTreeMap, BTreeSet};

use records::gates::Spot;
use server::gates::{Connection, GateRecord, Key, Record};
use types::{
    LandblockId,
    gate::{Address, Block, BlockKind},
};

use crate::grid::{Blocks, Placed, spot_of};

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
    by_landblock: BTreeMap<LandblockId, BTreeSet<Address>>,
    /// Each connection's source, after the time of its dialling.
    by_age: BTreeSet<(i64, Address)>,
}

impl State {
    pub(crate) fn gates_in(&self, landblock: LandblockId) -> impl Iterator<Item = &GateRecord> {
        self.by_landblock.get(&landblock).into_iter().flatten().map(|address| &self.gates[address])
    }

    /// Each connection once, oldest first.
    pub(crate) fn connections_by_age(&self) -> impl DoubleEndedIterator<Item = &Connection> {
        self.by_age.iter().map(|(_, source)| &self.connections[source])
    }

    pub(crate) fn insert(&mut self, record: Record) {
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
                self.by_landblock
                    .entry(gate.site.origin.landblock())
                    .or_default()
                    .insert(gate.address);
                self.gates.insert(gate.address, gate);
            }
            Record::Link { dhd, gate } => _ = self.links.insert(dhd, gate),
            Record::Realm { name, glyph } => _ = self.realms.insert(name, glyph),
            Record::Connection(it) => {
                self.by_age.insert(age_key(&it));
                self.connections.extend([(it.source, it.clone()), (it.destination, it)])
            }
            Record::BookEntry { gate, entry } => {
                self.books.entry(gate).or_default().insert(entry.address, entry.name);
            }
        }
    }

    pub(crate) fn remove(&mut self, key: &Key) -> Option<()> {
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
                let landblock = gate.site.origin.landblock();
                self.by_landblock.get_mut(&landblock)?.remove(address);
                if self.by_landblock[&landblock].is_empty() {
                    self.by_landblock.remove(&landblock);
                }
                frame_spots(&gate).for_each(|spot| _ = self.frames.remove(&spot));
            }
            Key::Link(dhd) => _ = self.links.remove(dhd),
            Key::Realm(name) => _ = self.realms.remove(name),
            Key::Connection { source } => {
                let connection = self.connections.remove(source)?;
                self.connections.remove(&connection.destination);
                self.by_age.remove(&age_key(&connection));
            }
            Key::BookEntry { gate, address } => _ = self.books.get_mut(gate)?.remove(address),
        }
        Some(())
    }
}

fn age_key(connection: &Connection) -> (i64, Address) {
    ((connection.started * 1e9) as i64, connection.source)
}

/// None, unless it is assembled.
pub(crate) fn frame_spots(gate: &GateRecord) -> impl Iterator<Item = Spot> {
    gate.site.blocks().filter(|_| gate.assembled).map(|block| spot_of(&block.at))
}
