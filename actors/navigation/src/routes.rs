//! Following a `.nav` route, a waypoint at a time.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use api::{Answer, Command, Outcome, Phase, Refusal, Target, chat, magic, objects, vendors};
use automation::route::{JumpWay, Kind, Route, Step, Thing, Waypoint};
use client::physics::{self, Controls};
use pathfinding::Goal;
use types::{Heading, ObjectId, Position};

use crate::{
    following, journey,
    traveller::{GLANCE, Shared, Traveller},
    walking::{Aim, Progress, Walk},
};

/// It looks to the next point from this far short of one, and so does not stop at each.
const EARLY: f32 = 0.8;
/// A portal whose id is unknown is looked for within this many metres of the player.
const PORTAL_WITHIN: f32 = 15.0;
const MAX_CASTS: usize = 10;
const RECALL_LIMIT: Duration = Duration::from_secs(10);
/// A round trip to the server, in which it would put the player back if it disagreed.
const AGREEMENT: Duration = Duration::from_millis(500);

pub(crate) fn load(shared: &Shared, route: Arc<Route>) -> Result<(), Refusal> {
    shared.route.replace(Some((route, None)));
    loaded(shared).map(drop)
}

/// The loaded route, if the player has seen every line that it would type.
fn loaded(shared: &Shared) -> Result<Arc<Route>, Refusal> {
    let (route, _) = shared.route.borrow().clone().ok_or(Refusal::NoRoute)?;
    let mut seen = BTreeSet::new();
    let lines: Vec<_> = shared.memory.look(|memory| {
        let new =
            route.chat_lines().filter(|&it| !memory.trusted_lines.contains(it) && seen.insert(it));
        new.cloned().collect()
    });
    if lines.is_empty() { Ok(Arc::clone(&route)) } else { Err(Refusal::UntrustedRoute { lines }) }
}

pub(crate) async fn trust(traveller: &Traveller) -> Result<(), Refusal> {
    let (route, _) = traveller.shared.route.borrow().clone().ok_or(Refusal::NoRoute)?;
    let memory = traveller.shared.memory.clone();
    memory.change(|it| it.trusted_lines.extend(route.chat_lines().cloned()));
    Ok(traveller.task.job(move || memory.write()).await?)
}

pub(crate) async fn walk(traveller: &Traveller) -> Outcome {
    let route = loaded(&traveller.shared)?;
    if let Kind::Follow { name, id } = &route.kind {
        let state = traveller.state().await?;
        let seen = state.objects.iter().find(|(known, it)| *known == id || *it.name == *name);
        let leader = seen.map_or(name.as_str().into(), |(&id, _)| Target::Id(id));
        return following::follow(traveller, leader, false).await.map(|()| Answer::Done);
    }
    let left = |done: Option<usize>| route.waypoints.len().saturating_sub(done.unwrap_or(0));
    traveller
        .shared
        .route
        .borrow_mut()
        .iter_mut()
        .for_each(|(_, done)| _ = done.take_if(|&mut it| left(Some(it)) == 0));
    loop {
        let done = do_next(traveller, &route).await?;
        if left(Some(done)) == 0 && (route.kind == Kind::Once || route.waypoints.len() == 1) {
            return traveller.arrival().await;
        } else if done % route.waypoints.len() == 0 {
            traveller.answer(traveller.arrival().await);
            // A route that goes nowhere must still let time pass.
            traveller.task.sleep(GLANCE).await;
        }
    }
}

pub(crate) async fn next(traveller: &Traveller) -> Outcome {
    do_next(traveller, &loaded(&traveller.shared)?).await?;
    traveller.arrival().await
}

/// Gives how many have now been done.
async fn do_next(traveller: &Traveller, route: &Arc<Route>) -> Result<usize, Refusal> {
    let done = traveller
        .shared
        .route
        .borrow()
        .as_ref()
        .filter(|it| Arc::ptr_eq(&it.0, route))
        .map(|it| it.1);
    let done = done.ok_or(Refusal::Superseded)?.unwrap_or(0);
    let waypoint = |done| index(route, done).map(|index| (index, &route.waypoints[index]));
    let (index, Waypoint { at, step }) = waypoint(done)?;
    traveller.show(format!("On a route, at {} of {}", index + 1, route.waypoints.len()));
    let runs_on =
        *step == Step::Point && waypoint(done + 1).is_ok_and(|it| it.1.step.is_walked_to());
    let here = traveller.here().await?;
    match step {
        Step::Point | Step::Checkpoint => {
            let aim = Aim::Place(Goal { tolerance: 2.0, ..Goal::exactly(at.seen_from(here.cell)) });
            let mut walk = Walk::default();
            walk.early = if runs_on { EARLY } else { 0.0 };
            // A point may lie in a portal, or beyond a gate that the route's author dialled by hand.
            match walk.finish(traveller, aim).await {
                Err(Refusal::NoWay { .. }) => journey::travel(traveller, aim).await?,
                Ok(Progress::Arrived) if *step == Step::Checkpoint => {
                    traveller.task.sleep(AGREEMENT).await;
                    walk.finish(traveller, aim).await?;
                }
                ending => _ = ending?,
            }
        }
        step => perform(traveller, step, &here).await?,
    }
    let mut loaded = traveller.shared.route.borrow_mut();
    loaded.iter_mut().filter(|it| Arc::ptr_eq(&it.0, route)).for_each(|it| it.1 = Some(done + 1));
    Ok(done + 1)
}

