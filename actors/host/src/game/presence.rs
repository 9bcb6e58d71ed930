//! Entering the world, staying in it, and leaving it, with the messages that ACE sends for each.

use std::time::Duration;

use server::store::{Character, Sighting};
use types::{ObjectId, Position};
use wire::{ChatType, Event, IntKey, MotionCommand, ServerMessage, WeenieError};

use super::{
    Awaited, Effect, Game, Task, death, describe,
    entering::Newcomer,
    player::{Activity, Player, Vital},
};
use crate::relocation::{SAME_PLACE, SavedPlaces};

const WHEREABOUTS_PACE: Duration = Duration::from_millis(100);
const HEARTBEAT: Duration = Duration::from_secs(7);
/// Vitals recover by this share a heartbeat, once this long has passed without a loss.
const RECOVERY: (f32, Duration) = (0.34, Duration::from_secs(8));
/// A client that takes longer than this to send LoginComplete is logged off.
const MAX_IN_PORTAL_SPACE: Duration = Duration::from_secs(300);
const CHANNELS: [&str; 3] = ["General", "Trade", "LFG"];
const CHANNEL_ROOMS: [u32; 10] = [0, 2, 3, 4, 5, 10, 0, 7, 8, 9];
const ADVENTURER_TITLE: u32 = 1;
const FIRST_HINT: &str = "Use a lifestone to choose where you return when you die or recall.";

impl Game {
    /// The character appears once its saved places have been checked against the data files.
    pub(crate) fn enter(&mut self, character: Character, is_admin: bool) {
        let Character { id: player, seen, lifestone, .. } = character;
        let newcomer = Newcomer { character, is_admin };
        if seen.position == self.start && lifestone.is_none() {
            return self.admit(newcomer, &[]);
        }
        let obstacles = self.obstacles_near(&seen.position, 2.0 * SAME_PLACE);
        let serial = self.entering.add(newcomer);
        self.ground.check(SavedPlaces { player, serial, seen, lifestone, obstacles });
    }

    pub(super) fn admit(&mut self, newcomer: Newcomer, notices: &[String]) {
        let Newcomer { mut character, is_admin } = newcomer;
        character.logins = character.logins.wrapping_add(1);
        let (id, position, look) =
            (character.id, character.seen.position, self.look_of(character.id));
        let body = describe::player(id, &character.name, &look, character.logins);
        self.players.insert(id, Player::new(character, is_admin, self.now));
        self.objects.open_eye(id);

        self.welcome(id);
        for notice in notices {
            self.objects.text(id, ChatType::BROADCAST, notice);
        }
        self.objects.send(id, &ServerMessage::PlayerCreate { guid: id });
        self.objects.add(body, position, &look.held);
        self.objects.show(id, id);
        self.look_around(id);
        self.heartbeat(id);
        self.save(id, None);
    }

    pub(crate) fn begin_log_off(&mut self, id: ObjectId) {
        let Some(player) = self.players.get(&id) else { return };
        // Logging off escapes neither a death nor a teleport, and a fall is saved with the position.
        let bound_for = match player.doing() {
            Some(Activity::LoggingOff { .. }) => return,
            _ => self.bound_for(id),
        };
        self.announce_channels(id, WeenieError::LEFT_CHANNEL);
        self.objects.set_state(id, self.objects[id].description.physics.state);
        self.objects.perform(id, MotionCommand::LOG_OUT);
        self.busy_for(
            id,
            Activity::LoggingOff { bound_for },
            self.motion_time(id, MotionCommand::LOG_OUT),
        );
    }

    /// Takes out at once a player whose connection has ended.
    pub(crate) fn drop_player(&mut self, id: ObjectId) {
        self.entering.cancel(id);
        if self.players.contains_key(&id) {
            self.save(id, None);
            self.remove_player(id);
        }
    }

    /// Has the store told soon where everyone is, so that a crash of the host moves nobody.
    pub(crate) fn note_whereabouts(&mut self) {
        if !std::mem::replace(&mut self.is_report_due, true) {
            self.agenda.add(self.reported_at + WHEREABOUTS_PACE, Task::ReportWhereabouts);
        }
    }

    pub(super) fn report_whereabouts(&mut self) {
        (self.is_report_due, self.reported_at) = (false, self.now);
        let sightings = self.players.keys().map(|&id| (id, self.sighting(id))).collect();
        self.effects.push(Effect::Whereabouts(sightings));
    }

    pub(super) fn finish_log_off(&mut self, id: ObjectId, bound_for: Option<Position>) {
        self.player_mut(id).activity = Some((Activity::LoggingOff { bound_for }, None));
        self.save(id, Some(Awaited::LogOff));
    }

