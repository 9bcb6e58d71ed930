//! The player's own body: reports to the server, and the server's teleports and corrections.
//!
//! No report from before a teleport or a correction is sent after it. Physics may have such
//! reports in the post, so we ask it a question, and drop all that arrives before the answer.

use api::{Event, travel::Cause};
use glam::Vec3;
use types::Position;
use wire::{
    Action, Counter, Jump, Keys, MotionCommand, MoveToState, MovementKind, ObjectNews,
    PositionReport, PositionUpdate, ServerMessage, Stamps,
};

use crate::{
    objects::Objects,
    output::{Effect, Output},
    portals::Portals,
};

/// What the rest of the client says of the player's body.
#[derive(Debug)]
pub enum Report {
    KeysChanged {
        keys: Keys,
        position: Position,
        on_ground: bool,
    },
    Moved {
        position: Position,
        on_ground: bool,
    },
    Jumped {
        power: f32,
        velocity: Vec3,
        position: Position,
    },
    /// The trip through portal space is over. A newer teleport makes this stale.
    LoginComplete {
        sequence: u16,
    },
    /// The answer to [`Effect::CatchUp`], with the body's position and whether it is on the ground.
    CaughtUp {
        jump: u32,
        body: Option<(Position, bool)>,
    },
    PhysicsRestarted,
    TeleportRestarted,
}

#[derive(Default)]
pub(crate) struct Travel {
    /// The newest teleport that we know of. `None` until the player has been described.
    sequence: Option<Counter>,
    unanswered: Option<Unanswered>,
    /// Why the next teleport will have happened, if there has been a sign.
    foretold: Option<Cause>,
    teleports: u64,
    /// Counts the times that the player was put somewhere, and those that physics has seen.
    jumps: u32,
    jumps_seen: u32,
    /// A change of keys that came while nothing could be reported.
    unsent_keys: Option<Keys>,
    /// A push is a correction and then a velocity. Any other velocity echoes our own jump.
    just_corrected: bool,
    pub(crate) portals: Portals,
}

#[derive(Clone, Copy)]
struct Unanswered {
    cause: Cause,
    destination: Option<Position>,
}

impl Travel {
    pub(crate) fn has_arrived(&self) -> bool {
        self.sequence.is_some() && self.unanswered.is_none()
    }

    /// No teleport is under way or foretold.
    pub(crate) fn is_settled(&self) -> bool {
        self.may_report() && self.foretold.is_none()
    }

    /// How many the server has announced.
    pub(crate) fn teleports(&self) -> u64 {
        self.teleports
    }

    pub(crate) fn foretell(&mut self, cause: Cause) {
        self.foretold = Some(cause);
    }

