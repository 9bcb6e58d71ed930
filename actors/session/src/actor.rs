//! Session's mail: messages in, and the effects of the client's state out to its peers.

use std::{collections::BTreeMap, sync::Arc};

use api::{Answer, Outcome, Refusal};
use client::{
    Peers, audio, environment, navigation, physics, renderer, rewind::Note, session::Message,
    streaming, teleport,
};
use runtime::{Actor, ActorId, Reply, Tree, tree};
use shared::link::{Datagram, News};
use state::{Client, CommandId, Effect, Report, Retry, Returned};
use wire::{LinkEvent, ServerMessage};
use world::Assets;

use crate::{
    Ctx, Login, connection::Connection, delegating, feed::Feed, forgetting::Forgetting,
    publishing::Publisher, sky::Sky, tables::Tables,
};

pub struct Session {
    peers: Peers,
    assets: Arc<Assets>,
    login: Login,
    connection: Connection,
    client: Client,
    replies: BTreeMap<CommandId, Reply<Outcome>>,
    feed: Feed,
    forgetting: Forgetting,
    publisher: Publisher,
    sky: Sky,
    tables: Tables,
}

impl Session {
    pub fn new(
        peers: Peers,
        assets: Arc<Assets>,
        settings: &config::Settings,
        login: Login,
    ) -> Self {
        Self {
            connection: Connection::new(
                login.clone(),
                settings.network.clone(),
                peers.link.clone(),
            ),
            client: Client::new(login.account.clone(), login.memory()),
            replies: BTreeMap::new(),
            feed: Feed::default(),
            tables: Tables::default(),
            forgetting: Forgetting::default(),
            publisher: Publisher::new(peers.clone()),
            sky: Sky::new(peers.environment.clone()),
            peers,
            assets,
            login,
        }
    }

    fn on_datagram(&mut self, datagram: &Datagram, ctx: &mut Ctx) {
        for event in self.connection.receive(datagram, ctx.now()) {
            if !self.connection.is_open() {
                break;
            }
            self.on_event(event, ctx);
        }
    }

    fn on_event(&mut self, event: LinkEvent, ctx: &mut Ctx) {
        match event {
            LinkEvent::Connected => self.client.on_connected(),
            LinkEvent::TimeSync(ticks) => {
                self.login.rewinding.add(ctx.now(), Note::Clock(ticks));
                self.sky.on_time_sync(ticks, ctx);
            }
            LinkEvent::Message(message) => {
                self.login.rewinding.on_message(&message, ctx.now());
                self.sky.on_message(&message, ctx);
                self.client.receive(message);
            }
            LinkEvent::Malformed(error) => {
                self.client.count_malformed();
                tracing::debug!("skipped a message that {error}");
            }
        }
        self.publisher.note_change();
        self.apply_effects(ctx);
        self.forgetting.note_viewpoint(&self.client.state());
    }

    fn on_recalled(&mut self, note: Note, ctx: &mut Ctx) {
        match note {
            Note::Message(bytes) => {
                let event = ServerMessage::decode(&bytes)
                    .map_or_else(LinkEvent::Malformed, LinkEvent::Message);
                self.on_event(event, ctx);
            }
            Note::Clock(ticks) => self.on_event(LinkEvent::TimeSync(ticks), ctx),
            Note::Player(at) => ctx.send(&self.peers.physics, physics::Message::Retrace(at)),
        }
    }

    fn on_files(&mut self, assets: Arc<Assets>, ctx: &mut Ctx) {
        let (peers, files) = (&self.peers, || Arc::clone(&assets));
        ctx.send(&peers.streaming, streaming::Message::Files(files()));
        ctx.send(&peers.physics, physics::Message::Files(files()));
        ctx.send(&peers.teleport, teleport::Message::Files(files()));
        ctx.send(&peers.environment, environment::Message::Files(files()));
        ctx.send(&peers.navigation, navigation::Message::Files(files()));
        ctx.send(&peers.audio, audio::Message::Files(files()));
        ctx.send(&peers.renderer, renderer::Message::Files(files()));
        self.tables.read(&assets, ctx);
        self.forgetting.on_files_replaced();
        self.assets = assets;
    }

    fn on_link(&mut self, news: News, ctx: &mut Ctx) {
        match news {
            News::Fetching(done, total) => {
                self.client.on_fetching(Some([done, total]).filter(|_| done < total))
            }
            News::Opened(opened) => {
                self.client.on_fetching(None);
                self.tables.held = Some(opened).filter(|_| self.connection.is_preparing());
            }
            News::Closed { why, restarted } if self.connection.is_open() => {
                let retry = if restarted { Retry::AtOnce } else { Retry::Later };
                self.connection.lose(&why, retry, &mut self.client, ctx);
            }
            News::Closed { .. } => {}
            News::Notice(text) => self.client.notify(&text),
        }
        self.publisher.note_change();
    }

