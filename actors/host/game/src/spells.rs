//! What a spell does once it has been cast, by a player or by a monster.

use std::sync::Arc;

use content::Magic;
use rules::magic::{self, flag};
use types::{ObjectId, stats::Vital};
use wire::ChatType;

use crate::{
    advancement::change_character,
    blows, enchanting,
    projectiles::{Bolt, Payload, Projectiles},
    shard::{Shard, Task},
};

#[derive(Clone, Copy)]
pub(crate) struct Casting {
    pub(crate) caster: ObjectId,
    pub(crate) spell: u32,
    /// The caster's, in the spell's school.
    pub(crate) skill: u32,
}

/// A monster casts what is beneficial on itself.
pub(crate) fn take_effect(
    shard: &mut Shard,
    projectiles: &mut Projectiles,
    casting: Casting,
    target: ObjectId,
) {
    let Casting { caster, spell: key, skill } = casting;
    let (content, tables) = (Arc::clone(&shard.content), Arc::clone(&shard.info.tables));
    let Some((effect, spell)) = content.spells.get(&key).zip(tables.spells.get(&key)) else {
        return;
    };
    let (is_player, is_harmful) =
        (shard.players.contains_key(&caster), spell.flags & flag::BENEFICIAL == 0);
    let target = if is_player || is_harmful { target } else { caster };
    let (casters_name, is_resistible) = (
        shard.objects[caster].name().to_owned(),
        spell.flags & flag::RESISTIBLE != 0 && target != caster,
    );
    if let Magic::Bolt { damage_type, damage, missile } = effect {
        let (rolled, is_critical) =
            (shard.random.u32(damage[0]..=damage[1]), shard.random.f32() < magic::CRITICAL_CHANCE);
        let damage = magic::bolt_damage(
            rolled,
            *damage,
            if is_player { skill.saturating_sub(spell.power) } else { 0 },
            is_critical,
        );
        let bolt = Bolt {
            caster,
            casters_name,
            spell_name: spell.name.clone(),
            skill: is_resistible.then_some(skill),
            damage,
            damage_type: *damage_type,
            is_critical,
        };
        return projectiles.launch(shard, caster, target, missile, Payload::Bolt(bolt));
    }
    if is_resistible && blows::resists(shard, target, caster, &casters_name, skill) {
        return;
    }
    shard.objects.effect(target, spell.target_script, 1.0);
    let whom = if target == caster {
        "yourself".to_owned()
    } else {
        shard.objects[target].name().to_owned()
    };
    let result = match *effect {
        Magic::Enchant { .. } => enchant(shard, casting, target),
        Magic::Boost { vital, amount } => {
            let amount = shard.random.u32(amount[0]..=amount[1]);
            match is_harmful {
                true => drain(shard, target, caster, &casters_name, vital, amount),
                false => format!(
                    ", restoring {} {}",
                    restore(shard, target, vital, amount),
                    vital.name().to_lowercase()
                ),
            }
        }
        Magic::Transfer { from, to, share, loss } => {
            transfer(shard, target, [from, to], share, loss)
        }
        Magic::Recall => {
            shard.after(std::time::Duration::ZERO, Task::Recall(target));
            String::new()
        }
        Magic::Bolt { .. } => return,
    };
    shard.objects.text(
        caster,
        ChatType::MAGIC,
        format!("You cast {} on {whom}{result}.", spell.name),
    );
    if target != caster {
        shard.objects.text(
            target,
            ChatType::MAGIC,
            format!("{casters_name} casts {} on you{result}.", spell.name),
        );
    }
}

fn enchant(shard: &mut Shard, Casting { caster, spell, .. }: Casting, target: ObjectId) -> String {
    let clock = shard.clock.read(shard.now);
    if let Some(monster) = shard.monsters.get_mut(target) {
        let enchantment = enchanting::of_spell(&shard.info.tables, &shard.content, spell, caster);
        enchantment.into_iter().for_each(|it| monster.enchantments.add(it, clock));
    } else {
        change_character(shard, target, |tx| {
            let (tables, castings) = (tx.tables(), &mut tx.sheet_mut(target).castings);
            castings.retain(|(spell, _), at| {
                tables
                    .spells
                    .get(spell)
                    .is_some_and(|it| it.duration < 0.0 || *at + it.duration > clock)
            });
            castings.insert((spell, caster), clock);
            Ok(())
        });
    }
    String::new()
}

/// Returns how much was missing and is now back.
fn restore(shard: &mut Shard, id: ObjectId, vital: Vital, amount: u32) -> u32 {
    if let Some(monster) = shard.monsters.get_mut(id).filter(|_| vital == Vital::Health) {
        let gain = amount.min(monster.kind.health - monster.health);
        monster.health += gain;
        shard.tell_health(id);
        return gain;
    }
    let Some(player) = shard.players.get(&id) else { return 0 };
    let (value, gain) =
        (player.vital(vital), amount.min(player.full(vital).saturating_sub(player.vital(vital))));
    shard.set_vital(id, vital, value + gain);
    gain
}

/// A monster has only health.
fn drain(
    shard: &mut Shard,
    victim: ObjectId,
    caster: ObjectId,
    casters_name: &str,
    vital: Vital,
    amount: u32,
) -> String {
    if vital == Vital::Health {
        blows::wound(shard, victim, caster, casters_name, amount);
    } else if let Some(player) = shard.players.get(&victim) {
        shard.set_vital(victim, vital, player.vital(vital).saturating_sub(amount));
    }
    format!(", draining {amount} {}", vital.name().to_lowercase())
}

fn transfer(
    shard: &mut Shard,
    id: ObjectId,
    [from, to]: [Vital; 2],
    share: f32,
    loss: f32,
) -> String {
    let Some(held) = shard.players.get(&id).map(|it| it.vital(from)) else { return String::new() };
    let taken = ((held as f32 * share).round_ties_even() as u32).min(held.saturating_sub(1));
    shard.set_vital(id, from, held - taken);
    let gained = restore(shard, id, to, (taken as f32 * (1.0 - loss)).round_ties_even() as u32);
    format!(
        ", turning {taken} {} into {gained} {}",
        from.name().to_lowercase(),
        to.name().to_lowercase()
    )
}
