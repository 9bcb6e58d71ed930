//! The player's own position: reports to the server, and the server's teleports and corrections.
//!
//! No report from before a teleport or a correction is sent after it. Physics may have such
//! reports in the post, so we ask it a question, and drop all that arrives before the answer.

use client::{
    physics::{self, Location, ObjectNews},
    teleport::{self, Cause},
};
use glam::Vec3;
use types::{Position, gate::Passage};
use wire::{Action, Counter, Jump, Keys, MoveToState, PositionReport, PositionUpdate, Stamps};

use crate::{Ctx, Session};

#[derive(Default)]
pub(crate) struct Travel {
    /// The newest teleport that we know of.
    sequence: Counter,
    unanswered: Option<Unanswered>,
    /// Why the next teleport will have happened, if there has been a sign.
    foretold: Option<Cause>,
    /// Counts the times that the player was put somewhere, and those that physics has seen.
    jumps: u32,
    jumps_seen: u32,
    /// A change of keys that came while nothing could be reported.
    unsent_keys: Option<Keys>,
    /// A push is a correction and then a velocity. Any other velocity echoes our own jump.
    pub(crate) just_corrected: bool,
}

#[derive(Clone, Copy)]
struct Unanswered {
    cause: Cause,
    destination: Option<Position>,
}

impl Travel {
    pub(crate) fn is_in_portal_space(&self) -> bool {
        self.unanswered.is_some()
    }

    pub(crate) fn expect_death(&mut self) {
        self.foretold = Some(Cause::Death);
    }

    pub(crate) fn expect_crossing(&mut self, passage: Passage) {
        self.foretold = Some(Cause::Gate(passage));
    }

    /// No teleport is under way or foretold.
    pub(crate) fn is_settled(&self) -> bool {
        self.may_report() && self.foretold.is_none()
    }

    fn may_report(&self) -> bool {
        self.unanswered.is_none() && self.jumps_seen == self.jumps
    }

    /// Notes a teleport. Its announcement and its position may come in either order.
    fn begin(&mut self, sequence: Counter) -> Option<&mut Unanswered> {
        if self.sequence.catch_up(sequence) {
            let cause = self.foretold.take().unwrap_or(Cause::Portal);
            self.unanswered = Some(Unanswered { cause, destination: None });
        }
        self.unanswered.as_mut().filter(|_| self.sequence == sequence)
    }
}

impl Session {
    /// A login has no announcement: the player's own description gives its place and sequence.
    pub(crate) fn begin_login(&mut self, sequence: Counter, ctx: &mut Ctx) {
        let Some(visit) = &mut self.visit else { return };
        let unanswered = Unanswered { cause: Cause::Login, destination: visit.position() };
        (visit.travel.sequence, visit.travel.unanswered) = (sequence, Some(unanswered));
        self.send_unanswered(ctx);
    }

    pub(crate) fn send_unanswered(&self, ctx: &mut Ctx) {
        let Some(travel) = self.visit.as_ref().map(|visit| &visit.travel) else { return };
        let Some(Unanswered { cause, destination }) = travel.unanswered else { return };
        let sequence = travel.sequence.0;
        ctx.send(&self.peers.teleport, teleport::Message::Announced { cause, sequence });
        if let Some(position) = destination {
            ctx.send(&self.peers.teleport, teleport::Message::Destination { sequence, position });
        }
    }

    pub(crate) fn teleport_restarted(&mut self, ctx: &mut Ctx) {
        // The body may have been carried through already, and must not be carried twice.
        if let Some(unanswered) = self.visit.as_mut().and_then(|it| it.travel.unanswered.as_mut())
            && matches!(unanswered.cause, Cause::Gate(_))
        {
            unanswered.cause = Cause::Portal;
        }
        self.send_unanswered(ctx);
    }

    pub(crate) fn teleport_announced(&mut self, sequence: Counter, ctx: &mut Ctx) {
        let Some(visit) = &mut self.visit else { return };
        if let Some(&mut Unanswered { cause, .. }) = visit.travel.begin(sequence) {
            let sequence = sequence.0;
            ctx.send(&self.peers.teleport, teleport::Message::Announced { cause, sequence });
            visit.uses.teleport_began();
        }
    }

