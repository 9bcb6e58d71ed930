//! A replay that a window shows. It is never exact, since the window asks for frames of its own.

use anyhow::Result;
use client::{physics, renderer::Message};
use crossbeam_channel::{Receiver, Sender};
use renderer::Playback;
use runtime::{Actor, Context};
use types::Moment;

use super::rerun::{Rerun, Source};
use crate::wiring::{Runner, ThreadGroup};

pub(super) struct Watched<'a> {
    source: &'a Source<'a>,
    rerun: Rerun,
    messages: Receiver<(Moment, Message)>,
}

/// Takes the renderer's place in the simulation, and passes its messages out to the window.
#[derive(Clone)]
struct Relay(Sender<(Moment, Message)>);

impl Actor for Relay {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        self.0.send((ctx.now(), message)).ok();
    }
}

impl<'a> Watched<'a> {
    pub(super) fn start(source: &'a Source<'a>) -> Result<Self> {
        let (sender, messages) = crossbeam_channel::unbounded();
        let rerun = Rerun::start(source, false, |runner, parts, _| {
            let relay = Relay(sender);
            runner.start(ThreadGroup::Client, &parts.directory, &parts.peers.renderer, move || {
                relay.clone()
            });
        })?;
        Ok(Self { source, rerun, messages })
    }
}

impl Playback for Watched<'_> {
    fn now(&self) -> Moment {
        self.rerun.now()
    }

    fn restart(&mut self) -> Result<(), String> {
        *self = Self::start(self.source).map_err(|error| format!("{error:#}"))?;
        Ok(())
    }

    fn run_to(&mut self, moment: Moment) -> Result<Vec<(Moment, Message)>, String> {
        self.rerun.run_to(Some(moment)).map_err(|error| format!("{error:#}"))?;
        let simulation = &mut self.rerun.process.runner.simulation;
        simulation.run_for(moment - simulation.now());
        self.rerun.client.peers.physics.send_or_drop(physics::Message::Frame);
        simulation.run_for(std::time::Duration::ZERO);
        Ok(self.messages.try_iter().collect())
    }
}
