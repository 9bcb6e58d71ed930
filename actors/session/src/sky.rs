//! Passes the server's clock, fog and realms to environment, and again if that is rebuilt.

use client::environment::Message;
use runtime::Port;
use state::State;
use types::Moment;
use wire::ServerMessage;

use crate::Ctx;

/// The changes of surroundings up to this one last; the rest are sounds.
const LAST_FOG: u32 = 6;
const NO_FOG: u32 = 0;

pub(crate) struct Sky {
    environment: Port<Message>,
    /// The server's clock, and ours at the time.
    last_sync: Option<(f64, Moment)>,
    fog: u32,
}

impl Sky {
    pub(crate) fn new(environment: Port<Message>) -> Self {
        Self { environment, last_sync: None, fog: NO_FOG }
    }

    pub(crate) fn on_time_sync(&mut self, ticks: f64, ctx: &mut Ctx) {
        self.last_sync = Some((ticks, ctx.now()));
        ctx.send(&self.environment, Message::TimeSync { ticks, at: ctx.now() });
    }

    pub(crate) fn on_message(&mut self, message: &ServerMessage, ctx: &mut Ctx) {
        if let ServerMessage::AdminEnvirons { change } = *message {
            self.fog = if change <= LAST_FOG { change } else { self.fog };
            ctx.send(&self.environment, Message::Environs(change));
        }
    }

    pub(crate) fn clock(&self, now: Moment) -> Option<f64> {
        self.last_sync.map(|(ticks, at)| ticks + (now - at).as_secs_f64())
    }

    pub(crate) fn fog(&self) -> ServerMessage {
        ServerMessage::AdminEnvirons { change: self.fog }
    }

    pub(crate) fn clear_fog(&mut self, ctx: &mut Ctx) {
        if std::mem::replace(&mut self.fog, NO_FOG) != NO_FOG {
            ctx.send(&self.environment, Message::Environs(NO_FOG));
        }
    }

    pub(crate) fn send_realms(&self, state: &State, ctx: &mut Ctx) {
        ctx.send(&self.environment, Message::Realms(state.gates.realms().to_vec()));
    }

    pub(crate) fn send_all(&self, state: &State, ctx: &mut Ctx) {
        if let Some((ticks, at)) = self.last_sync {
            ctx.send(&self.environment, Message::TimeSync { ticks, at });
        }
        if self.fog != NO_FOG {
            ctx.send(&self.environment, Message::Environs(self.fog));
        }
        self.send_realms(state, ctx);
    }
}
