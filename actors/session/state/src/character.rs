//! The player's attributes, vitals and skills. The server sends their parts; the sums are ours.

mod quests;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};

use rules::{Athletics, Enchantments, Figures, Stats, Tables, figures::Augmentations};
use types::{Position, stats::Vital};
use wire::{
    ContractTracker, Current, Event, IntKey, LongKey, PlayerDescription, PositionKey, ServerMessage,
};

use crate::output::{Output, plain};

/// A counter that is behind by more than this has wrapped; it is not stale.
const MAX_OVERTAKEN: u8 = 16;
/// Of each of the lists that a server could add to for ever.
const MAX_ENTRIES: usize = 10_000;

#[derive(Default)]
pub(crate) struct Character {
    pub(crate) stats: Stats,
    /// The current values, in the order of [`Vital::ALL`].
    vitals: [u32; 3],
    ints: BTreeMap<u32, i32>,
    enchantments: Enchantments,
    pub(crate) spells: BTreeSet<u32>,
    pub(crate) title: u32,
    pub(crate) titles: BTreeSet<u32>,
    pub(crate) contracts: BTreeMap<u32, ContractTracker>,
    last_corpse: Option<Position>,
    /// By opcode and key.
    counters: BTreeMap<(u32, u32), u8>,
    is_described: bool,
    /// Counts the changes, so that sums are worked out only after one.
    revision: u64,
}

impl Character {
    pub(crate) fn int(&self, key: IntKey) -> u32 {
        self.ints.get(&key.0).map_or(0, |&value| value.max(0).cast_unsigned())
    }

    pub(crate) fn combat_mode(&self) -> wire::CombatMode {
        wire::CombatMode(self.int(IntKey::COMBAT_MODE).max(wire::CombatMode::PEACE.0))
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.vitals[Vital::Health.index()] == 0
    }

    pub(crate) fn last_corpse(&self) -> Option<&Position> {
        self.last_corpse.as_ref()
    }

    /// `None` until the server has described the character.
    pub(crate) fn revision(&self) -> Option<u64> {
        self.is_described.then_some(self.revision)
    }

    pub(crate) fn figures<'a>(&'a self, tables: &'a Tables) -> Figures<'a> {
        let augmentations = Augmentations::read(|key| self.int(key));
        Figures { tables, stats: &self.stats, enchantments: &self.enchantments, augmentations }
    }

    pub(crate) fn athletics(&self, tables: &Tables) -> Athletics {
        let stamina = self.vitals[Vital::Stamina.index()];
        self.figures(tables).athletics(self.int(IntKey::ENCUMBRANCE), stamina)
    }

    pub(crate) fn sheet(&self, tables: &Tables) -> api::character::Character {
        let figures = self.figures(tables);
        let title = |&id| api::character::Title { id, name: plain(&tables.title_name(id)) };
        api::character::Character {
            combat_mode: self.combat_mode().0,
            vitae_xp: rules::enchantments::vitae_cost(
                self.enchantments.vitae(),
                self.int(IntKey::DEATH_LEVEL),
            )
            .saturating_sub(self.int(IntKey::VITAE_POOL).into()),
            spells: self.spells.iter().copied().collect(),
            title: self.title,
            titles: self.titles.iter().map(title).collect(),
            contracts: (self.contracts.values())
                .filter(|it| quests::stage_name(tables, it.contract).is_none())
                .map(|it| sheet::contract(tables, it))
                .collect(),
            quests: self.quests(tables),
            ..sheet::of(&figures, self.vitals)
        }
    }