    fn apply_effects(&mut self, ctx: &mut Ctx) {
        loop {
            let effects = self.client.take_effects();
            if effects.is_empty() {
                return;
            }
            self.publisher.note_change();
            effects.into_iter().for_each(|effect| self.apply(effect, ctx));
        }
    }

    fn apply(&mut self, effect: Effect, ctx: &mut Ctx) {
        let Self { peers, client, connection, .. } = self;
        match effect {
            Effect::Send(message) => connection.send(&message),
            Effect::Act(action) => connection.act(action),
            Effect::Finished(id, outcome) => {
                // A plugin that has its answer must find the state as the command left it.
                self.publisher.send_to_plugins(client, ctx);
                self.replies.remove(&id).into_iter().for_each(|it| it.send(outcome.clone()))
            }
            Effect::LogOut(id) if client.state().objects.player().is_none() => {
                client.finish(id, Err(Refusal::NotInWorld))
            }
            Effect::LogOut(id) => {
                let lost = || Err("The logout was interrupted.".to_owned());
                let reply =
                    ctx.reply_or_none(move |it| Message::LogOutBegun(id, it.unwrap_or_else(lost)));
                ctx.send(&peers.teleport, teleport::Message::LogOut(reply));
            }
            Effect::Reconnect(id) => {
                let outcome = connection.reconnect(client, ctx);
                client.finish(id, outcome.map(|()| Answer::Done));
            }
            Effect::Delegate(id, command) => delegating::delegate(id, command, peers, ctx),
            Effect::SampleColours(id, ranges) => {
                let assets = Arc::clone(&self.assets);
                ctx.spawn(move || {
                    Message::Colours(
                        id,
                        ranges.into_iter().map(|it| assets.colour_of(it)).collect(),
                    )
                });
            }
            Effect::Travelled(portal) => {
                ctx.send(&peers.navigation, navigation::Message::Travelled(portal))
            }
            Effect::Disconnect(reason, retry) => connection.lose(&reason, retry, client, ctx),
            Effect::EntryDelayed => {
                client.retry_entry(connection.spend_retry(Retry::Later, ctx.now()))
            }
            Effect::Entered(player) => {
                (self.feed, self.forgetting) = Default::default();
                self.publisher.physics_restarted();
                ctx.send(&peers.physics, physics::Message::Enter(player));
            }
            Effect::LoggedOff => {
                ctx.send(&peers.teleport, teleport::Message::LoggedOff);
                self.leave_world(ctx);
            }
            Effect::Connecting => {}
            Effect::Abandoned => {
                ctx.send(&peers.teleport, teleport::Message::Abandon);
                self.leave_world(ctx);
            }
            Effect::Object { guid, news, .. } if client.state().objects.player() == Some(guid) => {
                self.feed.send(guid, news, &peers.physics, ctx);
            }
            Effect::Object { guid, news, is_new } => {
                self.forgetting.note_news(guid, &news);
                self.feed.offer(guid, news, is_new, &peers.physics, ctx);
            }
            Effect::TeleportAnnounced { cause, sequence } => {
                ctx.send(&peers.teleport, teleport::Message::Announced { cause, sequence });
            }
            Effect::TeleportDestination { sequence, position } => {
                ctx.send(&peers.teleport, teleport::Message::Destination { sequence, position });
            }
            Effect::Arrived => connection.forget_retries(),
            Effect::Corrected(position) => {
                ctx.send(&peers.physics, physics::Message::Correct(position))
            }
            Effect::CatchUp(jump) => ctx.send(&peers.physics, physics::Message::CatchUp(jump)),
            Effect::RealmsChanged => self.sky.send_realms(&client.state(), ctx),
            Effect::GatesChanged => self.publisher.send_gates(&client.state(), ctx),
            Effect::OpenDhd(screen) => {
                ctx.send(&peers.renderer, renderer::Message::OpenDhd(screen))
            }
        }
    }

    fn leave_world(&mut self, ctx: &mut Ctx) {
        (self.feed, self.forgetting) = Default::default();
        ctx.send(&self.peers.physics, physics::Message::Leave);
        self.publisher.send_gates(&self.client.state(), ctx);
        self.sky.clear_fog(ctx);
    }

    fn report(&mut self, report: Report) {
        self.client.report(report);
        self.publisher.note_change();
    }

    /// Does whatever has fallen due, and sets a timer for what will next.
    fn settle(&mut self, ctx: &mut Ctx) {
        if self.tables.are_current()
            && let Some(opened) = self.tables.held.take()
        {
            self.connection.open(opened, &mut self.client, ctx);
        }
        self.apply_effects(ctx);
        self.forgetting.poll(&mut self.client, &self.assets, &self.login.objects, ctx);
        self.connection.poll(&mut self.client, ctx);
        self.apply_effects(ctx);
        self.publisher.poll(&mut self.client, ctx);
        self.login.remember(self.client.memory());
        self.login.rewinding.poll(&self.client.state(), &self.sky, ctx.now());
        let due = [
            self.connection.deadline(),
            self.client.deadline(),
            self.forgetting.deadline(),
            self.publisher.deadline(),
        ];
        ctx.set_alarm(due.into_iter().flatten().min(), Message::Tick);
    }
}

