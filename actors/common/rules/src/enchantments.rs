//! The spells in force on a character, and which of them count.

use std::collections::BTreeMap;

use types::stats::StatId;
use wire::{Enchantment, SpellLayer};

pub const VITAE_SPELL: u16 = 666;
/// A server that sends more has the rest ignored.
const MAX_ENCHANTMENTS: usize = 4096;
const ATTACK_SKILLS: [u32; 9] = [33, 34, 41, 43, 44, 45, 46, 47, 49];
const DEFENCE_SKILLS: [u32; 4] = [6, 7, 15, 48];

/// Every enchantment is kept, so that when one ends the next in its category takes over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Enchantments {
    active: BTreeMap<SpellLayer, Active>,
    added: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Active {
    pub enchantment: Enchantment,
    /// In seconds, by the clock given to [`Enchantments::add`].
    pub cast_at: f64,
    /// Puts in order those that were cast in the same instant.
    serial: u64,
}

/// The product and the sum of the enchantments that count for one figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifier {
    pub times: f32,
    pub plus: f32,
}

impl Enchantments {
    pub const fn new() -> Self {
        Self { active: BTreeMap::new(), added: 0 }
    }

    /// Replaces any of the same spell and layer.
    pub fn add(&mut self, enchantment: Enchantment, now_seconds: f64) {
        let id = key(enchantment.id);
        if self.active.len() < MAX_ENCHANTMENTS || self.active.contains_key(&id) {
            self.added += 1;
            let cast_at = now_seconds + enchantment.start;
            self.active.insert(id, Active { enchantment, cast_at, serial: self.added });
        }
    }

    pub fn remove(&mut self, id: SpellLayer) -> Option<Enchantment> {
        self.active.remove(&key(id)).map(|active| active.enchantment)
    }

    /// As a player's description has them.
    pub fn described(&self, now_seconds: f64) -> wire::Enchantments {
        let of_kind = |kind: u32, not: u32| {
            let matching = self.iter().filter(move |it| it.is(kind) && !it.is(not));
            matching.map(|it| Enchantment { start: it.cast_at - now_seconds, ..it.enchantment })
        };
        wire::Enchantments {
            multiplying: of_kind(Enchantment::MULTIPLIES, Enchantment::VITAE).collect(),
            adding: of_kind(Enchantment::ADDS, 0).collect(),
            cooldowns: Vec::new(),
            vitae: of_kind(Enchantment::VITAE, 0).next(),
        }
    }

    /// What death does.
    pub fn purge(&mut self) {
        self.active.retain(|_, active| active.outlasts_purge());
    }

    pub fn purge_harmful(&mut self) {
        self.active
            .retain(|_, active| active.outlasts_purge() || active.is(Enchantment::BENEFICIAL));
    }

    /// In order of spell, and then of layer.
    pub fn iter(&self) -> impl Iterator<Item = &Active> {
        self.active.values()
    }

    /// What multiplies vitals and skills after a death; 1 with no penalty.
    pub fn vitae(&self) -> f32 {
        let vitae = self.active.get(&SpellLayer { spell: VITAE_SPELL, layer: 0 });
        vitae.map_or(1.0, |vitae| vitae.enchantment.value)
    }

    pub fn modifier(&self, stat: StatId) -> Modifier {
        self.combined(|active| active.affects(stat))
    }

    /// For a figure that is not on the sheet, by the bit of its kind and its key.
    pub fn modifier_of(&self, kind: u32, key: u32) -> Modifier {
        self.combined(|active| active.is(kind) && active.enchantment.key == key)
    }

    fn combined(&self, applies: impl Fn(&Active) -> bool) -> Modifier {
        let winners = strongest(self.iter().filter(|active| applies(active)));
        let values =
            |how| winners.values().filter(move |it| it.is(how)).map(|it| it.enchantment.value);
        Modifier {
            times: values(Enchantment::MULTIPLIES).product(),
            plus: values(Enchantment::ADDS).sum(),
        }
    }

