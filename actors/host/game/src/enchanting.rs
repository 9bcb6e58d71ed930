//! The enchantments on a player, which follow from its sheet and from what it wields.
//!
//! They are worked out afresh after each change, so none can outlive its cause.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use content::{Aspect, Content, Magic};
use rules::{Enchantments, Tables, enchantments::VITAE_SPELL, magic::flag};
use types::{ObjectId, item::DamageType, stats::Vital};
use wire::{Enchantment, Event, SpellLayer};

use crate::{
    player::Player,
    shard::{Shard, Task},
};

const ENDLESS: f64 = -1.0;

/// What an enchantment's kind and key say that it changes.
pub(crate) fn target_of(aspect: Aspect) -> (u32, u32) {
    use {DamageType as D, Enchantment as E};
    match aspect {
        Aspect::Attribute(attribute) => (E::ATTRIBUTE, attribute as u32),
        Aspect::Skill(skill) => (E::SKILL, skill.0),
        Aspect::Recovery(vital) => (E::FLOAT, 3 + vital.index() as u32),
        Aspect::DamageTaken(kind) => {
            let kinds = [D::SLASH, D::PIERCE, D::BLUDGEON, D::FIRE, D::COLD, D::ACID, D::LIGHTNING];
            (E::FLOAT, kinds.iter().position(|&it| it == kind).map_or(0, |index| 64 + index as u32))
        }
        Aspect::Armour => (E::BODY_ARMOUR, 0),
        Aspect::WeaponDamage => (E::INT, 360),
        Aspect::WeaponAttack => (E::FLOAT, 168),
        Aspect::WeaponDefence => (E::FLOAT, 169),
    }
}

/// A figure, as enchantments leave it.
pub(crate) fn enchanted(enchantments: &Enchantments, aspect: Aspect, figure: f32) -> f32 {
    let (kind, key) = target_of(aspect);
    let modifier = enchantments.modifier_of(kind, key);
    figure * modifier.times + modifier.plus
}

/// Just cast, and in layer 1. `None` if the spell is no enchantment in this world.
pub(crate) fn of_spell(
    tables: &Tables,
    content: &Content,
    spell: u32,
    caster: ObjectId,
) -> Option<Enchantment> {
    let (&Magic::Enchant { aspect, amount }, known) =
        (content.spells.get(&spell)?, tables.spells.get(&spell)?)
    else {
        return None;
    };
    let (kind, key) = target_of(aspect);
    let multiplies = matches!(aspect, Aspect::Recovery(_) | Aspect::DamageTaken(_));
    let how = if multiplies { Enchantment::MULTIPLIES } else { Enchantment::ADDS };
    let class = if known.flags & flag::BENEFICIAL != 0 { Enchantment::BENEFICIAL } else { 0 };
    Some(Enchantment {
        id: SpellLayer { spell: spell.try_into().ok()?, layer: 1 },
        category: known.category as u16,
        power: known.power,
        duration: known.duration,
        caster,
        kind: kind | how | class | Enchantment::SINGLE,
        key,
        value: amount,
        set: Some(0),
        ..Enchantment::default()
    })
}

/// Brings a player's enchantments up to date, and tells it of each change.
pub(crate) fn update(shard: &mut Shard, id: ObjectId) {
    for event in refresh(shard, id) {
        shard.objects.event(id, event);
    }
    let Some(player) = shard.players.get(&id).filter(|it| it.vital(Vital::Health) > 0) else {
        return;
    };
    for (vital, full) in Vital::ALL.map(|it| (it, player.full(it))) {
        if shard.players[&id].vital(vital) > full {
            shard.set_vital(id, vital, full);
        }
    }
}

/// Returns the news.
pub(crate) fn refresh(shard: &mut Shard, id: ObjectId) -> Vec<Event> {
    let Some(player) = shard.players.get(&id) else { return Vec::new() };
    let (clock, mut now) = (shard.clock.read(shard.now), Enchantments::clone(&player.enchantments));
    let mut due = due(shard, player, clock);
    let mut news = Vec::new();
    for active in player.enchantments.iter() {
        let Enchantment { id: place, caster, value, .. } = active.enchantment;
        match due.get_mut(&(place.spell, caster)) {
            Some(same)
                if same.value == value
                    && (same.duration < 0.0
                        || (clock + same.start - active.cast_at).abs() < 0.01) =>
            {
                due.remove(&(place.spell, caster));
            }
            Some(recast) => recast.id = place,
            None => {
                now.remove(place);
                let has_run_out =
                    place.spell == VITAE_SPELL || active.ends_at().is_some_and(|end| end <= clock);
                news.push(if has_run_out {
                    Event::RemoveEnchantment(place)
                } else {
                    Event::DispelEnchantment(place)
                });
            }
        }
    }
    for mut enchantment in due.into_values() {
        let rivals =
            || now.iter().map(|it| it.enchantment).filter(|it| it.category == enchantment.category);
        if enchantment.id.layer != 0
            && !rivals().any(|it| it.id == enchantment.id && it.caster == enchantment.caster)
        {
            enchantment.id.layer =
                rivals().map(|it| it.id.layer.saturating_add(1)).max().unwrap_or(1);
        }
        now.add(enchantment, clock);
        if enchantment.duration >= 0.0 {
            // A little late, so that rounding cannot wake it before the end.
            shard.after(
                Duration::try_from_secs_f64(enchantment.duration + enchantment.start + 0.001)
                    .unwrap_or(Duration::MAX),
                Task::Enchantments(id),
            );
        }
        news.push(Event::UpdateEnchantment(enchantment));
    }
    let now = Arc::new(now);
    shard.transactions.set_enchantments(id, Arc::clone(&now));
    shard.player_mut(id).enchantments = now;
    news
}

/// All that should be in force, by spell and caster.
fn due(shard: &Shard, player: &Player, clock: f64) -> BTreeMap<(u16, ObjectId), Enchantment> {
    let (id, entities) = (player.character.id, shard.entities());
    let of_spell = |spell, caster| of_spell(&shard.info.tables, &shard.content, spell, caster);
    let cast = player.sheet.castings.iter().filter_map(|(&(spell, caster), at)| {
        Some(Enchantment { start: (at - clock).min(0.0), ..of_spell(spell, caster)? })
    });
    let cast = cast.filter(|it| it.duration < 0.0 || it.start + it.duration > 0.0);
    let worn = entities.worn(id).flat_map(|(item, _)| {
        entities
            .kind(item)
            .spells
            .iter()
            .chain(&item.properties.spell)
            .map(|&spell| (spell, item.id))
    });
    let worn = worn.filter_map(|(spell, item)| {
        Some(Enchantment { duration: ENDLESS, ..of_spell(spell, item)? })
    });
    let vitae = player.sheet.vitae.map(|it| vitae(id, it.percent));
    cast.chain(worn).chain(vitae).map(|it| ((it.id.spell, it.caster), it)).collect()
}

fn vitae(caster: ObjectId, percent: u32) -> Enchantment {
    use Enchantment as E;
    Enchantment {
        id: SpellLayer { spell: VITAE_SPELL, layer: 0 },
        category: 204,
        power: 30,
        duration: ENDLESS,
        caster,
        kind: E::VITAE | E::MULTIPLIES | E::MANY | E::SKILL | E::VITAL,
        value: percent as f32 / 100.0,
        set: Some(0),
        ..E::default()
    }
}
