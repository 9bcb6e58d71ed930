//! A character's figures as the sheet shows them, with what each costs to raise.

use api::character::{Character, Contract, Enchantment, Stat, Vital};
use rules::{Figures, Tables, advancement};
use types::stats::{self, Attribute, StatId, Training};
use wire::ContractTracker;

use crate::output::plain;

pub(super) fn of(figures: &Figures, current_vitals: [u32; 3]) -> Character {
    let Figures { tables, stats, enchantments, .. } = *figures;
    let skills = stats.skills.iter().filter(|(_, skill)| skill.training != Training::ABSENT);
    let ids = (Attribute::ALL.map(StatId::Attribute).into_iter())
        .chain(stats::Vital::ALL.map(StatId::Vital))
        .chain(skills.map(|(&id, _)| StatId::Skill(id)));
    let enchantments = enchantments.with_overridden().map(|(active, is_overridden)| {
        let wire::Enchantment { id, duration, caster, value, .. } = active.enchantment;
        let is_cooldown = active.is(wire::Enchantment::COOLDOWN);
        let name = if is_cooldown { "Cooldown".into() } else { tables.spell_name(id.spell.into()) };
        let (spell, layer, cast_at) = (id.spell, id.layer, active.cast_at);
        Enchantment {
            spell,
            layer,
            name: plain(&name),
            cast_at,
            duration,
            caster,
            value,
            is_overridden,
            is_beneficial: active.is(wire::Enchantment::BENEFICIAL),
        }
    });
    Character {
        level: stats.level,
        total_xp: stats.total_xp,
        level_span: advancement::level_span(tables, stats.level),
        unassigned_xp: stats.unassigned_xp,
        skill_credits: stats.skill_credits,
        vitals: stats::Vital::ALL.map(|vital| Vital {
            current: current_vitals[vital.index()],
            maximum: figures.vital(vital).current,
        }),
        stats: ids.map(|id| stat(figures, id)).collect(),
        vitae: figures.enchantments.vitae(),
        enchantments: enchantments.collect(),
        ..Character::default()
    }
}

fn stat(figures: &Figures, id: StatId) -> Stat {
    let Figures { tables, stats, .. } = *figures;
    let skill = if let StatId::Skill(skill) = id { Some(skill) } else { None };
    let listed = skill.and_then(|skill| tables.skill(skill));
    Stat {
        id,
        name: plain(&tables.stat_name(id)),
        description: listed.map(|it| plain(&it.description)).unwrap_or_default(),
        training: skill.map(|skill| stats.training(skill)),
        figure: figures.of(id),
        next_rank: advancement::cost(tables, stats, id, 1).ok(),
        affordable_ranks: advancement::affordable_ranks(tables, stats, id),
        training_cost: skill.and_then(|it| advancement::training_cost(tables, stats, it).ok()),
    }
}

pub(super) fn contract(tables: &Tables, tracker: &ContractTracker) -> Contract {
    let (id, listed) = (tracker.contract, tables.contracts.get(&tracker.contract));
    let counted = listed.map(|it| it.progress.as_str()).filter(|it| !it.is_empty());
    let progress = match tracker.stage {
        ..=1 => "Available".to_owned(),
        2 => "Under way".to_owned(),
        3 => "Done".to_owned(),
        steps => counted.unwrap_or("%d done").replace("%d", &(steps - 4).to_string()),
    };
    Contract {
        id,
        name: listed.map_or_else(|| format!("Contract {id}"), |it| plain(&it.name)),
        description: listed.map(|it| plain(&it.description)).unwrap_or_default(),
        stage: tracker.stage,
        progress: plain(&progress),
    }
}
