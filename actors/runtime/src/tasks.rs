//! Lets an actor write a long errand as an `async fn`, on its own clock and with no executor.
//!
//! Whatever a task waits on ends in the actor's `resume` message, which the actor passes on to
//! [`Tasks::resume`]. So tasks run alike in real and simulated time.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    future::poll_fn,
    pin::{Pin, pin},
    rc::Rc,
    sync::mpsc,
    task::{self, Poll, Waker},
    time::Duration,
};

use types::Moment;

use crate::{Clock, Context, Message, Port, Reply};

/// A future cannot hold the actor's context, so it leaves these to be done once it has yielded.
type Effect<M> = Box<dyn FnOnce(&mut Context<M>)>;
type Steps = Pin<Box<dyn Future<Output = ()>>>;

pub struct Tasks<M> {
    resume: fn(u64) -> M,
    running: BTreeMap<u64, (Task<M>, Steps)>,
    started: u64,
}

impl<M: Message> Tasks<M> {
    pub fn new(resume: fn(u64) -> M) -> Self {
        Self { resume, running: BTreeMap::new(), started: 0 }
    }

    /// Runs it until it first waits, and gives its id.
    pub fn start<F: Future<Output = ()> + 'static>(
        &mut self,
        ctx: &mut Context<M>,
        steps: impl FnOnce(Task<M>) -> F,
    ) -> u64 {
        self.started += 1;
        let (id, clock) = (self.started, ctx.directory().clock().clone());
        let task = Task { id, resume: self.resume, clock, effects: Rc::default() };
        self.running.insert(id, (task.clone(), Box::pin(steps(task))));
        self.resume(id, ctx);
        id
    }

    pub fn resume(&mut self, id: u64, ctx: &mut Context<M>) {
        let Some((task, steps)) = self.running.get_mut(&id) else { return };
        let progress = steps.as_mut().poll(&mut task::Context::from_waker(Waker::noop()));
        task.effects.take().into_iter().for_each(|effect| effect(ctx));
        if progress.is_ready() {
            self.cancel(id);
        }
    }

    pub fn cancel(&mut self, id: u64) {
        self.running.remove(&id);
    }

    pub fn is_running(&self, id: u64) -> bool {
        self.running.contains_key(&id)
    }

    pub fn count(&self) -> usize {
        self.running.len()
    }
}

/// What a running task can do.
pub struct Task<M> {
    id: u64,
    resume: fn(u64) -> M,
    clock: Clock,
    effects: Rc<RefCell<Vec<Effect<M>>>>,
}

impl<M> Clone for Task<M> {
    fn clone(&self) -> Self {
        Self { clock: self.clock.clone(), effects: Rc::clone(&self.effects), ..*self }
    }
}

impl<M: Message> Task<M> {
    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    pub fn tell<N: Message>(&self, port: &Port<N>, message: N) {
        let port = port.clone();
        self.effect(move |ctx| ctx.send(&port, message));
    }

    /// The question goes at once. `None` if it is dropped without an answer.
    pub fn ask<N: Message, T: Send + 'static, Q: FnOnce(Reply<T>) -> N + 'static>(
        &self,
        port: &Port<N>,
        question: Q,
    ) -> impl Future<Output = Option<T>> + use<M, N, T, Q> {
        let (port, (deliver, answer)) = (port.clone(), self.awaited());
        self.effect(move |ctx| ctx.send(&port, question(ctx.reply_or_none(deliver))));
        answer
    }

    /// For a question that goes by some other way than a port.
    pub async fn hand_over<T: Send + 'static>(
        &self,
        send: impl FnOnce(Reply<T>) + 'static,
    ) -> Option<T> {
        let (deliver, answer) = self.awaited();
        self.effect(move |ctx| send(ctx.reply_or_none(deliver)));
        answer.await
    }

    /// Runs `work` off the actor's thread.
    pub async fn job<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let (deliver, result) = self.awaited();
        self.effect(move |ctx| ctx.spawn(move || deliver(work())));
        result.await
    }

    pub async fn sleep(&self, time: Duration) {
        self.within(time, std::future::pending::<()>()).await;
    }

    /// `None` if `limit` comes first.
    pub async fn within<T>(&self, limit: Duration, wait: impl Future<Output = T>) -> Option<T> {
        let (end, resume, mut wait) = (self.now() + limit, (self.resume)(self.id), pin!(wait));
        let timer = Rc::new(Cell::new(None));
        let set = Rc::clone(&timer);
        self.effect(move |ctx| set.set(Some(ctx.add_timer(end, resume))));
        let found = poll_fn(|context| match wait.as_mut().poll(context) {
            Poll::Ready(found) => Poll::Ready(Some(found)),
            Poll::Pending if self.now() < end || !self.effects.borrow().is_empty() => Poll::Pending,
            Poll::Pending => Poll::Ready(None),
        })
        .await;
        self.effect(move |ctx| timer.get().into_iter().for_each(|key| ctx.timers.remove(key)));
        found
    }

    /// A way to hand this task a value, and the wait for it.
    fn awaited<T: Send>(
        &self,
    ) -> (impl FnOnce(T) -> M + Send + use<M, T>, impl Future<Output = T> + use<M, T>) {
        let ((sender, receiver), id, resume) = (mpsc::sync_channel(1), self.id, self.resume);
        let deliver = move |value| {
            sender.send(value).ok();
            resume(id)
        };
        (deliver, poll_fn(move |_| receiver.try_recv().map_or(Poll::Pending, Poll::Ready)))
    }

    fn effect(&self, effect: impl FnOnce(&mut Context<M>) + 'static) {
        self.effects.borrow_mut().push(Box::new(effect));
    }
}