/// Of the waypoint that comes after so many.
pub(crate) fn index(route: &Route, done: usize) -> Result<usize, Refusal> {
    match (&route.kind, route.waypoints.len()) {
        (_, 0) => Err(Refusal::NoRoute),
        (Kind::Once, count) if done >= count => Err(Refusal::RouteFinished),
        (Kind::Linear, count @ 2..) => {
            let (last, along) = (count - 1, done % (2 * count - 2));
            Ok(last - last.abs_diff(along))
        }
        (_, count) => Ok(done % count),
    }
}

async fn perform(traveller: &Traveller, step: &Step, here: &Position) -> Result<(), Refusal> {
    let command: Command = match step {
        Step::Point | Step::Checkpoint => return Ok(()),
        Step::Pause { milliseconds } => {
            traveller.task.sleep(Duration::from_secs_f64(milliseconds / 1000.0)).await;
            return Ok(());
        }
        Step::Recall { spell } => return recall(traveller, *spell).await,
        &Step::Jump { heading, is_walking, milliseconds, way } => {
            return jump(
                traveller,
                heading as f32,
                is_walking,
                (milliseconds / 1000.0).min(1.0) as f32,
                way,
            )
            .await;
        }
        Step::Chat(line) => {
            // Most are for other plugins, and the route goes on whatever comes of them.
            traveller.perform(chat::Command::Say(line.clone())).await.ok();
            return Ok(());
        }
        Step::PortalById(id) => {
            // Ids differ from server to server, and the route has just led to this portal.
            let state = traveller.state().await?;
            let nearest = journey::portal_near(&state, here, PORTAL_WITHIN)
                .filter(|_| !state.objects.contains_key(id));
            objects::Command::Use(nearest.unwrap_or(*id).into()).into()
        }
        Step::Vendor { name, .. } => vendors::Command::Shop(Some(name.as_str().into())).into(),
        Step::Portal(thing) | Step::NpcTalk(thing) => {
            objects::Command::Use(find(traveller, thing, here).await?.into()).into()
        }
    };
    traveller.perform(command).await.map(drop)
}

async fn find(
    traveller: &Traveller,
    Thing { name, at, .. }: &Thing,
    here: &Position,
) -> Result<ObjectId, Refusal> {
    let (state, at) = (traveller.state().await?, at.seen_from(here.cell));
    let named = state.objects.iter().filter(|(_, it)| *it.name == *name);
    let placed = named.filter_map(|(&id, it)| Some((id, it.position?.distance_to(&at))));
    placed
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|it| it.0)
        .ok_or(Refusal::NotFound { name: name.clone() })
}

async fn recall(traveller: &Traveller, spell: u32) -> Result<(), Refusal> {
    let before = traveller.state().await?.events.last_number();
    for _ in 0..MAX_CASTS {
        let cast =
            traveller.perform(magic::Command::Cast { spell: spell.to_string(), on: None }).await?;
        if !matches!(cast, Answer::Cast { outcome: magic::Ending::Fizzled, .. }) {
            break;
        }
    }
    let end = traveller.task.now() + RECALL_LIMIT;
    while traveller.task.now() < end {
        let state = traveller.state().await?;
        let has_arrived =
            state.events.since(before).any(|(_, it)| matches!(it, api::Event::Arrived { .. }));
        if has_arrived || state.phase == Phase::InPortalSpace {
            return Ok(());
        }
        traveller.task.sleep(GLANCE).await;
    }
    Err(Refusal::NotTeleported)
}

async fn jump(
    traveller: &Traveller,
    heading: f32,
    walk: bool,
    power: f32,
    way: JumpWay,
) -> Result<(), Refusal> {
    let (physics, heading) = (&traveller.shared.peers.physics, Heading::from_degrees(heading));
    traveller.ask(physics, move |reply| physics::Message::Face(heading, reply)).await??;
    let (forward, sidestep) = match way {
        JumpWay::Forward => (1, 0),
        JumpWay::Left => (0, -1),
        JumpWay::Right => (0, 1),
    };
    // The keys are down only for the leap, which takes its direction from them.
    traveller.task.tell(
        physics,
        physics::Message::Controls(Controls { forward, sidestep, walk, ..Controls::default() }),
    );
    let leap = traveller.task.ask(physics, move |reply| physics::Message::Jump(power, reply));
    traveller.task.tell(physics, physics::Message::Controls(Controls::default()));
    leap.await.transpose()?;
    traveller.task.sleep(GLANCE).await;
    traveller.look().await.map(drop)
}
