//! Reading one DAT file. Opening costs the same whatever its size: only the header and one path
//! through the directory are kept, and everything else is read when asked for.

use std::{
    fmt,
    fs::File,
    io::Read,
    iter,
    ops::Range,
    path::Path,
    sync::{Arc, Mutex},
};

use flate2::read::ZlibDecoder;
use types::DataId;

use super::{storage::Storage, *};
use crate::{
    Iteration, Kind, Record,
    codec::Input,
    error::{Error, Fault, Problem, at_most},
};

const BLOCK_SIZES: Range<u32> = 64..(1 << 20) + 1;
/// Retail's deepest directory has four levels.
const MAX_DIRECTORY_DEPTH: usize = 16;
const FIRST_READ_BYTES: usize = 16 << 10;
/// No zlib stream inflates to more than this many times its length.
const MAX_ZLIB_RATIO: u64 = 1032;

/// A directory node and its offset.
type Footprint = (u32, Arc<Node>);

pub struct DatFile {
    name: String,
    storage: Storage,
    length: u64,
    header: Header,
    root: Node,
    /// The last node read at each depth. Records are mostly read in runs of ids.
    trail: [Mutex<Option<Footprint>>; MAX_DIRECTORY_DEPTH],
}

impl DatFile {
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let failed = |cause| Error::Io { path: path.to_owned(), cause };
        let file = File::open(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        Self::new(path.display().to_string(), Storage::Disk(file), length)
    }