    pub(super) fn confirm_log_off(&mut self, id: ObjectId, is_saved: bool) {
        if !matches!(
            self.players.get(&id).and_then(Player::doing),
            Some(Activity::LoggingOff { .. })
        ) {
            return;
        }
        self.remove_player(id);
        let reason = "the host could not save your character".to_owned();
        self.effects.push(if is_saved {
            Effect::LoggedOff(id)
        } else {
            Effect::Boot { player: id, reason }
        });
    }

    pub(super) fn heartbeat(&mut self, id: ObjectId) {
        let now = self.now;
        let Some(player) = self.players.get_mut(&id).filter(|player| player.next_heartbeat <= now)
        else {
            return;
        };
        player.next_heartbeat = now + HEARTBEAT;
        let age = player.int_update(IntKey::AGE, player.seconds_played(now));
        let is_lost =
            player.in_portal_space_since.is_some_and(|since| now - since > MAX_IN_PORTAL_SPACE);
        self.objects.send(id, &age);
        self.after(HEARTBEAT, Task::Heartbeat(id));
        self.recover(id);
        if is_lost {
            self.begin_log_off(id);
        }
    }

    pub(super) fn set_vital(&mut self, id: ObjectId, vital: Vital, value: u32) {
        let now = self.now;
        let update = self.player_mut(id).set_vital(vital, value, now);
        self.objects.send(id, &update);
    }

    pub(super) fn save(&mut self, id: ObjectId, awaited: Option<Awaited>) {
        let player = &self.players[&id];
        let mut character = Character {
            seen: self.sighting(id),
            seconds_played: player.seconds_played(self.now),
            ..player.character.clone()
        };
        if player.vital(Vital::Health) == 0 {
            character.vitals = Vital::ALL.map(|vital| death::on_revival(player.full(vital)));
        }
        self.effects.push(Effect::Save(character.into(), awaited));
    }

    /// Where a player would be found if it entered the world again now.
    fn sighting(&self, id: ObjectId) -> Sighting {
        let (player, here) = (&self.players[&id], self.objects[id].position);
        let (position, fall_from) = match self.bound_for(id) {
            Some(destination) => (destination, None),
            None => (here, player.fall_from.or(player.may_be_aloft.then_some(here.point.z))),
        };
        Sighting { position, fall_from, clock: self.clock.read(self.now) }
    }

    fn bound_for(&self, id: ObjectId) -> Option<Position> {
        match self.players[&id].doing()? {
            Activity::Dying => Some(self.home_of(id)),
            Activity::Departing(to) => Some(to),
            Activity::LoggingOff { bound_for } => bound_for,
            _ => None,
        }
    }

    fn remove_player(&mut self, id: ObjectId) {
        self.players.remove(&id);
        self.objects.remove(id);
        self.gates.forget_player(id);
    }

    fn recover(&mut self, id: ObjectId) {
        let (share, rest) = RECOVERY;
        for vital in Vital::ALL {
            let player = &self.players[&id];
            let (value, full) = (player.vital(vital), player.full(vital));
            if value < full
                && self.now - player.strained_at >= rest
                && player.vital(Vital::Health) > 0
            {
                self.set_vital(id, vital, full.min(value + (full as f32 * share).ceil() as u32));
            }
        }
    }

    fn welcome(&mut self, id: ObjectId) {
        let player = &self.players[&id];
        let is_new = player.character.logins == 1;
        let titles = vec![ADVENTURER_TITLE];
        for event in [
            Event::PlayerDescription(player.description().into()),
            Event::CharacterTitle { version: 1, current: ADVENTURER_TITLE, titles },
            Event::FriendsList { friends: Vec::new(), update_kind: 0 },
            Event::WeenieError(WeenieError::GLOBAL_CHAT_ON),
        ] {
            self.objects.event(id, event);
        }
        self.announce_channels(id, WeenieError::JOINED_CHANNEL);
        if is_new {
            self.objects.event(id, Event::PopupString(FIRST_HINT.to_owned()));
        }
        self.objects.text(id, ChatType::BROADCAST, &self.content.welcome);
    }

    fn announce_channels(&mut self, id: ObjectId, error: WeenieError) {
        for channel in CHANNELS {
            self.objects
                .event(id, Event::WeenieErrorWithString { error, text: channel.to_owned() });
            self.objects.event(id, Event::SetTurbineChatChannels { rooms: CHANNEL_ROOMS });
        }
    }
}
