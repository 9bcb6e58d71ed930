//! The spells that a character knows, its spell bars, and the components that it wants to keep.

use rules::magic;
use types::ObjectId;
use wire::Action;

use crate::{
    advancement::change_character, failure::Failure, shard::Shard, transaction::Transaction,
};

const MAX_COMPONENTS_WANTED: u32 = 5000;

pub(crate) fn change(shard: &mut Shard, id: ObjectId, action: &Action) {
    change_character(shard, id, |tx| {
        let (tables, sheet) = (tx.tables(), tx.sheet_mut(id));
        match *action {
            Action::ForgetSpell { spell } => {
                sheet.spells.remove(&spell);
                sheet.spell_bars.iter_mut().for_each(|bar| bar.retain(|&it| it != spell));
            }
            Action::AddToSpellBar { spell, position, bar } if sheet.spells.contains(&spell) => {
                if let Some(bar) =
                    sheet.spell_bars.get_mut(bar as usize).filter(|it| !it.contains(&spell))
                {
                    bar.insert(bar.len().min(position as usize), spell);
                }
            }
            Action::RemoveFromSpellBar { spell, bar } => sheet
                .spell_bars
                .get_mut(bar as usize)
                .into_iter()
                .for_each(|bar| bar.retain(|&it| it != spell)),
            Action::SetComponentLevel { class, level: 0 } => {
                _ = sheet.components_wanted.remove(&class)
            }
            Action::SetComponentLevel { class, level }
                if tables.component_classes.values().any(|&it| it == class) =>
            {
                sheet.components_wanted.insert(class, level.min(MAX_COMPONENTS_WANTED));
            }
            _ => {}
        }
        Ok(())
    });
}

/// From a scroll.
pub(crate) fn learn(tx: &mut Transaction<'_>, id: ObjectId, key: u32) -> Result<(), Failure> {
    let tables = tx.tables();
    let spell = tables.spells.get(&key).ok_or(Failure::code(wire::WeenieError::UNKNOWN_SPELL))?;
    let (skill, figures) = (magic::skill(spell), tx.figures(id));
    if let Some(least) = magic::skill_to_learn(spell)
        .filter(|&it| !figures.stats.is_trained(skill) || figures.skill(skill).current < it)
    {
        let name = tables.stat_name(types::stats::StatId::Skill(skill));
        return Err(Failure::words(format!(
            "To learn {} you need {name} trained, and at {least}.",
            spell.name
        )));
    }
    tx.sheet_mut(id)
        .spells
        .insert(key)
        .then_some(())
        .ok_or(Failure::words(format!("You know {} already.", spell.name)))
}