    /// A file that is already in memory. The name is for error messages.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, Error> {
        let length = bytes.len() as u64;
        Self::new(name.into(), Storage::Memory(bytes), length)
    }

    fn new(name: String, storage: Storage, length: u64) -> Result<Self, Error> {
        let header = read_header(&storage, length)
            .map_err(|fault| Error::Header { file: name.clone(), fault })?;
        let mut file = Self {
            name,
            storage,
            length,
            header,
            root: Node::default(),
            trail: Default::default(),
        };
        file.root = file.node(file.header.root, 0, None)?;
        Ok(file)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// What this id would hold in this file, if that is something we decode.
    pub fn kind_of(&self, id: DataId) -> Option<Kind> {
        Kind::of(id, self.header.data_set)
    }

    pub fn iteration(&self) -> Result<Iteration, Error> {
        self.find(Iteration::ID)?.ok_or_else(|| self.absent(Iteration::ID))
    }

    /// Decodes a record; `None` if the file does not have it.
    pub fn find<T: Record>(&self, id: DataId) -> Result<Option<T>, Error> {
        let Some(entry) = self.entry(id)? else { return Ok(None) };
        if self.kind_of(id) != Some(T::KIND) {
            return Err(Error::WrongKind { id, expected: format!("{:?}", T::KIND) });
        }
        T::from_bytes(&self.bytes(&entry)?).map(Some).map_err(|fault| self.damaged(id, fault))
    }

    pub fn entry(&self, id: DataId) -> Result<Option<Entry>, Error> {
        let (mut reached, mut depth) = (None::<Arc<Node>>, 0);
        loop {
            let node = reached.as_deref().unwrap_or(&self.root);
            let index = match node.entries.binary_search_by_key(&id, |entry| entry.id) {
                Ok(index) => return Ok(Some(node.entries[index])),
                Err(index) => index,
            };
            let Some(child) = node.child(index) else { return Ok(None) };
            depth += 1;
            reached = Some(self.node_on_trail(child, depth)?);
        }
    }

    /// Every entry in order of id. A damaged node yields one error in place of all beneath it.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, Error>> {
        let mut path = vec![Cursor { node: self.root.clone(), ids: 0..1 << 32, step: 0 }];
        let mut budget = self.budget();
        iter::from_fn(move || {
            loop {
                match path.last_mut()?.advance() {
                    Step::Entry(entry) => return Some(Ok(entry)),
                    Step::Done => drop(path.pop()),
                    Step::Child(offset, ids) => {
                        match self.visit(offset, ids, path.len(), &mut budget) {
                            Ok(visit) => path.push(visit),
                            Err(error) => return Some(Err(error)),
                        }
                    }
                }
            }
        })
    }

    /// A record's bytes, inflated if they are stored compressed.
    pub fn bytes(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        self.read(entry, None).map_err(|fault| self.damaged(entry.id, fault))
    }

    /// For one pass over all the records, or over all the directory.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.length, self.header.block_size)
    }

    pub(crate) fn read(
        &self,
        entry: &Entry,
        mut budget: Option<&mut Budget>,
    ) -> Result<Vec<u8>, Fault> {
        let stored = self.chain(entry.offset, entry.size, budget.as_deref_mut())?;
        if entry.flags & Entry::COMPRESSED == 0 { Ok(stored) } else { inflate(&stored, budget) }
    }

    pub(crate) fn damaged(&self, id: DataId, fault: Fault) -> Error {
        Error::Record { file: self.name.clone(), id, fault }
    }

    pub(crate) fn absent(&self, id: DataId) -> Error {
        Error::Absent { file: self.name.clone(), id }
    }

    fn damaged_node(&self, offset: u32, fault: Fault) -> Error {
        Error::Directory { file: self.name.clone(), offset, fault }
    }

    /// Sibling ranges never overlap, so holding each node to its range means that none can be
    /// walked twice, however the branches are tangled.
    fn visit(
        &self,
        offset: u32,
        ids: Range<u64>,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Cursor, Error> {
        let node = self.node(offset, depth, Some(budget))?;
        let in_range = node.entries.iter().all(|entry| ids.contains(&entry.id.0.into()));
        let is_hollow = node.entries.is_empty() && node.child(0).is_some();
        if !in_range || is_hollow {
            let problem = Problem::Invalid("it does not belong under its parent");
            return Err(self.damaged_node(offset, problem.into()));
        }
        Ok(Cursor { node, ids, step: 0 })
    }

    /// A thread that finds another on the trail reads for itself, and does not wait.
    fn node_on_trail(&self, offset: u32, depth: usize) -> Result<Arc<Node>, Error> {
        let Some(mut last) = self.trail.get(depth).and_then(|last| last.try_lock().ok()) else {
            return self.node(offset, depth, None).map(Arc::new);
        };
        match &*last {
            Some((at, node)) if *at == offset => Ok(Arc::clone(node)),
            _ => Ok(Arc::clone(&last.insert((offset, self.node(offset, depth, None)?.into())).1)),
        }
    }

    fn node(&self, offset: u32, depth: usize, budget: Option<&mut Budget>) -> Result<Node, Error> {
        let read = || {
            at_most("its depth", depth as u64, MAX_DIRECTORY_DEPTH as u64)?;
            let node = Input::new(&self.chain(offset, NODE_BYTES, budget)?).read::<Node>()?;
            if !node.entries.is_sorted_by(|a, b| a.id < b.id) {
                return Err(Problem::Invalid("its ids are out of order").into());
            }
            Ok(node)
        };
        read().map_err(|fault| self.damaged_node(offset, fault))
    }

    /// The first `size` bytes of the chain that begins at `offset`.
    fn chain(
        &self,
        mut offset: u32,
        size: u32,
        mut budget: Option<&mut Budget>,
    ) -> Result<Vec<u8>, Fault> {
        at_most("its size", size.into(), self.length.min(MAX_RECORD_BYTES.into()))?;
        let (size, block_size) = (size as usize, self.header.block_size as usize);
        let room = block_size - LINK_BYTES;
        let (mut bytes, mut visited) = (Vec::with_capacity(size), Vec::new());
        // Chains are mostly contiguous, so several blocks are read at once: twice as many as last
        // proved to be, which keeps a scattered chain from costing much more than its size.
        let mut hoped = FIRST_READ_BYTES.div_ceil(block_size);
        while bytes.len() < size {
            budget.iter().try_for_each(|budget| budget.check_block(offset))?;
            let span = self.blocks(offset, hoped.min((size - bytes.len()).div_ceil(room)))?;
            hoped = 0;
            for mut block in span.chunks(block_size).map(Input::new) {
                let adjacent = offset as usize + block_size;
                budget.iter_mut().try_for_each(|budget| budget.spend_block(offset))?;
                visited.push(offset);
                offset = block.read::<u32>()?;
                if offset & FREE_BIT != 0 {
                    return Err(Problem::Chain("runs into free space").into());
                }
                bytes.extend_from_slice(block.take(room.min(size - bytes.len()))?);
                hoped += 2;
                if offset as usize != adjacent {
                    break;
                }
            }
        }
        visited.sort_unstable();
        let loops = !visited.is_sorted_by(|a, b| a < b);
        if loops { Err(Problem::Chain("loops").into()) } else { Ok(bytes) }
    }

    /// So many adjacent blocks, or as much of them as the file has.
    fn blocks(&self, offset: u32, count: usize) -> Result<Vec<u8>, Fault> {
        if offset == 0 {
            return Err(Problem::Chain("ends early").into());
        }
        if !(HEADER_END as u64..self.length).contains(&offset.into()) {
            return Err(Problem::Chain("leads outside the file").into());
        }
        let wanted = count as u64 * u64::from(self.header.block_size);
        let mut span = vec![0; wanted.min(self.length - u64::from(offset)) as usize];
        self.storage.read_at(offset.into(), &mut span).map_err(Problem::reported)?;
        Ok(span)
    }

    /// A record as JSON; `None` if the file does not have it.
    pub fn dump(&self, id: DataId) -> Result<Option<serde_json::Value>, Error> {
        let Some(entry) = self.entry(id)? else { return Ok(None) };
        let kind = self.kind_of(id).ok_or(Error::UnknownKind { id })?;
        kind.json(&self.bytes(&entry)?).map(Some).map_err(|fault| self.damaged(id, fault))
    }
}

