//! Scripting's mail: commands, events and time go into the plugins, and their requests come out.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use api::{
    Answer, ClientState, Command as Any, Outcome, Refusal, combat, console,
    navigation::{self, Location},
    plugins::{self, Command, State, Widget},
};
use client::{Peers, party::Party, physics, renderer, scripting::Message, session};
use runtime::{Actor, ActorId, Context, Reply, Tree, tree};
use serde_json::{Value, json};
use shared::Saved;
use types::Heading;

use crate::{
    Memory,
    natives::{Link, Request},
    plugin::Plugin,
    source::{self, Origin, Source},
};

const MAX_PLUGINS: usize = 32;
const WATCH_EVERY: Duration = Duration::from_secs(1);

type Ctx = Context<Message>;

/// What comes of its own jobs and questions.
enum Own {
    Read(Source, Reply<Outcome>),
    /// Session has given the state, and will go on giving it.
    Ready(Source, Option<Arc<ClientState>>, Reply<Outcome>),
    Answered {
        plugin: u64,
        wait: u64,
        outcome: Outcome,
    },
    /// These files have been saved since they were read.
    Changed(Vec<Origin>),
    Written(Result<(), String>),
}

fn own(it: Own) -> Message {
    Message::Own(Box::new(it))
}

pub struct Scripting {
    peers: Peers,
    party: Party,
    memory: Saved<Memory>,
    /// By a number that no other has had, so that one that is reloaded gets no old answers.
    plugins: BTreeMap<u64, Plugin>,
    evaluations: BTreeMap<u64, Reply<Outcome>>,
    last_number: u64,
    state: Arc<ClientState>,
    /// What session and the renderer were last told.
    told: (Option<Vec<String>>, Arc<Vec<plugins::Plugin>>),
    is_watching: bool,
}

impl Scripting {
    pub fn new(peers: Peers, party: Party, memory: Saved<Memory>) -> Self {
        let (plugins, evaluations, state, told) = Default::default();
        Self {
            peers,
            party,
            memory,
            plugins,
            evaluations,
            last_number: 0,
            state,
            told,
            is_watching: false,
        }
    }

    fn on_command(&mut self, command: Command, reply: Reply<Outcome>, ctx: &mut Ctx) {
        let outcome = match command {
            Command::Load(name) => return read(Origin::of(&name), reply, ctx),
            Command::Evaluate(code) => {
                let source = Source { origin: Origin::Typed, stamp: None, code: Ok(code) };
                return self.prepare(source, reply, ctx);
            }
            Command::List => Ok(Answer::Plugins { plugins: self.listing() }),
            Command::Unload(name) => self.find(&name).map(|number| self.unload(number, ctx)).map(|()| Answer::Done),
            Command::Permit { plugin, permission, on } => {
                let loaded = self.find(&plugin).map(|it| self.plugins[&it].link.origin.clone());
                let origin = loaded.or_else(|refusal| match Origin::of(&plugin) {
                    _ if plugin == Origin::Typed.name() => Ok(Origin::Typed),
                    Origin::File(path) => path.canonicalize().map(Origin::File).map_err(|_| refusal),
                    shipped => Ok(shipped),
                });
                origin.map(|origin| {
                    self.memory.change(|memory| {
                        let granted = memory.permissions.entry(origin.key()).or_default();
                        if on { granted.insert(permission) } else { granted.remove(&permission) }
                    });
                    self.save(ctx);
                    Answer::Done
                })
            }
            Command::Press { plugin, button } => self.find(&plugin).and_then(|number| {
                let is_it = |it: &Widget| matches!(it, Widget::Button { button: label } if *label == button);
                let is_there = self.plugins[&number].link.panel.borrow().iter().any(is_it);
                is_there.then_some(()).ok_or(Refusal::NotFound { name: button.clone() })?;
                self.enter(number, ctx, |plugin| plugin.call("press", &[json!(button)]));
                Ok(Answer::Done)
            }),
            Command::Slash { verb, text } => {
                let owner = self.plugins.iter().find(|(_, it)| it.link.verbs.borrow().contains(&verb));
                let owner = owner.map(|it| *it.0).ok_or(Refusal::NoSuchPlugin { name: verb.clone() });
                owner.map(|it| self.enter(it, ctx, |plugin| plugin.call("slash", &[json!(verb), json!(text)]))).map(|()| Answer::Done)
            }
        };
        // So that session knows the new slash commands before anyone can type one.
        self.publish(ctx);
        reply.send(outcome);
    }

    fn find(&self, name: &str) -> Result<u64, Refusal> {
        let found = self.plugins.iter().find(|(_, it)| it.name().eq_ignore_ascii_case(name));
        found.map(|it| *it.0).ok_or_else(|| Refusal::NoSuchPlugin { name: name.to_owned() })
    }

