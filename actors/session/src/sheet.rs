//! The player's attributes, vitals and skills. The server sends their parts; the sums are ours.

use std::collections::BTreeMap;

use client::{
    physics::Abilities,
    session::{GameData, Vital},
};
use dat::Formula;
use rules::{Athletics, athletics};
use types::{
    Position,
    stats::{self, Attribute, SkillId, Training},
};
use wire::{
    Current, Enchantment, Event, IntKey, PlayerDescription, PositionKey, ServerMessage,
    SpellLayer,
};

/// A counter that is behind by more than this has wrapped; it is not stale.
const MAX_OVERTAKEN: u8 = 16;
const MAX_ENCHANTMENTS: usize = 4096;
const SUMMED_INTS: [IntKey; 6] = [
    IntKey::ENCUMBRANCE,
    IntKey::CARRYING_AUGMENTATIONS,
    IntKey::JACK_OF_ALL_TRADES,
    IntKey::SPECIALISED_SKILL_BONUS,
    IntKey::ALL_SKILLS_BONUS,
    IntKey::ENLIGHTENMENT,
];

/// Retail's formulas, for data files that have no tables.
const fn average(first: Attribute, second: Option<Attribute>, divisor: u32) -> Formula {
    let attr2 = if let Some(second) = second { second as u32 } else { 0 };
    Formula { w: 0, x: 1, y: 1, z: divisor, attr1: first as u32, attr2 }
}
const RUN: Formula = average(Attribute::Quickness, None, 1);
const JUMP: Formula = average(Attribute::Strength, Some(Attribute::Coordination), 2);
const VITALS: [Formula; 3] = [
    average(Attribute::Endurance, None, 2),
    average(Attribute::Endurance, None, 1),
    average(Attribute::Willpower, None, 1),
];

pub(crate) struct CharacterStats {
    player: PlayerDescription,
    enchantments: BTreeMap<SpellLayer, Enchantment>,
    /// By opcode and key.
    counters: BTreeMap<(u32, u32), u8>,
}

impl CharacterStats {
    pub(crate) fn new(mut player: PlayerDescription) -> Self {
        let lists = std::mem::take(&mut player.enchantments);
        let mut sheet = Self { player, enchantments: BTreeMap::new(), counters: BTreeMap::new() };
        sheet.enchant(lists.multiplying.iter().chain(&lists.adding).chain(&lists.vitae));
        sheet
    }

    /// Takes in a message that changes a figure, and ignores any other.
    pub(crate) fn update(&mut self, message: &ServerMessage) {
        use ServerMessage as M;
        let mut is_fresh = |key: u32, counter: u8| {
            let last = self.counters.entry((message.tag(), key)).or_insert(counter);
            let overtaken = (1..=MAX_OVERTAKEN).contains(&last.wrapping_sub(counter));
            *last = if overtaken { *last } else { counter };
            !overtaken
        };
        let player = &mut self.player;
        match *message {
            M::VitalCurrent { counter, vital: Current(vital), value } if is_fresh(vital as u32, counter) => {
                player.vitals[vital.index()].current = value;
            }
            M::PrivateVital { counter, vital, value } if is_fresh(vital as u32, counter) => {
                player.vitals[vital.index()] = value;
            }
            M::PrivateAttribute { counter, attribute, value } if is_fresh(attribute as u32, counter) => {
                player.attributes[attribute.index()] = value;
            }
            M::PrivateSkill { counter, skill: skill @ (SkillId::RUN | SkillId::JUMP), value }
                if is_fresh(skill.0, counter) =>
            {
                player.skills.set(skill, value);
            }
            M::PrivateInt { counter, key, value }
                if SUMMED_INTS.contains(&key) && is_fresh(key.0, counter) =>
            {
                player.properties.ints.set(key, value);
            }
            M::PrivatePosition { key: PositionKey::LAST_CORPSE, value, .. } => {
                player.properties.positions.set(PositionKey::LAST_CORPSE, value);
            }
            M::Event { ref event, .. } => self.update_enchantments(event),
            _ => {}
        }
    }

    fn update_enchantments(&mut self, event: &Event) {
        // What has no duration comes from worn items or from death, and outlasts a purge.
        let is_lasting = |it: &Enchantment| it.duration < 0.0 || it.kind & Enchantment::VITAE != 0;
        match event {
            Event::UpdateEnchantment(enchantment) => self.enchant([enchantment]),
            Event::UpdateEnchantments(enchantments) => self.enchant(enchantments),
            Event::RemoveEnchantment(id) | Event::DispelEnchantment(id) => {
                self.enchantments.remove(id);
            }
            Event::RemoveEnchantments(ids) | Event::DispelEnchantments(ids) => {
                ids.iter().for_each(|id| _ = self.enchantments.remove(id));
            }
            Event::PurgeEnchantments => self.enchantments.retain(|_, it| is_lasting(it)),
            Event::PurgeBadEnchantments => self
                .enchantments
                .retain(|_, it| is_lasting(it) || it.kind & Enchantment::BENEFICIAL != 0),
            _ => {}
        }
    }

