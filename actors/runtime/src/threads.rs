//! Runs actors on real threads: each is a task of an actix system, and a pool for their jobs.

use std::{
    io,
    num::NonZero,
    pin::Pin,
    task::{self, Poll},
    thread,
    time::Duration,
};

use actix::{System, SystemRunner};
use crossbeam_channel::Sender;
use tokio::{
    runtime::{Builder, Runtime},
    time::{Instant, Sleep},
};

use crate::{Actor, Directory, Job, Port, Supervised};

const MAX_WORKERS: usize = 6;

/// The job workers, and the maker of actor threads. The workers end when its last user has.
pub struct Threads {
    jobs: Sender<Job>,
}

/// An actix system on a named thread, shared by some actors. Dropping it ends the thread.
pub struct Thread {
    name: &'static str,
    system: System,
    jobs: Sender<Job>,
}

impl Threads {
    pub fn new() -> io::Result<Self> {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        // Two at least, so that a password check does not queue behind a landblock.
        for number in 0..(cores - 1).clamp(2, MAX_WORKERS) {
            let queue = queue.clone();
            thread::Builder::new()
                .name(format!("worker-{number}"))
                .spawn(move || queue.iter().for_each(|job| job()))?;
        }
        Ok(Self { jobs })
    }

    pub fn thread(&self, name: &'static str) -> io::Result<Thread> {
        self.run(name, Builder::new_current_thread().enable_time().build()?)
    }

    /// One that can also wait for sockets, and is slower to wake for it.
    pub fn network_thread(&self, name: &'static str) -> io::Result<Thread> {
        self.run(name, Builder::new_current_thread().enable_all().build()?)
    }

    fn run(&self, name: &'static str, tokio: Runtime) -> io::Result<Thread> {
        let (report, started) = crossbeam_channel::bounded(1);
        thread::Builder::new().name(name.to_owned()).spawn(move || {
            let runner: SystemRunner = System::with_tokio_rt(|| tokio);
            report.send(System::current()).ok();
            runner.run()
        })?;
        let system = started.recv().map_err(io::Error::other)?;
        Ok(Thread { name, system, jobs: self.jobs.clone() })
    }

    /// Wraps an actor for the caller to poll on the main thread.
    pub fn on_main<A: Actor>(
        &self,
        directory: &Directory,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + 'static,
    ) -> Supervised<A> {
        Supervised::new(directory, port, "main", queue_on(self.jobs.clone()), build)
    }
}

impl Thread {
    /// Starts an actor. It is built on this thread, so it need not be `Send`.
    pub fn start<A: Actor>(
        &self,
        directory: &Directory,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    ) {
        let (name, directory, port) = (self.name, directory.clone(), port.clone());
        let start_job = queue_on(self.jobs.clone());
        port.mailbox.metrics.set_thread(name);
        self.system.arbiter().spawn_fn(move || {
            let actor = Box::new(Supervised::new(&directory, &port, name, start_job, build));
            actix::spawn(Shell {
                actor,
                alarm: Box::pin(tokio::time::sleep(Duration::ZERO)),
                has_waker: false,
            });
        });
    }

    /// Runs a task of the edge, such as reading a socket, beside this thread's actors.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.system.arbiter().spawn(task);
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.system.stop();
    }
}

fn queue_on(jobs: Sender<Job>) -> impl Fn(Job) + Send {
    move |job| jobs.send(job).expect("the workers outlive their queue's senders")
}

/// An actor as a task of its thread. actix's own mailboxes are neither bounded nor observable.
struct Shell<A: Actor> {
    actor: Box<Supervised<A>>,
    alarm: Pin<Box<Sleep>>,
    has_waker: bool,
}

impl<A: Actor> Future for Shell<A> {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<()> {
        if !std::mem::replace(&mut self.has_waker, true) {
            let waker = task.waker().clone();
            self.actor.wake_with(move || waker.wake_by_ref());
        }
        if let Some(delay) = self.actor.poll() {
            self.alarm.as_mut().reset(Instant::now() + delay);
            if self.alarm.as_mut().poll(task).is_ready() {
                task.waker().wake_by_ref();
            }
        }
        if self.actor.is_finished() { Poll::Ready(()) } else { Poll::Pending }
    }
}
