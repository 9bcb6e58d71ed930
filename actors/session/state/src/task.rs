//! What a running command can do: look at the state, send, and wait for the server.
//!
//! A command is an `async fn`, so its steps read from top to bottom. It is polled after every
//! message and at its deadline, and is dropped with a refusal if the player leaves the world.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    future::poll_fn,
    rc::Rc,
    task::Poll,
    time::Duration,
};

use api::{Answer, Command, Outcome, Phase, Refusal, Target};
use types::{Moment, ObjectId};
use wire::{Action, Event, ServerMessage, WeenieDesc, WeenieError};

use crate::{
    delegation::Returned,
    names::{self, Among},
    output::{CommandId, Effect, plain},
    state::State,
};

/// Twice what ACE allows for the walk to a thing.
pub(crate) const ANSWER_LIMIT: Duration = Duration::from_secs(30);

/// The commands that have asked for a turn, in order. The first has it.
pub(crate) type Turns = RefCell<VecDeque<CommandId>>;

pub(crate) struct Task {
    pub(crate) id: CommandId,
    state: Rc<RefCell<State>>,
    turns: Rc<Turns>,
    /// The message that was folded just before this poll, until a wait has looked at it.
    unseen: Cell<Option<Rc<ServerMessage>>>,
    complaint: RefCell<Option<Refusal>>,
    deadline: Cell<Option<Moment>>,
}

impl Task {
    pub(crate) fn new(id: CommandId, state: Rc<RefCell<State>>, turns: Rc<Turns>) -> Self {
        let (unseen, complaint, deadline) = Default::default();
        Self { id, state, turns, unseen, complaint, deadline }
    }

    /// `look` must not call the task's other methods, which borrow the state too.
    pub(crate) fn with<T>(&self, look: impl FnOnce(&mut State) -> T) -> T {
        look(&mut self.state.borrow_mut())
    }

    /// The player, who must be in the world and out of portal space.
    pub(crate) fn player(&self) -> Result<ObjectId, Refusal> {
        self.with(|state| match state.objects.player() {
            Some(player) if state.phase() == Phase::InWorld => Ok(player),
            Some(_) => Err(Refusal::InPortalSpace),
            None => Err(Refusal::NotInWorld),
        })
    }

    pub(crate) fn find(&self, target: &Target, among: Among) -> Result<ObjectId, Refusal> {
        self.with(|state| names::find(state, target, among))
    }

    /// The answer that names an object. Take it before the object can go.
    pub(crate) fn answer_with(&self, guid: ObjectId) -> Answer {
        Answer::Object { guid, name: self.name(guid) }
    }

    /// Later waits see only what the server says after this.
    pub(crate) fn act(&self, action: Action) {
        self.unseen.take();
        self.complaint.take();
        self.with(|state| state.act(action));
    }

