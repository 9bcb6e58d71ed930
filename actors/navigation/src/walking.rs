//! Getting somewhere on foot: plan, run, open what is shut, and plan again.

use std::{sync::Arc, time::Duration};

use api::{
    ClientState, Event, Refusal,
    objects::{self, Kind},
};
use client::{
    physics::{Ending, Surroundings},
    session,
};
use pathfinding::{Goal, NoWay, Path, Planner};
use types::{ObjectId, Position, gate::Site};

use crate::{surroundings, traveller::Traveller};

/// Near enough to a thing that the server will do the rest.
const REACH: f32 = 2.2;
/// A server's own walk is straight, and it gives up on a long one.
const MAX_SERVERS_WALK: f32 = 25.0;
/// How often the way to something that moves is planned again.
const PURSUIT: Duration = Duration::from_secs(1);
/// A door swings, or a creature moves on.
const CLEARING: Duration = Duration::from_millis(800);
/// So many in a row, each within `SAME_SPOT` metres of the last, end a walk.
const MAX_BLOCKS: u32 = 8;
const SAME_SPOT: f32 = 4.0;
const MAX_SNAGS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Place(Goal),
    Creature(ObjectId),
}

impl Aim {
    /// What stands still is aimed for by its place, since it may go out of sight on the way.
    pub(crate) fn at(id: ObjectId, state: &ClientState) -> Result<Self, Refusal> {
        let is_alive = state
            .objects
            .get(&id)
            .is_some_and(|it| it.kind.is_creature() || it.kind == Kind::Player);
        if is_alive {
            Ok(Self::Creature(id))
        } else {
            Self::Creature(id).goal(state).map(Self::Place)
        }
    }

