//! Breaking items into bags of their materials.

use std::collections::BTreeMap;

use content::Effect;
use records::Properties;
use rules::salvage::Salvage;
use types::{ObjectId, stats::SkillId};
use wire::{Event, SalvageResult, SalvageYield, WeenieError};

use crate::{
    failure::Failure,
    item_news,
    placement::To,
    purpose::Purpose,
    shard::Shard,
    step::Step,
    transaction::{Refusal, Transaction},
};

pub(crate) fn begin(shard: &mut Shard, id: ObjectId, tool: ObjectId, items: &[ObjectId]) {
    let result = shard
        .transactions
        .run(|tx| Ok(Purpose::Salvage { player: id, result: salvage(tx, id, tool, items)? }));
    if let Err::<(), Failure>(failure) = result {
        failure.tell(&mut shard.objects, id);
    }
}

pub(crate) fn settle(
    shard: &mut Shard,
    id: ObjectId,
    result: SalvageResult,
    outcome: Result<&[Step], Refusal>,
) {
    match outcome {
        Ok(steps) => {
            item_news::tell(shard, steps);
            shard.objects.event(id, Event::Salvaged(result));
        }
        Err(refusal) => Failure::from(refusal).tell(&mut shard.objects, id),
    }
}

/// Unlike ACE, it destroys nothing unless every item is suitable.
fn salvage(
    tx: &mut Transaction<'_>,
    id: ObjectId,
    tool: ObjectId,
    items: &[ObjectId],
) -> Result<SalvageResult, Failure> {
    let tool = tx.carried(id, tool)?;
    if tx.entities().kind(&tool).effect != Some(Effect::Salvage) {
        return Err(Failure::error(WeenieError::NOT_A_SALVAGE_TOOL));
    }
    let (content, skill) =
        (tx.entities().content().clone(), tx.figures(id).skill(SkillId::SALVAGING).current);
    let mut by_material = BTreeMap::<u32, Salvage>::new();
    for &item in items {
        let item = tx.carried(id, item)?;
        let kind = tx.entities().kind(&item);
        let suitable = kind
            .material
            .zip(kind.workmanship)
            .filter(|it| !kind.attuned && content.items.salvage_bag(it.0).is_some());
        let (material, workmanship) = suitable
            .ok_or_else(|| Failure::words(format!("The {} cannot be salvaged.", kind.name)))?;
        by_material.entry(material).or_default().mix(Salvage::of_items(
            skill,
            workmanship.into(),
            item.count,
        ));
        tx.destroy(item.id, None)?;
    }
    let mut yields = Vec::new();
    for (material, salvage) in by_material {
        let (name, kind) = content.items.salvage_bag(material).ok_or(Refusal::NoSuchItem)?;
        for bag in salvage.bags(kind.uses.map_or(1, u32::from)) {
            let properties = Properties {
                uses: bag.units.try_into().ok(),
                workmanship: Some(bag.workmanship),
                ..Properties::default()
            };
            tx.create_with(name, 1, properties, To::Character(id))?;
        }
        yields.push(SalvageYield {
            material,
            workmanship: salvage.workmanship.into(),
            units: salvage.units,
        });
    }
    Ok(SalvageResult {
        skill: SkillId::SALVAGING,
        not_salvaged: Vec::new(),
        yields,
        bonus_percent: 0,
    })
}
