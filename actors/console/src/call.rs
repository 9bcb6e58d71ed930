//! What a running command can do: ask an actor, tell one, wait, and run a job.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    path::{Path, PathBuf},
    rc::Rc,
    task::Poll,
    time::Duration,
};

use api::Refusal;
use client::Peers;
use runtime::{Context, Directory, Port, Reply};
use server::HostPeers;
use shared::console::Message;
use types::Moment;
use world::snapshot::Overlays;

use crate::watch::{Taps, Trace};

/// An object of result fields, or why the command failed.
pub(crate) type Fields = Result<serde_json::Value, Refusal>;

/// How long an actor gets to answer a plain question.
const ANSWER_LIMIT: Duration = Duration::from_secs(20);
/// How often a command that waits for some state looks at it.
const POLL_EVERY: Duration = Duration::from_millis(20);

/// What outlives a command.
pub(crate) struct Shared {
    pub(crate) directory: Directory,
    pub(crate) client: Option<Peers>,
    pub(crate) host: Option<HostPeers>,
    pub(crate) last_chat_line: Cell<u64>,
    pub(crate) last_event: Cell<u64>,
    pub(crate) overlays: Cell<Overlays>,
    pub(crate) taps: RefCell<Taps>,
    pub(crate) trace: RefCell<Option<Trace>>,
}

impl Shared {
    pub(crate) fn new(
        directory: Directory,
        client: Option<Peers>,
        host: Option<HostPeers>,
    ) -> Self {
        Self {
            directory,
            client,
            host,
            last_chat_line: Cell::default(),
            last_event: Cell::default(),
            overlays: Cell::default(),
            taps: RefCell::default(),
            trace: RefCell::default(),
        }
    }
}

/// A future cannot hold the actor's context, so it leaves these to be done once it has yielded.
type Effect = Box<dyn FnOnce(&mut Context<Message>)>;

#[derive(Clone)]
pub(crate) struct Call {
    id: u64,
    /// The caller's working folder.
    folder: Rc<Path>,
    effects: Rc<RefCell<Vec<Effect>>>,
    pub(crate) shared: Rc<Shared>,
}

impl Call {
    pub(crate) fn new(id: u64, folder: PathBuf, shared: Rc<Shared>) -> Self {
        Self { id, folder: folder.into(), effects: Rc::default(), shared }
    }

    pub(crate) fn carry_out(&self, ctx: &mut Context<Message>) {
        self.effects.take().into_iter().for_each(|effect| effect(ctx));
    }

    pub(crate) fn client(&self) -> Result<&Peers, String> {
        self.shared.client.as_ref().ok_or_else(|| "this is a host, and has no player".to_owned())
    }

    /// The file that the caller means by this name.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub(crate) fn tell<M: runtime::Message>(&self, port: &Port<M>, message: M) {
        let port = port.clone();
        self.effect(move |ctx| ctx.send(&port, message));
    }

    pub(crate) async fn ask<M: runtime::Message, T: Send + 'static>(
        &self,
        port: &Port<M>,
        question: impl FnOnce(Reply<T>) -> M + 'static,
    ) -> Result<T, String> {
        self.ask_slow(Duration::ZERO, port, question).await
    }

    /// Asks something that is expected to take `time`.
    pub(crate) async fn ask_slow<M: runtime::Message, T: Send + 'static>(
        &self,
        time: Duration,
        port: &Port<M>,
        question: impl FnOnce(Reply<T>) -> M + 'static,
    ) -> Result<T, String> {
        let (sender, answer) = crossbeam_channel::bounded(1);
        let (id, to) = (self.id, port.clone());
        self.effect(move |ctx| {
            let reply = ctx.reply_or_none(move |answer| {
                sender.send(answer).ok();
                Message::Resume(id)
            });
            ctx.send(&to, question(reply));
        });
        let answer = self.within(time + ANSWER_LIMIT, || answer.try_recv().ok()).await;
        let answer = answer.ok_or_else(|| {
            // The actor that was asked may itself be waiting for another, or for a server.
            let cause = self.holdups().unwrap_or_else(|| "no actor here is paused or stuck".into());
            format!("no answer came within {:?}: {cause}", time + ANSWER_LIMIT)
        })?;
        answer
            .ok_or_else(|| "the question was lost: an actor crashed or stopped with it".to_owned())
    }

    /// Runs `work` off the actor's thread.
    pub(crate) async fn job<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let (sender, result) = crossbeam_channel::bounded(1);
        let id = self.id;
        self.effect(move |ctx| {
            ctx.spawn(move || {
                sender.send(work()).ok();
                Message::Resume(id)
            });
        });
        poll_fn(|_| result.try_recv().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub(crate) async fn sleep(&self, time: Duration) {
        self.within(time, || None::<()>).await;
    }

    /// Looks again and again until `is_so`. Returns false if `limit` came first, or fails if an
    /// actor that is not running may be why.
    pub(crate) async fn until(
        &self,
        limit: Duration,
        is_so: impl AsyncFn() -> Result<bool, Refusal>,
    ) -> Result<bool, Refusal> {
        let end = self.now() + limit;
        while !is_so().await? {
            if self.now() >= end {
                let timed_out =
                    |cause| Err(format!("nothing came of it within {limit:?}: {cause}").into());
                return self.holdups().map_or(Ok(false), timed_out);
            }
            self.sleep(POLL_EVERY).await;
        }
        Ok(true)
    }

    /// The actors that are not handling their messages.
    fn holdups(&self) -> Option<String> {
        let rows = self.shared.directory.report();
        let idle = rows.iter().filter(|row| row.paused || row.stuck);
        let states = idle
            .map(|row| format!("{} is {}", row.name, if row.paused { "paused" } else { "stuck" }));
        states.reduce(|all, next| format!("{all}, {next}"))
    }

    async fn within<T>(&self, limit: Duration, look: impl Fn() -> Option<T>) -> Option<T> {
        let (id, end) = (self.id, self.now() + limit);
        self.effect(move |ctx| ctx.after(end - ctx.now(), Message::Resume(id)));
        poll_fn(|_| match look() {
            None if self.now() < end || !self.effects.borrow().is_empty() => Poll::Pending,
            found => Poll::Ready(found),
        })
        .await
    }

    fn now(&self) -> Moment {
        self.shared.directory.clock().now()
    }

    fn effect(&self, effect: impl FnOnce(&mut Context<Message>) + 'static) {
        self.effects.borrow_mut().push(Box::new(effect));
    }
}
