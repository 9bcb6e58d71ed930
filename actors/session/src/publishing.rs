//! The snapshots that session sends its peers whenever they change.

use std::{sync::Arc, time::Duration};

use client::{
    Peers,
    physics::{self, Abilities},
    renderer, scripting, streaming,
};
use state::{Client, State};
use types::Moment;

use crate::Ctx;

/// A crowd changes the state with every datagram, and no frame could show each change.
const STATE_EVERY: Duration = Duration::from_millis(15);

pub(crate) struct Publisher {
    peers: Peers,
    pub(crate) has_plugins: bool,
    has_changed: bool,
    not_before: Moment,
    /// What physics was last told, and the character's revision that it was worked out from.
    abilities: Option<Abilities>,
    revision: Option<u64>,
}

impl Publisher {
    pub(crate) fn new(peers: Peers) -> Self {
        Self {
            peers,
            has_plugins: false,
            has_changed: true,
            not_before: Moment::START,
            abilities: None,
            revision: None,
        }
    }

    pub(crate) fn note_change(&mut self) {
        self.has_changed = true;
    }

    pub(crate) fn physics_restarted(&mut self) {
        (self.abilities, self.revision) = (None, None);
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.has_changed.then_some(self.not_before)
    }

    pub(crate) fn poll(&mut self, client: &mut Client, ctx: &mut Ctx) {
        if self.deadline().is_some_and(|at| at <= ctx.now()) {
            (self.has_changed, self.not_before) = (false, ctx.now() + STATE_EVERY);
            ctx.send(&self.peers.renderer, renderer::Message::State(Arc::new(client.snapshot())));
            self.send_to_plugins(client, ctx);
        }
        let state = client.state();
        if std::mem::replace(&mut self.revision, state.character_revision()) != self.revision
            && let Some(athletics) = state.athletics()
        {
            let jump_skill = if athletics.exhausted { 0 } else { athletics.jump_skill };
            let abilities =
                Abilities { run_rate: athletics.run_rate(), jump_skill, burden: athletics.burden };
            if self.abilities.replace(abilities) != Some(abilities) {
                ctx.send(&self.peers.physics, physics::Message::Abilities(abilities));
            }
        }
    }

    pub(crate) fn send_to_plugins(&self, client: &mut Client, ctx: &mut Ctx) {
        if self.has_plugins {
            ctx.send(&self.peers.scripting, scripting::Message::State(Arc::new(client.snapshot())));
        }
    }

    pub(crate) fn send_gates(&self, state: &State, ctx: &mut Ctx) {
        ctx.send(&self.peers.streaming, streaming::Message::FarSides(state.gates.far_sides()));
        ctx.send(&self.peers.physics, physics::Message::Gates(state.gates.nearby()));
        ctx.send(&self.peers.renderer, renderer::Message::Gates(state.gates.nearby()));
    }
}
