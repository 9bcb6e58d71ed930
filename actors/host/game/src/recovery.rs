//! What time and the ground do to a player's vitals: recovery, and lava.

use std::time::Duration;

use content::Aspect;
use rules::healing::{RECOVERY_SECONDS, recovery_factor};
use types::{
    ObjectId,
    item::DamageType,
    stats::{Attribute, Vital},
};
use wire::{ChatType, CombatMode};

use crate::{
    blows, death,
    enchanting::enchanted,
    shard::{Shard, Task},
};

const INTERVAL: Duration = Duration::from_secs(RECOVERY_SECONDS);
/// The share of each vital that a standing player regains in an interval.
const RATES: [f32; 3] = [0.08, 0.15, 0.1];
const BURN_INTERVAL: Duration = Duration::from_secs(1);
/// Of a player's greatest health.
const BURN: f32 = 0.1;

pub(crate) fn recover(shard: &mut Shard, id: ObjectId) {
    let now = shard.now;
    let Some(player) = shard.players.get_mut(&id).filter(|it| it.recovers_at <= now) else {
        return;
    };
    player.recovers_at = now + INTERVAL;
    shard.after(INTERVAL, Task::Recover(id));
    for vital in Vital::ALL {
        let player = &shard.players[&id];
        let (value, full, base) =
            (player.vital(vital), player.full(vital), |it| player.figures().attribute(it).base);
        if value >= full || player.vital(Vital::Health) == 0 {
            continue;
        }
        let factor = recovery_factor(
            vital,
            shard.objects[id].posture(),
            player.mode == CombatMode::PEACE,
            base(Attribute::Strength),
            base(Attribute::Endurance),
        );
        let gain = enchanted(
            &player.enchantments,
            Aspect::Recovery(vital),
            full as f32 * RATES[vital.index()] * factor,
        ) + player.recovered[vital.index()];
        shard.player_mut(id).recovered[vital.index()] = gain.fract();
        if gain >= 1.0 {
            shard.set_vital(id, vital, full.min(value.saturating_add(gain as u32)));
        }
    }
}

/// Burns a player who is wading in lava, once a second for as long as it does.
pub(crate) fn burn(shard: &mut Shard, id: ObjectId) {
    let now = shard.now;
    let Some(player) =
        shard.players.get(&id).filter(|it| it.burns_at <= now && it.fall_from.is_none())
    else {
        return;
    };
    if player.is_dead
        || player.in_portal_space_since.is_some()
        || !shard.content.is_lava(&shard.objects[id].position)
    {
        return;
    }
    let damage =
        (player.full(Vital::Health) as f32 * BURN * blows::resistance(shard, id, DamageType::FIRE))
            .ceil() as u32;
    let health = player.vital(Vital::Health).saturating_sub(damage);
    shard.player_mut(id).burns_at = now + BURN_INTERVAL;
    shard.after(BURN_INTERVAL, Task::Burn(id));
    if health == 0 {
        death::die(shard, id, "burned in the lava");
    } else {
        shard.set_vital(id, Vital::Health, health);
        shard.objects.text(
            id,
            ChatType::BLOW_TAKEN,
            format!("The lava burns you for {damage} health!"),
        );
    }
}