impl fmt::Debug for DatFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DatFile").field(&self.name).finish()
    }
}

/// A node on the way down a walk of the whole directory.
struct Cursor {
    node: Node,
    /// The ids that its parent leaves to it.
    ids: Range<u64>,
    /// Even steps go to children and odd ones to entries.
    step: usize,
}

enum Step {
    Entry(Entry),
    Child(u32, Range<u64>),
    Done,
}

impl Cursor {
    fn advance(&mut self) -> Step {
        let (index, to_child) = (self.step / 2, self.step.is_multiple_of(2));
        self.step += 1;
        let entry = self.node.entries.get(index);
        if !to_child {
            return entry.map_or(Step::Done, |entry| Step::Entry(*entry));
        }
        let Some(child) = self.node.child(index) else { return self.advance() };
        let before = self.node.entries[..index].last();
        let start = before.map_or(self.ids.start, |entry| u64::from(entry.id.0) + 1);
        Step::Child(child, start..entry.map_or(self.ids.end, |entry| entry.id.0.into()))
    }
}

fn read_header(storage: &Storage, length: u64) -> Result<Header, Fault> {
    if length < HEADER_END as u64 {
        return Err(Problem::Invalid("it is too short to have a header").into());
    }
    let mut bytes = [0; HEADER_END - HEADER_OFFSET];
    storage.read_at(HEADER_OFFSET as u64, &mut bytes).map_err(Problem::reported)?;
    let header = Input::new(&bytes).read::<Header>()?;
    if header.magic != MAGIC {
        return Err(Problem::Invalid("it lacks the mark of the format used since 2005").into());
    }
    if !BLOCK_SIZES.contains(&header.block_size) {
        return Err(Problem::Unknown { what: "block size", value: header.block_size }.into());
    }
    Ok(header)
}

/// The stored bytes are the plain length and then a zlib stream.
fn inflate(stored: &[u8], budget: Option<&mut Budget>) -> Result<Vec<u8>, Fault> {
    let mut input = Input::new(stored);
    let length = u64::from(input.read::<u32>()?);
    at_most("its inflated size", length, MAX_RECORD_BYTES.into())?;
    if let Some(budget) = budget {
        budget.spend_bytes(length.min(MAX_ZLIB_RATIO * stored.len() as u64))?;
    }
    let mut plain = Vec::new();
    let mut stream = ZlibDecoder::new(input.take(input.left())?).take(length + 1);
    stream.read_to_end(&mut plain).map_err(Problem::reported)?;
    if plain.len() as u64 != length {
        return Err(Problem::Invalid("it does not inflate to the size it claims").into());
    }
    Ok(plain)
}