    /// Most of these only echo our own reports.
    pub(crate) fn own_position(&mut self, update: &PositionUpdate, ctx: &mut Ctx) {
        let (Some(visit), Some(position)) = (&mut self.visit, update.position.usable()) else {
            return;
        };
        let player = visit.player;
        let Some(body) = visit.objects.get_mut(player).map(|it| &mut it.physics) else { return };
        let teleported = body.counters.teleport.catch_up(update.teleport);
        let forced = body.counters.force_position.catch_up(update.force_position);
        let travel = &mut visit.travel;
        travel.just_corrected = forced && !teleported;
        if teleported && !travel.sequence.is_newer_than(update.teleport) {
            body.position = Some(position);
            let cause = travel.begin(update.teleport).map_or(Cause::Portal, |it| it.cause);
            travel.unanswered = Some(Unanswered { cause, destination: Some(position) });
            let sequence = update.teleport.0;
            ctx.send(&self.peers.teleport, teleport::Message::Destination { sequence, position });
        } else if forced {
            body.position = Some(position);
            ctx.send(&self.peers.physics, physics::Message::Correct(position));
            if let Some(velocity) = update.velocity {
                let news = ObjectNews::Velocity { velocity, spin: Vec3::ZERO };
                ctx.send(&self.peers.physics, physics::Message::Object(player, news));
            }
            self.await_physics(ctx);
        }
    }

    pub(crate) fn login_complete(&mut self, sequence: Counter, ctx: &mut Ctx) {
        let Some(travel) = self.visit.as_mut().map(|visit| &mut visit.travel) else { return };
        if travel.sequence == sequence && travel.unanswered.take().is_some() {
            self.retries = 0;
            self.connection.act(Action::LoginComplete);
            self.await_physics(ctx);
        }
    }

    pub(crate) fn await_physics(&mut self, ctx: &mut Ctx) {
        let Some(visit) = &mut self.visit else { return };
        visit.travel.jumps = visit.travel.jumps.wrapping_add(1);
        ctx.send(&self.peers.physics, physics::Message::CatchUp(visit.travel.jumps));
    }

    pub(crate) fn physics_caught_up(&mut self, jump: u32, location: Option<Location>) {
        let Some(travel) = self.visit.as_mut().map(|visit| &mut visit.travel) else { return };
        travel.jumps_seen = jump;
        let Some(Location { position, on_ground }) = location else { return };
        if let Some(keys) = travel.unsent_keys.take() {
            self.keys_changed(keys, position, on_ground);
        }
        self.moved(position, on_ground);
    }

    pub(crate) fn keys_changed(&mut self, keys: Keys, position: Position, on_ground: bool) {
        if let Some(report) = self.report(position, on_ground) {
            let state = MoveToState { keys, report, standing_long_jump: false };
            self.connection.act(Action::MoveToState(state));
        } else if let Some(visit) = &mut self.visit {
            visit.travel.unsent_keys = Some(keys);
        }
    }

    pub(crate) fn moved(&mut self, position: Position, on_ground: bool) {
        if let Some(report) = self.report(position, on_ground) {
            self.connection.act(Action::AutonomousPosition(report));
        }
    }

    pub(crate) fn jumped(&mut self, extent: f32, velocity: Vec3, position: Position) {
        if let Some(report) = self.report(position, true) {
            let from = Some((position, report.stamps));
            self.connection.act(Action::Jump(Jump { extent, velocity, from }));
        }
    }

    /// Takes this as the player's position, unless it may be stale.
    fn report(&mut self, position: Position, on_ground: bool) -> Option<PositionReport> {
        let visit = self.visit.as_mut().filter(|visit| visit.travel.may_report())?;
        let body = &mut visit.objects.get_mut(visit.player)?.physics;
        body.position = Some(position);
        self.shown.roster_is_stale = true;
        Some(PositionReport { position, stamps: Stamps::from(body.counters), on_ground })
    }
}
