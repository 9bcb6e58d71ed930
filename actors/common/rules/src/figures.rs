//! What attributes, vitals and skills come to. A server sends their parts, and never the totals.
//!
//! The sums are in `f32`, as ACE's are. In `f64`, 50 × 0.95 would round to 47 rather than 48.

use types::stats::{Attribute, Rating, SkillId, StatId, Training, Vital};
use wire::IntKey;

use crate::{Athletics, Enchantments, Stats, Tables, athletics, tables::stock::IF_TRAINED};

const MIN_ATTRIBUTE: u32 = 10;
const MIN_VITAL: u32 = 5;
const MELEE_SKILLS: [u32; 5] = [41, 44, 45, 46, 49];
const MISSILE_SKILLS: [u32; 1] = [47];
const MAGIC_SKILLS: [u32; 5] = [31, 32, 33, 34, 43];

#[derive(Clone, Copy, Debug)]
pub struct Figures<'a> {
    pub tables: &'a Tables,
    pub stats: &'a Stats,
    pub enchantments: &'a Enchantments,
    pub augmentations: Augmentations,
}

/// The lasting bonuses that a server keeps among a character's properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Augmentations {
    pub carrying: u16,
    pub melee: u16,
    pub missile: u16,
    pub magic: u16,
    pub jack_of_all_trades: u16,
    pub specialised_skills: u16,
    pub all_skills: u16,
    pub enlightenment: u16,
    pub gear_health: u16,
}

impl Augmentations {
    pub fn read(int: impl Fn(IntKey) -> u32) -> Self {
        let count = |key| u16::try_from(int(key)).unwrap_or(u16::MAX);
        Self {
            carrying: count(IntKey::CARRYING_AUGMENTATIONS),
            melee: count(IntKey::MELEE_AUGMENTATION),
            missile: count(IntKey::MISSILE_AUGMENTATION),
            magic: count(IntKey::MAGIC_AUGMENTATION),
            jack_of_all_trades: count(IntKey::JACK_OF_ALL_TRADES),
            specialised_skills: count(IntKey::SPECIALISED_SKILL_BONUS),
            all_skills: count(IntKey::ALL_SKILLS_BONUS),
            enlightenment: count(IntKey::ENLIGHTENMENT),
            gear_health: count(IntKey::GEAR_HEALTH),
        }
    }

    /// What is added to a skill before its multipliers, and what after.
    fn of_skill(self, id: SkillId, training: Training) -> (f32, f32) {
        let when = |applies: bool, count: u16| if applies { f32::from(count) } else { 0.0 };
        let of_its_kind = when(MELEE_SKILLS.contains(&id.0), self.melee)
            + when(MISSILE_SKILLS.contains(&id.0), self.missile)
            + when(MAGIC_SKILLS.contains(&id.0), self.magic);
        let inner = f32::from(self.all_skills)
            + 10.0 * of_its_kind
            + when(training >= Training::TRAINED, self.enlightenment);
        let outer = 5.0 * f32::from(self.jack_of_all_trades)
            + 2.0 * when(training == Training::SPECIALISED, self.specialised_skills);
        (inner, outer)
    }
}

impl<'a> Figures<'a> {
    /// For a character with no enchantments or augmentations.
    pub fn plain(tables: &'a Tables, stats: &'a Stats) -> Self {
        static NONE: Enchantments = Enchantments::new();
        Self { tables, stats, enchantments: &NONE, augmentations: Augmentations::default() }
    }

    pub fn of(&self, id: StatId) -> Rating {
        match id {
            StatId::Attribute(attribute) => self.attribute(attribute),
            StatId::Vital(vital) => self.vital(vital),
            StatId::Skill(skill) => self.skill(skill),
        }
    }

    pub fn attribute(&self, attribute: Attribute) -> Rating {
        let id = StatId::Attribute(attribute);
        let (base, modifier) = (self.learned(id), self.enchantments.modifier(id));
        floored(base, base * modifier.times + modifier.plus, MIN_ATTRIBUTE)
    }

    /// Its maximum.
    pub fn vital(&self, vital: Vital) -> Rating {
        let id = StatId::Vital(vital);
        let Augmentations { enlightenment, gear_health, .. } = self.augmentations;
        let extra = match vital {
            Vital::Health => 2.0 * f32::from(enlightenment) + f32::from(gear_health),
            _ => 0.0,
        };
        let [base, current] =
            self.apply(self.tables.vital_formula(vital)).map(|it| it + self.learned(id) + extra);
        floored(base, self.enchanted(id, current), MIN_VITAL)
    }

    pub fn skill(&self, skill: SkillId) -> Rating {
        let (id, training) = (StatId::Skill(skill), self.stats.training(skill));
        let is_usable =
            |it: &&dat::Skill| it.min_training < IF_TRAINED || training >= Training::TRAINED;
        let formula = self.tables.skill(skill).filter(is_usable).map(|it| it.formula);
        let (inner, outer) = self.augmentations.of_skill(skill, training);
        let [base, current] =
            self.apply(formula.unwrap_or_default()).map(|it| it + self.learned(id) + inner);
        Rating { base: base as u32, current: (self.enchanted(id, current) + outer).round() as u32 }
    }

    /// What the character can carry without being slowed.
    pub fn capacity(&self) -> u32 {
        let strength = self.attribute(Attribute::Strength).current;
        athletics::capacity(strength, self.augmentations.carrying.into())
    }

