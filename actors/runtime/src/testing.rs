//! Testing one actor alone: it runs in a [`TestActor`], and its peers are [`Mock`]s.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, sync::Arc, time::Duration};

use types::Moment;

use crate::{
    Actor, ActorId, Answer, Clock, Control, Directory, Job, Message, Port, Reply, Supervised,
    mailbox::{Listed, Mailbox},
};

/// A mailbox that records everything sent to it, every snapshot included.
pub struct Mock<M>(Port<M>);

impl<M: Message> Mock<M> {
    /// `name` is that of the actor that it stands for.
    pub fn new(name: &'static str) -> Self {
        let id = ActorId { directory: 0, name };
        Self(Port { mailbox: Arc::new(Mailbox::new(id, None, Clock::stopped())) })
    }

    pub fn port(&self) -> Port<M> {
        self.0.clone()
    }

    /// What has arrived since this was last asked, in order.
    pub fn take(&self) -> Vec<M> {
        self.0.mailbox.commands.take_all().into_iter().map(|envelope| envelope.message).collect()
    }
}

/// One actor on a virtual clock. Its jobs finish at once unless held, and its panics are the test's.
pub struct TestActor<A: Actor> {
    supervised: Supervised<A>,
    port: Port<A::Message>,
    jobs: Rc<RefCell<VecDeque<Job>>>,
    jobs_held: bool,
}

impl<A: Actor> TestActor<A> {
    pub fn start(actor: A) -> Self {
        let directory = Directory::new(Clock::stopped(), 0);
        let port = directory.port("test", 16);
        let jobs = Rc::new(RefCell::new(VecDeque::new()));
        let queue = Rc::clone(&jobs);
        let start_job = move |job| queue.borrow_mut().push_back(job);
        let mut actor = Some(actor);
        let build = move || actor.take().expect("a test actor is never rebuilt");
        let mut supervised = Supervised::new(&directory, &port, "test", start_job, build);
        supervised.survives_panics = false;
        let mut test = Self { supervised, port, jobs, jobs_held: false };
        test.settle();
        test
    }

    pub fn actor(&self) -> &A {
        self.supervised.actor().expect("the actor has stopped")
    }

    pub fn directory(&self) -> &Directory {
        self.supervised.directory()
    }

    pub fn now(&self) -> Moment {
        self.directory().clock().now()
    }

    /// Has the message handled, and all that follows from it without time passing.
    pub fn send(&mut self, message: A::Message) {
        self.port.try_send(message).expect("the actor has stopped");
        self.settle();
    }

    /// Sends a question, and returns the answer that the actor must give without time passing.
    pub fn ask<T: Send + 'static>(&mut self, question: impl FnOnce(Reply<T>) -> A::Message) -> T {
        let (reply, answer) = Answer::awaited();
        self.send(question(reply));
        answer.take().expect("the actor did not answer")
    }

    pub fn order(&mut self, order: Control) {
        self.port.mailbox.order(order);
        self.settle();
    }

    /// The actor's state, as `inspect` shows it.
    pub fn inspect(&self) -> crate::Tree {
        self.actor().inspect()
    }

    /// Lets time pass, firing each timer at its own moment.
    pub fn advance(&mut self, time: Duration) {
        let end = self.now() + time;
        self.settle();
        while self.now() < end {
            let next = self.supervised.next_deadline().map_or(end, |next| next.min(end));
            self.directory().clock().advance_to(next);
            self.settle();
        }
    }

    /// While held, jobs wait for [`Self::finish_job`], as on a slow disk.
    pub fn hold_jobs(&mut self, held: bool) {
        self.jobs_held = held;
        self.settle();
    }

    /// Finishes the oldest held job. Returns false if there is none.
    pub fn finish_job(&mut self) -> bool {
        let finished = self.run_job();
        self.settle();
        finished
    }

    fn run_job(&mut self) -> bool {
        let job = self.jobs.borrow_mut().pop_front();
        job.map(|job| job()).is_some()
    }

    fn settle(&mut self) {
        self.supervised.poll();
        while self.port.mailbox.is_rung() || (!self.jobs_held && self.run_job()) {
            self.supervised.poll();
        }
    }
}