    /// Each enchantment, with whether another in its category overrides it.
    pub fn with_overridden(&self) -> impl Iterator<Item = (&Active, bool)> {
        let winners = strongest(self.iter());
        self.iter().map(move |active| {
            let has_lost = winners[&active.enchantment.category].serial != active.serial;
            (active, has_lost && !active.is(Enchantment::COOLDOWN))
        })
    }
}

impl Active {
    /// `None` if it lasts until it is taken away.
    pub fn ends_at(&self) -> Option<f64> {
        (self.enchantment.duration >= 0.0).then_some(self.cast_at + self.enchantment.duration)
    }

    /// Whether its kind has any of these bits.
    pub fn is(&self, kind: u32) -> bool {
        self.enchantment.kind & kind != 0
    }

    fn outlasts_purge(&self) -> bool {
        self.ends_at().is_none() || self.is(Enchantment::VITAE | Enchantment::COOLDOWN)
    }

    fn affects(&self, stat: StatId) -> bool {
        let (kind, key) = match stat {
            StatId::Attribute(attribute) => (Enchantment::ATTRIBUTE, attribute as u32),
            StatId::Vital(vital) => (Enchantment::VITAL, vital as u32),
            StatId::Skill(skill) => (Enchantment::SKILL, skill.0),
        };
        let is_in_scope = if self.is(Enchantment::ATTACK_SKILLS | Enchantment::DEFENCE_SKILLS) {
            self.is(Enchantment::ATTACK_SKILLS) && ATTACK_SKILLS.contains(&key)
                || self.is(Enchantment::DEFENCE_SKILLS) && DEFENCE_SKILLS.contains(&key)
        } else {
            self.enchantment.key == key || self.enchantment.key == 0 && self.is(Enchantment::MANY)
        };
        is_in_scope && self.is(kind) && !self.is(Enchantment::VITAE)
    }

    fn beats(&self, other: &Self) -> bool {
        let standing = |it: &Self| {
            // ACE sends a set of 0 for a spell that is in none.
            let set_spell =
                it.enchantment.set.filter(|&set| set != 0).map(|_| it.enchantment.id.spell);
            (it.enchantment.power, set_spell, it.cast_at, it.serial)
        };
        standing(self) > standing(other)
    }
}

/// The winner of each category.
fn strongest<'a>(rivals: impl Iterator<Item = &'a Active>) -> BTreeMap<u16, &'a Active> {
    let mut winners = BTreeMap::new();
    for rival in rivals {
        let winner = winners.entry(rival.enchantment.category).or_insert(rival);
        if rival.beats(winner) {
            *winner = rival;
        }
    }
    winners
}

/// There is only one vitae, which ACE keeps in layer 1 and mostly sends as layer 0.
fn key(id: SpellLayer) -> SpellLayer {
    if id.spell == VITAE_SPELL { SpellLayer { layer: 0, ..id } } else { id }
}

/// The experience that wins back the next point of vitae, after a death at this level.
pub fn vitae_point_cost(vitae: f32, death_level: u32) -> u64 {
    ((2.5 * f64::from(death_level).powf(2.5) + 20.0) * f64::from(vitae).powi(5) + 0.5) as u64
}

/// The same for all of it.
pub fn vitae_cost(vitae: f32, death_level: u32) -> u64 {
    let points = (100.0 * vitae).round() as u8..100;
    points
        .map(|percent| vitae_point_cost(f32::from(percent) / 100.0, death_level))
        .fold(0, u64::saturating_add)
}

#[cfg(test)]
pub(crate) mod tests {
    use types::stats::{Attribute, SkillId};

    use super::*;

    const STRENGTH: StatId = StatId::Attribute(Attribute::Strength);

    /// A spell that adds to strength for a minute.
    pub(crate) fn spell(spell: u16, category: u16, power: u32, value: f32) -> Enchantment {
        Enchantment {
            id: SpellLayer { spell, layer: 1 },
            category,
            power,
            value,
            duration: 60.0,
            kind: Enchantment::ATTRIBUTE | Enchantment::SINGLE | Enchantment::ADDS,
            key: Attribute::Strength as u32,
            set: Some(0),
            ..Enchantment::default()
        }
    }

    pub(crate) fn vitae(value: f32) -> Enchantment {
        Enchantment {
            kind: 0xA0_6012,
            key: 0,
            duration: -1.0,
            ..spell(VITAE_SPELL, 204, 30, value)
        }
    }

