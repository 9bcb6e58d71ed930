//! The sound tables and clips that have been loaded, within a fixed budget.

use std::{collections::BTreeMap, sync::Arc};

use client::audio::{Clip, Item, Loaded};
use dat::{SoundEntry, SoundTable, Wave, ui_assets};
use fastrand::Rng;
use world::{Assets, Attempt, attempt};

use crate::clip;

/// Sixteen megabytes of clips, or this many items, before the least recently used are dropped.
const MAX_SAMPLES: usize = 4 << 20;
const MAX_ITEMS: usize = 1024;

struct CacheEntry {
    /// `None` while it is being loaded.
    loaded: Option<Loaded>,
    last_used: u64,
}

#[derive(Default)]
pub(crate) struct SoundCache {
    shelf: BTreeMap<Item, CacheEntry>,
    uses: u64,
    to_load: Vec<Item>,
}

/// The record is still loading. Ask again after the next load.
pub(crate) struct Pending;

impl SoundCache {
    /// `None` if the files have no such table.
    pub(crate) fn table(&mut self, item: Item) -> Result<Option<Arc<SoundTable>>, Pending> {
        Ok(if let Loaded::Table(table) = self.get(item)? { Some(table) } else { None })
    }

    pub(crate) fn clip(&mut self, item: Item) -> Result<Option<Clip>, Pending> {
        Ok(if let Loaded::Clip(clip) = self.get(item)? { Some(clip) } else { None })
    }

    fn get(&mut self, item: Item) -> Result<Loaded, Pending> {
        self.uses += 1;
        let shelved = self.shelf.entry(item).or_insert_with(|| {
            self.to_load.push(item);
            CacheEntry { loaded: None, last_used: 0 }
        });
        shelved.last_used = self.uses;
        let loaded = shelved.loaded.clone().ok_or(Pending)?;
        if matches!(loaded, Loaded::Unreadable) {
            // A failed read is not cached: this sound is skipped, and the next one retries.
            self.shelf.remove(&item);
        }
        Ok(loaded)
    }

    /// The records that have been asked for and are not yet being loaded.
    pub(crate) fn take_orders(&mut self) -> Vec<Item> {
        std::mem::take(&mut self.to_load)
    }

    pub(crate) fn shelve(&mut self, item: Item, loaded: Loaded) {
        while self.is_full()
            && let Some((&stalest, _)) = self.shelf.iter().min_by_key(|(_, it)| it.last_used)
        {
            self.shelf.remove(&stalest);
        }
        self.shelf.insert(item, CacheEntry { loaded: Some(loaded), last_used: self.uses });
    }

    fn is_full(&self) -> bool {
        let samples = |shelved: &CacheEntry| match &shelved.loaded {
            Some(Loaded::Clip(clip)) => clip.samples.len(),
            _ => 0,
        };
        self.shelf.len() > MAX_ITEMS
            || self.shelf.values().map(samples).sum::<usize>() > MAX_SAMPLES
    }
}

/// Reads the disk, so it runs in a job. Whatever is missing or damaged is warned of.
pub(crate) fn load(assets: &Assets, item: Item) -> Loaded {
    let Attempt { value, failed_reads } = attempt(|| match item {
        Item::Table(id) => assets.record(id).map(Loaded::Table),
        Item::InterfaceTable => {
            let id = assets.files().mapped_id(ui_assets::GROUP, ui_assets::SOUND_TABLE);
            let id =
                id.map_err(|cause| tracing::warn!("there will be no interface sounds: {cause}"));
            id.ok().and_then(|id| assets.record(id)).map(Loaded::Table)
        }
        Item::Wave(id) => assets.record::<Wave>(id).and_then(|wave| {
            let clip = clip::decode(Arc::unwrap_or_clone(wave));
            clip.map_err(|cause| tracing::warn!("leaving out {id}: {cause}")).ok().map(Loaded::Clip)
        }),
    });
    value.unwrap_or(if failed_reads == 0 { Loaded::Nothing } else { Loaded::Unreadable })
}

/// Retail's pick, which never reaches the last of several entries, and then the entry's own chance.
pub(crate) fn choose<'a>(entries: &'a [SoundEntry], rng: &mut Rng) -> Option<&'a SoundEntry> {
    let index = rng.f64() * entries.len().checked_sub(1)? as f64;
    entries.get(index as usize).filter(|entry| rng.f32() < entry.probability)
}

#[cfg(test)]
mod tests {
    use types::DataId;

    use super::*;

    #[test]
    fn a_failed_read_is_made_again_for_the_next_sound_but_absence_is_remembered() {
        let item = Item::Wave(DataId(0x0A00_0001));
        for (loaded, reads_again) in [(Loaded::Unreadable, true), (Loaded::Nothing, false)] {
            let mut cache = SoundCache::default();
            cache.shelve(item, loaded);
            assert!(matches!(cache.clip(item), Ok(None)));
            assert_eq!(cache.clip(item).is_err(), reads_again);
            assert_eq!(cache.take_orders().len(), usize::from(reads_again));
        }
    }
}
