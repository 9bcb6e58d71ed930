//! Runs any number of actors on one thread and a virtual clock. A seed decides every tie.

use std::{cell::RefCell, collections::BTreeMap, ops::RangeInclusive, rc::Rc, time::Duration};

use types::Moment;

use crate::{Actor, ActorId, Clock, Directory, Job, Port, Step, Supervised, supervised::repeat};

pub struct Simulation {
    clock: Clock,
    rng: fastrand::Rng,
    actors: Vec<Box<dyn Driven>>,
    started_jobs: Rc<RefCell<Vec<Job>>>,
    running_jobs: BTreeMap<(Moment, u64), Job>,
    jobs_started: u64,
    job_time: RangeInclusive<Duration>,
}

/// A supervised actor with its type forgotten.
trait Driven {
    fn poll(&mut self);
    fn due(&self) -> Option<Moment>;
    fn is_finished(&self) -> bool;
    fn id(&self) -> ActorId;
    fn repeat(&mut self, at: Moment, step: &Step<()>) -> bool;
    fn end_replay(&mut self);
}

impl<A: Actor> Driven for Supervised<A> {
    fn poll(&mut self) {
        Supervised::poll(self);
    }

    fn due(&self) -> Option<Moment> {
        if self.mailbox().is_rung() { Some(Moment::START) } else { self.next_deadline() }
    }

    fn is_finished(&self) -> bool {
        Supervised::is_finished(self)
    }

    fn id(&self) -> ActorId {
        self.mailbox().id
    }

    fn repeat(&mut self, at: Moment, step: &Step<()>) -> bool {
        repeat::repeat(self, at, step)
    }

    fn end_replay(&mut self) {
        repeat::end_replay(self);
    }
}

impl Simulation {
    pub fn new(seed: u64) -> Self {
        Self {
            clock: Clock::stopped(),
            rng: fastrand::Rng::with_seed(seed),
            actors: Vec::new(),
            started_jobs: Rc::default(),
            running_jobs: BTreeMap::new(),
            jobs_started: 0,
            job_time: Duration::ZERO..=Duration::ZERO,
        }
    }

    /// A directory for one more process in this simulation.
    pub fn directory(&mut self) -> Directory {
        Directory::new(self.clock.clone(), self.rng.u64(..))
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn start<A: Actor>(
        &mut self,
        directory: &Directory,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + 'static,
    ) {
        let jobs = Rc::clone(&self.started_jobs);
        let start_job = move |job| jobs.borrow_mut().push(job);
        self.actors.push(Box::new(Supervised::new(
            directory,
            port,
            "simulation",
            start_job,
            build,
        )));
    }

    /// How long jobs take from now on, on the virtual clock. This is how a disk is made slow.
    pub fn set_job_time(&mut self, time: RangeInclusive<Duration>) {
        self.job_time = time;
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    pub fn run_for(&mut self, time: Duration) {
        self.run_until(time, || false);
    }

    /// Runs until `done`, which is asked whenever all are idle. Returns false if `limit` came first.
    pub fn run_until(&mut self, limit: Duration, mut done: impl FnMut() -> bool) -> bool {
        let end = self.now() + limit;
        loop {
            while self.step() {}
            if done() {
                return true;
            }
            if self.now() >= end {
                return false;
            }
            let next_job = self.running_jobs.keys().next().map(|&(due, _)| due);
            let next = self.actors.iter().filter_map(|actor| actor.due()).chain(next_job).min();
            self.clock.advance_to(next.map_or(end, |next| next.min(end)));
        }
    }

    /// Has an actor take one recorded step, with its jobs. Returns false if it cannot.
    pub(crate) fn repeat(&mut self, actor: ActorId, at: Moment, step: &Step<()>) -> bool {
        self.clock.advance_to(at);
        let actor = self.actors.iter_mut().find(|it| it.id() == actor);
        let repeated = actor.is_some_and(|actor| actor.repeat(at, step));
        self.started_jobs.take().into_iter().for_each(|job| job());
        repeated
    }

    pub(crate) fn end_replay(&mut self) {
        self.actors.iter_mut().for_each(|actor| actor.end_replay());
    }

    /// Finishes one job or polls one actor. Returns false if nothing is due yet.
    fn step(&mut self) -> bool {
        let now = self.now();
        for job in self.started_jobs.take() {
            let (least, most) = (*self.job_time.start(), *self.job_time.end());
            let time = least + most.saturating_sub(least).mul_f64(self.rng.f64());
            self.jobs_started += 1;
            self.running_jobs.insert((now + time, self.jobs_started), job);
        }

        let (count, first) = (self.actors.len(), self.rng.usize(..self.actors.len().max(1)));
        let is_due = |&index: &usize| self.actors[index].due().is_some_and(|due| due <= now);
        if let Some(index) = (first..count).chain(0..first).find(is_due) {
            self.actors[index].poll();
            if self.actors[index].is_finished() {
                self.actors.remove(index);
            }
        } else if let Some(job) = self.running_jobs.first_entry().filter(|job| job.key().0 <= now) {
            job.remove()();
        } else {
            return false;
        }
        true
    }
}
