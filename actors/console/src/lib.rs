//! Runs commands for the window, the control socket and scripts, by `api`'s table.
//!
//! A command is an `async fn` that asks other actors and waits on the actor's own clock, so it
//! reads top to bottom, blocks nobody, and runs alike in real and simulated time.

mod attach;
mod call;
mod commands;
mod outcome;
mod socket;
pub mod taps;
mod trace;

use std::{rc::Rc, time::Duration};

use client::{Peers, party::Party, renderer};
use runtime::{Actor, ActorId, Context, Directory, Reply, Tasks, Tree, tree};
use server::HostPeers;
use shared::console::{CommandLine, Message, Outcome};

use crate::call::{Call, Shared};
pub use crate::{
    attach::Attached,
    outcome::{in_words, refusal},
    socket::ControlSocket,
};

/// Commands that may be waiting at once.
const MAX_TASKS: usize = 64;
const SHOW_TAPS_EVERY: Duration = Duration::from_millis(100);

pub struct Console {
    shared: Rc<Shared>,
    tasks: Tasks<Message>,
}

impl Console {
    /// A program may be a client, a host, or both.
    pub fn new(
        directory: Directory,
        client: Option<Peers>,
        host: Option<HostPeers>,
        party: Party,
    ) -> Self {
        let shared = Rc::new(Shared::new(directory, client, host, party));
        Self { shared, tasks: Tasks::new(Message::Resume) }
    }

    fn run(&mut self, line: CommandLine, reply: Reply<Outcome>, ctx: &mut Context<Message>) {
        let (CommandLine { text, folder }, shared) = (line, Rc::clone(&self.shared));
        if self.tasks.count() == MAX_TASKS {
            return reply.send(outcome::of(&text, Err(api::Refusal::TooManyCommands)));
        }
        self.tasks.start(ctx, |task| async move {
            reply.send(commands::run(&text, &Call::new(task, folder, shared)).await);
        });
    }
}

impl Actor for Console {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        match message {
            Message::Run(line, reply) => self.run(line, reply, ctx),
            Message::Resume(id) => self.tasks.resume(id, ctx),
            Message::Complete(typed, reply) => {
                reply.send(commands::complete(&typed, ctx.directory()))
            }
            Message::Tapped(delivery) => {
                self.shared.taps.borrow_mut().add(delivery);
                ctx.set_alarm_by(ctx.now() + SHOW_TAPS_EVERY, Message::ShowTaps);
            }
            Message::ShowTaps => {
                if let Some(client) = &self.shared.client {
                    ctx.send(
                        &client.renderer,
                        renderer::Message::Taps(self.shared.taps.borrow().lines()),
                    );
                }
            }
        }
    }

    fn peer_restarted(&mut self, _: ActorId, ctx: &mut Context<Message>) {
        if let Some(client) = &self.shared.client {
            ctx.send(&client.renderer, renderer::Message::Overlays(self.shared.overlays.get()));
        }
    }

    fn inspect(&self) -> Tree {
        tree!({ "commands_running": self.tasks.count(), "is_tracing": self.shared.trace.borrow().is_some() })
    }
}

#[cfg(test)]
mod tests;