    pub(crate) fn goal(self, state: &ClientState) -> Result<Goal, Refusal> {
        match self {
            Self::Place(goal) => Ok(goal),
            Self::Creature(id) => {
                let at = state.objects.get(&id).and_then(|it| it.position);
                at.map(|at| Goal::within(REACH, at))
                    .ok_or(Refusal::NoWay { why: "it has gone out of sight".into() })
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    Arrived,
    OnTheWay,
    /// A server's order, or another path, has the player's legs.
    Replaced,
    /// By a portal, a gate or a death.
    Removed,
}

/// One walk, with what it has learned.
#[derive(Default)]
pub(crate) struct Walk {
    /// The gates whose openings to keep out of.
    pub(crate) gates: Vec<Site>,
    /// It counts as there this many metres early, and runs on.
    pub(crate) early: f32,
    locked: Vec<(ObjectId, Refusal)>,
    blocks: Option<(Position, u32)>,
    /// Where physics has stopped the player, though the planner's body got by.
    snags: Vec<Position>,
}

impl Walk {
    pub(crate) fn clear_of(gates: Vec<Site>) -> Self {
        Self { gates, ..Self::default() }
    }

    /// Ends in `Arrived` or `Removed`.
    pub(crate) async fn finish(
        &mut self,
        traveller: &Traveller,
        aim: Aim,
    ) -> Result<Progress, Refusal> {
        loop {
            match self.advance(traveller, aim, None).await? {
                Progress::OnTheWay => {}
                Progress::Replaced => return Err(Refusal::Superseded),
                ending => return Ok(ending),
            }
        }
    }

    /// Plans once, and runs until that path ends or `limit` has passed.
    pub(crate) async fn advance(
        &mut self,
        traveller: &Traveller,
        aim: Aim,
        limit: Option<Duration>,
    ) -> Result<Progress, Refusal> {
        let (state, around) = traveller.look().await?;
        let (here, goal) = (around.body.position, aim.goal(&state)?);
        let limit = limit.or(matches!(aim, Aim::Creature(_)).then_some(PURSUIT));
        let path = self.plan(traveller, &state, &around, goal).await?;
        Ok(match traveller.run_along(path.corners, self.early, limit).await? {
            Some(Ending::Arrived) if path.is_complete => Progress::Arrived,
            Some(Ending::Arrived) => Progress::OnTheWay,
            None => {
                traveller.count(traveller.here().await?.distance_to(&here));
                Progress::OnTheWay
            }
            Some(Ending::Blocked) => self.on_blocked(traveller, &goal).await?,
            Some(Ending::TakenOver) => return Err(Refusal::Superseded),
            Some(Ending::Replaced) => Progress::Replaced,
            Some(Ending::Removed) => Progress::Removed,
        })
    }

    /// Round the creatures and snags if it can be, and else through them, since they may yet let it by.
    async fn plan(
        &self,
        traveller: &Traveller,
        state: &ClientState,
        around: &Surroundings,
        goal: Goal,
    ) -> Result<Path, Refusal> {
        let is_fixed = |id, kind: Kind| match kind {
            Kind::Door => self.locked.iter().any(|it| it.0 == id),
            kind => !kind.is_creature() && kind != Kind::Player,
        };
        let mut choices = [true, false].map(|with_creatures| {
            let is_wanted = |id, kind| is_fixed(id, kind) || with_creatures && kind != Kind::Door;
            surroundings::obstacles(state, around, &self.gates, is_wanted)
        });
        surroundings::add_snags(&mut choices[0], &self.snags, &around.body);
        let (assets, body) = (Arc::clone(&traveller.shared.assets.borrow()), around.body.clone());
        let planned = traveller.task.job(move || {
            let plan = |obstacles| {
                Planner::new(&assets, body.shape, obstacles).path(&body.position, &goal)
            };
            plan(&choices[0]).or_else(|_| plan(&choices[1]))
        });
        planned.await.map_err(|why| self.locked.last().map_or(no_way(why), |it| it.1.clone()))
    }

    async fn on_blocked(
        &mut self,
        traveller: &Traveller,
        goal: &Goal,
    ) -> Result<Progress, Refusal> {
        let (state, around) = traveller.look().await?;
        let here = around.body.position;
        let things: Vec<_> = surroundings::in_the_way(&around)
            .filter_map(|id| Some((id, state.objects.get(&id)?)))
            .collect();
        let door = things.iter().find(|(_, it)| it.kind == Kind::Door);
        if door.is_none() && goal.is_tolerable(&here) {
            return Ok(Progress::Arrived);
        }
        let before =
            self.blocks.filter(|(at, _)| at.distance_to(&here) < SAME_SPOT).map_or(0, |it| it.1);
        self.blocks = Some((here, before + 1));
        if things.is_empty() && self.snags.len() < MAX_SNAGS {
            self.snags.push(here.moved_by(here.heading().forward() * 0.7));
        }
        if before == 1 {
            traveller.tell(session::Message::Event(Event::Stuck(here.into())));
        } else if before == MAX_BLOCKS {
            let by =
                things.first().map_or("something unseen".into(), |(_, it)| it.name.to_string());
            return Err(Refusal::Blocked { by });
        }
        if let Some(&(door, _)) = door {
            let opened = traveller.perform(objects::Command::Use(door.into())).await;
            self.locked.extend(opened.err().map(|refusal| (door, refusal)));
        }
        if door.is_some() || before > 0 {
            traveller.task.sleep(CLEARING).await;
        }
        Ok(Progress::OnTheWay)
    }
}

pub(crate) fn no_way(why: NoWay) -> Refusal {
    Refusal::NoWay { why: why.to_string() }
}

/// Leaves a short, straight and open way to the server, whose walk ends just where it wants.
pub(crate) async fn approach(traveller: &Traveller, object: ObjectId) -> Result<(), Refusal> {
    let (aim, mut walk) = (Aim::at(object, &*traveller.state().await?)?, Walk::default());
    loop {
        let (state, around) = traveller.look().await?;
        let goal = aim.goal(&state)?;
        if goal.at.distance_to(&around.body.position) < MAX_SERVERS_WALK {
            let obstacles = surroundings::obstacles(&state, &around, &[], |_, _| true);
            let (assets, body) = (Arc::clone(&traveller.shared.assets.borrow()), around.body);
            let is_open = move || {
                Planner::new(&assets, body.shape, &obstacles).is_straight(&body.position, &goal)
            };
            if traveller.task.job(is_open).await {
                traveller.stand_still().await;
                return Ok(());
            }
        }
        match walk.advance(traveller, aim, Some(PURSUIT)).await? {
            Progress::Arrived => return Ok(()),
            Progress::OnTheWay => {}
            Progress::Replaced | Progress::Removed => return Err(Refusal::Superseded),
        }
    }
}
