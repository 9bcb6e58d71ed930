//! Runs commands for the window, the control socket and scripts, by `api`'s table.
//!
//! A command is an `async fn` that asks other actors and waits on the actor's own clock, so it
//! reads top to bottom, blocks nobody, and runs alike in real and simulated time.

mod attach;
mod call;
mod commands;
mod outcome;
mod socket;
mod watch;

use std::{
    collections::BTreeMap,
    pin::Pin,
    rc::Rc,
    task::{self, Poll, Waker},
};

use client::{Peers, renderer};
use runtime::{Actor, ActorId, Context, Directory, Reply};
use server::HostPeers;
use shared::console::{CommandLine, Message, Outcome};

use crate::call::{Call, Fields, Shared};
pub use crate::{attach::Attached, outcome::refusal, socket::ControlSocket};

/// Commands that may be waiting at once.
const MAX_TASKS: usize = 64;

pub struct Console {
    shared: Rc<Shared>,
    tasks: BTreeMap<u64, Task>,
    tasks_started: u64,
}

struct Task {
    line: String,
    call: Call,
    running: Pin<Box<dyn Future<Output = Fields>>>,
    reply: Reply<Outcome>,
}

impl Console {
    /// A program may be a client, a host, or both.
    pub fn new(directory: Directory, client: Option<Peers>, host: Option<HostPeers>) -> Self {
        let shared = Rc::new(Shared::new(directory, client, host));
        Self { shared, tasks: BTreeMap::new(), tasks_started: 0 }
    }

    fn run(&mut self, line: CommandLine, reply: Reply<Outcome>, ctx: &mut Context<Message>) {
        let CommandLine { text: line, folder } = line;
        if self.tasks.len() == MAX_TASKS {
            return reply.send(outcome::of(&line, Err(api::Refusal::TooManyCommands)));
        }
        self.tasks_started += 1;
        let call = Call::new(self.tasks_started, folder, Rc::clone(&self.shared));
        let running = Box::pin(commands::run(line.clone(), call.clone()));
        self.tasks.insert(self.tasks_started, Task { line, call, running, reply });
        self.resume(self.tasks_started, ctx);
    }

    fn resume(&mut self, id: u64, ctx: &mut Context<Message>) {
        let Some(mut task) = self.tasks.remove(&id) else { return };
        // The waker is never used: a task arranges its own `Resume` for whatever it waits on.
        let progress = task.running.as_mut().poll(&mut task::Context::from_waker(Waker::noop()));
        task.call.carry_out(ctx);
        match progress {
            Poll::Ready(result) => task.reply.send(outcome::of(&task.line, result)),
            Poll::Pending => _ = self.tasks.insert(id, task),
        }
    }
}

impl Actor for Console {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        match message {
            Message::Run(line, reply) => self.run(line, reply, ctx),
            Message::Resume(id) => self.resume(id, ctx),
            Message::Complete(typed, reply) => {
                reply.send(commands::complete(&typed, ctx.directory()))
            }
            Message::Tapped(delivery) => {
                let lines = self.shared.taps.borrow_mut().add(&delivery);
                if let Some(client) = &self.shared.client {
                    ctx.send(&client.renderer, renderer::Message::Taps(lines));
                }
            }
        }
    }

    fn peer_restarted(&mut self, _: ActorId, ctx: &mut Context<Message>) {
        if let Some(client) = &self.shared.client {
            ctx.send(&client.renderer, renderer::Message::Overlays(self.shared.overlays.get()));
        }
    }
}

#[cfg(test)]
mod tests;
