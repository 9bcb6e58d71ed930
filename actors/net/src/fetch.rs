//! Gets what the client lacks of a host's world. The host is not trusted: each size is checked before
//! it is asked for, and each blob against its hash.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io,
    sync::Arc,
    time::Duration,
};

use dat::{DatSet, DatWriter};
use types::DataId;
use world::Assets;

use crate::{
    cache::{self, Cache, WorldFolder},
    control::{Control, MAX_BLOBS_ASKED, Request},
    jobs::blocking,
    manifest::{Blob, Hash, LINE_BYTES, Line, MAX_WORLD_BYTES, Manifest},
};

/// A record takes whole blocks, which are this large in each file.
const BLOCK_BYTES: [u64; 3] = [1024, 256, 1024];
/// What arrives is put on the disk after this much, and progress is told after a tenth of it.
const BATCH_BYTES: usize = 1 << 20;

pub(crate) struct Fetch<'a> {
    pub(crate) control: &'a mut Control,
    pub(crate) patience: Duration,
    pub(crate) progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// Where blobs can be had without asking.
struct Stock {
    manifests: Vec<Arc<Manifest>>,
    fetched: HashMap<Hash, Vec<u8>>,
    partial: Arc<File>,
}

impl Fetch<'_> {
    /// Gives the files that have this root, which may be the `current` ones.
    pub(crate) async fn world(
        &mut self,
        root: Blob,
        current: Arc<Assets>,
        folder: &WorldFolder,
        cache: &mut Cache,
    ) -> io::Result<Arc<Assets>> {
        let own = cache.manifests.of(Arc::clone(&current)).await.ok();
        if own.as_ref().is_some_and(|it| it.root == root) {
            return Ok(current);
        }
        let (place, like) = (folder.clone(), Arc::clone(&current));
        let cached = blocking(move || {
            place.prepare()?;
            let files = DatSet::open(&place.0).ok().and_then(|files| like.succeeded_by(files).ok());
            io::Result::Ok(files.and_then(|it| Manifest::of(it.into()).ok()).map(Arc::new))
        });
        let cached = cached.await?;
        if let Some(cached) = cached.clone().filter(|it| it.root == root) {
            cache.manifests.keep(Arc::clone(&cached));
            return Ok(Arc::clone(&cached.assets));
        }

        let place = folder.clone();
        let (fetched, partial) = blocking(move || place.resume()).await?;
        let mut stock = Stock {
            manifests: own.into_iter().chain(cached).collect(),
            fetched,
            partial: partial.into(),
        };
        let records = self.index(root, &mut stock).await?;
        self.get(records.iter().map(|(_, line)| line.blob), &mut stock, self.progress).await?;
        let place = folder.clone();
        blocking(move || {
            let mut files = [DatWriter::portal(), DatWriter::cell(), DatWriter::language()];
            for (file, Line { id, blob }) in records {
                files[file]
                    .insert_bytes(DataId(id), stock.read(blob)?)
                    .map_err(io::Error::other)?;
            }
            drop(stock);
            current
                .succeeded_by(place.replace_files(files)?)
                .map(Arc::new)
                .map_err(io::Error::other)
        })
        .await
    }

    /// Every record, with the number of its file.
    async fn index(&mut self, root: Blob, stock: &mut Stock) -> io::Result<Vec<(usize, Line)>> {
        let in_blocks = |list: Blob| u64::from(list.size) / LINE_BYTES as u64 * BLOCK_BYTES[1];
        check_size([in_blocks(root)])?;
        self.get([root], stock, &|_, _| ()).await?;
        let pages: Vec<_> = Line::all_in(&stock.read(root)?).collect();
        if pages.iter().any(|page| {
            page.id as usize >= BLOCK_BYTES.len()
                || !(page.blob.size as usize).is_multiple_of(LINE_BYTES)
        }) {
            return Err(io::Error::other("its list of files makes no sense"));
        }
        check_size(pages.iter().map(|page| in_blocks(page.blob)))?;
        self.get(pages.iter().map(|page| page.blob), stock, &|_, _| ()).await?;
        let mut records = Vec::new();
        for page in pages {
            records
                .extend(Line::all_in(&stock.read(page.blob)?).map(|line| (page.id as usize, line)));
        }
        check_size(records.iter().map(|&(file, line)| {
            u64::from(line.blob.size).max(1).next_multiple_of(BLOCK_BYTES[file])
        }))?;
        Ok(records)
    }

    async fn get(
        &mut self,
        blobs: impl IntoIterator<Item = Blob>,
        stock: &mut Stock,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> io::Result<()> {
        let mut seen = HashSet::new();
        let lacking: Vec<_> =
            blobs.into_iter().filter(|it| !stock.has(&it.hash) && seen.insert(it.hash)).collect();
        let total: u64 = lacking.iter().map(|it| u64::from(it.size)).sum();
        let (mut done, step) = (0, BATCH_BYTES as u64 / 10);
        let mut count = |bytes: usize| {
            let before = done;
            done += bytes as u64;
            if before == 0 || done / step > before / step {
                progress(done, total);
            }
        };
        for asked in lacking.chunks(MAX_BLOBS_ASKED) {
            self.control.send(&Request::Blobs(asked.iter().map(|it| it.hash).collect())).await?;
            let (mut batch, mut batch_bytes) = (Vec::new(), 0);
            for (index, blob) in asked.iter().enumerate() {
                let bytes =
                    self.control.bytes(blob.size as usize, self.patience, &mut count).await?;
                if Hash::of(&bytes) != blob.hash {
                    return Err(io::Error::other("a part of it does not match its hash"));
                }
                batch_bytes += bytes.len();
                stock.fetched.insert(blob.hash, bytes.clone());
                batch.push(bytes);
                if batch_bytes >= BATCH_BYTES || index + 1 == asked.len() {
                    let (partial, blobs) = (Arc::clone(&stock.partial), std::mem::take(&mut batch));
                    blocking(move || cache::keep_for_resuming(&partial, &blobs)).await?;
                    batch_bytes = 0;
                }
            }
        }
        Ok(())
    }
}

impl Stock {
    fn has(&self, hash: &Hash) -> bool {
        self.fetched.contains_key(hash) || self.manifests.iter().any(|it| it.has(hash))
    }

    /// The size is checked too, since the limit rests on what the host has said of it.
    fn read(&self, Blob { size, hash }: Blob) -> io::Result<Vec<u8>> {
        let bytes = self
            .fetched
            .get(&hash)
            .cloned()
            .or_else(|| self.manifests.iter().find_map(|it| it.read(&hash)));
        bytes
            .filter(|it| it.len() == size as usize)
            .ok_or_else(|| io::Error::other("a part of it has the wrong size"))
    }
}

fn check_size(parts: impl IntoIterator<Item = u64>) -> io::Result<()> {
    if parts.into_iter().sum::<u64>() > MAX_WORLD_BYTES {
        return Err(io::Error::other(format!(
            "it is over the limit of {} MiB",
            MAX_WORLD_BYTES >> 20
        )));
    }
    Ok(())
}
