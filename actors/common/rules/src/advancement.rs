//! Earning experience, and spending it and skill credits.

use types::stats::{SkillId, StatId, Training};

use crate::{
    Stats, Tables,
    stats::{Skill, Stat},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchSkill,
    Untrained,
    AlreadyTrained,
    /// Only so many more can be gained.
    PastLastRank {
        left: u32,
    },
    TooLittleExperience {
        needed: u32,
    },
    TooFewCredits {
        needed: u32,
    },
}

/// The experience that brings a stat up by so many ranks, whether or not the character has it.
pub fn cost(tables: &Tables, stats: &Stats, id: StatId, ranks: u32) -> Result<u32, Refusal> {
    let (totals, stat) = (totals(tables, stats, id)?, stats.get(id));
    let total = totals.get((ranks_of(totals, stat) as usize).saturating_add(ranks as usize));
    total.map(|total| total.saturating_sub(stat.xp)).ok_or_else(|| past_last_rank(totals, stat))
}

/// How many ranks of a stat all the unassigned experience would buy.
pub fn affordable_ranks(tables: &Tables, stats: &Stats, id: StatId) -> u32 {
    let (Ok(totals), stat) = (totals(tables, stats, id), stats.get(id)) else { return 0 };
    let budget = stats.unassigned_xp.saturating_add(stat.xp.into());
    reached(totals, budget).saturating_sub(ranks_of(totals, stat))
}

/// Spends experience on a stat. It need not complete a rank.
pub fn raise(tables: &Tables, stats: &mut Stats, id: StatId, xp: u32) -> Result<(), Refusal> {
    let (totals, stat) = (totals(tables, stats, id)?, stats.get(id));
    let spent = stat.xp.checked_add(xp).filter(|spent| Some(spent) <= totals.last());
    let spent = Stat { xp: spent.ok_or_else(|| past_last_rank(totals, stat))?, ..stat };
    let left = stats.unassigned_xp.checked_sub(xp.into());
    stats.unassigned_xp = left.ok_or(Refusal::TooLittleExperience { needed: xp })?;
    *stats.get_mut(id) = Stat { ranks: ranks_of(totals, spent), ..spent };
    Ok(())
}

/// The credits that training a skill takes, whether or not the character has them.
pub fn training_cost(tables: &Tables, stats: &Stats, id: SkillId) -> Result<u32, Refusal> {
    let cost = tables.skill(id).and_then(|skill| skill.trained_cost.try_into().ok());
    if stats.is_trained(id) {
        Err(Refusal::AlreadyTrained)
    } else {
        cost.ok_or(Refusal::NoSuchSkill)
    }
}

pub fn train(tables: &Tables, stats: &mut Stats, id: SkillId) -> Result<(), Refusal> {
    let needed = training_cost(tables, stats, id)?;
    let left = stats.skill_credits.checked_sub(needed);
    stats.skill_credits = left.ok_or(Refusal::TooFewCredits { needed })?;
    stats.skills.insert(id, Skill { training: Training::TRAINED, stat: Stat::default() });
    Ok(())
}

/// Adds experience, with the levels and credits that it brings. None is gained past the last level.
pub fn earn(tables: &Tables, stats: &mut Stats, xp: u64) {
    let dat::Experience { level: totals, skill_credits, .. } = &tables.experience;
    let gained = xp.min(totals.last().map_or(0, |last| last.saturating_sub(stats.total_xp)));
    stats.total_xp += gained;
    stats.unassigned_xp = stats.unassigned_xp.saturating_add(gained);
    let level = reached(totals, stats.total_xp).max(stats.level);
    let credits = skill_credits.iter().take(level as usize + 1).skip(stats.level as usize + 1);
    stats.skill_credits = credits.fold(stats.skill_credits, |sum, &it| sum.saturating_add(it));
    stats.level = level;
}

/// The total experience at which this level begins, and the next. `None` at the last level.
pub fn level_span(tables: &Tables, level: u32) -> Option<[u64; 2]> {
    tables.experience.level.get(level as usize..)?.first_chunk().copied()
}

/// The total experience for each number of ranks.
fn totals<'a>(tables: &'a Tables, stats: &Stats, id: StatId) -> Result<&'a [u32], Refusal> {
    let experience = &tables.experience;
    match id {
        StatId::Attribute(_) => Ok(&experience.attribute),
        StatId::Vital(_) => Ok(&experience.vital),
        StatId::Skill(id) => match stats.training(id) {
            Training::SPECIALISED => Ok(&experience.specialised),
            Training::TRAINED => Ok(&experience.trained),
            _ => Err(Refusal::Untrained),
        },
    }
}

