//! Who gets what a player earns: its fellows, its patrons, and the skill that it has just used.

use std::time::Duration;

use rules::{advancement, company};
use types::{
    ObjectId,
    stats::{SkillId, StatId},
};

use crate::{
    advancement::{change_character, reward},
    allegiance::Tree,
    fellowship,
    shard::Shard,
    transaction::Transaction,
};

const PRACTICE_INTERVAL: Duration = Duration::from_secs(15 * 60);

/// What each fellow gets of what a player in the world has earned.
pub(crate) fn share(shard: &Shard, earner: ObjectId, xp: u64) -> Vec<(ObjectId, u64)> {
    let shared = shard.fellowships.of(earner).and_then(|fellowship| {
        let cost = |id: &ObjectId| {
            let span =
                advancement::level_span(&shard.info.tables, shard.players[id].sheet.stats.level);
            span.map_or(1, |[from, to]| to - from)
        };
        let costs: Vec<_> = fellowship.members.iter().map(cost).collect();
        let shares = company::shares(fellowship::sharing(shard, fellowship), &costs)?;
        let each = |(&id, share): (&ObjectId, f64)| {
            let nearness =
                company::nearness(&shard.objects[earner].position, &shard.objects[id].position);
            (id, (xp as f64 * share * nearness).round_ties_even() as u64)
        };
        Some(fellowship.members.iter().zip(shares).map(each).collect())
    });
    shared.unwrap_or_else(|| vec![(earner, xp)])
}

/// Gives experience, and passes some up through each patron who has reached its vassal's level.
pub(crate) fn earn(tx: &mut Transaction<'_>, id: ObjectId, mut xp: u64) {
    reward(tx, id, xp, None);
    let (chain, mut tree): (Vec<_>, _) = (tx.state().chain_of_patrons(id).collect(), None);
    for (&vassal, &patron) in chain.iter().zip(&chain[1..]) {
        if xp == 0 || tx.sheet(patron).stats.level < tx.sheet(vassal).stats.level {
            break;
        }
        let vassals = tree.get_or_insert_with(|| Tree::of(tx.state())).vassals(patron).len();
        let (loyalty, leadership) = (
            tx.figures(vassal).skill(SkillId::LOYALTY),
            tx.figures(patron).skill(SkillId::LEADERSHIP),
        );
        let [generated, received] =
            company::pass_up(xp, loyalty.current, leadership.current, vassals, vassal == id);
        let passed_up = &mut tx.sheet_mut(vassal).passed_up;
        *passed_up = passed_up.saturating_add(generated);
        reward(tx, patron, received, None);
        xp = received;
    }
}

/// A trained skill that succeeds against more than before, or after a long time, learns from it.
pub(crate) fn practise(shard: &mut Shard, id: ObjectId, skill: SkillId, difficulty: u32) {
    let now = shard.now;
    let Some(player) = shard.players.get_mut(&id).filter(|it| it.sheet.stats.is_trained(skill))
    else {
        return;
    };
    let (hardest, since) = player
        .practice
        .get(&skill)
        .map_or((0, PRACTICE_INTERVAL), |&(hardest, at)| (hardest, now - at));
    if difficulty <= hardest && since < PRACTICE_INTERVAL {
        return;
    }
    player.practice.insert(skill, (difficulty, now));
    let xp = (difficulty as f32 * since.div_duration_f32(PRACTICE_INTERVAL).min(1.0)) as u32;
    if xp > 0 {
        change_character(shard, id, |tx| {
            reward(tx, id, xp.into(), None);
            // A skill at its last rank leaves the experience unspent.
            advancement::raise(&tx.tables(), &mut tx.sheet_mut(id).stats, StatId::Skill(skill), xp)
                .ok();
            Ok(())
        });
    }
}
