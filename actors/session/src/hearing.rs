//! Sends each message from the server to the part of the session that it concerns.

use client::environment;
use types::Moment;
use wire::{Event, ServerMessage};

use crate::{Ctx, Session, chat::plain, sheet::CharacterStats};

/// The changes of surroundings up to this one last; the rest are sounds.
const LAST_FOG: u32 = 6;
const NO_FOG: u32 = 0;

impl Session {
    pub(crate) fn hear(&mut self, message: ServerMessage, ctx: &mut Ctx) {
        use ServerMessage as M;
        tracing::trace!(message = message.name(), "heard");
        if !message.is_known() {
            self.skipped_messages += 1;
            return;
        }
        let player = self.visit.as_ref().map(|visit| visit.player);
        self.chat.hear(&message, player);
        if let Some(sheet) = &mut self.sheet {
            sheet.update(&message);
        }
        match message {
            M::DddInterrogation(_) => self.answer_data_check(),
            M::DddBegin { .. } => self.patch_offered(ctx),
            M::DddEnd => self.data_check_passed(),
            M::ServerName { name, .. } => self.lobby.server_name = plain(&name),
            M::CharacterList(list) => self.listed(list),
            M::CharacterCreateResponse(response) => self.creation_answered(response),
            M::EnterWorldServerReady => self.server_ready(),
            M::CharacterError(error) => self.character_error(error, ctx),
            M::AccountBoot { reason } => self.booted(reason, ctx),
            M::AccountBanned { seconds, reason } => self.banned(seconds, reason, ctx),
            M::PlayerCreate { guid } => self.begin_visit(guid, ctx),
            M::CharacterLogOff => self.logged_off(ctx),
            M::PlayerTeleport { teleport } => self.teleport_announced(teleport, ctx),
            M::UpdatePosition(update) if player == Some(update.guid) => {
                self.own_position(&update, ctx);
            }
            M::AdminEnvirons { change } => self.change_surroundings(change, ctx),
            M::Gate(news) => self.gate_news(news, ctx),
            M::Event { event, .. } => self.hear_event(event, ctx.now()),
            other => self.object_news(other, ctx),
        }
    }

    fn hear_event(&mut self, event: Event, now: Moment) {
        match (event, &mut self.visit) {
            (Event::PlayerDescription(player), _) => {
                self.sheet = Some(CharacterStats::new(*player))
            }
            (Event::FriendsList { friends, update_kind }, _) => {
                self.friends.update(friends, update_kind);
            }
            (Event::UseDone(error), Some(visit)) => {
                visit.uses.done(error, visit.player, &visit.objects, now);
            }
            _ => {}
        }
    }

    pub(crate) fn time_synced(&mut self, ticks: f64, ctx: &mut Ctx) {
        let at = ctx.now();
        self.last_sync = Some((ticks, at));
        ctx.send(&self.peers.environment, environment::Message::TimeSync { ticks, at });
    }

    fn change_surroundings(&mut self, change: u32, ctx: &mut Ctx) {
        if change <= LAST_FOG {
            self.fog = Some(change).filter(|&fog| fog != NO_FOG);
        }
        ctx.send(&self.peers.environment, environment::Message::Environs(change));
    }

    pub(crate) fn clear_fog(&mut self, ctx: &mut Ctx) {
        if self.fog.is_some() {
            self.change_surroundings(NO_FOG, ctx);
        }
    }

    pub(crate) fn environment_restarted(&mut self, ctx: &mut Ctx) {
        if let Some((ticks, at)) = self.last_sync {
            ctx.send(&self.peers.environment, environment::Message::TimeSync { ticks, at });
        }
        if let Some(fog) = self.fog {
            self.change_surroundings(fog, ctx);
        }
        self.send_realms(ctx);
    }
}
