//! Writing a DAT file the way retail's were: uncompressed, first block at 1024, zero in each
//! leaf's first branch, and no chain longer than it needs to be. The same records give the same
//! bytes, in whatever order they were added.

use std::{collections::BTreeMap, fs, path::Path};

use types::DataId;

use super::*;
use crate::{
    CELL_FILE, EnumIDMap, Error, Iteration, Kind, LANGUAGE_FILE, PORTAL_FILE, Record,
    codec::Output,
    error::{Fault, at_most},
};

const FIRST_BLOCK: usize = 1024;
const VERSION_MINOR: u32 = 6657;

/// Collects records in memory, and lays them out when they are all there.
#[derive(Clone, Debug, PartialEq)]
pub struct DatWriter {
    header: Header,
    records: BTreeMap<DataId, Vec<u8>>,
}

impl DatWriter {
    pub fn portal() -> Self {
        Self::new(Header::PORTAL, 0, 1024, 110)
    }

    pub fn cell() -> Self {
        Self::new(Header::CELL, 1, 256, 22)
    }

    pub fn language() -> Self {
        Self::new(Header::LANGUAGE, 1, 1024, 110)
    }

    fn new(data_set: u32, data_subset: u32, block_size: u32, engine_version: u32) -> Self {
        let header = Header {
            data_set,
            data_subset,
            block_size,
            engine_version,
            version_minor: VERSION_MINOR,
            ..Header::default()
        };
        let mut writer = Self { header, records: BTreeMap::new() };
        writer.insert(Iteration::ID, &Iteration::complete(1)).expect("one run of one is valid");
        writer
    }

    /// Adds a record, replacing any with this id.
    pub fn insert<T: Record>(&mut self, id: DataId, record: &T) -> Result<(), Error> {
        if Kind::of(id, self.header.data_set) != Some(T::KIND) {
            return Err(Error::WrongKind { id, expected: format!("{:?}", T::KIND) });
        }
        let bytes = record.to_bytes().map_err(|fault| Error::Unwritable { id, fault })?;
        self.insert_bytes(id, bytes)
    }

    /// Adds a record as it is, whatever its kind.
    pub fn insert_bytes(&mut self, id: DataId, bytes: Vec<u8>) -> Result<(), Error> {
        at_most("its size", bytes.len() as u64, MAX_RECORD_BYTES.into())
            .map_err(|fault| Error::Unwritable { id, fault })?;
        self.records.insert(id, bytes);
        Ok(())
    }

    /// Of the records, without the blocks that they are cut into.
    pub fn bytes_held(&self) -> usize {
        self.records.values().map(Vec::len).sum()
    }

    /// Reads back a record that has been added.
    pub fn find<T: Record>(&self, id: DataId) -> Option<T> {
        T::from_bytes(self.records.get(&id)?).ok()
    }

    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        fs::write(path, self.to_bytes()?).map_err(|cause| Error::Io { path: path.into(), cause })
    }

    /// The finished file, ready to read without touching the disk.
    pub fn into_file(self) -> Result<DatFile, Error> {
        let name = match self.header.data_set {
            Header::CELL => CELL_FILE,
            Header::LANGUAGE => LANGUAGE_FILE,
            _ => PORTAL_FILE,
        };
        DatFile::from_bytes(name, self.to_bytes()?)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut blocks =
            Blocks { bytes: vec![0; FIRST_BLOCK], size: self.header.block_size as usize };
        let entries = self.records.iter().map(|(&id, bytes)| {
            let version = if id == Iteration::ID { 1 } else { 2 };
            let (offset, size) = (blocks.chain(bytes)?, bytes.len() as u32);
            Ok(Entry { id, version, offset, size, iteration: 1, ..Entry::default() })
        });
        let entries = entries.collect::<Result<Vec<_>, Error>>()?;
        let root = blocks.directory(entries)?;

        let has_map =
            self.header.data_set == Header::PORTAL && self.records.contains_key(&EnumIDMap::MASTER);
        let master_map_id = if has_map { EnumIDMap::MASTER } else { DataId::NONE };
        let file_size = blocks.bytes.len() as u32;
        let header = Header { root, file_size, master_map_id, ..self.header.clone() };
        blocks.bytes[HEADER_OFFSET..HEADER_END].copy_from_slice(&written(|out| out.write(&header)));
        Ok(blocks.bytes)
    }
}

fn written(write: impl FnOnce(&mut Output) -> Result<(), Fault>) -> Vec<u8> {
    let mut output = Output::default();
    write(&mut output).expect("headers and nodes have nothing that could disagree");
    output.bytes
}

struct Blocks {
    bytes: Vec<u8>,
    size: usize,
}

impl Blocks {
    /// Appends a chain and returns its offset.
    fn chain(&mut self, payload: &[u8]) -> Result<u32, Error> {
        let (start, room) = (self.bytes.len(), self.size - LINK_BYTES);
        let end = start + payload.len().div_ceil(room).max(1) * self.size;
        if end > FREE_BIT as usize {
            return Err(Error::FileTooLarge);
        }
        self.bytes.resize(end, 0);
        for (at, piece) in (start..end).step_by(self.size).zip(payload.chunks(room)) {
            let next = if at + self.size < end { at + self.size } else { 0 };
            self.bytes[at..][..LINK_BYTES].copy_from_slice(&(next as u32).to_le_bytes());
            self.bytes[at + LINK_BYTES..][..piece.len()].copy_from_slice(piece);
        }
        Ok(start as u32)
    }

    /// Builds the tree from the leaves up and returns its root. Each level is shared evenly among
    /// as few nodes as will hold it, and the entries between those nodes make the level above.
    fn directory(&mut self, mut entries: Vec<Entry>) -> Result<u32, Error> {
        let mut children = Vec::new();
        loop {
            let slots = entries.len() + 1;
            let nodes = slots.div_ceil(NODE_ENTRIES + 1);
            let (mut offsets, mut between) = (Vec::new(), Vec::new());
            for node in 0..nodes {
                let (start, end) = (slots * node / nodes, slots * (node + 1) / nodes);
                let branches = children.get(start..end).unwrap_or_default();
                offsets.push(self.node(&entries[start..end - 1], branches)?);
                between.extend(entries.get(end - 1));
            }
            if let [root] = offsets[..] {
                return Ok(root);
            }
            (entries, children) = (between, offsets);
        }
    }

    fn node(&mut self, entries: &[Entry], branches: &[u32]) -> Result<u32, Error> {
        let mut node = Node { entries: entries.to_vec(), ..Node::default() };
        node.branches[..branches.len()].copy_from_slice(branches);
        let mut bytes = written(|output| output.write(&node));
        bytes.resize(NODE_BYTES as usize, 0);
        self.chain(&bytes)
    }
}
