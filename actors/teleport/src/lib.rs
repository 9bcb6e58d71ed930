//! Runs the one flow for login, logout, death and portals, and owns the input lock.
//!
//! [`sequencer`] keeps the time and [`flow`] decides when the hold ends. This actor pairs what the
//! server says, and turns the flow's events into messages.

mod flow;
mod retail;
mod sequencer;
mod tunnel;

use std::{sync::Arc, time::Duration};

use client::{
    Peers,
    audio::{self, Sound},
    physics, renderer, session, streaming,
    teleport::{Cause, Event, Kind, Message, State, Status},
};
use runtime::{Actor, ActorId, Context, Tree, tree};
use types::{Position, gate::Passage};
use world::{
    Assets, Resident,
    snapshot::{ScreenTransition, TunnelScene},
};

use crate::flow::{Flow, Goal, Release, readiness};

/// How often the transition is redrawn during a flow.
const TICK: Duration = Duration::from_millis(16);
const ENTER_PORTAL_SOUND: u32 = 0x6A;
const EXIT_PORTAL_SOUND: u32 = 0x6B;

type Ctx = Context<Message>;

pub struct Teleport {
    peers: Peers,
    assets: Arc<Assets>,
    settings: config::Teleport,
    resident: Arc<Resident>,
    scene: Option<Arc<TunnelScene>>,
    /// A read of the scene failed, so the next trip loads it again.
    scene_is_incomplete: bool,
    flow: Option<Flow>,
    /// The newest teleport sequence heard of since login.
    newest: Option<u16>,
    /// A gate crossing that waits for its position, to learn whether it needs a flow at all.
    crossing: Option<Passage>,
    status: Status,
}

impl Teleport {
    pub fn new(peers: Peers, assets: Arc<Assets>, settings: &config::Settings) -> Self {
        Self {
            peers,
            assets,
            settings: settings.teleport.clone(),
            resident: Arc::default(),
            scene: None,
            scene_is_incomplete: false,
            flow: None,
            newest: None,
            crossing: None,
            status: Status::default(),
        }
    }

    /// Records the teleport sequence, and returns whether it is newer than the last.
    fn is_newer(&mut self, sequence: u16) -> bool {
        let newer =
            self.newest.is_none_or(|newest| sequence.wrapping_sub(newest).cast_signed() > 0);
        if newer {
            self.newest = Some(sequence);
            self.crossing = None;
        }
        newer
    }

    fn announced(&mut self, cause: Cause, sequence: u16, ctx: &mut Ctx) {
        if cause == Cause::Login {
            self.newest = None;
        }
        let kind = match cause {
            Cause::Login => Kind::Login,
            Cause::Death => Kind::Death,
            Cause::Portal | Cause::Gate(_) => Kind::Portal,
        };
        let is_instant = matches!(cause, Cause::Gate(passage) if self.is_ready(&passage.to.origin));
        match (self.is_newer(sequence), cause, &mut self.flow) {
            (true, Cause::Gate(passage), None) if is_instant => {
                self.crossing = Some(passage);
            }
            (true, ..) => self.travel(kind, sequence, Goal::Unknown, ctx),
            // The position arrived before the announcement, which alone gives the cause.
            (false, _, Some(flow)) if flow.sequence == sequence && flow.kind == Kind::Portal => {
                flow.kind = kind;
            }
            (false, ..) => {}
        }
    }

    fn destination(&mut self, sequence: u16, position: Position, ctx: &mut Ctx) {
        let goal = Goal::Arrive(position);
        if self.is_newer(sequence) {
            return self.travel(Kind::Portal, sequence, goal, ctx);
        }
        match (self.newest == Some(sequence), &mut self.flow) {
            (false, _) => {}
            (true, Some(flow)) if flow.goal == Goal::Unknown && flow.kind != Kind::Logout => {
                // The hold may have given up on this position; it then starts again.
                if flow.release.is_some() {
                    flow.redirect(flow.kind, goal);
                }
                flow.goal = goal;
                self.send_centre(ctx);
            }
            (true, Some(_)) => {}
            (true, None) => match self.crossing.take() {
                Some(passage) if self.is_ready(&position) => {
                    self.step_through(passage, sequence, ctx)
                }
                Some(_) => self.travel(Kind::Portal, sequence, goal, ctx),
                None => {}
            },
        }
    }