    fn prepare(&mut self, source: Source, reply: Reply<Outcome>, ctx: &mut Ctx) {
        let ready = ctx.reply_or_none(|state| own(Own::Ready(source, state, reply)));
        ctx.send(&self.peers.session, session::Message::State(ready));
    }

    fn start(
        &mut self,
        Source { origin, stamp, code }: Source,
        reply: Reply<Outcome>,
        ctx: &mut Ctx,
    ) {
        let earlier = self.find(&origin.name()).ok();
        let code = match code {
            Ok(_) if earlier.is_none() && self.plugins.len() == MAX_PLUGINS => {
                Err(format!("{MAX_PLUGINS} plugins are loaded already"))
            }
            code => code,
        };
        let code = match code {
            Ok(code) => code,
            Err(why) => {
                let same = earlier
                    .and_then(|it| self.plugins.get_mut(&it))
                    .filter(|it| it.link.origin == origin);
                same.into_iter().for_each(|it| it.stamp = stamp);
                return reply.send(Err(why.into()));
            }
        };
        // What is typed keeps its variables from one line to the next.
        let is_typed = origin == Origin::Typed;
        let kept = earlier.filter(|it| {
            is_typed
                && self.plugins[it].link.origin == origin
                && self.plugins[it].state() == State::Running
        });
        self.last_number += 1;
        let (id, number) = (self.last_number, kept.unwrap_or(self.last_number));
        if kept.is_none() {
            earlier.into_iter().for_each(|it| self.unload(it, ctx));
            let link = Link::new(origin, self.memory.clone(), self.party.clone());
            link.now.set(ctx.now());
            self.plugins.insert(number, Plugin::new(link, stamp, ctx.seed()));
        }
        if is_typed {
            self.evaluations.insert(id, reply);
            self.enter(number, ctx, |plugin| {
                let mistake = plugin.evaluate(id, &code).err();
                plugin
                    .link
                    .requests
                    .borrow_mut()
                    .extend(mistake.map(|why| Request::Value(id, Err(why))));
            });
        } else {
            self.enter_quietly(number, ctx, |plugin| plugin.start(&code));
            self.publish(ctx);
            reply.send(
                self.plugins[&number]
                    .error
                    .clone()
                    .map_or(Ok(Answer::Done), |error| Err(Refusal::PluginFailed { error })),
            );
        }
    }

    fn unload(&mut self, number: u64, ctx: &mut Ctx) {
        self.enter(number, ctx, |plugin| plugin.stop(None));
        if self.plugins.remove(&number).is_some_and(|it| it.link.has_errand.get()) {
            self.halt(ctx);
        }
    }

    /// The character does not go on running or fighting for a plugin that has gone.
    fn halt(&self, ctx: &mut Ctx) {
        for stop in [navigation::Command::Halt.into(), combat::Command::Disengage.into()] {
            ctx.send(&self.peers.session, session::Message::Command(stop, Reply::ignored()));
        }
    }

    /// Runs something of a plugin's, and tells the player if it fails.
    fn enter(&mut self, number: u64, ctx: &mut Ctx, run: impl FnOnce(&mut Plugin)) {
        if let Some(failure) = self.enter_quietly(number, ctx, run) {
            ctx.send(
                &self.peers.session,
                session::Message::Notice(format!("A plugin has stopped. {failure}")),
            );
        }
    }

    /// Gives the failure, if there is a new one that no command has answered with.
    fn enter_quietly(
        &mut self,
        number: u64,
        ctx: &mut Ctx,
        run: impl FnOnce(&mut Plugin),
    ) -> Option<String> {
        let plugin = self.plugins.get_mut(&number).filter(|it| it.state() == State::Running)?;
        plugin.link.now.set(ctx.now());
        plugin.link.state.replace(Arc::clone(&self.state));
        run(plugin);
        let (link, error, has_ended) =
            (plugin.link.clone(), plugin.error.clone(), plugin.state() != State::Running);
        for request in link.requests.take() {
            self.carry_out(number, request, ctx);
        }
        if link.has_saved.take() {
            self.save(ctx);
        }
        if has_ended && link.commands_running.get() > 0 {
            self.halt(ctx);
        }
        if has_ended && link.origin == Origin::Typed && !self.evaluations.is_empty() {
            let outcome =
                error.map_or(Ok(Answer::Done), |error| Err(Refusal::PluginFailed { error }));
            std::mem::take(&mut self.evaluations)
                .into_values()
                .for_each(|reply| reply.send(outcome.clone()));
            return None;
        }
        error
    }

