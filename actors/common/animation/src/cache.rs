//! The records that bodies need, fetched without ever touching the disk in a handler.
//!
//! Asking for something not yet here leaves a [`LoadJob`] for the actor to run as a job. The asker
//! simply asks again later.

use std::{collections::HashMap, hash::Hash, sync::Arc, task::Poll};

use dat::{Animation, MotionTable, ParticleEmitter, PhysicsScript, PhysicsScriptTable};
use types::DataId;
use world::{Appearance, Assets, Attempt, Model, attempt};

use crate::motion::MotionSet;

/// `Ready(None)` is a record that is missing or damaged.
pub type Fetched<T> = Poll<Option<Arc<T>>>;
/// Puts a loaded record on its table.
type Store = Box<dyn FnOnce(&mut AssetCache) + Send>;

/// Bounds the work of retrying when a whole file has become unreadable.
const MAX_RETRIES: usize = 256;

pub struct LoadJob {
    load: Box<dyn Fn(&Assets) -> Store + Send>,
    is_retry: bool,
}

impl LoadJob {
    pub fn run(self, assets: &Assets) -> LoadResult {
        LoadResult { loaded: attempt(|| (self.load)(assets)), job: self }
    }
}

pub struct LoadResult {
    loaded: Attempt<Store>,
    job: LoadJob,
}

type Table<K, T> = HashMap<K, Cached<T>>;

struct Cached<T> {
    record: Fetched<T>,
    /// Since the last eviction.
    asked_for: bool,
}

impl<T> Cached<T> {
    fn new(record: Fetched<T>) -> Self {
        Self { record, asked_for: true }
    }
}

/// An emitter's record, and the mesh that its particles are drawn with.
pub struct EmitterAsset {
    pub plan: Arc<ParticleEmitter>,
    pub model: Arc<Model>,
}

#[derive(Default)]
pub struct AssetCache {
    models: Table<(DataId, Appearance), Model>,
    motion_sets: Table<DataId, MotionSet>,
    animations: Table<DataId, Animation>,
    effect_tables: Table<DataId, PhysicsScriptTable>,
    scripts: Table<DataId, PhysicsScript>,
    emitters: Table<DataId, EmitterAsset>,
    jobs: Vec<LoadJob>,
    /// Jobs that met a failed read.
    failed: Vec<LoadJob>,
}

impl AssetCache {
    pub fn model(&mut self, id: DataId, appearance: &Appearance) -> Fetched<Model> {
        let load = |assets: &Assets, (id, appearance): &(DataId, Appearance)| {
            assets.dressed(id.some()?, appearance)
        };
        self.fetch(|cache| &mut cache.models, (id, appearance.clone()), load)
    }

    pub fn motion_set(&mut self, id: DataId) -> Fetched<MotionSet> {
        let load = |assets: &Assets, &id: &DataId| {
            assets.derived_from(id, || {
                let table = assets.record::<MotionTable>(id)?;
                Some(MotionSet::new(&table, |animation| assets.record(animation)))
            })
        };
        self.record(|cache| &mut cache.motion_sets, id, load)
    }

    pub fn animation(&mut self, id: DataId) -> Fetched<Animation> {
        self.record(|cache| &mut cache.animations, id, |assets, &id| assets.record(id))
    }

    pub fn effect_table(&mut self, id: DataId) -> Fetched<PhysicsScriptTable> {
        self.record(|cache| &mut cache.effect_tables, id, |assets, &id| assets.record(id))
    }

    pub fn script(&mut self, id: DataId) -> Fetched<PhysicsScript> {
        self.record(|cache| &mut cache.scripts, id, |assets, &id| assets.record(id))
    }

    pub fn emitter_asset(&mut self, id: DataId) -> Fetched<EmitterAsset> {
        let load = |assets: &Assets, &id: &DataId| {
            let plan = assets.record::<ParticleEmitter>(id)?;
            Some(Arc::new(EmitterAsset { model: assets.model(plan.hw_gfx_obj_id.some()?)?, plan }))
        };
        self.record(|cache| &mut cache.emitters, id, load)
    }

    fn record<T: Send + Sync + 'static>(
        &mut self,
        table: fn(&mut Self) -> &mut Table<DataId, T>,
        id: DataId,
        load: fn(&Assets, &DataId) -> Option<Arc<T>>,
    ) -> Fetched<T> {
        id.some().map_or(Poll::Ready(None), |id| self.fetch(table, id, load))
    }

    fn fetch<K: Clone + Eq + Hash + Send + 'static, T: Send + Sync + 'static>(
        &mut self,
        table: fn(&mut Self) -> &mut Table<K, T>,
        key: K,
        load: fn(&Assets, &K) -> Option<Arc<T>>,
    ) -> Fetched<T> {
        if let Some(known) = table(self).get_mut(&key) {
            known.asked_for = true;
            return known.record.clone();
        }
        table(self).insert(key.clone(), Cached::new(Poll::Pending));
        let load = move |assets: &Assets| -> Store {
            let (loaded, key) = (Cached::new(Poll::Ready(load(assets, &key))), key.clone());
            Box::new(move |cache| drop(table(cache).insert(key, loaded)))
        };
        self.jobs.push(LoadJob { load: Box::new(load), is_retry: false });
        Poll::Pending
    }

    pub fn jobs(&mut self) -> impl Iterator<Item = LoadJob> {
        self.jobs.drain(..)
    }

    /// Returns whether this replaces a record that was handed out incomplete.
    pub fn receive(&mut self, LoadResult { loaded, job }: LoadResult) -> bool {
        let (is_whole, is_retry) = (loaded.failed_reads == 0, job.is_retry);
        if is_whole || !is_retry {
            (loaded.value)(self);
        }
        if !is_whole && self.failed.len() < MAX_RETRIES {
            self.failed.push(LoadJob { is_retry: true, ..job });
        }
        is_whole && is_retry
    }

    pub fn retry_failed(&mut self) {
        self.jobs.append(&mut self.failed);
    }

    /// Evicts whatever has not been asked for since last time. Its users keep their copies.
    ///
    /// Who else holds a shared record must play no part in this: that depends on other threads,
    /// and a replay has to run the very same jobs.
    pub fn evict_unused(&mut self) {
        fn evict_unused<K, T>(table: &mut Table<K, T>) {
            table.retain(|_, it| std::mem::take(&mut it.asked_for) || it.record.is_pending());
        }

        evict_unused(&mut self.emitters);
        evict_unused(&mut self.models);
        evict_unused(&mut self.motion_sets);
        evict_unused(&mut self.animations);
        evict_unused(&mut self.effect_tables);
        evict_unused(&mut self.scripts);
    }
}
