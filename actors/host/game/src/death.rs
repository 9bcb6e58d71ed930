//! The two ways back to a lifestone: dying, and recalling.

use std::time::Duration;

use types::{ObjectId, Position, stats::Vital};
use wire::{
    ChatType, Enchantment, Event, IntKey, MotionCommand, PositionKey, ServerMessage, SpellLayer,
    WeenieError,
};

use crate::{
    activity,
    chat::EARSHOT,
    describe,
    objects::announce,
    player::Activity,
    saving,
    shard::{Shard, Task},
    teleport,
};

/// How long a body lies after it has fallen.
const LYING_DEAD: Duration = Duration::from_secs(1);
const REVIVAL: Duration = Duration::from_secs(3);
const CORPSE_LIFE: Duration = Duration::from_secs(60);
const RECALL_LEASH: f32 = 8.0;

/// `how` follows "You" or the player's name. Returns false if the player cannot die just now.
pub(crate) fn die(shard: &mut Shard, id: ObjectId, how: &str) -> bool {
    let player = shard.player_mut(id);
    if player.is_dead || matches!(player.doing(), Some(Activity::LoggingOff { .. })) {
        return false;
    }
    player.is_dead = true;
    activity::begin(
        shard,
        id,
        Activity::Dying,
        shard.motion_time(id, MotionCommand::DEAD) + LYING_DEAD,
    );
    let text = format!("{} {how}.", shard.objects[id].name());
    shard.objects.event(id, Event::VictimNotification(format!("You {how}, and died.")));
    shard.objects.broadcast(id, &ServerMessage::PlayerKilled { text, victim: id, killer: id });
    shard.set_vital(id, Vital::Health, 0);

    let deaths = &mut shard.player_mut(id).character.deaths;
    *deaths = deaths.saturating_add(1);
    for (key, value) in
        [(IntKey::DEATHS, *deaths), (IntKey::DEATH_LEVEL, 1), (IntKey::VITAE_POOL, 0)]
    {
        send_int(shard, id, key, value);
    }
    shard.objects.event(id, Event::UpdateEnchantment(painless_vitae(id)));
    shard.objects.event(id, Event::PurgeEnchantments);
    announce::hold(&mut shard.objects, id, MotionCommand::DEAD);
    saving::save(shard, id, None);
    true
}

pub(crate) fn respawn(shard: &mut Shard, id: ObjectId) {
    let fallen_at = shard.objects[id].position;
    if !fallen_at.cell.is_indoors() {
        let update = shard.player_mut(id).position_update(PositionKey::LAST_CORPSE, fallen_at);
        shard.objects.send(id, &update);
    }
    shard.objects.text(id, ChatType::BROADCAST, "You wake, having lost nothing.");
    send_int(shard, id, IntKey::COMBAT_MODE, 1);

    let corpse = shard.objects.new_id();
    let description = describe::corpse(corpse, shard.objects[id].name(), &shard.look_of(id));
    shard.objects.add(description, fallen_at, &[]);
    shard.after(CORPSE_LIFE, Task::Decay(corpse));

    send_home(shard, id);
    shard.after(REVIVAL, Task::Revive(id));
}

/// Due a while after the teleport, or on coming out of it if that is sooner.
pub(crate) fn revive(shard: &mut Shard, id: ObjectId) {
    let Some(player) = shard.players.get(&id) else { return };
    if player.vital(Vital::Health) == 0 && player.doing() != Some(Activity::Dying) {
        for (vital, value) in Vital::ALL.map(|vital| (vital, player.on_revival(vital))) {
            shard.set_vital(id, vital, value);
        }
        let now = shard.now;
        shard.player_mut(id).strained_at = now;
    }
}

pub(crate) fn begin_recall(shard: &mut Shard, id: ObjectId) {
    let player = &shard.players[&id];
    let is_recalling = matches!(player.doing(), Some(Activity::Recalling { .. }));
    if !player.may_recall {
        return shard.objects.event(id, Event::WeenieError(WeenieError::LEAVE_ACADEMY_FIRST));
    }
    if is_recalling || player.is_leaving() {
        return shard.objects.event(id, Event::WeenieError(WeenieError::BUSY));
    }
    let (mana, from) = (player.vital(Vital::Mana), shard.objects[id].position);
    let time = shard.motion_time(id, MotionCommand::LIFESTONE_RECALL);
    activity::begin(shard, id, Activity::Recalling { from }, time);
    shard.set_vital(id, Vital::Mana, mana / 2);
    let text = format!("{} is recalling to the lifestone.", shard.objects[id].name());
    shard.objects.broadcast_within(
        id,
        EARSHOT,
        &ServerMessage::Text { text, chat_type: ChatType::RECALL },
    );
    announce::perform(&mut shard.objects, id, MotionCommand::LIFESTONE_RECALL);
}

pub(crate) fn finish_recall(shard: &mut Shard, id: ObjectId, from: Position) {
    if from.distance_to(&shard.objects[id].position) > RECALL_LEASH {
        return shard.objects.event(id, Event::WeenieError(WeenieError::MOVED_TOO_FAR));
    }
    send_home(shard, id);
    shard.objects.text(id, ChatType::MAGIC, "You are drawn home.");
}

fn send_home(shard: &mut Shard, id: ObjectId) {
    teleport::begin(shard, id, shard.home_of(id))
        .expect("the activity that led here has just ended");
}

fn send_int(shard: &mut Shard, id: ObjectId, key: IntKey, value: u32) {
    let update = shard.player_mut(id).int_update(key, value);
    shard.objects.send(id, &update);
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
