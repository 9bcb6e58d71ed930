//! Earning experience and titles, and spending experience and credits.

use records::Vitae;
use rules::{
    advancement::{self, Refusal},
    enchantments::vitae_point_cost,
};
use types::{
    ObjectId,
    stats::{SkillId, StatId},
};

use crate::{failure::Failure, purpose::Purpose, shard::Shard, transaction::Transaction};

/// Runs a transaction on a player's sheet or possessions, and tells the player if it is refused.
pub(crate) fn change_character(
    shard: &mut Shard,
    id: ObjectId,
    change: impl FnOnce(&mut Transaction<'_>) -> Result<(), Failure>,
) {
    if let Err(failure) = shard.transactions.run(|tx| change(tx).map(|()| Purpose::Sheet(id))) {
        failure.tell(&mut shard.objects, id);
    }
}

pub(crate) fn reward(tx: &mut Transaction<'_>, id: ObjectId, xp: u64, title: Option<u32>) {
    let (tables, sheet) = (tx.tables(), tx.sheet_mut(id));
    advancement::earn(&tables, &mut sheet.stats, xp);
    sheet.titles.extend(title);
    sheet.vitae = sheet.vitae.and_then(|vitae| work_off(vitae, xp));
}

/// `None` once it has gone.
fn work_off(mut vitae: Vitae, xp: u64) -> Option<Vitae> {
    vitae.pool = vitae.pool.saturating_add(xp);
    while vitae.percent < 100 {
        let cost = vitae_point_cost(vitae.percent as f32 / 100.0, vitae.death_level);
        let Some(left) = vitae.pool.checked_sub(cost) else { return Some(vitae) };
        (vitae.percent, vitae.pool) = (vitae.percent + 1, left);
    }
    None
}

pub(crate) fn raise(shard: &mut Shard, id: ObjectId, stat: StatId, xp: u32) {
    change_character(shard, id, |tx| {
        advancement::raise(&tx.tables(), &mut tx.sheet_mut(id).stats, stat, xp).map_err(explain)
    });
}

pub(crate) fn train(shard: &mut Shard, id: ObjectId, skill: SkillId, credits: u32) {
    change_character(shard, id, |tx| {
        let (tables, stats) = (tx.tables(), &mut tx.sheet_mut(id).stats);
        if advancement::training_cost(&tables, stats, skill).map_err(explain)? != credits {
            return Err(Failure::words("That is not what the skill costs in this world."));
        }
        advancement::train(&tables, stats, skill).map_err(explain)?;
        let spells = tx.entities().content().kits.spells.get(&skill).cloned();
        tx.sheet_mut(id).spells.extend(spells.into_iter().flatten());
        Ok(())
    });
}

pub(crate) fn show_title(shard: &mut Shard, id: ObjectId, title: u32) {
    change_character(shard, id, |tx| {
        if !tx.sheet(id).titles.contains(&title) {
            return Err(Failure::words("You have not earned that title."));
        }
        tx.sheet_mut(id).title = title;
        Ok(())
    });
}

fn explain(refusal: Refusal) -> Failure {
    Failure::words(match refusal {
        Refusal::NoSuchSkill => "This world has no such skill.",
        Refusal::Untrained => "You are not trained in that.",
        Refusal::AlreadyTrained => "You are trained in that already.",
        Refusal::PastLastRank { .. } => "That cannot be raised so far.",
        Refusal::TooLittleExperience { .. } => "You have too little experience.",
        Refusal::TooFewCredits { .. } => "You have too few skill credits.",
    })
}