    fn carry_out(&mut self, plugin: u64, request: Request, ctx: &mut Ctx) {
        let name = self.plugins[&plugin].name();
        match request {
            Request::Command(wait, command) => {
                let answered = move |outcome: Option<Outcome>| {
                    own(Own::Answered {
                        plugin,
                        wait,
                        outcome: outcome.unwrap_or(Err(Refusal::NoAnswer)),
                    })
                };
                send_command(command, &self.peers, answered, ctx);
            }
            Request::Print(text) => {
                ctx.send(&self.peers.session, session::Message::Notice(format!("[{name}] {text}")))
            }
            Request::Post { to, value } => {
                let members = self.party.members();
                let from = members
                    .iter()
                    .find(|it| it.directory == *ctx.directory())
                    .map(|it| it.name.clone());
                let recipients = if to.eq_ignore_ascii_case("all") {
                    members
                } else {
                    self.party.named(&to).into_iter().collect()
                };
                for member in recipients {
                    let (plugin, from, value) =
                        (name.clone(), from.clone().unwrap_or_default(), value.clone());
                    ctx.send(&member.peers.scripting, Message::Posted { plugin, from, value });
                }
            }
            Request::Value(id, value) => {
                let outcome = value
                    .map(|value| Answer::Value { value })
                    .map_err(|error| Refusal::PluginFailed { error });
                self.evaluations
                    .remove(&id)
                    .into_iter()
                    .for_each(|reply| reply.send(outcome.clone()));
            }
        }
    }

    fn on_state(&mut self, state: Arc<ClientState>, ctx: &mut Ctx) {
        let heard = self.state.events.last_number();
        if state.events.last_number() < heard {
            return;
        }
        self.state = Arc::clone(&state);
        if self.plugins.values().any(|it| !it.listens_for.is_empty()) {
            state.events.since(heard).for_each(|(_, event)| self.tell(None, json!(event), ctx));
        }
    }

    /// Gives an event to the plugin of that name, or to all that listen for it.
    fn tell(&mut self, name: Option<&str>, event: Value, ctx: &mut Ctx) {
        let listens = |it: &Plugin| {
            it.listens_for.iter().any(|kind| event["kind"] == **kind)
                && name.is_none_or(|name| it.name() == name)
        };
        for number in self.numbers_of(listens) {
            self.enter(number, ctx, |plugin| plugin.call("event", std::slice::from_ref(&event)));
        }
    }

    fn numbers_of(&self, fits: impl Fn(&Plugin) -> bool) -> Vec<u64> {
        self.plugins.iter().filter(|(_, it)| fits(it)).map(|it| *it.0).collect()
    }

    fn on_own(&mut self, message: Own, ctx: &mut Ctx) {
        match message {
            Own::Read(source, reply) => self.prepare(source, reply, ctx),
            Own::Ready(source, state, reply) => {
                state.into_iter().for_each(|state| self.on_state(state, ctx));
                self.start(source, reply, ctx);
            }
            Own::Answered { plugin, wait, outcome } => self.enter(plugin, ctx, |plugin| {
                plugin.link.commands_running.update(|count| count - 1);
                let result = outcome.as_ref().map(|answer| {
                    Some(json!(answer)).filter(Value::is_object).unwrap_or(json!({}))
                });
                plugin.call(
                    "answer",
                    &[
                        json!(wait),
                        json!(result.clone().ok()),
                        json!(result.err().map(|it| it.fields())),
                    ],
                );
            }),
            Own::Changed(origins) => {
                self.is_watching = false;
                for origin in origins
                    .into_iter()
                    .filter(|it| self.plugins.values().any(|plugin| plugin.link.origin == *it))
                {
                    self.reload(origin, ctx);
                }
            }
            Own::Written(outcome) => outcome
                .unwrap_or_else(|why| ctx.send(&self.peers.session, session::Message::Notice(why))),
        }
    }

    fn reload(&self, origin: Origin, ctx: &mut Ctx) {
        let (session, name) = (self.peers.session.clone(), origin.name());
        let report = Reply::new(move |outcome: Outcome| {
            let news =
                outcome.map_or_else(|why| why.to_string(), |_| format!("[{name}] Reloaded."));
            session.send_or_drop(session::Message::Notice(news));
        });
        read(origin, report, ctx);
    }

    fn watch(&mut self, ctx: &mut Ctx) {
        let files: Vec<_> =
            self.plugins.values().map(|it| (it.link.origin.clone(), it.stamp)).collect();
        ctx.spawn(move || {
            // A file that is gone for a moment is being saved.
            let is_saved = |(origin, known): &(Origin, _)| {
                matches!(origin, Origin::File(path) if source::stamp(path).is_some_and(|now| Some(now) != *known))
            };
            own(Own::Changed(files.into_iter().filter(is_saved).map(|it| it.0).collect()))
        });
    }

