//! The messages that an actor has asked to be sent later.

use std::{
    collections::BTreeMap,
    mem::{Discriminant, discriminant},
};

use types::Moment;

use crate::HopId;

/// When a timer is due, and the serial number of its message.
pub(crate) type Key = (Moment, u64);

pub(crate) struct Timers<M> {
    waiting: BTreeMap<Key, (M, HopId)>,
    /// An alarm stays set until its message is handled, however early that is taken from
    /// `waiting`, so that a replay sees the same alarms as the run did.
    alarms: Vec<(Discriminant<M>, Key)>,
    /// Alarms that were moved or cancelled after being taken.
    withdrawn: Vec<u64>,
}

impl<M> Default for Timers<M> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), alarms: Vec::new(), withdrawn: Vec::new() }
    }
}

impl<M> Timers<M> {
    pub(crate) fn add(&mut self, key: Key, message: M, cause: HopId) {
        self.waiting.insert(key, (message, cause));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Moment, &M)> {
        self.waiting.iter().map(|(&(due, _), (message, _))| (due, message))
    }

    pub(crate) fn remove(&mut self, key: Key) {
        self.waiting.remove(&key);
    }

    /// When the alarm for this variant of message is due.
    pub(crate) fn alarm(&self, message: &M) -> Option<Moment> {
        let alarm = self.alarms.iter().find(|(variant, _)| *variant == discriminant(message));
        alarm.map(|&(_, (due, _))| due)
    }

    pub(crate) fn replace_alarm(&mut self, key: Option<Key>, message: M, cause: HopId) {
        let variant = discriminant(&message);
        for (_, old) in self.alarms.extract_if(.., |(other, _)| *other == variant) {
            if self.waiting.remove(&old).is_none() {
                self.withdrawn.push(old.1);
            }
        }
        if let Some(key) = key {
            self.alarms.push((variant, key));
            self.add(key, message, cause);
        }
    }

    pub(crate) fn next(&self) -> Option<Moment> {
        self.waiting.first_key_value().map(|(&(due, _), _)| due)
    }

    pub(crate) fn take_due(&mut self, now: Moment) -> Option<(Key, (M, HopId))> {
        Some(self.waiting.first_entry().filter(|timer| timer.key().0 <= now)?.remove_entry())
    }

    /// Call this before handling a message of the actor's own. Returns whether it is still wanted.
    pub(crate) fn ring(&mut self, serial: u64) -> bool {
        self.alarms.retain(|&(_, (_, alarm))| alarm != serial);
        self.withdrawn.extract_if(.., |withdrawn| *withdrawn == serial).count() == 0
    }
}
