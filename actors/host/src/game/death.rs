//! The two ways back to a lifestone: dying, and recalling.

use std::time::Duration;

use types::{ObjectId, Position};
use wire::{
    ChatType, Enchantment, Event, IntKey, MotionCommand, ServerMessage, SpellLayer, WeenieError,
};

use super::{
    Game, Task,
    chat::EARSHOT,
    describe,
    player::{Activity, Vital},
};

/// How long a body lies after it has fallen.
const LYING_DEAD: Duration = Duration::from_secs(1);
const REVIVAL: Duration = Duration::from_secs(3);
const CORPSE_LIFE: Duration = Duration::from_secs(60);
const RECALL_LEASH: f32 = 8.0;

const DEATHS: IntKey = IntKey(43);
const DEATH_LEVEL: IntKey = IntKey(139);
const VITAE_POOL: IntKey = IntKey(129);
const COMBAT_MODE: IntKey = IntKey(40);
const LAST_OUTDOOR_DEATH: u32 = 14;

pub(super) fn on_revival(full: u32) -> u32 {
    (full * 3).div_ceil(4)
}

impl Game {
    pub(super) fn home_of(&self, id: ObjectId) -> Position {
        self.players[&id].character.lifestone.unwrap_or(self.start)
    }

    /// `how` follows "You" or the player's name. Returns false if the player cannot die just now.
    pub(super) fn die(&mut self, id: ObjectId, how: &str) -> bool {
        let player = self.player_mut(id);
        if player.is_dead || matches!(player.doing(), Some(Activity::LoggingOff { .. })) {
            return false;
        }
        player.is_dead = true;
        self.busy_for(id, Activity::Dying, self.motion_time(id, MotionCommand::DEAD) + LYING_DEAD);
        let text = format!("{} {how}.", self.objects[id].name());
        self.objects.event(id, Event::VictimNotification(format!("You {how}, and died.")));
        self.objects.broadcast(id, &ServerMessage::PlayerKilled { text, victim: id, killer: id });
        self.set_vital(id, Vital::Health, 0);

        let deaths = &mut self.player_mut(id).character.deaths;
        *deaths = deaths.saturating_add(1);
        for (key, value) in [(DEATHS, *deaths), (DEATH_LEVEL, 1), (VITAE_POOL, 0)] {
            self.send_int(id, key, value);
        }
        self.objects.event(id, Event::UpdateEnchantment(painless_vitae(id)));
        self.objects.event(id, Event::PurgeEnchantments);
        self.objects.hold(id, MotionCommand::DEAD);
        self.save(id, None);
        true
    }

    pub(super) fn respawn(&mut self, id: ObjectId) {
        let fallen_at = self.objects[id].position;
        if !fallen_at.cell.is_indoors() {
            let update = self.player_mut(id).position_update(LAST_OUTDOOR_DEATH, fallen_at);
            self.objects.send(id, &update);
        }
        self.objects.text(id, ChatType::BROADCAST, "You wake, having lost nothing.");
        self.send_int(id, COMBAT_MODE, 1);

        let corpse = self.objects.new_id();
        let description = describe::corpse(corpse, self.objects[id].name(), &self.look_of(id));
        self.objects.add(description, fallen_at, &[]);
        self.after(CORPSE_LIFE, Task::Decay(corpse));

        self.send_home(id);
        self.after(REVIVAL, Task::Revive(id));
    }

    /// Due a while after the teleport, or on coming out of it if that is sooner.
    pub(super) fn revive(&mut self, id: ObjectId) {
        let Some(player) = self.players.get(&id) else { return };
        if player.vital(Vital::Health) == 0 && player.doing() != Some(Activity::Dying) {
            for (vital, full) in Vital::ALL.map(|vital| (vital, player.full(vital))) {
                self.set_vital(id, vital, on_revival(full));
            }
            let now = self.now;
            self.player_mut(id).strained_at = now;
        }
    }

    pub(super) fn begin_recall(&mut self, id: ObjectId) {
        let player = &self.players[&id];
        let is_recalling = matches!(player.doing(), Some(Activity::Recalling { .. }));
        if !player.may_recall {
            return self.objects.event(id, Event::WeenieError(WeenieError::LEAVE_ACADEMY_FIRST));
        }
        if is_recalling || player.is_leaving() {
            return self.objects.event(id, Event::WeenieError(WeenieError::BUSY));
        }
        let (mana, from) = (player.vital(Vital::Mana), self.objects[id].position);
        let time = self.motion_time(id, MotionCommand::LIFESTONE_RECALL);
        self.busy_for(id, Activity::Recalling { from }, time);
        self.set_vital(id, Vital::Mana, mana / 2);
        let text = format!("{} is recalling to the lifestone.", self.objects[id].name());
        self.objects.broadcast_within(
            id,
            EARSHOT,
            &ServerMessage::Text { text, chat_type: ChatType::RECALL },
        );
        self.objects.perform(id, MotionCommand::LIFESTONE_RECALL);
    }

    pub(super) fn finish_recall(&mut self, id: ObjectId, from: Position) {
        if from.distance_to(&self.objects[id].position) > RECALL_LEASH {
            return self.objects.event(id, Event::WeenieError(WeenieError::MOVED_TOO_FAR));
        }
        self.send_home(id);
        self.objects.text(id, ChatType::MAGIC, "You are drawn home.");
    }

    fn send_home(&mut self, id: ObjectId) {
        self.teleport(id, self.home_of(id)).expect("the activity that led here has just ended");
    }

    fn send_int(&mut self, id: ObjectId, key: IntKey, value: u32) {
        let update = self.player_mut(id).int_update(key, value);
        self.objects.send(id, &update);
    }
}

/// Clients expect vitae after a death. Here there is no experience to work it off, so it is mild
/// to the point of doing nothing.
fn painless_vitae(caster: ObjectId) -> Enchantment {
    Enchantment {
        id: SpellLayer { spell: 666, layer: 0 },
        category: 204,
        power: 30,
        duration: -1.0,
        caster,
        kind: Enchantment::VITAE
            | Enchantment::MULTIPLIES
            | Enchantment::MANY
            | Enchantment::SKILL
            | Enchantment::VITAL,
        value: 1.0,
        set: Some(0),
        ..Enchantment::default()
    }
}
