//! What an errand can do: look, give commands, run along a path, and answer whoever asked.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use api::{
    Answer, ClientState, Command, Outcome, Phase, Refusal,
    navigation::{Journey, Location, tidy},
};
use automation::route::{Route, Waypoint};
use client::{
    Peers,
    navigation::Message,
    party::Party,
    physics::{self, Ending, Surroundings},
    session,
};
use runtime::{Port, Reply, Task};
use shared::Saved;
use types::Position;
use world::Assets;

use crate::Memory;

pub(crate) const GLANCE: Duration = Duration::from_millis(200);
/// A trip through portal space, on a slow disk.
const ARRIVAL_LIMIT: Duration = Duration::from_secs(40);

/// What outlives an errand.
pub(crate) struct Shared {
    pub(crate) peers: Peers,
    pub(crate) assets: RefCell<Arc<Assets>>,
    pub(crate) party: Party,
    pub(crate) memory: Saved<Memory>,
    /// The loaded route, and how many of its waypoints have been done.
    pub(crate) route: RefCell<Option<(Arc<Route>, Option<usize>)>>,
    pub(crate) recording: RefCell<Option<Vec<Waypoint>>>,
    pub(crate) approaching: Cell<bool>,
    journey: RefCell<Journey>,
    pub(crate) journey_changed: Cell<bool>,
}

impl Shared {
    pub(crate) fn new(
        peers: Peers,
        assets: Arc<Assets>,
        party: Party,
        memory: Saved<Memory>,
    ) -> Self {
        let (route, recording, approaching, journey, journey_changed) = Default::default();
        Self {
            peers,
            assets: assets.into(),
            party,
            memory,
            route,
            recording,
            approaching,
            journey,
            journey_changed,
        }
    }

    pub(crate) fn journey_if_changed(&self, is_idle: bool) -> Option<Arc<Journey>> {
        let has_ended = is_idle && self.journey.take() != Journey::default();
        (self.journey_changed.take() || has_ended).then(|| Arc::new(self.journey.borrow().clone()))
    }
}

pub(crate) struct Traveller {
    pub(crate) task: Task<Message>,
    pub(crate) shared: Rc<Shared>,
    reply: Cell<Option<Reply<Outcome>>>,
    metres: Cell<f32>,
}

impl Traveller {
    pub(crate) fn new(task: Task<Message>, shared: Rc<Shared>, reply: Reply<Outcome>) -> Self {
        Self { task, shared, reply: Cell::new(Some(reply)), metres: Cell::new(0.0) }
    }

    /// For an errand that goes on afterwards. Only the first answer counts.
    pub(crate) fn answer(&self, outcome: Outcome) {
        self.reply.take().into_iter().for_each(|reply| reply.send(outcome.clone()));
    }

    /// One that has answered already tells the player why it has ended.
    pub(crate) fn finish(&self, outcome: Outcome) {
        match (self.reply.take(), outcome) {
            (Some(reply), outcome) => reply.send(outcome),
            (None, Ok(_) | Err(Refusal::Superseded)) => {}
            (None, Err(refusal)) => self.tell(session::Message::Notice(refusal.to_string())),
        }
    }

    pub(crate) fn tell(&self, message: session::Message) {
        self.task.tell(&self.shared.peers.session, message);
    }

    pub(crate) fn show(&self, doing: String) {
        self.shared.journey.borrow_mut().doing = Some(doing);
        self.shared.journey_changed.set(true);
    }

    pub(crate) async fn ask<M: runtime::Message, T: Send + 'static>(
        &self,
        port: &Port<M>,
        question: impl FnOnce(Reply<T>) -> M + 'static,
    ) -> Result<T, Refusal> {
        self.task
            .ask(port, question)
            .await
            .ok_or_else(|| format!("The {} actor crashed.", port.name()).into())
    }

    pub(crate) async fn state(&self) -> Result<Arc<ClientState>, Refusal> {
        self.ask(&self.shared.peers.session, session::Message::State).await
    }

    pub(crate) async fn perform(&self, command: impl Into<Command>) -> Outcome {
        let command = command.into();
        self.ask(&self.shared.peers.session, |reply| session::Message::Command(command, reply))
            .await?
    }

    /// Waits for the player to be out of portal space and standing.
    pub(crate) async fn look(&self) -> Result<(Arc<ClientState>, Surroundings), Refusal> {
        let end = self.task.now() + ARRIVAL_LIMIT;
        loop {
            let state = self.state().await?;
            match state.phase {
                Phase::InWorld if state.is_dead() => return Err(Refusal::Dead),
                Phase::InWorld => {
                    let around = self
                        .ask(&self.shared.peers.physics, physics::Message::Surroundings)
                        .await?;
                    if let Some(around) = around.filter(|it| it.body.on_ground()) {
                        return Ok((state, around));
                    }
                }
                Phase::InPortalSpace => {}
                _ => return Err(Refusal::NotInWorld),
            }
            if self.task.now() >= end {
                return Err(Refusal::NoWay { why: pathfinding::NoWay::NoStart.to_string() });
            }
            self.task.sleep(GLANCE).await;
        }
    }

    pub(crate) async fn here(&self) -> Result<Position, Refusal> {
        Ok(self.look().await?.1.body.position)
    }

    /// With a `limit`, it gives `None` at that time while the player runs on.
    pub(crate) async fn run_along(
        &self,
        corners: Vec<Position>,
        early: f32,
        limit: Option<Duration>,
    ) -> Result<Option<Ending>, Refusal> {
        self.shared.journey.borrow_mut().path.clone_from(&corners);
        self.shared.journey_changed.set(true);
        let run = self.ask(&self.shared.peers.physics, move |reply| physics::Message::Follow {
            corners,
            early,
            reply,
        });
        let followed = match limit {
            Some(limit) => self.task.within(limit, run).await.transpose()?,
            None => Some(run.await?),
        };
        Ok(followed.map(|it| {
            self.count(it.metres);
            it.ending
        }))
    }

    pub(crate) fn count(&self, metres: f32) {
        self.metres.update(|sum| sum + metres);
    }

    pub(crate) async fn stand_still(&self) {
        self.run_along(Vec::new(), 0.0, None).await.ok();
    }

    pub(crate) async fn arrival(&self) -> Outcome {
        let at = Location::new(self.here().await?, true);
        Ok(Answer::Arrived { at, metres: tidy(self.metres.get()) })
    }
}

/// Another errand has taken this one's place.
impl Drop for Traveller {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.answer(Err(Refusal::Superseded));
        }
    }
}
