//! What a spell says, needs, costs and does.

use dat::{Spell, name_hash};
use types::stats::SkillId;
use wire::MotionCommand;

use crate::{Tables, chance, stats::Stat};

/// Bits of a spell's `flags`.
pub mod flag {
    pub const RESISTIBLE: u32 = 0x1;
    pub const BENEFICIAL: u32 = 0x4;
    pub const SELF_ONLY: u32 = 0x8;
    pub const NO_WIND_UP: u32 = 0x4000;
}

/// Values of a component's `kind`.
pub mod kind {
    pub const SCARAB: u32 = 1;
    pub const HERB: u32 = 2;
    pub const POWDER: u32 = 3;
    pub const POTION: u32 = 4;
    pub const TALISMAN: u32 = 5;
}

/// In the order of their numbers, from 1: the name, the skill, and the class of the focus.
pub const SCHOOLS: [(&str, SkillId, u32); 5] = [
    ("War", SkillId::WAR_MAGIC, 15271),
    ("Life", SkillId::LIFE_MAGIC, 15270),
    ("Item", SkillId::ITEM_ENCHANTMENT, 15269),
    ("Creature", SkillId::CREATURE_ENCHANTMENT, 15268),
    ("Void", SkillId::VOID_MAGIC, 43173),
];
pub const FIZZLE_MANA: u32 = 5;
pub const CRITICAL_CHANCE: f32 = 0.05;
/// Every gesture is played at this speed.
pub const GESTURE_SPEED: f32 = 2.0;
const MAX_RANGE: f32 = 75.0;
/// Each scarab's key, with the level of its spells and the prismatic tapers that they need.
const SCARABS: [(u32, u32, usize); 10] = [
    (1, 1, 1),
    (2, 2, 2),
    (3, 3, 3),
    (4, 4, 3),
    (5, 5, 4),
    (6, 6, 4),
    (110, 6, 3),
    (112, 7, 4),
    (192, 7, 4),
    (193, 8, 4),
];
const CHORIZITE: u32 = 111;
const PRISMATIC_TAPER: u32 = 188;
const FIRST_TAPER: u32 = 63;

fn school(spell: &Spell) -> (&'static str, SkillId, u32) {
    *SCHOOLS.get(spell.school.wrapping_sub(1) as usize).unwrap_or(&("Unknown", SkillId(0), 0))
}

pub fn school_name(spell: &Spell) -> &'static str {
    school(spell).0
}

pub fn skill(spell: &Spell) -> SkillId {
    school(spell).1
}

/// The class of the item that spares a caster most of a spell's components.
pub fn focus(spell: &Spell) -> u32 {
    school(spell).2
}

fn scarab(spell: &Spell) -> (u32, u32, usize) {
    let first = spell.components().next();
    SCARABS.into_iter().find(|it| Some(it.0) == first).unwrap_or(SCARABS[0])
}

pub fn level(spell: &Spell) -> u32 {
    scarab(spell).1
}

pub fn words(tables: &Tables, spell: &Spell) -> String {
    let word = |kind| {
        let mut components = spell.components().filter_map(|key| tables.components.get(&key));
        components.find(|it| it.kind == kind).map_or("", |it| &it.word)
    };
    let second = [word(kind::POWDER), word(kind::POTION)].concat().to_lowercase();
    let mut letters = second.chars();
    let second: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    format!("{} {second}", word(kind::HERB)).trim().to_owned()
}

/// The wind-ups, and then the cast.
pub fn gestures(tables: &Tables, spell: &Spell) -> Vec<MotionCommand> {
    let winds_up = spell.flags & flag::NO_WIND_UP == 0;
    let components = spell.components().filter_map(|key| tables.components.get(&key));
    let played =
        components.filter(|it| it.kind == kind::TALISMAN || it.kind == kind::SCARAB && winds_up);
    played.map(|it| MotionCommand(it.gesture)).filter(|it| it.index() != 0).collect()
}

