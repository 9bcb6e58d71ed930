//! Staying with a leader, and attacking what they attack.

use std::time::Duration;

use api::{
    Answer, ClientState, Phase, Refusal, Target, combat,
    objects::{self, Kind},
};
use pathfinding::Goal;
use types::{ObjectId, Position};

use crate::{
    journey::{self, Journey},
    traveller::{GLANCE, Traveller},
    walking::{Aim, Progress, Walk},
};

/// It sets off beyond the first of these, in metres, and stops at the second.
const SLACK: f32 = 4.0;
const HEEL: f32 = 2.5;
/// Beyond this the way may be by a portal or a gate.
const FAR: f32 = 80.0;
const REPLAN: Duration = Duration::from_millis(600);
/// Positions come about a second apart, so a leader may vanish this far from the portal.
const VANISHING: f32 = 12.0;
/// How long it waits before it looks again for a way that there was not.
const BAFFLED: Duration = Duration::from_secs(3);

struct Sighting {
    at: Position,
    target: Option<ObjectId>,
}

/// One of the player's own characters says where it is. Anyone else must be in sight.
fn find(traveller: &Traveller, state: &ClientState, name: &str) -> Option<Sighting> {
    let seen = state.objects.iter().find(|&(&id, it)| {
        &*it.name == name && Some(id) != state.player && it.kind != Kind::Corpse
    });
    let seen = seen.and_then(|(_, it)| Some(Sighting { at: it.position?, target: it.target }));
    let own = traveller.shared.party.named(name).map(|it| it.state);
    own.and_then(|it| Some(Sighting { at: it.position()?, target: it.combat.target })).or(seen)
}

pub(crate) async fn follow(
    traveller: &Traveller,
    leader: Target,
    assists: bool,
) -> Result<(), Refusal> {
    let state = traveller.state().await?;
    let name = match &leader {
        Target::Id(id) => state.objects.get(id).map(|it| it.name.to_string()),
        Target::Name(name) => traveller.shared.party.named(name).map(|it| it.name),
    };
    let name = name.ok_or(Refusal::NotFound { name: leader.to_string() })?;
    traveller.answer(Ok(Answer::Done));
    if state.me().is_some_and(|me| *me.name == name) {
        // `as all follow` tells the leader too.
        return Ok(());
    }
    traveller.show(format!("{} {name}", if assists { "Assisting" } else { "Following" }));
    let mut follower = Follower { name, assists, ..Follower::default() };
    loop {
        match follower.step(traveller).await {
            Ok(()) => {}
            Err(
                end @ (Refusal::Superseded | Refusal::NotInWorld | Refusal::Disconnected { .. }),
            ) => return Err(end),
            // The leader may yet come to somewhere that can be reached.
            Err(_) => (follower.walk, _) = (Walk::default(), traveller.task.sleep(BAFFLED).await),
        }
    }
}

#[derive(Default)]
struct Follower {
    name: String,
    assists: bool,
    walk: Walk,
    last_seen: Option<Position>,
    is_running: bool,
    /// What it could not attack.
    spared: Option<ObjectId>,
}

impl Follower {
    async fn step(&mut self, traveller: &Traveller) -> Result<(), Refusal> {
        let state = traveller.state().await?;
        let here = state.position().ok_or(Refusal::NotInWorld)?;
        let is_busy = state.phase != Phase::InWorld
            || state.combat.target.is_some()
            || traveller.shared.approaching.get();
        let Some(leader) = find(traveller, &state, &self.name).filter(|_| !is_busy) else {
            let last_seen = self.last_seen.take_if(|_| !is_busy);
            match last_seen.and_then(|at| journey::portal_near(&state, &at, VANISHING)) {
                Some(portal) => _ = traveller.perform(objects::Command::Use(portal.into())).await?,
                None => traveller.task.sleep(GLANCE).await,
            }
            return Ok(());
        };
        let was_seen = self.last_seen.replace(leader.at).unwrap_or(leader.at);
        let is_foe = |id: &ObjectId| {
            state.objects.get(id).is_some_and(|it| it.kind == Kind::Monster && !it.is_spent)
        };
        let aim = Aim::Place(Goal::within(HEEL, leader.at));
        if let Some(foe) =
            leader.target.filter(|it| self.assists && is_foe(it) && self.spared != Some(*it))
        {
            let fought = traveller.perform(combat::Command::Attack(Some(foe.into()))).await;
            self.spared = fought.is_err().then_some(foe);
        } else if here.distance_to(&leader.at) > FAR {
            // A portal that is not known yet is found by where the leader left from.
            let portal = journey::portal_near(&state, &was_seen, VANISHING)
                .filter(|_| was_seen.distance_to(&leader.at) > FAR);
            match portal {
                Some(portal) => _ = traveller.perform(objects::Command::Use(portal.into())).await?,
                None => {
                    _ = Journey::default()
                        .hop(traveller, Aim::Place(Goal::within(FAR / 2.0, leader.at)))
                        .await?
                }
            }
        } else if self.is_running || !Goal::within(SLACK, leader.at).is_reached(&here) {
            self.is_running = false;
            self.is_running =
                self.walk.advance(traveller, aim, Some(REPLAN)).await? == Progress::OnTheWay;
        }
        if !self.is_running {
            traveller.task.sleep(GLANCE).await;
        }
        Ok(())
    }
}
