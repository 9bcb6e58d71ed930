//! The state and the running commands, as their owner drives them.

use std::{
    cell::{Ref, RefCell},
    collections::BTreeMap,
    mem::take,
    pin::Pin,
    rc::Rc,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use api::{
    ClientState, Command, Event, Log, Outcome, Refusal,
    chat::{self, Channel, ChatLine},
    lobby,
    loot::Profile,
};
use types::{Moment, ObjectId};
use wire::{Action, ClientMessage, MoveToState, ServerMessage, WeenieError};

use crate::{
    commands,
    data::GameData,
    delegation::Returned,
    lobby::{Entry, Lobby},
    output::{CommandId, Effect, plain},
    state::State,
    task::{Task, Turns},
    travel::Report,
};

const MAX_RUNNING: usize = 256;

/// What a client needs in order to carry on where another left off.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub entry: Entry,
    pub chat: Log<ChatLine>,
    pub events: Log<Event>,
    pub loot_profile: Option<Profile>,
}

#[derive(Default)]
pub struct Client {
    state: Rc<RefCell<State>>,
    turns: Rc<Turns>,
    running: BTreeMap<CommandId, Running>,
    last_id: CommandId,
}

struct Running {
    task: Rc<Task>,
    steps: Pin<Box<dyn Future<Output = Outcome>>>,
    /// The number of the last chat line before it began. `None` keeps its refusal out of the chat.
    chat_before: Option<u64>,
}

impl Client {
    pub fn new(account: String, memory: Memory) -> Self {
        let mut state = State::default();
        state.lobby = Lobby::new(account, memory.entry);
        state.loot_profile = memory.loot_profile;
        (state.out.chat, state.out.events) = (memory.chat, memory.events);
        Self { state: Rc::new(state.into()), ..Self::default() }
    }

    pub fn memory(&self) -> Memory {
        let State { lobby, out, loot_profile, .. } = &*self.state();
        let (chat, events, loot_profile) =
            (out.chat.clone(), out.events.clone(), loot_profile.clone());
        Memory { entry: lobby.entry().clone(), chat, events, loot_profile }
    }

    pub fn set_data(&mut self, data: Arc<GameData>) {
        self.state.borrow_mut().set_data(data);
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    /// It costs as much as has changed since the last, and shares the rest with that one.
    pub fn snapshot(&mut self) -> ClientState {
        self.state.borrow_mut().publish()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        take(&mut self.state.borrow_mut().out.effects)
    }

    /// Sets the time for all that follows, and does what has fallen due.
    pub fn advance(&mut self, now: Moment) {
        self.update(|state| state.out.now = now);
    }

    /// When [`Self::advance`] will next have something to do.
    pub fn deadline(&self) -> Option<Moment> {
        let waits = self.running.values().filter_map(|running| running.task.deadline());
        waits.chain(self.state().lobby.deadline()).min()
    }

    pub fn receive(&mut self, message: ServerMessage) {
        tracing::trace!(message = message.name(), "heard");
        self.state.borrow_mut().on_message(&message);
        if message == ServerMessage::CharacterLogOff {
            self.refuse_all(&Refusal::NotInWorld);
        }
        self.poll(Some(Rc::new(message)));
    }

    pub fn count_malformed(&mut self) {
        self.state.borrow_mut().skipped_messages += 1;
    }

    /// Follows a message that some other client sent, as in a packet log.
    pub fn observe(&mut self, message: &ClientMessage) {
        let ClientMessage::Action { action, .. } = message else { return };
        self.update(|state| {
            state.on_action(action);
            if let Action::AutonomousPosition(report)
            | Action::MoveToState(MoveToState { report, .. }) = action
                && let Some(player) =
                    state.objects.player().and_then(|it| state.objects.get_mut(it))
            {
                player.physics.position = report.position.usable();
            }
        });
    }

    /// Each command ends in exactly one [`Effect::Finished`].
    pub fn start(&mut self, command: impl Into<Command>) -> CommandId {
        self.last_id += 1;
        let id = self.last_id;
        let command = match command.into() {
            _ if self.running.len() >= MAX_RUNNING => Err(Refusal::TooManyCommands),
            Command::Chat(chat::Command::Say(line)) => {
                let of_plugin = self.state().delegation.slash_command(&line);
                of_plugin.map_or_else(|| api::table::read_chat(&line), Ok)
            }
            command => Ok(command),
        };
        match command {
            Ok(Command::Lobby(lobby::Command::LogOut)) => self.push(Effect::LogOut(id)),
            Ok(Command::Lobby(lobby::Command::Reconnect)) => self.push(Effect::Reconnect(id)),
            Ok(command) => self.spawn(id, command),
            Err(refusal) => self.finish(id, Err(refusal)),
        }
        id
    }

    /// Ends a command that was not run as a task.
    pub fn finish(&mut self, id: CommandId, outcome: Outcome) {
        let chat_before = self.state().out.chat.last_number();
        self.end(id, Some(chat_before), outcome);
    }

    pub fn hand_back(&mut self, id: CommandId, returned: Returned) {
        if self.running.contains_key(&id) {
            self.update(|state| _ = state.delegation.returned.insert(id, returned));
        }
    }

    pub fn set_verbs(&mut self, verbs: Vec<String>) {
        self.state.borrow_mut().delegation.verbs = verbs;
    }

    /// Something that another of the client's actors has seen.
    pub fn add_event(&mut self, event: Event) {
        self.state.borrow_mut().out.event(event);
    }

    pub fn report(&mut self, report: Report) {
        self.update(|state| {
            if let Report::KeysChanged { keys, .. } = &report {
                state.combat.on_keys(keys);
            }
            state.travel.on_report(report, &mut state.objects, &mut state.out);
        });
    }

    /// A line for the player from the client itself.
    pub fn notify(&mut self, text: &str) {
        self.state.borrow_mut().out.say(Channel::System, text);
    }

    /// Drops an object that has long been out of sight, which servers do not announce.
    pub fn forget(&mut self, guid: ObjectId) {
        let state = &mut *self.state.borrow_mut();
        state.objects.remove(guid, &mut state.out);
    }

    pub fn share_objects(&mut self, pool: &mut crate::ObjectPool) {
        self.state.borrow_mut().objects.share(pool);
    }

    /// Asks the server to take the character out of the world.
    pub fn log_off(&mut self) {
        self.update(|state| state.lobby.log_off(&mut state.out));
    }

    /// With no time, the player is told that the character cannot enter.
    pub fn retry_entry(&mut self, at: Option<Moment>) {
        self.update(|state| state.lobby.retry_entry(at, &mut state.out));
    }

    pub fn on_connecting(&mut self) {
        self.update(|state| state.lobby.on_connecting());
        self.push(Effect::Connecting);
    }

    pub fn on_fetching(&mut self, bytes: Option<[u64; 2]>) {
        self.state.borrow_mut().lobby.fetching = bytes;
    }

    pub fn on_connected(&mut self) {
        self.update(|state| state.lobby.on_connected());
    }

    pub fn on_disconnected(&mut self, reason: &str, retrying: bool) {
        let reason = plain(reason);
        tracing::warn!(retrying, "{reason}");
        let mut state = self.state.borrow_mut();
        state.out.say(Channel::Problem, &reason);
        state.leave_world();
        state.out.push(Effect::Abandoned);
        state.lobby.on_disconnected(reason.clone(), retrying);
        state.out.event(Event::Disconnected { reason: reason.clone(), retrying });
        drop(state);
        self.refuse_all(&Refusal::Disconnected { reason });
    }

    fn push(&self, effect: Effect) {
        self.state.borrow_mut().out.push(effect);
    }

    fn update(&mut self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.borrow_mut());
        self.poll(None);
    }