/// The keys of what a caster must carry, one for each item.
pub fn components(tables: &Tables, spell: &Spell, account: &str, has_focus: bool) -> Vec<u32> {
    if !has_focus {
        return formula_for(spell.components().collect(), spell.formula_version, account);
    }
    let is_kept = |key: &u32| {
        *key == CHORIZITE || tables.components.get(key).is_some_and(|it| it.kind == kind::SCARAB)
    };
    spell
        .components()
        .filter(is_kept)
        .chain(std::iter::repeat_n(PRISMATIC_TAPER, scarab(spell).2))
        .collect()
}

/// A formula with the tapers that an account's name gives it.
fn formula_for(mut formula: Vec<u32>, version: u32, account: &str) -> Vec<u32> {
    use std::num::Wrapping as W;
    let (hash, count) = (name_hash(account), formula.len());
    let at = |slot: usize| W(formula.get(slot).copied().unwrap_or(0));
    let share = |divisor: W<u32>| W((hash % 0x13_D573).checked_div(divisor.0).unwrap_or(0));
    let tapers = match version {
        1 => {
            let slots = match count {
                ..6 => return formula,
                6 => [0, 2, 3, 4, 5],
                7 => [0, 2, 4, 5, 6],
                _ => [0, 2, 4, 5, 7],
            };
            let [scarab, herb, powder, potion, talisman] = slots.map(at);
            let all = scarab + herb + powder + potion + talisman;
            let tapers = [
                (1, all + herb),
                (3, (all + powder + potion) * share(scarab + powder + potion)),
                (6, (all + talisman) * share(scarab + talisman)),
            ];
            tapers[..count.min(8) - 5].to_vec()
        }
        2 => {
            let [f0, f1, f2, f4, f5, f7] = [0, 1, 2, 4, 5, 7].map(at);
            vec![
                (3, W(3) * f0 + f1 + f2 + W(2) * f4 * f5 + f7),
                (6, (W(3) * f0 * f2 + f4 + W(2) * f5 + f7) * share(f1 * f7 + W(2) * f4)),
            ]
        }
        3 => {
            let moduli = [
                (0, 0x13_D573),
                (1, 0x4_AEFD),
                (2, 0x9_6A7F),
                (4, 0x10_0A03),
                (5, 0xE_B2EF),
                (7, 0x12_1E7D),
            ];
            let [h0, h1, h2, h4, h5, h7] =
                moduli.map(|(slot, modulus)| (W(hash % modulus) + at(slot)) % W(12));
            let sum = h0 + h1 + h2 + h4 + h5;
            let last = h7 * (h4 * (h0 * h1 * h2 * h5 + W(7)) + W(1));
            vec![
                (3, sum + h0 * h1 + h2 * h5 + h7 * (h4 + W(1))),
                (6, sum + W(hash % 0x6_5039) + W(5) * h0 * h1 + W(11) * h2 * h5 + last),
            ]
        }
        _ => Vec::new(),
    };
    for (slot, result) in tapers.into_iter().filter(|it| it.0 < count) {
        formula[slot] = FIRST_TAPER + result.0 % 12;
    }
    formula
}

/// In metres, by the school's skill.
pub fn range(spell: &Spell, skill: Stat) -> f32 {
    (spell.range_constant + spell.range_per_skill * (skill.start as f32 + skill.ranks as f32))
        .min(MAX_RANGE)
}

pub fn cast_chance(skill: u32, power: u32) -> f32 {
    let lead = skill as f32 - power as f32;
    if lead < -50.0 { 0.0 } else { 1.0 / (1.0 + (-0.07 * lead).exp()) }
}

/// For each component, on a fizzle too.
pub fn burn_chance(spell: &Spell, burn_factor: f32, skill: u32) -> f32 {
    spell.component_loss * burn_factor * (spell.power as f32 / skill.max(1) as f32).min(1.0)
}