    /// Waits for the earlier commands that asked for a turn, and keeps it until this one ends.
    /// It is for requests whose answers cannot be told apart.
    pub(crate) async fn take_turn(&self) {
        if !self.turns.borrow().contains(&self.id) {
            self.turns.borrow_mut().push_back(self.id);
        }
        let is_first = || self.turns.borrow().front() == Some(&self.id);
        poll_fn(|_| if is_first() { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    pub(crate) fn give_up_turn(&self) {
        self.turns.borrow_mut().retain(|&waiting| waiting != self.id);
    }

    /// Shows `look` each message from now on, already folded, until it finds the answer.
    pub(crate) async fn until<T>(
        &self,
        look: impl FnMut(&ServerMessage, &State) -> Option<T>,
    ) -> Result<T, Refusal> {
        self.until_within(ANSWER_LIMIT, look).await
    }

    pub(crate) async fn until_within<T>(
        &self,
        limit: Duration,
        mut look: impl FnMut(&ServerMessage, &State) -> Option<T>,
    ) -> Result<T, Refusal> {
        self.wait_for(limit, |state| look(&*self.unseen.take()?, state)).await
    }

    /// Waits until `look` finds the answer in the state, which may be at once.
    pub(crate) async fn wait_for<T>(
        &self,
        limit: Duration,
        mut look: impl FnMut(&State) -> Option<T>,
    ) -> Result<T, Refusal> {
        let end = self.state.borrow().out.now + limit;
        self.deadline.set(Some(end));
        let found = poll_fn(|_| {
            let state = self.state.borrow();
            match look(&state) {
                None if state.out.now < end => Poll::Pending,
                found => Poll::Ready(found),
            }
        })
        .await;
        self.deadline.take();
        found.ok_or_else(|| self.complaint().unwrap_or(Refusal::NoAnswer))
    }

    /// Acts, and waits until the state shows it done or the server complains.
    pub(crate) async fn act_until(
        &self,
        action: wire::Action,
        limit: Duration,
        is_done: impl Fn(&State) -> bool,
    ) -> Result<(), Refusal> {
        self.act(action);
        self.wait_for(limit, |state| is_done(state).then_some(Ok(())).or(self.complaint().map(Err)))
            .await?
    }

    /// Has another actor do something, which takes as long as it takes. `None` if `is_moot` first.
    pub(crate) async fn hand_over(
        &self,
        effect: Effect,
        is_moot: impl Fn(&State) -> bool,
    ) -> Option<Returned> {
        self.with(|state| {
            // An earlier request that became moot may have been answered since.
            state.delegation.returned.remove(&self.id);
            state.out.push(effect);
        });
        poll_fn(|_| {
            self.with(|state| match state.delegation.returned.remove(&self.id) {
                None if !is_moot(state) => Poll::Pending,
                returned => Poll::Ready(returned),
            })
        })
        .await
    }

    pub(crate) async fn delegate(&self, command: impl Into<Command>) -> Outcome {
        match self.hand_over(Effect::Delegate(self.id, command.into()), |_| false).await {
            Some(Returned::Outcome(outcome)) => outcome,
            _ => Err(Refusal::NoAnswer),
        }
    }

    pub(crate) async fn pause(&self, time: Duration) {
        self.wait_for(time, |_| None::<()>).await.ok();
    }

    /// As [`Self::until`], for the events among the messages.
    pub(crate) async fn until_event<T>(
        &self,
        mut look: impl FnMut(&Event, &State) -> Option<T>,
    ) -> Result<T, Refusal> {
        self.until(|message, state| match message {
            ServerMessage::Event { event, .. } => look(event, state),
            _ => None,
        })
        .await
    }

    /// Waits until the server has said what everything in the packs is.
    pub(crate) async fn until_described(&self) -> Result<(), Refusal> {
        self.wait_for(ANSWER_LIMIT, |it| it.inventory.is_described(&it.objects).then_some(())).await
    }

    /// What an object is. It fails if the object has gone since it was found.
    pub(crate) fn weenie(&self, guid: ObjectId) -> Result<WeenieDesc, Refusal> {
        let weenie = self.with(|state| state.objects.get(guid).map(|desc| desc.weenie.clone()));
        weenie.ok_or_else(|| Refusal::NotFound { name: guid.to_string() })
    }

    pub(crate) fn name(&self, guid: ObjectId) -> String {
        self.with(|state| state.objects.name(guid))
    }

    /// What the server has objected since the last action. ACE often says why in one message, and
    /// then ends the request in another as if nothing were wrong.
    pub(crate) fn complaint(&self) -> Option<Refusal> {
        self.complaint.borrow().clone()
    }

    /// The refusal for a request that has failed with this code, which may be 0.
    pub(crate) fn refusal(&self, error: WeenieError) -> Refusal {
        let reason = (error != WeenieError::NONE).then(|| error.to_string());
        self.complaint().unwrap_or(Refusal::ServerRefused { error: error.0, reason })
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.deadline.get()
    }

    /// Comes before each poll, with the message that caused it, if one did.
    pub(crate) fn prepare(&self, message: Option<&Rc<ServerMessage>>) {
        self.unseen.set(message.cloned());
        let Some(ServerMessage::Event { event, .. }) = message.map(Rc::as_ref) else { return };
        let (error, reason) = match event {
            Event::TransientString(text) => (0, plain(text)),
            Event::WeenieError(error) if error.is_refusal() => (error.0, error.to_string()),
            Event::WeenieErrorWithString { error, text } if error.is_refusal() => {
                (error.0, plain(&error.with_text(text)))
            }
            _ => return,
        };
        self.complaint.replace(Some(Refusal::ServerRefused { error, reason: Some(reason) }));
    }
}