    fn spawn(&mut self, id: CommandId, command: Command) {
        // The gate panels show their own refusals, and ask some things unprompted.
        let is_shown = !matches!(command, Command::Gate(_));
        let chat_before = is_shown.then(|| self.state().out.chat.last_number());
        let task = Rc::new(Task::new(id, Rc::clone(&self.state), Rc::clone(&self.turns)));
        let own = Rc::clone(&task);
        let steps = Box::pin(async move { commands::run(command, &own).await });
        self.running.insert(id, Running { task, steps, chat_before });
        self.poll(None);
    }

    /// Gives every command a chance to go on, and another if one ends or frees its turn.
    fn poll(&mut self, mut message: Option<Rc<ServerMessage>>) {
        self.state.borrow_mut().poll();
        loop {
            let before = (self.running.len(), self.turns.borrow().len());
            for (id, mut running) in take(&mut self.running) {
                running.task.prepare(message.as_ref());
                match running.steps.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    Poll::Ready(outcome) => self.end(id, running.chat_before, outcome),
                    Poll::Pending => _ = self.running.insert(id, running),
                }
            }
            self.state.borrow_mut().poll();
            if (self.running.len(), self.turns.borrow().len()) == before {
                return;
            }
            message = None;
        }
    }

    fn refuse_all(&mut self, refusal: &Refusal) {
        for (id, running) in take(&mut self.running) {
            self.end(id, running.chat_before, Err(refusal.clone()));
        }
    }

    /// A refusal goes into the chat, unless the server's own words for it are there already.
    fn end(&mut self, id: CommandId, chat_before: Option<u64>, outcome: Outcome) {
        self.state.borrow_mut().uses.end(id);
        self.state.borrow_mut().delegation.returned.remove(&id);
        self.state.borrow_mut().combat.on_command_ended(id);
        self.turns.borrow_mut().retain(|&waiting| waiting != id);
        let out = &mut self.state.borrow_mut().out;
        if let (Err(refusal), Some(before)) = (&outcome, chat_before) {
            // Steering away from a thing cancels the request, and the player knows that.
            let is_cancelled = matches!(refusal, Refusal::ServerRefused { error, .. }
                if *error == WeenieError::CANCELLED.0);
            let text = plain(&refusal.to_string());
            if !is_cancelled
                && *refusal != Refusal::Superseded
                && out.chat.since(before).all(|(_, line)| line.text != text)
            {
                out.say(Channel::Problem, &text);
            }
        }
        out.push(Effect::Finished(id, outcome));
    }
}
