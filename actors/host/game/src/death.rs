//! The two ways back to a lifestone: dying, and recalling.

use std::{collections::BTreeSet, time::Duration};

use records::{Place, Vitae};
use rules::death::{self, LOSES_COINS_FROM, LOSES_WIELDED_FROM};
use types::{ObjectId, Position, stats::Vital};
use wire::{
    ChatType, CombatMode, Event, IntKey, MotionCommand, PositionKey, ServerMessage, WeenieError,
};

use crate::{
    activity,
    chat::EARSHOT,
    corpses::{self, Fallen},
    objects::announce,
    placement::To,
    player::Activity,
    saving,
    shard::{Shard, Task},
    teleport, trade,
    transaction::{Refusal, Transaction},
};

/// How long a body lies after it has fallen.
const LYING_DEAD: Duration = Duration::from_secs(1);
const REVIVAL: Duration = Duration::from_secs(3);
/// Monsters leave a player alone for so long after a death, unless it attacks.
const PROTECTION: Duration = Duration::from_secs(60);
const RECALL_LEASH: f32 = 8.0;

/// `how` follows "You" or the player's name. Returns false if the player cannot die just now.
pub(crate) fn die(shard: &mut Shard, id: ObjectId, how: &str) -> bool {
    let player = shard.player_mut(id);
    if player.is_dead || matches!(player.doing(), Some(Activity::LoggingOff { .. })) {
        return false;
    }
    player.is_dead = true;
    // What is on offer is reserved, and would be spared.
    trade::close(shard, id);
    let player = &shard.players[&id];
    let (level, mut random) = (player.sheet.stats.level, shard.random.fork());
    let falling = shard.motion_time(id, MotionCommand::DEAD) + LYING_DEAD;
    let fallen = Fallen {
        body: id,
        owner: Some(id),
        looter: None,
        falling,
        seconds: death::corpse_seconds(level),
    };
    corpses::leave(shard, fallen, |tx, corpse| pay_penalty(tx, id, corpse, &mut random));
    activity::begin(shard, id, Activity::Dying, falling);
    let text = format!("{} {how}.", shard.objects[id].name());
    shard.objects.event(id, Event::VictimNotification(format!("You {how}, and died.")));
    shard.objects.broadcast(id, &ServerMessage::PlayerKilled { text, victim: id, killer: id });
    shard.set_vital(id, Vital::Health, 0);

    let deaths = &mut shard.player_mut(id).character.deaths;
    *deaths = deaths.saturating_add(1);
    let deaths = *deaths;
    send_int(shard, id, IntKey::DEATHS, deaths);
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
    let has_lost = shard.players[&id].sheet.stats.level >= LOSES_COINS_FROM;
    let news = if has_lost {
        "You wake. What you have lost is on your corpse."
    } else {
        "You wake, having dropped nothing."
    };
    shard.objects.text(id, ChatType::BROADCAST, news);
    send_int(shard, id, IntKey::COMBAT_MODE, CombatMode::PEACE.0);
    let (until, player) = (shard.now + PROTECTION, shard.player_mut(id));
    (player.mode, player.protected_until) = (CombatMode::PEACE, until);
    shard.objects[id].stance = MotionCommand::NON_COMBAT;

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

/// It fails for one who may not recall, or has begun to die or to log off.
pub(crate) fn recall_by_spell(shard: &mut Shard, id: ObjectId) {
    if shard.players.get(&id).is_some_and(|it| it.may_recall) {
        shard.player_mut(id).activity.take_if(|(it, _)| matches!(it, Activity::Casting(_)));
        shard.objects.event(id, Event::UseDone(WeenieError::NONE));
        teleport::begin(shard, id, shard.home_of(id)).ok();
    }
}

fn send_home(shard: &mut Shard, id: ObjectId) {
    teleport::begin(shard, id, shard.home_of(id))
        .expect("the activity that led here has just ended");
}

fn send_int(shard: &mut Shard, id: ObjectId, key: IntKey, value: u32) {
    let update = shard.player_mut(id).int_update(key, value);
    shard.objects.send(id, &update);
}

/// Unlike ACE, it leaves the lost coins on the corpse.
fn pay_penalty(
    tx: &mut Transaction<'_>,
    id: ObjectId,
    corpse: ObjectId,
    random: &mut fastrand::Rng,
) -> Result<(), Refusal> {
    let sheet = tx.sheet_mut(id);
    let level = sheet.stats.level;
    let percent = death::vitae_after(sheet.vitae.map_or(100, |it| it.percent), level);
    sheet.vitae = Some(Vitae { percent, pool: 0, death_level: level });
    sheet.castings.clear();

    let (entities, to) = (tx.entities(), To::Container { id: corpse, slot: 0 });
    let (mut losses, mut items) = (Vec::new(), Vec::new());
    let mut coins = if level >= LOSES_COINS_FROM { entities.coins(id) / 2 } else { 0 };
    for item in entities
        .all_within(id)
        .into_iter()
        .filter(|it| !entities.is_pack(it) && tx.check_free(it.id).is_ok())
    {
        if entities.is_coins(item) {
            losses.push((item.id, item.count.min(coins)));
            coins -= item.count.min(coins);
        } else if level >= LOSES_WIELDED_FROM || !matches!(item.place, Place::Wielded { .. }) {
            items.push((
                entities.varied(item).value as f32,
                entities.kind(item).item_type,
                item.id,
            ));
        }
    }
    // The dearest go first, but all after the dearest of each type count as half.
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut types = BTreeSet::new();
    for (value, item_type, _) in &mut items {
        *value *= (0.9 + 0.2 * random.f32()) * if types.insert(*item_type) { 1.0 } else { 0.5 };
    }
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    losses.extend(
        items.iter().take(random.u32(death::items_lost(level)) as usize).map(|it| (it.2, 1)),
    );
    losses
        .into_iter()
        .filter(|it| it.1 > 0)
        .try_for_each(|(item, count)| tx.transfer(item, Some(count), to).map(drop))
}
