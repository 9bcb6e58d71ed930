//! What a running command can do: ask an actor, tell one, wait, and run a job.

use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use api::Refusal;
use client::{Peers, party::Party};
use runtime::{Directory, Port, Probe, Reply, Task};
use server::HostPeers;
use shared::console::Message;

use world::snapshot::Overlays;

use crate::{taps::Taps, trace::Trace};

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
    pub(crate) party: Party,
    pub(crate) last_chat_line: Cell<u64>,
    pub(crate) last_event: Cell<u64>,
    /// The last event that `wait event` has had.
    pub(crate) last_awaited: Cell<u64>,
    pub(crate) overlays: Cell<Overlays>,
    pub(crate) taps: RefCell<Taps>,
    pub(crate) trace: RefCell<Option<Trace>>,
}

impl Shared {
    pub(crate) fn new(
        directory: Directory,
        client: Option<Peers>,
        host: Option<HostPeers>,
        party: Party,
    ) -> Self {
        Self {
            directory,
            client,
            host,
            party,
            last_awaited: Cell::default(),
            last_chat_line: Cell::default(),
            last_event: Cell::default(),
            overlays: Cell::default(),
            taps: RefCell::default(),
            trace: RefCell::default(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Call {
    pub(crate) task: Task<Message>,
    /// The caller's working folder.
    folder: Rc<Path>,

    pub(crate) shared: Rc<Shared>,
}

impl Call {
    pub(crate) fn new(task: Task<Message>, folder: PathBuf, shared: Rc<Shared>) -> Self {
        Self { task, folder: folder.into(), shared }
    }

    pub(crate) fn client(&self) -> Result<&Peers, String> {
        self.shared.client.as_ref().ok_or_else(|| "this is a host, and has no player".to_owned())
    }

    /// The two actors that a client and its embedded host share.
    pub(crate) fn own_ports(
        &self,
    ) -> Result<(&Port<Message>, &Port<shared::settings::Message>), String> {
        match &self.shared.host {
            Some(host) => Ok((&host.console, &host.settings)),
            None => self.client().map(|client| (&client.console, &client.settings)),
        }
    }

    /// The file that the caller means by this name.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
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
        self.await_answer(time, self.task.ask(port, question)).await
    }

    /// Asks an actor's supervisor, which answers even while the actor is paused.
    pub(crate) async fn probe<T: Send + 'static>(
        &self,
        actor: &str,
        probe: impl FnOnce(Reply<T>) -> Probe + 'static,
    ) -> Result<T, String> {
        let directory = self.shared.directory.clone();
        let actor = directory.id_of(actor).map_err(|error| error.to_string())?.name();
        let answer = self.task.hand_over(move |reply| _ = directory.probe(actor, probe(reply)));
        self.await_answer(Duration::ZERO, answer).await
    }

    async fn await_answer<T>(
        &self,
        time: Duration,
        answer: impl Future<Output = Option<T>>,
    ) -> Result<T, String> {
        let answer = self.task.within(time + ANSWER_LIMIT, answer).await;
        let answer = answer.ok_or_else(|| {
            // The actor that was asked may itself be waiting for another, or for a server.
            let cause = self.holdups().unwrap_or_else(|| "no actor here is paused or stuck".into());
            format!("no answer came within {:?}: {cause}", time + ANSWER_LIMIT)
        })?;
        answer
            .ok_or_else(|| "the question was lost: an actor crashed or stopped with it".to_owned())
    }

    /// Looks again and again until `is_so`. Returns false if `limit` came first, or fails if an
    /// actor that is not running may be why.
    pub(crate) async fn until(
        &self,
        limit: Duration,
        is_so: impl AsyncFn() -> Result<bool, Refusal>,
    ) -> Result<bool, Refusal> {
        let end = self.task.now() + limit;
        while !is_so().await? {
            if self.task.now() >= end {
                let timed_out =
                    |cause| Err(format!("nothing came of it within {limit:?}: {cause}").into());
                return self.holdups().map_or(Ok(false), timed_out);
            }
            self.task.sleep(POLL_EVERY).await;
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
}