    /// It comes after [`Objects::on_message`], which leaves the player's movement to it.
    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        objects: &mut Objects,
        out: &mut Output,
    ) {
        let Some(body) = objects.player().and_then(|player| objects.get(player)) else { return };
        let player = body.guid;
        // A login has no announcement: the player's own description gives its place and sequence.
        if self.sequence.is_none() {
            self.sequence = Some(body.physics.counters.teleport);
            let destination = body.physics.position;
            self.unanswered = Some(Unanswered { cause: Cause::Login, destination });
            self.repeat_unanswered(out);
        }
        let news = match *message {
            ServerMessage::PlayerTeleport { teleport } => {
                return self.on_announced(teleport, objects, out);
            }
            ServerMessage::UpdatePosition(ref update) if update.guid == player => {
                return self.on_position(update, objects, out);
            }
            ServerMessage::UpdateMotion(ref update)
                if update.guid == player && !update.autonomous =>
            {
                if matches!(&update.movement.kind, MovementKind::State(state)
                    if state.forward.command == Some(MotionCommand::DEAD))
                    && self.foretold.replace(Cause::Death) != Some(Cause::Death)
                {
                    out.event(Event::Died);
                }
                objects.set_motion(update)
            }
            ServerMessage::VectorUpdate { guid, velocity, spin, instance, counter }
                if guid == player =>
            {
                let is_push = std::mem::take(&mut self.just_corrected);
                objects.set_vector(guid, [instance, counter], velocity, spin).filter(|_| is_push)
            }
            _ => None,
        };
        out.effects.extend(news.map(|news| Effect::Object { guid: player, news, is_new: false }));
    }

    pub(crate) fn on_report(&mut self, report: Report, objects: &mut Objects, out: &mut Output) {
        match report {
            Report::KeysChanged { keys, position, on_ground } => {
                match self.accept(position, on_ground, objects) {
                    Some(report) => {
                        let state = MoveToState { keys, report, standing_long_jump: false };
                        out.act(Action::MoveToState(state));
                    }
                    None => self.unsent_keys = objects.player().map(|_| keys),
                }
            }
            Report::Moved { position, on_ground } => {
                if let Some(report) = self.accept(position, on_ground, objects) {
                    out.act(Action::AutonomousPosition(report));
                }
            }
            Report::Jumped { power: extent, velocity, position } => {
                if let Some(report) = self.accept(position, true, objects) {
                    let from = Some((position, report.stamps));
                    out.act(Action::Jump(Jump { extent, velocity, from }));
                }
            }
            Report::LoginComplete { sequence } => {
                if self.sequence == Some(Counter(sequence)) && self.unanswered.take().is_some() {
                    out.act(Action::LoginComplete);
                    out.push(Effect::Arrived);
                    out.event(Event::Arrived { cell: objects.player_position().map(|at| at.cell) });
                    self.await_physics(out);
                }
            }
            Report::CaughtUp { jump, body } if objects.player().is_some() => {
                self.jumps_seen = jump;
                let Some((position, on_ground)) = body else { return };
                if let Some(keys) = self.unsent_keys.take() {
                    self.on_report(Report::KeysChanged { keys, position, on_ground }, objects, out);
                }
                self.on_report(Report::Moved { position, on_ground }, objects, out);
            }
            Report::CaughtUp { .. } => {}
            Report::PhysicsRestarted => {
                out.effects.extend(objects.player_position().map(Effect::Corrected));
                self.await_physics(out);
            }
            Report::TeleportRestarted => {
                // The body may have been carried through already, and must not be carried twice.
                if let Some(Unanswered { cause: cause @ Cause::Gate(_), .. }) = &mut self.unanswered
                {
                    *cause = Cause::Portal;
                }
                self.repeat_unanswered(out);
            }
        }
    }

    fn may_report(&self) -> bool {
        self.unanswered.is_none() && self.jumps_seen == self.jumps
    }

    /// Notes a teleport, and gives its cause while it is unanswered. Its announcement and its
    /// position may come in either order.
    fn begin(&mut self, sequence: Counter, objects: &Objects) -> Option<Cause> {
        if self.sequence.as_mut()?.catch_up(sequence) {
            self.portals.note_departure(objects);
            let cause = self.foretold.take().unwrap_or(Cause::Portal);
            self.unanswered = Some(Unanswered { cause, destination: None });
        }
        self.unanswered.filter(|_| self.sequence == Some(sequence)).map(|it| it.cause)
    }

    fn repeat_unanswered(&self, out: &mut Output) {
        if let (Some(Counter(sequence)), Some(Unanswered { cause, destination })) =
            (self.sequence, self.unanswered)
        {
            out.push(Effect::TeleportAnnounced { cause, sequence });
            if let Some(position) = destination {
                out.push(Effect::TeleportDestination { sequence, position });
            }
        }
    }

    fn on_announced(&mut self, sequence: Counter, objects: &Objects, out: &mut Output) {
        if let Some(cause) = self.begin(sequence, objects) {
            self.teleports += 1;
            out.push(Effect::TeleportAnnounced { cause, sequence: sequence.0 });
        }
    }

    /// Most of these only echo our own reports.
    fn on_position(&mut self, update: &PositionUpdate, objects: &mut Objects, out: &mut Output) {
        let (Some(position), Some(player)) =
            (update.position.usable(), objects.get_mut(update.guid))
        else {
            return;
        };
        let body = &mut player.physics;
        let teleported = body.counters.teleport.catch_up(update.teleport);
        let forced = body.counters.force_position.catch_up(update.force_position);
        self.just_corrected = forced && !teleported;
        if teleported && !self.sequence.is_some_and(|it| it.is_newer_than(update.teleport)) {
            let cause = self.begin(update.teleport, objects).unwrap_or(Cause::Portal);
            objects
                .get_mut(update.guid)
                .into_iter()
                .for_each(|it| it.physics.position = Some(position));
            out.effects.extend(self.portals.on_destination(cause, position).map(Effect::Travelled));
            self.unanswered = Some(Unanswered { cause, destination: Some(position) });
            out.push(Effect::TeleportDestination { sequence: update.teleport.0, position });
        } else if forced {
            body.position = Some(position);
            out.push(Effect::Corrected(position));
            if let Some(velocity) = update.velocity {
                let news = ObjectNews::Velocity { velocity, spin: Vec3::ZERO };
                out.push(Effect::Object { guid: update.guid, news, is_new: false });
            }
            self.await_physics(out);
        }
    }

    fn await_physics(&mut self, out: &mut Output) {
        self.jumps = self.jumps.wrapping_add(1);
        out.push(Effect::CatchUp(self.jumps));
    }

    /// Takes this as the player's position, unless it may be stale.
    fn accept(
        &self,
        position: Position,
        on_ground: bool,
        objects: &mut Objects,
    ) -> Option<PositionReport> {
        let player = objects.player().filter(|_| self.may_report())?;
        let body = &mut objects.get_mut(player)?.physics;
        body.position = Some(position);
        Some(PositionReport { position, stamps: Stamps::from(body.counters), on_ground })
    }
}