    fn save(&self, ctx: &mut Ctx) {
        let memory = self.memory.clone();
        ctx.spawn(move || own(Own::Written(memory.write())));
    }

    fn listing(&self) -> Vec<plugins::Plugin> {
        let describe = |it: &Plugin| plugins::Plugin {
            name: it.name(),
            state: it.state(),
            error: it.error.clone(),
            permissions: self
                .memory
                .look(|memory| memory.permissions.get(&it.link.origin.key()).cloned())
                .unwrap_or_default(),
            panel: it.link.panel.borrow().clone(),
        };
        self.plugins
            .values()
            .filter(|it| it.link.origin != Origin::Typed || !it.link.panel.borrow().is_empty())
            .map(describe)
            .collect()
    }

    fn publish(&mut self, ctx: &mut Ctx) {
        let running = || self.plugins.values().filter(|it| it.state() == State::Running);
        let verbs = running()
            .next()
            .map(|_| running().flat_map(|it| it.link.verbs.borrow().clone()).collect());
        if std::mem::replace(&mut self.told.0, verbs.clone()) != verbs {
            ctx.send(&self.peers.session, session::Message::Plugins(verbs));
        }
        let listing = self.listing();
        if *self.told.1 != listing {
            self.told.1 = Arc::new(listing);
            ctx.send(&self.peers.renderer, renderer::Message::Plugins(Arc::clone(&self.told.1)));
        }
        let origins: Vec<_> =
            running().map(|it| it.link.origin.clone()).filter(|it| *it != Origin::Typed).collect();
        if self.memory.look(|it| it.running != origins) {
            self.memory.change(|it| it.running = origins);
        }
        ctx.set_alarm(running().filter_map(|it| it.due).min(), Message::Tick);
        let has_files = self.plugins.values().any(|it| matches!(it.link.origin, Origin::File(_)));
        if has_files && !std::mem::replace(&mut self.is_watching, true) {
            ctx.after(WATCH_EVERY, Message::Watch);
        }
    }
}

fn read(origin: Origin, reply: Reply<Outcome>, ctx: &mut Ctx) {
    ctx.spawn(move || own(Own::Read(origin.read(), reply)));
}

/// Turning and jumping are physics' own. All else is session's.
fn send_command(
    command: Any,
    peers: &Peers,
    answered: impl FnOnce(Option<Outcome>) -> Message + Send + 'static,
    ctx: &mut Ctx,
) {
    let Any::Console(command) = command else {
        return ctx
            .send(&peers.session, session::Message::Command(command, ctx.reply_or_none(answered)));
    };
    let reply = ctx.reply_or_none(|moved: Option<Result<physics::Location, String>>| {
        let there = |it: physics::Location| Answer::Arrived {
            at: Location::new(it.position, it.on_ground),
            metres: 0.0,
        };
        answered(moved.map(|it| Ok(there(it?))))
    });
    match command {
        console::Command::Face { heading } => {
            ctx.send(&peers.physics, physics::Message::Face(Heading::from_degrees(heading), reply))
        }
        console::Command::Jump { power } => {
            ctx.send(&peers.physics, physics::Message::Jump(power, reply))
        }
        _ => {}
    }
}

impl Actor for Scripting {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        for origin in self.memory.look(|it| it.running.clone()) {
            self.reload(origin, ctx);
        }
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        match message {
            Message::State(state) => self.on_state(state, ctx),
            Message::Command(command, reply) => self.on_command(command, reply, ctx),
            Message::Posted { plugin, from, value } => self.tell(
                Some(&plugin),
                json!({ "kind": "message", "from": from, "value": value }),
                ctx,
            ),
            Message::Own(message) => self.on_own(*message.downcast().expect("its own"), ctx),
            Message::Tick => {
                for number in self.numbers_of(|it| it.due.is_some_and(|due| due <= ctx.now())) {
                    self.enter(number, ctx, |plugin| plugin.call("tick", &[]));
                }
            }
            Message::Watch => self.watch(ctx),
        }
        self.publish(ctx);
    }

    fn peer_restarted(&mut self, _: ActorId, ctx: &mut Ctx) {
        self.told = Default::default();
        self.publish(ctx);
    }

    fn stopping(&mut self, ctx: &mut Ctx) {
        self.memory.write().unwrap_or_else(|loss| ctx.directory().note_loss(loss));
    }

    fn inspect(&self) -> Tree {
        let plugin = |it: &Plugin| tree!({ "name": it.name(), "state": it.state(), "error": it.error, "listens_for": it.listens_for });
        tree!({ "plugins": self.plugins.values().map(plugin).collect::<Vec<_>>(), "evaluations": self.evaluations.len() })
    }
}
