//! Making a route of where the player goes.

use std::sync::Arc;

use api::{Answer, Outcome, Phase, Refusal};
use automation::route::{Kind, PORTAL_CLASS, Route, Spot, Step, Thing, Waypoint};
use client::physics;
use types::{Position, places::Portal};

use crate::traveller::{GLANCE, Shared, Traveller};

/// A point is noted once the player has strayed this many metres from a straight line.
const STRAY: f32 = 0.5;
const MAX_LEG: f32 = 30.0;
/// A route that ends this near its start is a circle.
const CLOSED: f32 = 8.0;
const MAX_WAYPOINTS: usize = 20_000;

fn point(at: &Position) -> Waypoint {
    Waypoint { at: Spot::of(at), step: Step::Point }
}

/// The last waypoint follows the player, until the leg to it would no longer be straight.
pub(crate) async fn record(traveller: &Traveller) -> Result<(), Refusal> {
    let start = traveller.here().await?;
    traveller.shared.recording.replace(Some(vec![point(&start)]));
    traveller.answer(Ok(Answer::Done));
    let (mut leg, mut count) = (vec![start], 1);
    while count < MAX_WAYPOINTS {
        traveller.task.sleep(GLANCE).await;
        let is_playing = traveller.state().await?.phase == Phase::InWorld;
        let here = traveller.ask(&traveller.shared.peers.physics, physics::Message::Locate).await?;
        let last = leg[leg.len() - 1];
        let Some(here) = here.ok().filter(|it| is_playing && it.on_ground).map(|it| it.position)
        else {
            continue;
        };
        if here.distance_to(&last) < 0.1 {
            continue;
        }
        let line = leg[0].offset_to(&here);
        let strays = |it: &Position| {
            leg[0].offset_to(it).reject_from(line).length() > STRAY
                || leg[0].distance_to(it) > line.length()
        };
        let mut recording = traveller.shared.recording.borrow_mut();
        let waypoints = recording.get_or_insert_default();
        if waypoints.len() != count || last.distance_to(&here) > MAX_LEG {
            leg.clear();
        } else if line.length() > MAX_LEG || leg.iter().any(strays) {
            leg = vec![last];
        } else if leg.len() > 1 {
            waypoints.pop();
        }
        leg.push(here);
        waypoints.push(point(&here));
        count = waypoints.len();
    }
    Err("The recording is as long as a route can be; save it.".into())
}

pub(crate) fn note_portal(shared: &Shared, portal: &Portal) {
    if let Some(waypoints) = &mut *shared.recording.borrow_mut() {
        // Nobody could walk to a point that is in the portal.
        let is_inside =
            |it: &mut Waypoint| it.at.seen_from(portal.at.cell).distance_to(&portal.at) < 3.0;
        while waypoints.pop_if(is_inside).is_some() {}
        let at = Spot::of(&portal.at);
        let thing = Thing { name: portal.name.clone(), class: PORTAL_CLASS, at };
        waypoints.push(Waypoint { at, step: Step::Portal(thing) });
    }
}

pub(crate) fn take(shared: &Shared) -> Outcome {
    if let Some(waypoints) = shared.recording.take() {
        let ends = [waypoints.first(), waypoints.last()]
            .map(|it| it.map(|it| it.at.seen_from(Default::default())));
        let is_closed =
            matches!(ends, [Some(first), Some(last)] if first.distance_to(&last) < CLOSED);
        let kind = if is_closed && waypoints.len() > 2 { Kind::Circular } else { Kind::Once };
        shared.route.replace(Some((Arc::new(Route { kind, waypoints }), None)));
    }
    Ok(Answer::Route { route: shared.route.borrow().clone().ok_or(Refusal::NoRoute)?.0 })
}