impl Actor for Session {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.tables.read(&self.assets, ctx);
        // A predecessor may have died in the world.
        self.apply(Effect::Abandoned, ctx);
        self.settle(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        self.client.advance(ctx.now());
        match message {
            Message::Received(datagram) => self.on_datagram(&datagram, ctx),
            Message::Recalled(note) => self.on_recalled(note, ctx),
            Message::KeysChanged { keys, position, on_ground } => {
                self.report(Report::KeysChanged { keys, position, on_ground });
            }
            Message::Moved { position, on_ground } => {
                if on_ground && self.client.state().is_settled() {
                    self.login.rewinding.add(ctx.now(), Note::Player(position));
                }
                self.report(Report::Moved { position, on_ground })
            }
            Message::Jumped { power, velocity, position } => {
                self.report(Report::Jumped { power, velocity, position })
            }
            Message::LoginComplete { sequence } => self.report(Report::LoginComplete { sequence }),
            Message::CaughtUp { jump, location } => {
                self.report(Report::CaughtUp {
                    jump,
                    body: location.map(|it| (it.position, it.on_ground)),
                });
            }
            Message::LogOff => self.client.log_off(),
            Message::LogOutBegun(id, begun) => {
                self.client.finish(
                    id,
                    begun.map(|()| Answer::Done).map_err(|why| Refusal::CannotLogOut { why }),
                );
            }
            Message::Notice(text) => {
                self.client.notify(&text);
                self.publisher.note_change();
            }
            Message::Event(event) => {
                self.client.add_event(event);
                self.publisher.note_change();
            }
            Message::Delegated(id, outcome) => {
                self.client.hand_back(id, Returned::Outcome(outcome))
            }
            Message::Colours(id, colours) => self.client.hand_back(id, Returned::Colours(colours)),
            Message::Plugins(verbs) => {
                self.publisher.has_plugins = verbs.is_some();
                self.publisher.note_change();
                self.client.set_verbs(verbs.unwrap_or_default());
            }
            Message::Command(command, reply) => {
                _ = self.replies.insert(self.client.start(command), reply)
            }
            Message::State(reply) => reply.send(Arc::new(self.client.snapshot())),
            Message::Configure(setting) => self.connection.configure(setting),
            Message::Link(news) => self.on_link(news, ctx),
            Message::Files(assets) => self.on_files(assets, ctx),
            Message::Loaded(loaded) => {
                if let Some((data, is_first)) = self.tables.receive(loaded) {
                    self.client.set_data(data);
                    self.publisher.note_change();
                    if is_first {
                        self.connection.connect(&mut self.client, ctx);
                    }
                }
            }
            Message::Sightlines(sightlines) => self.forgetting.on_sightlines(sightlines),
            Message::NewsHandled(count) => {
                self.feed.note_receipt(count);
                self.feed.send_owed(&self.client.state().objects, &self.peers.physics, ctx);
            }

            Message::Describe(wanted) => {
                self.feed.send_again(wanted, &self.client.state().objects, &self.peers.physics, ctx)
            }
            Message::Tick => {}
        }
        self.settle(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Ctx) {
        self.client.advance(ctx.now());
        if peer == self.peers.physics.id() && self.client.state().objects.player().is_some() {
            self.feed.start_again(&self.client.state().objects, &self.peers.physics, ctx);
            self.publisher.physics_restarted();
            self.report(Report::PhysicsRestarted);
        }
        if peer == self.peers.link.id()
            && self.connection.is_preparing()
            && self.tables.are_current()
        {
            self.connection.connect(&mut self.client, ctx);
        }
        if peer == self.peers.teleport.id() {
            self.report(Report::TeleportRestarted);
        }
        if peer == self.peers.environment.id() {
            self.sky.send_all(&self.client.state(), ctx);
        }
        self.publisher.note_change();
        self.publisher.send_gates(&self.client.state(), ctx);
        self.settle(ctx);
    }

    fn stopping(&mut self, ctx: &mut Ctx) {
        if self.connection.is_open() {
            self.connection.say_goodbye(ctx);
        }
    }

    fn inspect(&self) -> Tree {
        let state = self.client.state();
        tree!({
            "account": self.login.account,
            "phase": state.phase(),
            "link": if self.connection.is_open() { "open" } else if self.connection.is_preparing() { "preparing" } else { "lost" },
            "player": state.objects.player_position().map(|it| it.to_string()),
            "objects": state.objects.iter().count(),
            "commands_running": self.replies.len(),
            "news_for_physics": self.feed.inspect(),
        })
    }
}
