//! Getting anywhere: on foot to a portal or a gate, through it, and on from wherever that leads.

use std::sync::Arc;

use api::{
    ClientState, Outcome, Refusal,
    navigation::Destination,
    objects::{self, Kind},
};
use pathfinding::{Goal, Link, Planner};
use types::{MapCoordinates, ObjectId, Position, gate::GateView, places::Portal};

use crate::{
    gates, memory, surroundings,
    traveller::Traveller,
    walking::{Aim, Progress, Walk, no_way},
};

/// A portal is used from here, clear of where it would be set off.
pub(crate) const PORTAL_REACH: f32 = 2.6;
/// What the time in a portal and at a gate is worth, in metres.
const PORTAL_COST: f32 = 80.0;
const GATE_COST: f32 = 100.0;
const MAX_PORTALS: usize = 200;
const MAX_HOPS: usize = 40;

#[derive(Clone, PartialEq)]
enum Passage {
    Portal(Portal),
    Gate(Box<[GateView; 2]>),
}

impl Passage {
    fn link(&self) -> Link {
        match self {
            Self::Portal(it) => Link {
                entrance: Goal::within(PORTAL_REACH, it.at),
                exit: it.leads_to,
                cost: PORTAL_COST,
            },
            Self::Gate(ends) => Link {
                entrance: gates::entrance(&ends[0]),
                exit: gates::entrance(&ends[1]).at,
                cost: GATE_COST,
            },
        }
    }
}

pub(crate) async fn go_to(traveller: &Traveller, destination: Destination) -> Outcome {
    let state = traveller.look().await?.0;
    let name_of = |at: Position| {
        let place = state.places.named.iter().find(|it| it.at == at).map(|it| it.name.clone());
        place.or(MapCoordinates::of(&at).map(|it| it.to_string())).unwrap_or(at.cell.to_string())
    };
    let (aim, name) = match destination {
        Destination::Name(name) => {
            let gate = gates::named(traveller, name).await?;
            (Aim::Place(gates::entrance(&gate)), gate.label())
        }
        Destination::Object(id) => (
            Aim::at(id, &state)?,
            state.objects.get(&id).map(|it| it.name.to_string()).unwrap_or_default(),
        ),
        Destination::Near(at) => {
            (Aim::Place(Goal { at, radius: 0.5, tolerance: 20.0 }), name_of(at))
        }
        Destination::Beside(at) => (Aim::Place(Goal::within(PORTAL_REACH, at)), name_of(at)),
        Destination::Exactly(at) => (Aim::Place(Goal::exactly(at)), name_of(at)),
    };
    traveller.show(format!("Going to {name}"));
    travel(traveller, aim).await?;
    traveller.arrival().await
}

pub(crate) async fn travel(traveller: &Traveller, aim: Aim) -> Result<(), Refusal> {
    let mut journey = Journey::default();
    for _ in 0..MAX_HOPS {
        if journey.hop(traveller, aim).await? {
            return Ok(());
        }
    }
    Err(Refusal::NoWay { why: "the portals lead round in a circle".into() })
}

/// The passages that have let the player down, and how the last did.
#[derive(Default)]
pub(crate) struct Journey {
    failed: Vec<Link>,
    failure: Option<Refusal>,
}

impl Journey {
    /// Goes as far as the next passage leads. Returns whether the player is there.
    pub(crate) async fn hop(&mut self, traveller: &Traveller, aim: Aim) -> Result<bool, Refusal> {
        let (state, around) = traveller.look().await?;
        let (here, goal) = (around.body.position, aim.goal(&state)?);
        let gates = gates::list(traveller, &state, [here, goal.at]).await?;
        let mut passages = passages(traveller, &state, &gates, [here, goal.at]);
        passages.retain(|it| !self.failed.contains(&it.link()));
        let links: Vec<_> = passages.iter().map(Passage::link).collect();
        let obstacles =
            surroundings::obstacles(&state, &around, &[], |_, kind| kind == Kind::Other);
        let assets = Arc::clone(&traveller.shared.assets.borrow());
        let first = traveller.task.job(move || {
            let mut planner = Planner::new(&assets, around.body.shape, &obstacles);
            pathfinding::first_link(&mut planner, &here, &goal, &links)
        });
        let first = first.await.map_err(|why| self.failure.take().unwrap_or(no_way(why)))?;

        let mut walk = Walk::clear_of(gates.iter().map(|it| it.site).collect());
        let Some(passage) = first.map(|index| &passages[index]) else {
            return Ok(walk.finish(traveller, aim).await? == Progress::Arrived);
        };
        let taken = match walk.finish(traveller, Aim::Place(passage.link().entrance)).await {
            Ok(Progress::Arrived) => match passage {
                Passage::Portal(portal) => take_portal(traveller, &portal.at).await,
                Passage::Gate(ends) => gates::cross(traveller, &ends[0], ends[1].address).await,
            },
            ending => ending.map(drop),
        };
        match taken {
            Err(end @ (Refusal::Superseded | Refusal::Dead | Refusal::NotInWorld)) => {
                return Err(end);
            }
            Err(refusal) => (_, self.failure) = (self.failed.push(passage.link()), Some(refusal)),
            Ok(()) => {}
        }
        Ok(false)
    }
}

/// What a host has said of a portal counts before what was once found of it.
fn passages(
    traveller: &Traveller,
    state: &ClientState,
    gates: &[GateView],
    ends: [Position; 2],
) -> Vec<Passage> {
    let mut portals = state.places.portals.clone();
    let is_new = |it: &&Portal| !state.places.portals.iter().any(|told| memory::is_same(told, it));
    traveller.shared.memory.look(|it| portals.extend(it.portals.iter().filter(is_new).cloned()));
    portals.sort_by_cached_key(|it| {
        it.at.distance_to(&ends[0]).min(it.leads_to.distance_to(&ends[1])) as u32
    });
    let pairs = gates.iter().flat_map(|from| gates.iter().map(move |to| [from, to]));
    let open = pairs.filter(|[from, to]| {
        from.address != to.address && (!from.iris_shut || from.is_sealed) && !to.iris_shut
    });
    let gates = open.map(|ends| Passage::Gate(ends.map(GateView::clone).into()));
    portals.into_iter().take(MAX_PORTALS).map(Passage::Portal).chain(gates).collect()
}

pub(crate) fn portal_near(state: &ClientState, at: &Position, metres: f32) -> Option<ObjectId> {
    let portals = state.objects.iter().filter(|(_, it)| it.kind == Kind::Portal);
    let near = portals.filter_map(|(&id, it)| Some((id, it.position?.distance_to(at))));
    near.filter(|it| it.1 <= metres).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

async fn take_portal(traveller: &Traveller, at: &Position) -> Result<(), Refusal> {
    let portal = portal_near(&*traveller.state().await?, at, PORTAL_REACH);
    let portal = portal.ok_or(Refusal::NoWay { why: "a portal that was here has gone".into() })?;
    traveller.perform(objects::Command::Use(portal.into())).await.map(drop)
}
