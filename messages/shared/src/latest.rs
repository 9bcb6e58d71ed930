//! A value that is replaced while the program runs, such as the data files.

use std::sync::Arc;

use parking_lot::Mutex;

type Watcher<T> = Box<dyn Fn(&Arc<T>) + Send>;

/// Kept at the edge, so that an actor that is rebuilt starts from the newest. Clones share it.
pub struct Latest<T>(Arc<Mutex<Held<T>>>);

struct Held<T> {
    value: Arc<T>,
    watchers: Vec<Watcher<T>>,
}

impl<T> Latest<T> {
    pub fn new(value: Arc<T>) -> Self {
        Self(Arc::new(Held { value, watchers: Vec::new() }.into()))
    }

    pub fn get(&self) -> Arc<T> {
        Arc::clone(&self.0.lock().value)
    }

    pub fn set(&self, value: Arc<T>) {
        let held = &mut *self.0.lock();
        held.value = value;
        held.watchers.iter().for_each(|watcher| watcher(&held.value));
    }

    /// `watcher` is given each later value, in order. It must not use this `Latest`.
    pub fn watch(&self, watcher: impl Fn(&Arc<T>) + Send + 'static) {
        self.0.lock().watchers.push(Box::new(watcher));
    }

    /// Looks at the value, which nobody can replace meanwhile.
    pub fn hold<R>(&self, look: impl FnOnce(&Arc<T>) -> R) -> R {
        look(&self.0.lock().value)
    }
}

impl<T> Clone for Latest<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