    pub(crate) fn quests(&self, tables: &Tables) -> Vec<api::quests::Quest> {
        quests::of(tables, &self.contracts)
    }

    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        tables: &Tables,
        out: &mut Output,
    ) {
        let level = self.is_described.then_some(self.stats.level);
        let is_stage = matches!(message, ServerMessage::Event { event: Event::Contract { tracker, .. }, .. } if quests::stage_name(tables, tracker.contract).is_some());
        let before = is_stage.then(|| self.quests(tables));
        let has_changed = match message {
            ServerMessage::Event { event, .. } => self.on_event(event, tables, out),
            _ => self.on_update(message),
        };
        self.revision += u64::from(has_changed);
        if let Some(before) = before {
            for api::quests::Quest { name, stage, done, .. } in self.quests(tables) {
                // One that is done when it is first heard of was done on an earlier visit.
                if before
                    .iter()
                    .find(|it| it.name == name)
                    .map_or(!done, |it| (&it.stage, it.done) != (&stage, done))
                {
                    out.event(api::Event::QuestChanged { name, stage, done });
                }
            }
        }
        if level.is_some_and(|level| self.stats.level > level) {
            out.event(api::Event::LevelGained { level: self.stats.level });
        }
    }

    /// What a server would now say of the character's figures.
    pub(crate) fn description(&self, now: f64) -> PlayerDescription {
        let vital = |it: Vital| {
            let rules::stats::Stat { start, ranks, xp } = self.stats.vitals[it.index()];
            wire::Vital { ranks, start, xp, current: self.vitals[it.index()] }
        };
        let mut description = PlayerDescription {
            attributes: self.stats.attributes.map(Into::into),
            vitals: Vital::ALL.map(vital),
            skills: self.stats.skills.iter().map(|(&id, &skill)| (id, skill.into())).collect(),
            enchantments: self.enchantments.described(now),
            ..PlayerDescription::default()
        };
        description.properties.ints =
            self.ints.iter().map(|(&key, &it)| (IntKey(key), it)).collect();
        description
    }

    fn describe(&mut self, player: &PlayerDescription, now: f64) {
        let properties = &player.properties;
        *self = Self {
            vitals: player.vitals.map(|vital| vital.current),
            spells: player.spells.entries.iter().map(|&(spell, _)| spell).collect(),
            last_corpse: properties.positions.get(PositionKey::LAST_CORPSE).copied(),
            is_described: true,
            revision: self.revision,
            ..Self::default()
        };
        self.stats.attributes = player.attributes.map(Into::into);
        self.stats.vitals = player.vitals.map(Into::into);
        self.stats.skills = player.skills.entries.iter().map(|&(id, it)| (id, it.into())).collect();
        properties.ints.entries.iter().for_each(|&(key, value)| self.set_int(key, value));
        properties.longs.entries.iter().for_each(|&(key, value)| self.set_long(key, value));
        let wire::Enchantments { multiplying, adding, cooldowns, vitae } = &player.enchantments;
        for &enchantment in multiplying.iter().chain(adding).chain(cooldowns).chain(vitae) {
            self.enchantments.add(enchantment, now);
        }
    }

    /// Returns whether the message concerned the character.
    fn on_update(&mut self, message: &ServerMessage) -> bool {
        use ServerMessage as M;
        let mut is_fresh = |key: u32, counter: u8| {
            if self.counters.len() >= MAX_ENTRIES {
                return false;
            }
            let last = self.counters.entry((message.tag(), key)).or_insert(counter);
            let overtaken = (1..=MAX_OVERTAKEN).contains(&last.wrapping_sub(counter));
            *last = if overtaken { *last } else { counter };
            !overtaken
        };
        match *message {
            M::VitalCurrent { counter, vital: Current(vital), value }
                if is_fresh(vital as u32, counter) =>
            {
                self.vitals[vital.index()] = value;
            }
            M::PrivateVital { counter, vital, value } if is_fresh(vital as u32, counter) => {
                self.stats.vitals[vital.index()] = value.into();
                self.vitals[vital.index()] = value.current;
            }
            M::PrivateAttribute { counter, attribute, value }
                if is_fresh(attribute as u32, counter) =>
            {
                self.stats.attributes[attribute.index()] = value.into();
            }
            M::PrivateSkill { counter, skill, value } if is_fresh(skill.0, counter) => {
                self.stats.skills.insert(skill, value.into());
            }
            M::PrivateInt { counter, key, value } if is_fresh(key.0, counter) => {
                self.set_int(key, value)
            }
            M::PrivateLong { counter, key, value } if is_fresh(key.0, counter) => {
                self.set_long(key, value)
            }
            M::PrivatePosition { key: PositionKey::LAST_CORPSE, value, .. } => {
                self.last_corpse = Some(value)
            }
            _ => return false,
        }
        true
    }

    fn set_int(&mut self, key: IntKey, value: i32) {
        self.ints.insert(key.0, value);
        self.stats.level = self.int(IntKey::LEVEL);
        self.stats.skill_credits = self.int(IntKey::SKILL_CREDITS);
    }

    fn set_long(&mut self, key: LongKey, value: i64) {
        match key {
            LongKey::TOTAL_XP => self.stats.total_xp = value.max(0).cast_unsigned(),
            LongKey::UNSPENT_XP => self.stats.unassigned_xp = value.max(0).cast_unsigned(),
            _ => {}
        }
    }

    fn expire(&mut self, id: wire::SpellLayer, tables: &Tables, out: &mut Output) {
        if self.enchantments.remove(id).is_some_and(|it| it.kind & wire::Enchantment::COOLDOWN == 0)
        {
            let (spell, name) = (id.spell.into(), plain(&tables.spell_name(id.spell.into())));
            out.say(api::chat::Channel::Magic, &format!("{name} has worn off."));
            out.event(api::Event::EnchantmentEnded { spell, name });
        }
    }

    fn on_event(&mut self, event: &Event, tables: &Tables, out: &mut Output) -> bool {
        let (now, enchantments) = (out.now.seconds(), &mut self.enchantments);
        match event {
            Event::PlayerDescription(player) => self.describe(player, now),
            Event::UpdateEnchantment(it) => enchantments.add(*it, now),
            Event::UpdateEnchantments(all) => all.iter().for_each(|it| enchantments.add(*it, now)),
            Event::RemoveEnchantment(id) => self.expire(*id, tables, out),
            Event::RemoveEnchantments(ids) => {
                ids.iter().for_each(|&id| self.expire(id, tables, out))
            }
            Event::DispelEnchantment(id) => _ = enchantments.remove(*id),
            Event::DispelEnchantments(ids) => {
                ids.iter().for_each(|&id| _ = enchantments.remove(id))
            }
            Event::PurgeEnchantments => enchantments.purge(),
            Event::PurgeBadEnchantments => enchantments.purge_harmful(),
            Event::SpellLearned(it) if self.spells.insert(it.spell.into()) => {
                out.event(api::Event::SpellLearned {
                    spell: it.spell.into(),
                    name: plain(&tables.spell_name(it.spell.into())),
                });
            }
            Event::SpellForgotten(it) => _ = self.spells.remove(&it.spell.into()),
            Event::CharacterTitle { current, titles, .. } => {
                self.title = *current;
                self.titles = titles.iter().take(MAX_ENTRIES).copied().collect();
            }
            &Event::TitleGained { title, shown } if self.titles.len() < MAX_ENTRIES => {
                self.title = if shown { title } else { self.title };
                if self.titles.insert(title) {
                    out.event(api::Event::TitleGained { name: plain(&tables.title_name(title)) });
                }
            }
            Event::Contracts(trackers) => {
                self.contracts = trackers.entries.iter().copied().collect()
            }
            Event::Contract { tracker, delete: true, .. } => {
                _ = self.contracts.remove(&tracker.contract)
            }
            Event::Contract { tracker, .. } if self.contracts.len() < MAX_ENTRIES => {
                let before = self.contracts.insert(tracker.contract, *tracker);
                if before.is_none_or(|it| it.stage != tracker.stage)
                    && quests::stage_name(tables, tracker.contract).is_none()
                {
                    let name = sheet::contract(tables, tracker).name;
                    out.event(api::Event::ContractChanged { name, stage: tracker.stage });
                }
            }
            _ => return false,
        }
        true
    }
}
