//! The protocol's hash tables.

use super::{Reader, Result, Wire, Writer};

/// Values by key, in the order sent. The retail client loads these into a hash table.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<V> {
    pub buckets: u16,
    pub entries: Vec<(u32, V)>,
}

impl<V> Table<V> {
    const USUAL_BUCKETS: u16 = 32;

    pub fn get(&self, key: u32) -> Option<&V> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn set(&mut self, key: u32, value: V) {
        match self.entries.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((key, value)),
        }
    }

    pub(crate) fn unless_empty(&self) -> Option<&Self> {
        (!self.entries.is_empty()).then_some(self)
    }
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<V> FromIterator<(u32, V)> for Table<V> {
    fn from_iter<I: IntoIterator<Item = (u32, V)>>(entries: I) -> Self {
        Self { buckets: Self::USUAL_BUCKETS, entries: entries.into_iter().collect() }
    }
}

impl<V: Wire> Wire for Table<V> {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (count, buckets) = from.get::<(u16, u16)>()?;
        Ok(Self { buckets, entries: from.repeat(count)? })
    }

    fn write(&self, to: &mut Writer) {
        let count = self.entries.len().min(u16::MAX.into());
        to.put(&(count as u16)).put(&self.buckets).each(&self.entries[..count]);
    }
}
