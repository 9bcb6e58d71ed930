//! Things to do later, all behind one timer, so that an idle host sleeps.

use std::collections::BTreeMap;

use types::Moment;

pub(crate) struct Agenda<Task> {
    tasks: BTreeMap<(Moment, u64), Task>,
    added: u64,
    /// The earliest timer that is set and has not yet rung.
    alarm: Option<Moment>,
}

impl<Task> Default for Agenda<Task> {
    fn default() -> Self {
        Self { tasks: BTreeMap::new(), added: 0, alarm: None }
    }
}

impl<Task> Agenda<Task> {
    /// Tasks for one moment come out in the order they went in.
    pub(crate) fn add(&mut self, due: Moment, task: Task) {
        self.added += 1;
        self.tasks.insert((due, self.added), task);
    }

    pub(crate) fn take_due(&mut self, now: Moment) -> Option<Task> {
        self.alarm.take_if(|alarm| *alarm <= now);
        Some(self.tasks.first_entry().filter(|first| first.key().0 <= now)?.remove())
    }

    /// When a new timer must ring, if those already set would be too late.
    pub(crate) fn new_alarm(&mut self) -> Option<Moment> {
        let &(due, _) = self.tasks.keys().next()?;
        self.alarm.is_none_or(|alarm| due < alarm).then(|| *self.alarm.insert(due))
    }
}
