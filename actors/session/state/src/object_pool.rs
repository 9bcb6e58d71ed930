//! Lets the characters of one process keep a single copy of each object that they see alike.

use std::{collections::HashMap, sync::Arc};

use types::ObjectId;
use wire::ObjectDesc;

/// Only equal descriptions are shared, so no character learns anything from another through it.
#[derive(Debug, Default)]
pub struct ObjectPool(HashMap<ObjectId, Arc<ObjectDesc>>);

impl ObjectPool {
    /// Swaps each for the pool's copy if that is equal, and otherwise makes it the pool's.
    pub(crate) fn share<'a>(&mut self, descs: impl Iterator<Item = &'a mut Arc<ObjectDesc>>) {
        for own in descs {
            match self.0.get(&own.guid) {
                Some(pooled) if Arc::ptr_eq(pooled, own) => {}
                Some(pooled) if pooled == own => *own = Arc::clone(pooled),
                _ => _ = self.0.insert(own.guid, Arc::clone(own)),
            }
        }
        self.0.retain(|_, pooled| Arc::strong_count(pooled) > 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> Arc<ObjectDesc> {
        let mut desc = ObjectDesc::default();
        desc.weenie.name = name.to_owned();
        desc.into()
    }

    #[test]
    fn only_equal_descriptions_are_shared_and_only_while_in_use() {
        let mut pool = ObjectPool::default();
        let mut seen = [named("Door"), named("Door"), named("Open Door")];
        pool.share(seen.iter_mut());
        assert!(Arc::ptr_eq(&seen[0], &seen[1]));
        assert_eq!(seen[2].weenie.name, "Open Door");

        drop(seen);
        pool.share(std::iter::empty());
        assert!(pool.0.is_empty());
    }
}
