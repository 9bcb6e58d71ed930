//! Passes the player's gate requests to a waygate host, and its gate news to the other actors.

use std::sync::Arc;

use client::{environment, physics, renderer, session::Channel, streaming};
use runtime::Reply;
use types::{
    CellId, LandblockId, Moment,
    gate::{GateAction, GateNews, GateOutcome, GateRequest, Nearby, RealmSky},
};
use wire::ClientMessage;

use crate::{
    Ctx, Session,
    requests::{Awaited, NOT_IN_WORLD},
};

#[derive(Default)]
pub(crate) struct Gates {
    /// Only a waygate host sends these.
    realms: Option<Vec<RealmSky>>,
    nearby: Arc<Nearby>,
    /// Where the player last crossed to. The news of that place comes before the body gets there,
    /// and no longer lists it as a far side.
    crossed_to: Option<CellId>,
    pub(crate) requests: Awaited<GateOutcome>,
}

impl Gates {
    pub(crate) fn exist(&self) -> bool {
        self.realms.is_some()
    }

    pub(crate) fn far_sides(&self) -> Vec<LandblockId> {
        let destinations = self.nearby.gates.iter().filter_map(|gate| gate.destination);
        let cells = self.crossed_to.into_iter().chain(destinations.map(|it| it.origin.cell));
        cells.map(CellId::landblock).collect()
    }

    /// The far sides that the host shows a player in this landblock.
    pub(crate) fn cells_seen_from(&self, here: LandblockId) -> impl Iterator<Item = CellId> {
        let passages = self.nearby.gates.iter().filter_map(|gate| gate.passage());
        let near = passages.filter(move |it| it.from.origin.landblock().distance(here) <= 1);
        self.crossed_to.into_iter().chain(near.map(|it| it.to.origin.cell))
    }

    /// Lets go of the last crossing once the player is elsewhere. Says whether it did.
    pub(crate) fn settle_in(&mut self, here: LandblockId) -> bool {
        self.crossed_to.take_if(|there| there.landblock() != here).is_some()
    }
}

impl Session {
    /// Other servers ignore this, and a waygate host sends gate news only to those who ask.
    pub(crate) fn ask_for_gates(&mut self) {
        self.connection
            .send(&ClientMessage::Gate(GateRequest { id: 0, action: GateAction::Hello }));
    }

    pub(crate) fn request_gate(
        &mut self,
        action: GateAction,
        reply: Reply<Result<GateOutcome, String>>,
        now: Moment,
    ) {
        match &mut self.visit {
            None => reply.send(Err(NOT_IN_WORLD.to_owned())),
            Some(visit) if !visit.gates.exist() => {
                reply.send(Err("This server has no gates.".to_owned()));
            }
            Some(visit) => {
                let id = visit.gates.requests.add(reply, now);
                self.connection.send(&ClientMessage::Gate(GateRequest { id, action }));
            }
        }
    }

    pub(crate) fn gate_news(&mut self, news: GateNews, ctx: &mut Ctx) {
        let Some(visit) = &mut self.visit else { return };
        match news {
            GateNews::Realms(realms) => {
                visit.gates.realms = Some(realms);
                self.send_realms(ctx);
            }
            GateNews::Nearby(nearby) => {
                visit.gates.nearby = Arc::new(nearby);
                self.send_nearby(ctx);
            }
            GateNews::NearbyChanged(change) => {
                Arc::make_mut(&mut visit.gates.nearby).apply(&change);
                self.send_nearby(ctx);
            }
            GateNews::Crossed(passage) => {
                visit.gates.crossed_to = Some(passage.to.origin.cell);
                visit.travel.expect_crossing(passage);
            }
            GateNews::Answer { id, outcome } => match visit.gates.requests.take(id) {
                Some(reply) => reply.send(outcome),
                None => self.show(outcome, ctx),
            },
        }
    }

    /// For an outcome that no actor asked for.
    fn show(&mut self, outcome: Result<GateOutcome, String>, ctx: &mut Ctx) {
        match outcome {
            Ok(GateOutcome::Dhd(screen)) => {
                ctx.send(&self.peers.renderer, renderer::Message::OpenDhd(screen));
            }
            Ok(GateOutcome::Done(text)) => self.chat.add(Channel::System, &text),
            Ok(GateOutcome::Gate(address)) => {
                self.chat.add(Channel::System, &format!("This gate's address is {address}."));
            }
            Ok(GateOutcome::Listing(_)) => {}
            Err(problem) => self.chat.add(Channel::Problem, &problem),
        }
    }

    pub(crate) fn send_realms(&self, ctx: &mut Ctx) {
        let realms = self.visit.as_ref().and_then(|visit| visit.gates.realms.clone());
        ctx.send(&self.peers.environment, environment::Message::Realms(realms.unwrap_or_default()));
    }

    pub(crate) fn send_nearby(&self, ctx: &mut Ctx) {
        let none = Gates::default();
        let gates = self.visit.as_ref().map_or(&none, |visit| &visit.gates);
        ctx.send(&self.peers.streaming, streaming::Message::FarSides(gates.far_sides()));
        ctx.send(&self.peers.physics, physics::Message::Gates(Arc::clone(&gates.nearby)));
        ctx.send(&self.peers.renderer, renderer::Message::Gates(Arc::clone(&gates.nearby)));
    }
}
