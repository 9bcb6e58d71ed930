//! The protocol's hash tables.

use super::{Reader, Result, Wire, Writer, flag};

/// Values by key, in the order sent. The retail client loads these into a hash table.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<K, V> {
    pub buckets: u16,
    pub entries: Vec<(K, V)>,
}

impl<K, V> Table<K, V> {
    const USUAL_BUCKETS: u16 = 32;

    pub(crate) fn unless_empty(&self) -> Option<&Self> {
        (!self.entries.is_empty()).then_some(self)
    }

    /// `bit` if there is anything to send, for building a flags word.
    pub(crate) fn flag(&self, bit: u32) -> u32 {
        flag(!self.entries.is_empty(), bit)
    }
}

impl<K: PartialEq, V> Table<K, V> {
    pub fn get(&self, key: K) -> Option<&V> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn set(&mut self, key: K, value: V) {
        match self.entries.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((key, value)),
        }
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<K, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { buckets: Self::USUAL_BUCKETS, entries: entries.into_iter().collect() }
    }
}

impl<K: Wire, V: Wire> Wire for Table<K, V> {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (count, buckets) = from.get::<(u16, u16)>()?;
        Ok(Self { buckets, entries: from.repeat(count)? })
    }

    fn write(&self, to: &mut Writer) {
        let count = self.entries.len().min(u16::MAX.into());
        to.put(&(count as u16)).put(&self.buckets).each(&self.entries[..count]);
    }
}
