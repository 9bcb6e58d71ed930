//! The records that bodies need, fetched without ever touching the disk in a handler.
//!
//! Asking for something not yet here leaves an [`Errand`] for the actor to run as a job. The asker
//! simply asks again later.

use std::{collections::HashMap, hash::Hash, sync::Arc, task::Poll};

use dat::{Animation, MotionTable, ParticleEmitter, PhysicsScript, PhysicsScriptTable};
use types::DataId;
use world::{Appearance, Assets, Attempt, Model, attempt};

use crate::motion::Repertoire;

/// `Ready(None)` is a record that is missing or damaged.
pub(crate) type Fetched<T> = Poll<Option<Arc<T>>>;
/// Puts a loaded record on its shelf.
type Store = Box<dyn FnOnce(&mut Library) + Send>;

/// Bounds the work of retrying when a whole file has become unreadable.
const MAX_RETRIES: usize = 256;

pub(crate) struct Errand {
    load: Box<dyn Fn(&Assets) -> Store + Send>,
    is_retry: bool,
}

impl Errand {
    pub(crate) fn run(self, assets: &Assets) -> Delivery {
        Delivery { loaded: attempt(|| (self.load)(assets)), errand: self }
    }
}

pub(crate) struct Delivery {
    loaded: Attempt<Store>,
    errand: Errand,
}

type Shelf<K, T> = HashMap<K, Shelved<T>>;

struct Shelved<T> {
    record: Fetched<T>,
    /// Since the last tidying.
    asked_for: bool,
}

impl<T> Shelved<T> {
    fn new(record: Fetched<T>) -> Self {
        Self { record, asked_for: true }
    }
}

/// An emitter's record, and the mesh that its particles are drawn with.
pub(crate) struct Spray {
    pub plan: Arc<ParticleEmitter>,
    pub model: Arc<Model>,
}

#[derive(Default)]
pub(crate) struct Library {
    models: Shelf<(DataId, Appearance), Model>,
    repertoires: Shelf<DataId, Repertoire>,
    animations: Shelf<DataId, Animation>,
    effect_tables: Shelf<DataId, PhysicsScriptTable>,
    scripts: Shelf<DataId, PhysicsScript>,
    sprays: Shelf<DataId, Spray>,
    errands: Vec<Errand>,
    /// Errands that met a failed read.
    failed: Vec<Errand>,
}

impl Library {
    pub(crate) fn model(&mut self, id: DataId, appearance: &Appearance) -> Fetched<Model> {
        let load = |assets: &Assets, (id, appearance): &(DataId, Appearance)| {
            assets.dressed(id.some()?, appearance)
        };
        self.fetch(|library| &mut library.models, (id, appearance.clone()), load)
    }

    pub(crate) fn repertoire(&mut self, id: DataId) -> Fetched<Repertoire> {
        let load = |assets: &Assets, &id: &DataId| {
            let table = assets.record::<MotionTable>(id)?;
            Some(Arc::new(Repertoire::new(&table, |animation| assets.record(animation))))
        };
        self.record(|library| &mut library.repertoires, id, load)
    }

    pub(crate) fn animation(&mut self, id: DataId) -> Fetched<Animation> {
        self.record(|library| &mut library.animations, id, |assets, &id| assets.record(id))
    }

    pub(crate) fn effect_table(&mut self, id: DataId) -> Fetched<PhysicsScriptTable> {
        self.record(|library| &mut library.effect_tables, id, |assets, &id| assets.record(id))
    }

    pub(crate) fn script(&mut self, id: DataId) -> Fetched<PhysicsScript> {
        self.record(|library| &mut library.scripts, id, |assets, &id| assets.record(id))
    }

    pub(crate) fn spray(&mut self, id: DataId) -> Fetched<Spray> {
        let load = |assets: &Assets, &id: &DataId| {
            let plan = assets.record::<ParticleEmitter>(id)?;
            Some(Arc::new(Spray { model: assets.model(plan.hw_gfx_obj_id.some()?)?, plan }))
        };
        self.record(|library| &mut library.sprays, id, load)
    }

    fn record<T: Send + Sync + 'static>(
        &mut self,
        shelf: fn(&mut Self) -> &mut Shelf<DataId, T>,
        id: DataId,
        load: fn(&Assets, &DataId) -> Option<Arc<T>>,
    ) -> Fetched<T> {
        id.some().map_or(Poll::Ready(None), |id| self.fetch(shelf, id, load))
    }

    fn fetch<K: Clone + Eq + Hash + Send + 'static, T: Send + Sync + 'static>(
        &mut self,
        shelf: fn(&mut Self) -> &mut Shelf<K, T>,
        key: K,
        load: fn(&Assets, &K) -> Option<Arc<T>>,
    ) -> Fetched<T> {
        if let Some(known) = shelf(self).get_mut(&key) {
            known.asked_for = true;
            return known.record.clone();
        }
        shelf(self).insert(key.clone(), Shelved::new(Poll::Pending));
        let load = move |assets: &Assets| -> Store {
            let (loaded, key) = (Shelved::new(Poll::Ready(load(assets, &key))), key.clone());
            Box::new(move |library| drop(shelf(library).insert(key, loaded)))
        };
        self.errands.push(Errand { load: Box::new(load), is_retry: false });
        Poll::Pending
    }

    pub(crate) fn errands(&mut self) -> impl Iterator<Item = Errand> {
        self.errands.drain(..)
    }

    /// Returns whether this replaces a record that was handed out incomplete.
    pub(crate) fn receive(&mut self, Delivery { loaded, errand }: Delivery) -> bool {
        let (is_whole, is_retry) = (loaded.failed_reads == 0, errand.is_retry);
        if is_whole || !is_retry {
            (loaded.value)(self);
        }
        if !is_whole && self.failed.len() < MAX_RETRIES {
            self.failed.push(Errand { is_retry: true, ..errand });
        }
        is_whole && is_retry
    }

    pub(crate) fn retry_failed(&mut self) {
        self.errands.append(&mut self.failed);
    }

    /// Lets go of whatever has not been asked for since last time. Its users keep their copies.
    ///
    /// Who else holds a shared record must play no part in this: that depends on other threads,
    /// and a replay has to run the very same errands.
    pub(crate) fn tidy(&mut self) {
        fn tidy<K, T>(shelf: &mut Shelf<K, T>) {
            shelf.retain(|_, it| std::mem::take(&mut it.asked_for) || it.record.is_pending());
        }
        // Repertoires are large and never leave this actor, so one that is in use stays.
        for Shelved { record, asked_for } in self.repertoires.values_mut() {
            *asked_for |= matches!(record, Poll::Ready(Some(it)) if Arc::strong_count(it) > 1);
        }
        tidy(&mut self.sprays);
        tidy(&mut self.models);
        tidy(&mut self.repertoires);
        tidy(&mut self.animations);
        tidy(&mut self.effect_tables);
        tidy(&mut self.scripts);
    }
}
