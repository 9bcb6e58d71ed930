//! A world's files as a tree of hashes, so that two copies are compared by the parts that differ.
//!
//! The root lists pages, each of which lists the records of one file whose ids begin with the same
//! byte. Both are lists of [`Line`]s. In the root a line's `id` is the number of the file.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    sync::Arc,
};

use dat::{DatFile, DatSet, Entry};
use ring::digest::{Context, SHA256};
use serde::{Deserialize, Serialize};
use world::Assets;

use crate::jobs::blocking;

/// Of a world's three files together, as they are on disk.
pub(crate) const MAX_WORLD_BYTES: u64 = 256 << 20;
pub(crate) const LINE_BYTES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Hash(#[serde(with = "hex")] pub(crate) [u8; 32]);

impl Hash {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::of_parts([bytes])
    }

    pub(crate) fn of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut context = Context::new(&SHA256);
        parts.into_iter().for_each(|part| context.update(part.as_ref()));
        Self(context.finish().as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

/// Names some bytes: the root, a page or a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Blob {
    pub(crate) size: u32,
    pub(crate) hash: Hash,
}

impl Blob {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len() as u32, hash: Hash::of(bytes) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) id: u32,
    pub(crate) blob: Blob,
}

impl Line {
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        [&self.id.to_le_bytes(), &self.blob.size.to_le_bytes(), &self.blob.hash.0[..]].concat()
    }

    pub(crate) fn all_in(list: &[u8]) -> impl Iterator<Item = Self> {
        list.as_chunks::<LINE_BYTES>().0.iter().map(|line| {
            let number =
                |at: usize| u32::from_le_bytes(std::array::from_fn(|index| line[at + index]));
            Self {
                id: number(0),
                blob: Blob {
                    size: number(4),
                    hash: Hash(std::array::from_fn(|index| line[8 + index])),
                },
            }
        })
    }
}

pub(crate) struct Manifest {
    pub(crate) assets: Arc<Assets>,
    pub(crate) root: Blob,
    lists: HashMap<Hash, Vec<u8>>,
    /// With the number of the file.
    records: HashMap<Hash, (usize, Entry)>,
}

impl Manifest {
    /// Reads every record. Files that have been patched may be the game's, and have no manifest.
    pub(crate) fn of(assets: Arc<Assets>) -> io::Result<Self> {
        if assets.files().is_patched() {
            return Err(io::Error::other("the files have been patched"));
        }
        let (mut pages, mut records) = (BTreeMap::<_, Vec<u8>>::new(), HashMap::new());
        for (number, file) in numbered(assets.files()) {
            for entry in file.entries() {
                let entry = entry.map_err(io::Error::other)?;
                let blob = Blob::of(&file.bytes(&entry).map_err(io::Error::other)?);
                records.insert(blob.hash, (number, entry));
                pages
                    .entry((number, entry.id.top_byte()))
                    .or_default()
                    .extend(Line { id: entry.id.0, blob }.to_bytes());
            }
        }
        let line = |(&(file, _), page): (&(usize, _), &Vec<u8>)| {
            Line { id: file as u32, blob: Blob::of(page) }.to_bytes()
        };
        let root_list: Vec<u8> = pages.iter().flat_map(line).collect();
        let root = Blob::of(&root_list);
        let lists =
            pages.into_values().chain([root_list]).map(|list| (Hash::of(&list), list)).collect();
        Ok(Self { assets, root, lists, records })
    }

    pub(crate) fn has(&self, hash: &Hash) -> bool {
        self.lists.contains_key(hash) || self.records.contains_key(hash)
    }

    /// This waits for the disk.
    pub(crate) fn read(&self, hash: &Hash) -> Option<Vec<u8>> {
        self.lists.get(hash).cloned().or_else(|| {
            let (number, entry) = self.records.get(hash)?;
            numbered(self.assets.files()).nth(*number)?.1.bytes(entry).ok()
        })
    }
}

/// The last manifest that was asked for.
#[derive(Default)]
pub(crate) struct Manifests(Option<Arc<Manifest>>);

impl Manifests {
    pub(crate) async fn of(&mut self, assets: Arc<Assets>) -> io::Result<Arc<Manifest>> {
        let known = self.0.take().filter(|it| Arc::ptr_eq(&it.assets, &assets));
        let manifest = match known {
            Some(known) => known,
            None => blocking(move || Manifest::of(assets)).await?.into(),
        };
        Ok(Arc::clone(self.0.insert(manifest)))
    }

    pub(crate) fn keep(&mut self, manifest: Arc<Manifest>) {
        self.0 = Some(manifest);
    }
}

fn numbered(files: &DatSet) -> impl Iterator<Item = (usize, &DatFile)> {
    [files.portal(), files.cell()].into_iter().chain(files.language()).enumerate()
}

/// Tells apart editions of files that are too large to read, by their directories.
pub(crate) fn outline(files: &DatSet) -> Hash {
    let entries = [files.portal(), files.cell()].into_iter().flat_map(DatFile::entries).flatten();
    Hash::of_parts(
        entries.flat_map(|entry| [entry.id.0, entry.size, entry.iteration].map(u32::to_le_bytes)),
    )
}
