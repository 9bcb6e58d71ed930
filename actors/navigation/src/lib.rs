//! Finds the way and has physics walk it: to a place, after a leader, or along a route.
//!
//! Each errand is an `async fn`. It acts as a player would, through session's commands, and its
//! searches run in jobs.

mod following;
mod gates;
mod journey;
mod memory;
mod recording;
mod routes;
mod surroundings;
#[cfg(test)]
mod tests;
mod traveller;
mod walking;

use std::{rc::Rc, sync::Arc};

use api::{Answer, Outcome, Refusal, navigation::Command};
use client::{Peers, navigation::Message, party::Party, renderer, session};
use runtime::{Actor, ActorId, Context, Reply, Tasks, Tree, tree};
use shared::Saved;
use world::Assets;

pub use crate::memory::Memory;
use crate::traveller::{Shared, Traveller};

pub struct Navigation {
    shared: Rc<Shared>,
    tasks: Tasks<Message>,
    /// The latest task of each kind that takes the place of the one before.
    errand: u64,
    approach: u64,
    recorder: u64,
}

impl Navigation {
    pub fn new(peers: Peers, assets: Arc<Assets>, party: Party, memory: Saved<Memory>) -> Self {
        let shared = Rc::new(Shared::new(peers, assets, party, memory));
        Self { shared, tasks: Tasks::new(Message::Resume), errand: 0, approach: 0, recorder: 0 }
    }

    fn on_command(&mut self, command: Command, reply: Reply<Outcome>, ctx: &mut Context<Message>) {
        let slot = match &command {
            Command::Approach(_) => &mut self.approach,
            Command::RecordRoute | Command::TakeRoute => &mut self.recorder,
            Command::LoadRoute { route, walks: false } => {
                return reply
                    .send(routes::load(&self.shared, Arc::clone(route)).map(|()| Answer::Done));
            }
            Command::Halt => {
                self.tasks.cancel(self.approach);
                &mut self.errand
            }
            _ => &mut self.errand,
        };
        self.tasks.cancel(*slot);
        let shared = Rc::clone(&self.shared);
        *slot = self.tasks.start(ctx, |task| async move {
            let traveller = Traveller::new(task, shared, reply);
            let outcome = run(command, &traveller).await;
            traveller.finish(outcome);
        });
    }

    fn publish(&self, ctx: &mut Context<Message>) {
        self.shared.approaching.set(self.tasks.is_running(self.approach));
        let is_idle = !self.tasks.is_running(self.errand) && !self.shared.approaching.get();
        if let Some(journey) = self.shared.journey_if_changed(is_idle) {
            ctx.send(&self.shared.peers.renderer, renderer::Message::Journey(journey));
        }
    }
}

async fn run(command: Command, traveller: &Traveller) -> Outcome {
    match command {
        Command::Goto(destination) => return journey::go_to(traveller, destination).await,
        Command::Approach(object) => walking::approach(traveller, object).await?,
        Command::Follow { leader, assists } => {
            following::follow(traveller, leader, assists).await?
        }
        Command::Halt => traveller.stand_still().await,
        Command::LoadRoute { route, .. } => {
            routes::load(&traveller.shared, route)?;
            return routes::walk(traveller).await;
        }
        Command::TrustRoute => {
            routes::trust(traveller).await?;
            return routes::walk(traveller).await;
        }
        Command::WalkRoute => return routes::walk(traveller).await,
        Command::NextWaypoint => return routes::next(traveller).await,
        Command::RecordRoute => recording::record(traveller).await?,
        Command::TakeRoute => return recording::take(&traveller.shared),
        Command::Places => return Err(Refusal::from("session has the places")),
    }
    Ok(Answer::Done)
}

impl Actor for Navigation {
    type Message = Message;

    fn started(&mut self, ctx: &mut Context<Message>) {
        ctx.send(&self.shared.peers.renderer, renderer::Message::Journey(Arc::default()));
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        match message {
            Message::Command(command, reply) => self.on_command(command, reply, ctx),
            Message::Resume(id) => self.tasks.resume(id, ctx),
            Message::Files(assets) => _ = self.shared.assets.replace(assets),
            Message::Travelled(portal) => {
                recording::note_portal(&self.shared, &portal);
                if memory::learn(&self.shared.memory, portal) {
                    let (memory, session) =
                        (self.shared.memory.clone(), self.shared.peers.session.clone());
                    self.tasks.start(ctx, |task| async move {
                        if let Err(why) = task.job(move || memory.write()).await {
                            task.tell(&session, session::Message::Notice(why));
                        }
                    });
                }
            }
        }
        self.publish(ctx);
    }

    fn peer_restarted(&mut self, _: ActorId, ctx: &mut Context<Message>) {
        self.shared.journey_changed.set(true);
        self.publish(ctx);
    }

    fn stopping(&mut self, ctx: &mut Context<Message>) {
        self.shared.memory.write().unwrap_or_else(|loss| ctx.directory().note_loss(loss));
    }

    fn inspect(&self) -> Tree {
        let is_running = |task| self.tasks.is_running(task);
        tree!({
            "tasks": self.tasks.count(),
            "is_travelling": is_running(self.errand),
            "is_approaching": is_running(self.approach),
            "is_recording": is_running(self.recorder),
        })
    }
}
