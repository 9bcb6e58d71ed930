//! The worlds that have been fetched, each in a folder of its own.
//!
//! Nothing in it is believed: whatever is read from it is known only by its hash.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use dat::{DatFile, DatSet, DatWriter};
use wire::HostKey;

use crate::manifest::{Hash, MAX_WORLD_BYTES, Manifests};

const MAX_WORLDS: usize = 8;
/// What an unfinished fetch has got so far: each blob after its length.
const PARTIAL_FILE: &str = "partial";

pub(crate) struct Cache {
    dir: PathBuf,
    /// Of the files in use.
    pub(crate) manifests: Manifests,
}

#[derive(Clone)]
pub(crate) struct WorldFolder(pub(crate) PathBuf);

impl Cache {
    pub(crate) fn new(dir: PathBuf) -> Self {
        Self { dir, manifests: Manifests::default() }
    }

    /// A host chooses its world's id, so that is not used as a name.
    pub(crate) fn folder(&self, host: HostKey, world: &str) -> WorldFolder {
        WorldFolder(self.dir.join(hex::encode(&Hash::of_parts([&host.0, world.as_bytes()]).0[..8])))
    }
}

impl WorldFolder {
    /// Makes it, and room for it: those that were entered longest ago go.
    pub(crate) fn prepare(&self) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        fs::write(self.0.join("entered"), "\n")?;
        let mut all: Vec<_> =
            self.0.with_file_name("").read_dir()?.flatten().map(|it| it.path()).collect();
        all.sort_by_cached_key(|it| {
            it.join("entered")
                .metadata()
                .and_then(|it| it.modified())
                .unwrap_or(SystemTime::UNIX_EPOCH)
        });
        for old in all.iter().rev().filter(|it| **it != self.0).skip(MAX_WORLDS - 1) {
            fs::remove_dir_all(old).ok();
        }
        Ok(())
    }

    /// Reads what an earlier fetch got, and opens the file for more.
    pub(crate) fn resume(&self) -> io::Result<(HashMap<Hash, Vec<u8>>, File)> {
        let path = self.0.join(PARTIAL_FILE);
        let kept = types::text::read_bytes(&path, MAX_WORLD_BYTES).unwrap_or_default();
        let (mut rest, mut blobs) = (&kept[..], HashMap::new());
        while let Some((length, after)) = rest.split_first_chunk()
            && let Some((blob, after)) =
                after.split_at_checked(u32::from_le_bytes(*length) as usize)
            && !blob.is_empty()
        {
            blobs.insert(Hash::of(blob), blob.to_vec());
            rest = after;
        }
        let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
        file.set_len((kept.len() - rest.len()) as u64)?;
        io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
        Ok((blobs, file))
    }

    pub(crate) fn replace_files(
        &self,
        [portal, cell, language]: [DatWriter; 3],
    ) -> io::Result<DatSet> {
        let portal = replace(&self.0.join(dat::PORTAL_FILE), portal)?;
        let cell = replace(&self.0.join(dat::CELL_FILE), cell)?;
        let language = replace(&self.0.join(dat::LANGUAGE_FILE), language)?;
        fs::remove_file(self.0.join(PARTIAL_FILE)).ok();
        Ok(DatSet::new(portal, cell, None).with_language(language))
    }
}

pub(crate) fn keep_for_resuming(mut partial: &File, blobs: &[Vec<u8>]) -> io::Result<()> {
    let kept = blobs.iter().filter(|blob| !blob.is_empty());
    partial.write_all(
        &kept
            .flat_map(|blob| [(blob.len() as u32).to_le_bytes().to_vec(), blob.clone()])
            .collect::<Vec<_>>()
            .concat(),
    )
}

/// It is opened before it is moved into place, where another waygate might replace it.
fn replace(path: &Path, records: DatWriter) -> io::Result<DatFile> {
    let mut draft = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
    draft.write_all(&records.to_bytes().map_err(io::Error::other)?)?;
    let file = DatFile::open(draft.path()).map_err(io::Error::other)?;
    draft.persist(path)?;
    Ok(file)
}