/// The cost after each of the two tries. `luck` and `rolls` are uniform from 0 to 1.
pub fn converted_mana(
    mut cost: u32,
    skill: u32,
    power: u32,
    luck: f32,
    rolls: [f32; 2],
) -> [u32; 2] {
    let difficulty = power.max(25) as f32;
    [(difficulty / 2.0, rolls[0]), (difficulty, rolls[1])].map(|(difficulty, roll)| {
        let chance = chance(skill as f32, difficulty);
        if roll < chance {
            cost = ((cost as f32 * (1.0 - chance + roll * luck)).round_ties_even() as u32).max(1);
        }
        cost
    })
}

/// Before resistance. `rolled` is between `least` and `most`, and `lead` is what a player's skill
/// exceeds the spell's power by.
pub fn bolt_damage(rolled: u32, [least, most]: [u32; 2], lead: u32, is_critical: bool) -> f32 {
    rolled as f32
        + least as f32 * lead as f32 / 1000.0
        + if is_critical { most as f32 / 2.0 } else { 0.0 }
}

/// The trained skill that reading a spell's scroll needs, if it needs any.
pub fn skill_to_learn(spell: &Spell) -> Option<u32> {
    (50..300).contains(&spell.power).then(|| spell.power - 50)
}

#[cfg(test)]
mod tests {
    use dat::Component;

    use super::*;
    use crate::assert_near;

    fn strength_other() -> (Tables, Spell) {
        let parts = [
            (1, kind::SCARAB, ""),
            (7, kind::HERB, "Malar"),
            (33, kind::POWDER, "Caza"),
            (44, kind::POTION, "El"),
            (49, kind::TALISMAN, ""),
        ];
        let component = |(key, kind, word): (_, _, &str)| {
            (key, Component { key, kind, word: word.to_owned(), ..Component::default() })
        };
        let mut spell = Spell::default();
        spell.set_components(&parts.map(|it| it.0));
        (Tables { components: parts.map(component).into(), ..Tables::default() }, spell)
    }

    #[test]
    fn words_and_components() {
        let (tables, spell) = strength_other();
        assert_eq!(words(&tables, &spell), "Malar Cazael");
        assert_eq!(components(&tables, &spell, "waygate", false), [1, 7, 33, 44, 49]);
        assert_eq!(components(&tables, &spell, "waygate", true), [1, PRISMATIC_TAPER]);
    }

    #[test]
    fn tapers_follow_from_the_account() {
        let tapers = |version| {
            let formula = formula_for(vec![6, 63, 7, 63, 33, 44, 63, 49], version, "waygate");
            [1, 3, 6].map(|slot| formula[slot])
        };
        assert_eq!([1, 2, 3, 0].map(tapers), [[65, 63, 63], [63, 68, 71], [63, 74, 74], [63; 3]]);
        (0..4).for_each(|version| assert_eq!(formula_for(vec![0; 8], version, "").len(), 8));
    }

    #[test]
    fn range_success_and_burning() {
        let spell = Spell {
            range_constant: 5.0,
            range_per_skill: 0.25,
            component_loss: 0.2,
            power: 100,
            ..Spell::default()
        };
        assert_eq!(range(&spell, Stat { start: 10, ranks: 50, xp: 0 }), 20.0);
        assert_near(cast_chance(120, 100), 0.80218);
        assert_near(cast_chance(50, 100), 0.02931);
        assert_eq!(cast_chance(49, 100), 0.0);
        assert_near(burn_chance(&spell, 1.0, 200), 0.1);
    }

    #[test]
    fn mana_conversion_and_a_bolts_damage() {
        assert_eq!(converted_mana(30, 100, 100, 0.5, [0.5, 0.25]), [13, 8]);
        for (rolled, is_critical, damage) in
            [(16, false, 17.6), (30, false, 31.6), (30, true, 46.6)]
        {
            assert_near(bolt_damage(rolled, [16, 30], 150 - 50, is_critical), damage);
        }
    }
}