    pub(crate) fn cast(spells: impl IntoIterator<Item = Enchantment>) -> Enchantments {
        let mut enchantments = Enchantments::new();
        spells.into_iter().for_each(|spell| enchantments.add(spell, 0.0));
        enchantments
    }

    #[test]
    fn the_strongest_of_each_category_counts_and_the_next_takes_over() {
        let strong = spell(2, 1, 250, 35.0);
        let mut enchantments = cast([strong, spell(1, 1, 1, 10.0), spell(3, 2, 1, -15.0)]);
        assert_eq!(enchantments.modifier(STRENGTH).plus, 20.0);
        let overridden: Vec<_> = enchantments.with_overridden().map(|it| it.1).collect();
        assert_eq!(overridden, [true, false, false]);
        enchantments.remove(strong.id);
        assert_eq!(enchantments.modifier(STRENGTH).plus, -5.0);
    }

    #[test]
    fn a_tie_goes_to_the_one_cast_last_whatever_its_id() {
        let (low, high) = (spell(1, 1, 50, 10.0), spell(9, 1, 50, 20.0));
        assert_eq!(cast([high, low]).modifier(STRENGTH).plus, 10.0);
        assert_eq!(cast([low, high]).modifier(STRENGTH).plus, 20.0);
        assert_eq!(cast([low, high, low]).modifier(STRENGTH).plus, 10.0);
        // At login they come in any order, each with how long ago it was cast.
        let older = Enchantment { start: -30.0, ..high };
        assert_eq!(cast([low, older]).modifier(STRENGTH).plus, 10.0);
    }

    #[test]
    fn a_tie_between_the_spells_of_item_sets_goes_to_the_higher_id() {
        let of_set = |id, value| Enchantment { set: Some(7), ..spell(id, 1, 50, value) };
        assert_eq!(cast([of_set(9, 20.0), of_set(1, 10.0)]).modifier(STRENGTH).plus, 20.0);
    }

    #[test]
    fn a_purge_spares_cooldowns_vitae_and_what_has_no_duration() {
        let cooldown = Enchantment { kind: Enchantment::COOLDOWN, ..spell(0x8028, 0x8000, 0, 0.0) };
        let worn = Enchantment { duration: -1.0, ..spell(1, 1, 1, 10.0) };
        let blessing =
            Enchantment { kind: worn.kind | Enchantment::BENEFICIAL, ..spell(2, 2, 1, 5.0) };
        let mut enchantments = cast([cooldown, vitae(0.95), worn, blessing, spell(3, 3, 1, -5.0)]);
        let left =
            |it: &Enchantments| it.iter().map(|it| it.enchantment.id.spell).collect::<Vec<_>>();
        enchantments.purge_harmful();
        assert_eq!(left(&enchantments), [1, 2, VITAE_SPELL, 0x8028]);
        enchantments.purge();
        assert_eq!(left(&enchantments), [1, VITAE_SPELL, 0x8028]);
    }

    #[test]
    fn a_scope_covers_its_skills_and_no_others() {
        let plus = |scope| {
            let kind = Enchantment::SKILL | Enchantment::ADDS | scope;
            let enchantments = cast([Enchantment { kind, key: 0, ..spell(1, 1, 1, 7.0) }]);
            assert_eq!(enchantments.modifier(STRENGTH).plus, 0.0);
            [SkillId::WAR_MAGIC, SkillId::SHIELD, SkillId::RUN]
                .map(|id| enchantments.modifier(StatId::Skill(id)).plus)
        };
        assert_eq!(plus(Enchantment::MANY), [7.0; 3]);
        assert_eq!(plus(Enchantment::ATTACK_SKILLS), [7.0, 0.0, 0.0]);
        assert_eq!(plus(Enchantment::DEFENCE_SKILLS | Enchantment::MANY), [0.0, 7.0, 0.0]);
    }

    #[test]
    fn a_point_of_vitae_costs_more_at_a_higher_level() {
        assert_eq!([10, 50].map(|level| vitae_point_cost(0.95, level)), [627, 34_212]);
    }
}