    fn is_ready(&self, destination: &Position) -> bool {
        readiness(destination, &self.resident) == Some(Release::Ready)
    }

    fn step_through(&mut self, passage: Passage, sequence: u16, ctx: &mut Ctx) {
        ctx.send(&self.peers.physics, physics::Message::Carry(passage));
        ctx.send(&self.peers.session, session::Message::LoginComplete { sequence });
        let events = [Event::Place, Event::FireLoginComplete].map(|event| (event, Duration::ZERO));
        self.status = Status {
            begun: self.status.begun + 1,
            kind: Some(Kind::Gate),
            events: events.into(),
            ..Status::default()
        };
    }

    /// Begins a flow, or aims the running one at the new goal.
    fn travel(&mut self, kind: Kind, sequence: u16, goal: Goal, ctx: &mut Ctx) {
        let flow = match &mut self.flow {
            // The character is leaving the world, wherever it has been sent meanwhile.
            Some(flow) if flow.kind == Kind::Logout && kind != Kind::Login => return,
            Some(flow) => flow,
            none => none.insert(Flow::begin(kind, &self.settings, ctx.now(), ctx.seed())),
        };
        flow.redirect(kind, goal);
        flow.sequence = sequence;
        self.status.begun += 1;
        self.send_lock(ctx);
        self.send_centre(ctx);
        if std::mem::take(&mut self.scene_is_incomplete) {
            self.load_scene(ctx);
        }
    }

    fn load_scene(&self, ctx: &mut Ctx) {
        let assets = Arc::clone(&self.assets);
        ctx.spawn(move || Message::Loaded(world::attempt(|| tunnel::load(&assets))));
    }

    fn log_out(&mut self, ctx: &mut Ctx) -> Result<(), String> {
        if self.flow.is_some() {
            return Err("you cannot log out in portal space".to_owned());
        }
        ctx.send(&self.peers.session, session::Message::LogOff);
        self.travel(Kind::Logout, 0, Goal::Unknown, ctx);
        Ok(())
    }

    fn logged_off(&mut self, ctx: &mut Ctx) {
        (self.newest, self.crossing) = (None, None);
        match &mut self.flow {
            Some(flow) if flow.kind == Kind::Logout => flow.goal = Goal::Lobby,
            Some(_) => self.travel(Kind::Logout, 0, Goal::Lobby, ctx),
            // The world has gone already, so there is nothing to fade from.
            None => {}
        }
    }

    fn advance(&mut self, ctx: &mut Ctx) {
        let Some(flow) = &mut self.flow else { return };
        let patience = Duration::from_secs_f64(self.settings.hold_timeout_seconds);
        let events = flow.advance(ctx.now(), &self.resident, patience);
        self.status = Status {
            begun: self.status.begun,
            kind: Some(flow.kind),
            state: flow.sequencer.state(),
            forced: flow.was_forced(),
            events: flow.sequencer.events().to_vec(),
        };
        for event in events {
            match event {
                Event::PlayEnterSound => self.play(Sound::Interface(ENTER_PORTAL_SOUND), ctx),
                Event::EnterTunnel => {}
                Event::Place => self.place(ctx),
                Event::PlayExitSound => self.play(Sound::Interface(EXIT_PORTAL_SOUND), ctx),
                Event::FireLoginComplete => self.complete(ctx),
            }
        }
    }

    fn place(&self, ctx: &mut Ctx) {
        let Some(flow) = &self.flow else { return };
        if let Goal::Arrive(destination) = flow.goal {
            ctx.send(&self.peers.physics, physics::Message::Place(destination));
        }
        if let Some(release) = flow.release.filter(|_| flow.was_forced()) {
            let notice = format!("Leaving portal space anyway: {release}.");
            ctx.send(&self.peers.session, session::Message::Notice(notice));
        }
    }

    fn complete(&mut self, ctx: &mut Ctx) {
        if let Some(Flow { kind, sequence, goal, .. }) = self.flow
            && kind != Kind::Logout
        {
            ctx.send(&self.peers.session, session::Message::LoginComplete { sequence });
            if goal == Goal::Unknown {
                // Should the position still come, it is a teleport of its own.
                self.newest = Some(sequence.wrapping_sub(1));
            }
        }
        self.end_flow(ctx);
    }

