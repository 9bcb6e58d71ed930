//! The parts that a character's figures are made of, and what it has to spend on them.

use std::collections::BTreeMap;

use types::stats::{SkillId, StatId, Training};

use crate::Tables;

/// What a new character gets for training a skill, in ranks, and for specialising one.
const TRAINED_HEAD_START: usize = 5;
const SPECIALISED_START: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// In the order of [`types::stats::Attribute::ALL`].
    pub attributes: [Stat; 6],
    /// In the order of [`types::stats::Vital::ALL`].
    pub vitals: [Stat; 3],
    pub skills: BTreeMap<SkillId, Skill>,
    pub level: u32,
    pub total_xp: u64,
    pub unassigned_xp: u64,
    pub skill_credits: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stat {
    /// What it has before any ranks. The protocol calls a skill's `init`.
    pub start: u32,
    pub ranks: u32,
    /// The experience spent on it, which may be part of the way to the next rank.
    pub xp: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Skill {
    pub training: Training,
    pub stat: Stat,
}

impl Stats {
    /// A new character. `training` is by skill id; a skill of the table that it leaves out is
    /// untrained.
    pub fn new(
        tables: &Tables,
        attributes: [u32; 6],
        training: &[u32],
        skill_credits: u32,
    ) -> Self {
        let costs = &tables.experience.trained;
        let ranks = TRAINED_HEAD_START.min(costs.len().saturating_sub(1));
        let head_start =
            Stat { start: 0, ranks: ranks as u32, xp: *costs.get(ranks).unwrap_or(&0) };
        let skill = |id: u32| match training.get(id as usize).copied().map(Training) {
            Some(training @ Training::TRAINED) => Skill { training, stat: head_start },
            Some(training @ Training::SPECIALISED) => {
                Skill { training, stat: Stat { start: SPECIALISED_START, ..Stat::default() } }
            }
            _ => Skill { training: Training::UNTRAINED, stat: Stat::default() },
        };
        Self {
            attributes: attributes.map(|start| Stat { start, ..Stat::default() }),
            skills: tables
                .skills
                .skills
                .iter()
                .map(|it| (SkillId(it.key), skill(it.key)))
                .collect(),
            level: 1,
            skill_credits,
            ..Self::default()
        }
    }

    /// A skill that the character lacks is all zeros.
    pub fn get(&self, id: StatId) -> Stat {
        match id {
            StatId::Attribute(attribute) => self.attributes[attribute.index()],
            StatId::Vital(vital) => self.vitals[vital.index()],
            StatId::Skill(id) => self.skills.get(&id).map(|skill| skill.stat).unwrap_or_default(),
        }
    }

    pub fn get_mut(&mut self, id: StatId) -> &mut Stat {
        match id {
            StatId::Attribute(attribute) => &mut self.attributes[attribute.index()],
            StatId::Vital(vital) => &mut self.vitals[vital.index()],
            StatId::Skill(id) => &mut self.skills.entry(id).or_default().stat,
        }
    }

    pub fn training(&self, id: SkillId) -> Training {
        self.skills.get(&id).map_or(Training::ABSENT, |skill| skill.training)
    }

    /// Trained or specialised.
    pub fn is_trained(&self, id: SkillId) -> bool {
        self.training(id) >= Training::TRAINED
    }
}

impl From<wire::Attribute> for Stat {
    fn from(wire::Attribute { ranks, start, xp }: wire::Attribute) -> Self {
        Self { start, ranks, xp }
    }
}

impl From<wire::Vital> for Stat {
    fn from(wire::Vital { ranks, start, xp, .. }: wire::Vital) -> Self {
        Self { start, ranks, xp }
    }
}

impl From<wire::Skill> for Skill {
    fn from(wire::Skill { ranks, training, xp, init, .. }: wire::Skill) -> Self {
        Self { training, stat: Stat { start: init, ranks: ranks.into(), xp } }
    }
}

impl From<Stat> for wire::Attribute {
    fn from(Stat { start, ranks, xp }: Stat) -> Self {
        Self { ranks, start, xp }
    }
}

impl From<Skill> for wire::Skill {
    fn from(Skill { training, stat }: Skill) -> Self {
        Self {
            xp: stat.xp,
            ..Self::new(training, stat.start, stat.ranks.try_into().unwrap_or(u16::MAX))
        }
    }
}
