//! What a waygate host says of its gates and realms.

use std::sync::Arc;

use api::{Refusal, chat::Channel, travel::Cause};
use types::{
    CellId, LandblockId,
    gate::{
        GateAction, GateNews, GateOutcome, GateRequest, GateView, Nearby, NearbyChange, RealmSky,
    },
    places::{Landmark, Place, Places, Region},
};
use wire::{ClientMessage, ServerMessage};

use crate::{
    objects::Objects,
    output::{Effect, Output, plain},
    travel::Travel,
};

/// The id of a request whose answer no command awaits, and of an answer to no request.
const UNASKED: u32 = 0;
const MAX_PLACES: usize = 10_000;

#[derive(Default)]
pub struct Gates {
    /// Only a waygate host sends these.
    realms: Option<Vec<RealmSky>>,
    nearby: Arc<Nearby>,
    pub(crate) places: Arc<Places>,
    /// Where the player last crossed to. The news of that place comes before the body gets there,
    /// and no longer lists it as a far side.
    crossed_to: Option<CellId>,
    last_request: u32,
}

impl Gates {
    pub fn realms(&self) -> &[RealmSky] {
        self.realms.as_deref().unwrap_or_default()
    }

    pub fn nearby(&self) -> Arc<Nearby> {
        Arc::clone(&self.nearby)
    }

    pub fn far_sides(&self) -> Vec<LandblockId> {
        let destinations = self.nearby.gates.iter().filter_map(|gate| gate.destination);
        let cells = self.crossed_to.into_iter().chain(destinations.map(|it| it.origin.cell));
        cells.map(CellId::landblock).collect()
    }

    /// The far sides that the host shows a player in this landblock.
    pub fn cells_seen_from(&self, here: LandblockId) -> impl Iterator<Item = CellId> {
        let passages = self.nearby.gates.iter().filter_map(|gate| gate.passage());
        let near = passages.filter(move |it| it.from.origin.landblock().distance(here) <= 1);
        self.crossed_to.into_iter().chain(near.map(|it| it.to.origin.cell))
    }

    /// What a host would now tell a newcomer, but for the named places.
    pub(crate) fn news(&self, now: types::Moment) -> impl Iterator<Item = GateNews> {
        let nearby = move || Nearby { clock: now.seconds(), ..Nearby::clone(&self.nearby) };
        self.realms
            .iter()
            .flat_map(move |it| [GateNews::Realms(it.clone()), GateNews::Nearby(nearby())])
    }

    pub(crate) fn exist(&self) -> bool {
        self.realms.is_some()
    }

    /// Gives the id that the answer will have.
    pub(crate) fn request(&mut self, action: GateAction, out: &mut Output) -> Result<u32, Refusal> {
        if !self.exist() {
            return Err(Refusal::NoGates);
        }
        self.last_request = self.last_request.checked_add(1).unwrap_or(UNASKED + 1);
        out.send(ClientMessage::Gate(GateRequest { id: self.last_request, action }));
        Ok(self.last_request)
    }

    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        travel: &mut Travel,
        out: &mut Output,
    ) {
        match message {
            // Other servers ignore this, and a waygate host sends gate news only to those who ask.
            ServerMessage::PlayerCreate { .. } => {
                let hello = GateRequest { id: UNASKED, action: GateAction::Hello };
                out.send(ClientMessage::Gate(hello));
            }
            ServerMessage::Gate(news) => self.on_news(news, travel, out),
            _ => {}
        }
    }

    /// Lets go of the last crossing once the player is elsewhere.
    pub(crate) fn poll(&mut self, travel: &Travel, objects: &Objects, out: &mut Output) {
        if let Some(here) = objects.player_position().filter(|_| travel.is_settled())
            && self.crossed_to.take_if(|there| there.landblock() != here.landblock()).is_some()
        {
            out.push(Effect::GatesChanged);
        }
    }

    fn on_news(&mut self, news: &GateNews, travel: &mut Travel, out: &mut Output) {
        match news {
            GateNews::Realms(realms) => {
                (self.realms, self.places) = (Some(realms.clone()), Arc::default());
                out.push(Effect::RealmsChanged);
            }
            GateNews::Places(part) => {
                let Places { named, portals, .. } = Arc::make_mut(&mut self.places);
                let (places, exits) = (part.named.iter().cloned(), part.portals.iter().cloned());
                let places = places
                    .filter_map(|it| Some(Place { name: plain(&it.name), at: it.at.usable()? }));
                named.extend(places.take(MAX_PLACES - named.len()));
                let exits = exits.filter(|it| it.at.usable().and(it.leads_to.usable()).is_some());
                portals.extend(exits.take(MAX_PLACES - portals.len()));
            }
            GateNews::Found(found) => {
                let landmarks = &mut Arc::make_mut(&mut self.places).landmarks;
                let found = found.iter().filter_map(|it| {
                    Some(Landmark { name: plain(&it.name), at: it.at.usable()?, ..*it })
                });
                landmarks.extend(found.take(MAX_PLACES - landmarks.len()));
            }
            GateNews::Reached(Region { name, realm }) => out.event(api::Event::Reached {
                name: plain(name),
                realm: realm.as_deref().map(plain),
            }),
            GateNews::Nearby(nearby) => {
                let gates = on_own_clock(&nearby.gates, nearby.clock, out);
                self.nearby = Arc::new(Nearby { gates, ..nearby.clone() });
                out.push(Effect::GatesChanged);
            }
            GateNews::NearbyChanged(change) => {
                let gates = on_own_clock(&change.gates, change.clock, out);
                Arc::make_mut(&mut self.nearby).apply(&NearbyChange { gates, ..change.clone() });
                out.push(Effect::GatesChanged);
            }
            GateNews::Crossed(passage) => {
                self.crossed_to = Some(passage.to.origin.cell);
                travel.foretell(Cause::Gate(*passage));
            }
            GateNews::Answer { id: UNASKED, outcome } => show(outcome, out),
            GateNews::Answer { .. } => {}
        }
    }
}

fn on_own_clock(gates: &[GateView], hosts_clock: f64, out: &Output) -> Vec<GateView> {
    let mut gates = gates.to_vec();
    gates
        .iter_mut()
        .flat_map(|it| &mut it.far_end)
        .for_each(|it| it.closes_at += out.now.seconds() - hosts_clock);
    gates
}

fn show(outcome: &Result<GateOutcome, String>, out: &mut Output) {
    match outcome {
        Ok(GateOutcome::Dhd(screen)) => out.push(Effect::OpenDhd(screen.clone())),
        Ok(GateOutcome::Done(text) | GateOutcome::Dialled { message: text, .. }) => {
            out.say(Channel::System, text)
        }
        Ok(GateOutcome::Gate(address)) => {
            out.say(Channel::System, &format!("This gate's address is {address}."));
        }
        Ok(GateOutcome::Listing(_)) => {}
        Err(problem) => out.say(Channel::Problem, problem),
    }
}