    fn end_flow(&mut self, ctx: &mut Ctx) {
        self.flow = None;
        self.status.state = State::Off;
        self.send_snapshots(ctx);
    }

    fn play_tunnel_sounds(&mut self, ctx: &mut Ctx) {
        if let (Some(flow), Some(scene)) = (&mut self.flow, &self.scene)
            && let Some(time) = flow.sequencer.tunnel_time()
        {
            flow.ride.sounds(scene, time).into_iter().for_each(|sound| self.play(sound, ctx));
        }
    }

    fn schedule_tick(&mut self, ctx: &mut Ctx) {
        if let Some(flow) = &self.flow {
            let wait = flow.time_to_next_change(ctx.now()).unwrap_or(TICK).min(TICK);
            ctx.set_alarm_by(ctx.now() + wait, Message::Tick);
            self.send_transition(ctx);
        }
    }

    fn play(&self, sound: Sound, ctx: &mut Ctx) {
        ctx.send(&self.peers.audio, audio::Message::Play { sound, at: None });
    }

    fn send_snapshots(&mut self, ctx: &mut Ctx) {
        self.send_lock(ctx);
        self.send_centre(ctx);
        self.send_transition(ctx);
    }

    fn send_lock(&self, ctx: &mut Ctx) {
        ctx.send(&self.peers.physics, physics::Message::Lock(self.flow.is_some()));
    }

    fn send_centre(&self, ctx: &mut Ctx) {
        let centre = match self.flow.as_ref().map(|flow| flow.goal) {
            Some(Goal::Arrive(destination)) => Some(destination.cell.into()),
            _ => None,
        };
        ctx.send(&self.peers.streaming, streaming::Message::Destination(centre));
    }

    fn send_transition(&mut self, ctx: &mut Ctx) {
        let transition = self.flow.as_mut().map(|Flow { sequencer, ride, .. }| ScreenTransition {
            black: sequencer.black(),
            warp: sequencer.warp(),
            tunnel: sequencer.tunnel_time().map(|time| ride.view(self.scene.as_ref(), time)),
            please_wait: sequencer.state() == State::TunnelContinue,
            locked: true,
        });
        ctx.send(
            &self.peers.renderer,
            renderer::Message::ScreenTransition(transition.unwrap_or_default()),
        );
    }
}

impl Actor for Teleport {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.load_scene(ctx);
        // The previous instance may have crashed while input was locked.
        self.send_snapshots(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        // Advance first, so that the message does not apply to time that has already passed.
        self.advance(ctx);
        match message {
            Message::Announced { cause, sequence } => self.announced(cause, sequence, ctx),
            Message::Destination { sequence, position } => {
                self.destination(sequence, position, ctx)
            }
            Message::LogOut(reply) => reply.send(self.log_out(ctx)),
            Message::LoggedOff => self.logged_off(ctx),
            Message::Abandon => {
                (self.newest, self.crossing) = (None, None);
                self.end_flow(ctx);
            }
            Message::Resident(resident) => self.resident = resident,
            Message::Files(assets) => (self.assets, self.scene_is_incomplete) = (assets, true),
            Message::Status(reply) => reply.send(self.status.clone()),
            Message::Configure(setting) => _ = setting.apply(&mut self.settings),
            Message::Loaded(scene) => {
                (self.scene, self.scene_is_incomplete) = (scene.value, scene.failed_reads > 0);
            }
            Message::Tick => self.play_tunnel_sounds(ctx),
        }
        self.advance(ctx);
        self.schedule_tick(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Ctx) {
        self.send_snapshots(ctx);
        if peer == self.peers.physics.id()
            && let Some(Flow { goal: Goal::Arrive(destination), release: Some(_), .. }) = self.flow
        {
            ctx.send(&self.peers.physics, physics::Message::Place(destination));
        }
    }

    fn inspect(&self) -> Tree {
        let flow =
            |flow: &Flow| tree!({ "sequence": flow.sequence, "was_forced": flow.was_forced() });
        tree!({
            "flows_begun": self.status.begun,
            "kind": self.status.kind.map(|it| format!("{it:?}")),
            "state": format!("{:?}", self.status.state),
            "flow": self.flow.as_ref().map(flow),
            "is_crossing_a_gate": self.crossing.is_some(),
            "has_tunnel": self.scene.is_some(),
            "settings": self.settings,
        })
    }
}

#[cfg(test)]
mod tests;