/// The highest index whose total does not exceed `xp`.
fn reached<T: Copy + Into<u64>>(totals: &[T], xp: u64) -> u32 {
    totals.partition_point(|&total| total.into() <= xp).saturating_sub(1) as u32
}

/// Ranks that were given, or bought before a world's tables changed, are never lost.
fn ranks_of(totals: &[u32], stat: Stat) -> u32 {
    reached(totals, stat.xp.into()).max(stat.ranks)
}

fn past_last_rank(totals: &[u32], stat: Stat) -> Refusal {
    let last = totals.len().saturating_sub(1) as u32;
    Refusal::PastLastRank { left: last.saturating_sub(ranks_of(totals, stat)) }
}

#[cfg(test)]
mod tests {
    use types::stats::Attribute;

    use super::*;

    const STRENGTH: StatId = StatId::Attribute(Attribute::Strength);
    const LOCKPICK: StatId = StatId::Skill(SkillId::LOCKPICK);

    /// With the first entries of retail's attribute table, and no more.
    fn newcomer(xp: u64, credits: u32) -> (Tables, Stats) {
        let mut tables = Tables::default();
        tables.experience.attribute = vec![0, 110, 277, 501, 784];
        let stats = Stats { unassigned_xp: xp, ..Stats::new(&tables, [50; 6], &[], credits) };
        (tables, stats)
    }

    #[test]
    fn experience_need_not_complete_a_rank() {
        let (tables, mut stats) = newcomer(600, 0);
        raise(&tables, &mut stats, STRENGTH, 300).unwrap();
        assert_eq!((stats.get(STRENGTH).ranks, stats.unassigned_xp), (2, 300));
        assert_eq!([1, 2].map(|ranks| cost(&tables, &stats, STRENGTH, ranks)), [Ok(201), Ok(484)]);
        assert_eq!(affordable_ranks(&tables, &stats, STRENGTH), 1);
    }

    #[test]
    fn what_is_refused_changes_nothing() {
        let (tables, before) = newcomer(600, 5);
        let stats = &mut before.clone();
        let past = Refusal::PastLastRank { left: 4 };
        assert_eq!(
            raise(&tables, stats, STRENGTH, 601),
            Err(Refusal::TooLittleExperience { needed: 601 })
        );
        assert_eq!([785, u32::MAX].map(|xp| raise(&tables, stats, STRENGTH, xp)), [Err(past); 2]);
        assert_eq!(
            [5, u32::MAX].map(|ranks| cost(&tables, stats, STRENGTH, ranks)),
            [Err(past); 2]
        );
        assert_eq!(raise(&tables, stats, LOCKPICK, 1), Err(Refusal::Untrained));
        assert_eq!(
            train(&tables, stats, SkillId::LOCKPICK),
            Err(Refusal::TooFewCredits { needed: 6 })
        );
        assert_eq!(train(&tables, stats, SkillId(999)), Err(Refusal::NoSuchSkill));
        assert_eq!(*stats, before);
    }

    #[test]
    fn a_skill_is_trained_once_and_starts_with_no_ranks() {
        let (tables, mut stats) = newcomer(600, 14);
        train(&tables, &mut stats, SkillId::LOCKPICK).unwrap();
        assert_eq!((stats.skill_credits, stats.get(LOCKPICK)), (8, Stat::default()));
        assert_eq!(train(&tables, &mut stats, SkillId::LOCKPICK), Err(Refusal::AlreadyTrained));
        assert_eq!(cost(&tables, &stats, LOCKPICK, 5), Ok(526));
    }

    #[test]
    fn levels_and_credits_come_as_they_did_from_ace() {
        let tables = Tables::load(&dat::DatSet::open(fixtures::path("gameplay/dat")).unwrap());
        let mut stats = Stats::new(&tables, [50; 6], &[], 8);
        earn(&tables, &mut stats, 76_415);
        assert_eq!((stats.level, stats.skill_credits, stats.unassigned_xp), (7, 14, 76_415));
        assert_eq!(level_span(&tables, 7), Some([58_500, 91_000]));

        earn(&tables, &mut stats, u64::MAX);
        assert_eq!(Some(&stats.total_xp), tables.experience.level.last());
        assert_eq!(level_span(&tables, stats.level), None);
    }
}