    /// For a character who carries this much, and has this much stamina left.
    pub fn athletics(&self, encumbrance: u32, stamina: u32) -> Athletics {
        let strength = self.attribute(Attribute::Strength).current;
        Athletics {
            run_skill: self.skill(SkillId::RUN).current,
            jump_skill: self.skill(SkillId::JUMP).current,
            burden: athletics::burden(encumbrance, strength, self.augmentations.carrying.into()),
            exhausted: stamina == 0,
        }
    }

    fn learned(&self, id: StatId) -> f32 {
        let stat = self.stats.get(id);
        stat.start as f32 + stat.ranks as f32
    }

    /// A formula over the base attributes, and over the current ones.
    fn apply(&self, formula: dat::Formula) -> [f32; 2] {
        let figure = |id| Attribute::from_id(id).map(|it| self.attribute(it)).unwrap_or_default();
        [formula.apply(|id| figure(id).base), formula.apply(|id| figure(id).current)]
            .map(|value| value as f32)
    }

    fn enchanted(&self, id: StatId, value: f32) -> f32 {
        let modifier = self.enchantments.modifier(id);
        value * modifier.times * self.enchantments.vitae() + modifier.plus
    }
}

/// Magic lowers a figure only to `least`, or to 1 if it was below that already.
fn floored(base: f32, current: f32, least: u32) -> Rating {
    let base = base as u32;
    Rating { base, current: (current.round() as u32).max(if base < least { 1 } else { least }) }
}

#[cfg(test)]
mod tests {
    use wire::Enchantment;

    use super::*;
    use crate::{
        enchantments::tests::{cast, spell, vitae},
        stats::{Skill, Stat},
    };

    fn on(kind: u32, key: u32, value: f32) -> Enchantment {
        let kind = kind | Enchantment::SINGLE | Enchantment::ADDS;
        Enchantment { kind, key, ..spell(kind as u16, kind as u16, 1, value) }
    }

    #[test]
    fn the_rules_worked_examples_come_out() {
        let tables = Tables::default();
        let mut stats = Stats::new(&tables, [50, 75, 100, 80, 50, 50], &[], 0);
        let stat = Stat { start: 10, ranks: 21, xp: 0 };
        stats
            .skills
            .insert(SkillId::MELEE_DEFENCE, Skill { training: Training::SPECIALISED, stat });
        assert_eq!(Figures::plain(&tables, &stats).vital(Vital::Health).current, 38);

        stats.vitals[Vital::Health.index()].ranks = 12;
        let enchantments = &cast([vitae(0.95), on(Enchantment::SKILL, 6, 35.0)]);
        let augmentations = Augmentations { jack_of_all_trades: 1, ..Augmentations::default() };
        let figures = Figures { tables: &tables, stats: &stats, enchantments, augmentations };
        assert_eq!(figures.skill(SkillId::MELEE_DEFENCE), Rating { base: 91, current: 126 });
        assert_eq!(figures.vital(Vital::Health), Rating { base: 50, current: 48 });
        assert_eq!(figures.attribute(Attribute::Endurance), Rating { base: 75, current: 75 });
    }

    #[test]
    fn curses_stop_at_the_least_values() {
        let tables = Tables::default();
        let enchantments = &cast([
            on(Enchantment::ATTRIBUTE, Attribute::Strength as u32, -500.0),
            on(Enchantment::VITAL, Vital::Mana as u32, -500.0),
            on(Enchantment::SKILL, SkillId::RUN.0, -500.0),
        ]);
        let cursed = |start| {
            let stats = Stats::new(&tables, [start; 6], &[], 0);
            let figures = Figures { enchantments, ..Figures::plain(&tables, &stats) };
            [
                figures.attribute(Attribute::Strength),
                figures.vital(Vital::Mana),
                figures.skill(SkillId::RUN),
            ]
            .map(|figure| figure.current)
        };
        assert_eq!([60, 9, 4].map(cursed), [[10, 5, 0], [1, 5, 0], [1, 1, 0]]);
    }

    #[test]
    fn some_skills_get_nothing_from_attributes_until_they_are_trained() {
        let tables = Tables::default();
        let mut training = [0; 55];
        let lockpick = |training: &[u32]| {
            Figures::plain(&tables, &Stats::new(&tables, [60; 6], training, 0))
                .skill(SkillId::LOCKPICK)
        };
        assert_eq!(lockpick(&training).current, 0);
        training[SkillId::LOCKPICK.0 as usize] = Training::TRAINED.0;
        assert_eq!(lockpick(&training).current, 40 + 5);
    }

    #[test]
    fn augmentations_add_inside_or_outside_vitae() {
        let tables = Tables::default();
        let mut training = [0; 55];
        training[SkillId::HEAVY_WEAPONS.0 as usize] = Training::SPECIALISED.0;
        let stats = Stats::new(&tables, [60; 6], &training, 0);
        let augmentations = Augmentations::read(|key| match key {
            IntKey::MELEE_AUGMENTATION => 1,
            IntKey::ALL_SKILLS_BONUS | IntKey::ENLIGHTENMENT => 2,
            IntKey::SPECIALISED_SKILL_BONUS => 3,
            IntKey::GEAR_HEALTH => 6,
            _ => 0,
        });
        let enchantments = &cast([vitae(0.5)]);
        let figures = Figures { tables: &tables, stats: &stats, enchantments, augmentations };
        assert_eq!(figures.skill(SkillId::HEAVY_WEAPONS), Rating { base: 64, current: 32 + 6 });
        assert_eq!(figures.skill(SkillId::RUN), Rating { base: 62, current: 31 });
        assert_eq!(figures.vital(Vital::Health), Rating { base: 40, current: 20 });
        assert_eq!(figures.vital(Vital::Stamina).base, 60);
    }
}
