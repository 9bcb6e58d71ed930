//! What the session shows of itself, sent to its peers whenever it changes.

use std::{sync::Arc, time::Duration};

use client::{
    physics::{self, Abilities},
    renderer,
    session::{Phase, Roster, Survey, View},
};
use types::Moment;

use crate::{Ctx, Session, connection::Connection};

/// The roster is copied whole, so it is sent no more often than this for each thousand objects.
const ROSTER_EVERY: Duration = Duration::from_millis(100);

/// What was last sent.
#[derive(Default)]
pub(crate) struct Shown {
    view: Option<Arc<View>>,
    last_chat_line: Option<u64>,
    pub(crate) abilities: Option<Abilities>,
    pub(crate) roster_is_stale: bool,
    roster_not_before: Moment,
}

impl Shown {
    pub(crate) fn renderer_restarted(&mut self) {
        *self = Self { abilities: self.abilities, roster_is_stale: true, ..Self::default() };
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.roster_is_stale.then_some(self.roster_not_before)
    }
}

impl Session {
    pub(crate) fn send_changes(&mut self, ctx: &mut Ctx) {
        let view = self.view();
        if self.shown.view.as_deref() != Some(&view) {
            let view = Arc::clone(self.shown.view.insert(Arc::new(view)));
            ctx.send(&self.peers.renderer, renderer::Message::Session(view));
        }
        let last_chat_line = Some(self.chat.lines().last().map_or(0, |line| line.number));
        if std::mem::replace(&mut self.shown.last_chat_line, last_chat_line) != last_chat_line {
            self.login.set_chat(Arc::clone(self.chat.lines()));
            ctx.send(&self.peers.renderer, renderer::Message::Chat(Arc::clone(self.chat.lines())));
        }
        if self.shown.deadline().is_some_and(|at| at <= ctx.now()) {
            self.shown.roster_is_stale = false;
            let roster = self.roster();
            let thousands = 1 + roster.len() as u32 / 1000;
            self.shown.roster_not_before = ctx.now() + ROSTER_EVERY * thousands;
            ctx.send(&self.peers.renderer, renderer::Message::Objects(roster));
        }
        if let (Some(sheet), Some(_)) = (&self.sheet, &self.visit) {
            let abilities = sheet.abilities(&self.data);
            if self.shown.abilities.replace(abilities) != Some(abilities) {
                ctx.send(&self.peers.physics, physics::Message::Abilities(abilities));
            }
        }
    }

    pub(crate) fn survey(&self) -> Survey {
        Survey {
            view: Arc::new(self.view()),
            objects: self.roster(),
            chat: Arc::clone(self.chat.lines()),
            skipped_messages: self.skipped_messages,
        }
    }

    fn roster(&self) -> Arc<Roster> {
        Arc::new(self.visit.as_ref().map(|visit| visit.objects.roster()).unwrap_or_default())
    }

    fn view(&self) -> View {
        View {
            phase: self.phase(),
            server_name: self.lobby.server_name.clone(),
            characters: self.lobby.characters(),
            problem: self.problem.clone(),
            player: self.visit.as_ref().map(|visit| visit.player),
            vitals: self.sheet.as_ref().map(|sheet| sheet.vitals(&self.data)).unwrap_or_default(),
            has_gates: self.visit.as_ref().is_some_and(|visit| visit.gates.exist()),
        }
    }

    fn phase(&self) -> Phase {
        match (&self.connection, &self.visit) {
            (Connection::Lost { reason, retry_at }, _) => {
                Phase::Disconnected { reason: reason.clone(), retrying: retry_at.is_some() }
            }
            (_, Some(visit)) if visit.has_arrived() => Phase::InWorld,
            (_, Some(_)) => Phase::InPortalSpace,
            _ if self.lobby.is_entering() => Phase::InPortalSpace,
            _ if self.is_choosing() => Phase::Lobby,
            _ => Phase::Connecting,
        }
    }
}