    fn enchant<'e>(&mut self, enchantments: impl IntoIterator<Item = &'e Enchantment>) {
        let room = MAX_ENCHANTMENTS - self.enchantments.len();
        self.enchantments.extend(enchantments.into_iter().take(room).map(|it| (it.id, *it)));
    }

    pub(crate) fn last_corpse(&self) -> Option<&Position> {
        self.player.properties.positions.get(PositionKey::LAST_CORPSE)
    }

    pub(crate) fn vitals(&self, data: &GameData) -> [Vital; 3] {
        let formulas = data.vitals.as_ref().map_or(VITALS, |it| [it.health, it.stamina, it.mana]);
        std::array::from_fn(|index| {
            let vital = self.player.vitals[index];
            let base = self.apply(formulas[index]) + vital.start as f32 + vital.ranks as f32;
            let (times, plus) = self.enchantment(Enchantment::VITAL, stats::Vital::ALL[index] as u32);
            let maximum = (base * times * self.vitae() + plus).round() as u32;
            Vital { current: vital.current, maximum: maximum.max(vital.current) }
        })
    }

    pub(crate) fn abilities(&self, data: &GameData) -> Abilities {
        let [carried, augmentations] =
            [IntKey::ENCUMBRANCE, IntKey::CARRYING_AUGMENTATIONS].map(|key| self.int(key) as u32);
        let strength = self.attribute(Attribute::Strength as u32);
        let athletics = Athletics {
            run_skill: self.skill(SkillId::RUN, RUN, data),
            jump_skill: self.skill(SkillId::JUMP, JUMP, data),
            burden: athletics::burden(carried, strength, augmentations),
            exhausted: self.player.vitals[stats::Vital::Stamina.index()].current == 0,
        };
        Abilities {
            run_rate: athletics.run_rate(),
            jump_skill: if athletics.exhausted { 0 } else { athletics.jump_skill },
            burden: athletics.burden,
        }
    }

    fn skill(&self, id: SkillId, usual: Formula, data: &GameData) -> u32 {
        let listed = data.skills.as_ref().and_then(|table| table.get(id.0));
        let (training, learned) = match self.player.skills.get(id) {
            Some(skill) => (skill.training, skill.init as f32 + f32::from(skill.ranks)),
            None => (Training::UNTRAINED, 0.0),
        };
        let if_at_least = |level, key| if training >= level { self.int(key) } else { 0.0 };
        let base = self.apply(listed.map_or(usual, |skill| skill.formula))
            + learned
            + self.int(IntKey::ALL_SKILLS_BONUS)
            + if_at_least(Training::TRAINED, IntKey::ENLIGHTENMENT);
        let bonus = 5.0 * self.int(IntKey::JACK_OF_ALL_TRADES)
            + 2.0 * if_at_least(Training::SPECIALISED, IntKey::SPECIALISED_SKILL_BONUS);
        let (times, plus) = self.enchantment(Enchantment::SKILL, id.0);
        (base * times * self.vitae() + bonus + plus).round() as u32
    }

    fn attribute(&self, id: u32) -> u32 {
        let Some(attribute) = self.player.attributes.get((id as usize).wrapping_sub(1)) else {
            return 0;
        };
        let (times, plus) = self.enchantment(Enchantment::ATTRIBUTE, id);
        ((attribute.start as f32 + attribute.ranks as f32) * times + plus).round().max(1.0) as u32
    }

    fn apply(&self, formula: Formula) -> f32 {
        formula.apply(|id| self.attribute(id)) as f32
    }

    fn int(&self, key: IntKey) -> f32 {
        self.player.properties.ints.get(key).map_or(0.0, |&value| value as f32)
    }

    fn vitae(&self) -> f32 {
        let vitae = self.enchantments.values().find(|it| it.kind & Enchantment::VITAE != 0);
        vitae.map_or(1.0, |vitae| vitae.value)
    }

    /// What multiplies a figure and what is added to it, taking the strongest of each category.
    fn enchantment(&self, kind: u32, key: u32) -> (f32, f32) {
        let applies = |it: &&Enchantment| {
            let is_for_all = it.key == 0 && it.kind & Enchantment::MANY != 0;
            it.kind & (kind | Enchantment::VITAE) == kind && (it.key == key || is_for_all)
        };
        let mut strongest = BTreeMap::new();
        for enchantment in self.enchantments.values().filter(applies) {
            let best = strongest.entry(enchantment.category).or_insert(enchantment);
            *best = std::cmp::max_by_key(*best, enchantment, |it| it.power);
        }
        let values = |how: u32| strongest.values().filter(move |it| it.kind & how != 0);
        (
            values(Enchantment::MULTIPLIES).map(|it| it.value).product(),
            values(Enchantment::ADDS).map(|it| it.value).sum(),
        )
    }
}
