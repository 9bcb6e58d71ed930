//! Shares decoded assets for as long as someone holds them, and no longer.

use std::{
    hash::Hash,
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use dashmap::DashMap;

use crate::{Attempt, attempt};

/// Dead entries are not worth sweeping up while the map is smaller than this.
const SMALLEST_SWEEP: usize = 256;

pub(crate) struct Cache<K, V: ?Sized> {
    entries: DashMap<K, Weak<V>>,
    insertions_until_sweep: AtomicUsize,
}

impl<K: Eq + Hash, V: ?Sized> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: DashMap::new(), insertions_until_sweep: SMALLEST_SWEEP.into() }
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub(crate) fn get_or_load(&self, key: K, load: impl FnOnce() -> Option<V>) -> Option<Arc<V>> {
        self.get_or_make(key, || load().map(Arc::new))
    }
}

impl<K: Eq + Hash, V: ?Sized> Cache<K, V> {
    /// No lock is held while loading. If two threads race, both get the first one's result.
    /// What was built around a failed read is not shared, so that the next asker reads again.
    pub(crate) fn get_or_make(
        &self,
        key: K,
        make: impl FnOnce() -> Option<Arc<V>>,
    ) -> Option<Arc<V>> {
        self.get(&key).or_else(|| {
            let Attempt { value, failed_reads } = attempt(make);
            Some(if failed_reads == 0 { self.share(key, value?) } else { value? })
        })
    }

    pub(crate) fn get(&self, key: &K) -> Option<Arc<V>> {
        self.entries.get(key)?.upgrade()
    }

    /// Offers a fresh value, and returns whichever one everybody is to use.
    pub(crate) fn share(&self, key: K, fresh: Arc<V>) -> Arc<V> {
        self.sweep_now_and_then();
        let mut entry = self.entries.entry(key).or_insert_with(|| Arc::downgrade(&fresh));
        entry.upgrade().unwrap_or_else(|| {
            *entry = Arc::downgrade(&fresh);
            fresh
        })
    }

    /// Keeps the map within twice its live size, at a constant cost for each insertion.
    fn sweep_now_and_then(&self) {
        if self.insertions_until_sweep.fetch_sub(1, Relaxed) == 1 {
            self.entries.retain(|_, value| value.strong_count() > 0);
            self.insertions_until_sweep.store(self.entries.len().max(SMALLEST_SWEEP), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_asset_is_loaded_once() {
        let cache = Cache::default();
        let held = cache.get_or_load(1, || Some("first")).unwrap();
        assert!(Arc::ptr_eq(&held, &cache.get_or_load(1, || Some("second")).unwrap()));
        drop(held);
        assert_eq!(*cache.get_or_load(1, || Some("third")).unwrap(), "third");
    }

    #[test]
    fn dropped_assets_leave_nothing_behind() {
        let cache = Cache::default();
        for key in 0..10_000 {
            cache.get_or_load(key, || Some(key));
        }
        assert!(cache.entries.len() <= 2 * SMALLEST_SWEEP);
    }
}
