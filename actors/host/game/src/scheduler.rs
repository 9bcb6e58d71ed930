//! Things to do later, all behind one timer, so that an idle host sleeps.

use std::collections::BTreeMap;

use types::Moment;

pub struct Scheduler<Task> {
    /// Why tasks are being added now. Taking a task restores its own, so those that it adds share that.
    pub cause: u64,
    tasks: BTreeMap<(Moment, u64), (Task, u64)>,
    added: u64,
}

impl<Task> Default for Scheduler<Task> {
    fn default() -> Self {
        Self { tasks: BTreeMap::new(), added: 0, cause: 0 }
    }
}

impl<Task> Scheduler<Task> {
    /// Tasks for one moment come out in the order they went in.
    pub fn add(&mut self, due: Moment, task: Task) {
        self.added += 1;
        self.tasks.insert((due, self.added), (task, self.cause));
    }

    pub fn take_due(&mut self, now: Moment) -> Option<Task> {
        let task;
        (task, self.cause) =
            self.tasks.first_entry().filter(|first| first.key().0 <= now)?.remove();
        Some(task)
    }

    pub fn next_due(&self) -> Option<Moment> {
        self.tasks.keys().next().map(|&(due, _)| due)
    }
}
