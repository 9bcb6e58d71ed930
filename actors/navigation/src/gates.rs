//! Dialling a gate, and walking through it.

use std::time::Duration;

use api::{Answer, ClientState, Refusal};
use client::physics::Ending;
use glam::Vec3;
use pathfinding::Goal;
use types::{
    Position,
    gate::{Address, GateAction, GateOutcome, GateState, GateView},
};

use crate::traveller::Traveller;

/// So many are considered at each end of a journey.
const MAX_GATES: usize = 6;
/// Longer than a connection lasts, unless its host is set otherwise.
const MAX_WAIT: Duration = Duration::from_secs(90);
const GLANCE: Duration = Duration::from_millis(500);
/// A host takes nobody through twice in this time, unless it is set otherwise.
const COOLDOWN: Duration = Duration::from_secs(2);

/// In front of its steps, and within reach of its DHD.
pub(crate) fn entrance(gate: &GateView) -> Goal {
    Goal::within(1.0, gate.site.at(Vec3::Y * 4.0))
}

/// The gates that are nearest to these places.
pub(crate) async fn list(
    traveller: &Traveller,
    state: &ClientState,
    ends: [Position; 2],
) -> Result<Vec<GateView>, Refusal> {
    let mut all = if state.has_gates { all(traveller).await? } else { Vec::new() };
    let mut nearest = Vec::new();
    for end in ends {
        all.sort_by_cached_key(|gate| gate.site.origin.distance_to(&end) as u32);
        nearest.extend(all.drain(..all.len().min(MAX_GATES)));
    }
    Ok(nearest)
}

pub(crate) async fn named(traveller: &Traveller, name: String) -> Result<GateView, Refusal> {
    let is_meant = |it: &GateView| {
        it.label().to_lowercase() == name.to_lowercase() || name.parse() == Ok(it.address)
    };
    all(traveller).await?.into_iter().find(is_meant).ok_or(Refusal::NotFound { name })
}

async fn all(traveller: &Traveller) -> Result<Vec<GateView>, Refusal> {
    match traveller.perform(GateAction::List).await {
        Ok(Answer::Gate(GateOutcome::Listing(listing))) => Ok(listing.gates),
        // A host with too many to list says so, and the journey is then on foot.
        Ok(_) | Err(Refusal::ServerRefused { .. }) => Ok(Vec::new()),
        Err(refusal) => Err(refusal),
    }
}

/// From the gate's entrance. It waits its turn, and cuts no connection but the one that the player came by.
pub(crate) async fn cross(
    traveller: &Traveller,
    gate: &GateView,
    to: Address,
) -> Result<(), Refusal> {
    let end = traveller.task.now() + MAX_WAIT;
    while traveller.task.now() < end {
        if traveller.here().await?.distance_to(&entrance(gate).at) > 2.0 * entrance(gate).tolerance
        {
            return Err(Refusal::Superseded);
        }
        let gates = all(traveller).await?;
        let find = |address| gates.iter().find(|it| it.address == address);
        let (near, far) = find(gate.address).zip(find(to)).ok_or("The gate has been broken.")?;
        match (near.state, far.state) {
            (GateState::Outgoing, _) if near.peer == Some(to) && far.iris_shut => {
                return Err(Refusal::NoWay { why: format!("the iris of {} is shut", far.label()) });
            }
            (GateState::Outgoing, _) if near.peer == Some(to) => {
                if walk_through(traveller, gate).await? {
                    return Ok(());
                }
                traveller.task.sleep(COOLDOWN).await;
            }
            (GateState::Idle, GateState::Idle) => {
                let dialled = traveller
                    .perform(GateAction::Dial { dhd: None, address: to.to_string() })
                    .await;
                // Somebody else may have dialled first.
                if dialled.is_err() && all(traveller).await? == gates {
                    dialled?;
                }
            }
            // The host refuses this unless the player dialled the connection.
            (GateState::Incoming, _) => {
                _ = traveller.perform(GateAction::Dial { dhd: None, address: to.to_string() }).await
            }
            _ => {}
        }
        traveller.task.sleep(GLANCE).await;
    }
    Err(Refusal::NoWay { why: format!("gate {} or gate {to} stays busy", gate.address) })
}

/// Returns whether the player has crossed. If not, they are back at the entrance.
async fn walk_through(traveller: &Traveller, gate: &GateView) -> Result<bool, Refusal> {
    let corners = [3.0, -2.0].map(|ahead| gate.site.at(Vec3::Y * ahead));
    match traveller.run_along(corners.into(), 0.0, None).await? {
        Some(Ending::Removed) => return Ok(true),
        Some(Ending::TakenOver | Ending::Replaced) => return Err(Refusal::Superseded),
        _ => traveller.task.sleep(COOLDOWN).await,
    }
    // The host's verdict may come after the last step.
    if traveller.here().await?.distance_to(&gate.site.origin) > 10.0 {
        return Ok(true);
    }
    let back = traveller.run_along(vec![entrance(gate).at], 0.0, None).await?;
    Ok(back == Some(Ending::Removed))
}
