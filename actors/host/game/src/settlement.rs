//! Tells of each transaction that the store has answered for, by its purpose.

use crate::{
    allegiance, chests, corpses,
    effect::Effect,
    failure::Failure,
    giving, inventory, item_news, item_use,
    purpose::Purpose,
    salvage,
    shard::Shard,
    sheet_news, stances,
    story::{self, Deed},
    story_news,
    supplies::Supplies,
    trade,
    transactions::Settled,
    usables::Usables,
    vendors::Vendors,
};

pub(crate) fn settle(
    shard: &mut Shard,
    usables: &mut Usables,
    supplies: &Supplies,
    vendors: &mut Vendors,
    Settled { purpose, steps, characters, destroyed, generators }: Settled,
) {
    let sheets: Vec<_> =
        characters.into_iter().filter_map(|id| Some((id, shard.refresh_player(id)?))).collect();
    generators.into_iter().for_each(|id| chests::show(shard, usables, supplies, id));
    let (outcome, is_saved) = (steps.as_deref().map_err(|&refusal| refusal), steps.is_ok());
    match purpose {
        Purpose::Supply => item_news::tell(shard, outcome.unwrap_or_default()),
        Purpose::Corpse(corpse) => {
            item_news::tell(shard, outcome.unwrap_or_default());
            corpses::settle(shard, corpse);
        }
        Purpose::Oath { vassal, patron } => allegiance::settle(shard, vassal, patron, is_saved),
        Purpose::CreateCharacter { requester, character } => {
            shard.names.extend(is_saved.then(|| (character.id, character.name.clone())));
            shard.effects.push(Effect::Created { requester, character, is_saved })
        }
        Purpose::DeleteCharacter { requester, character } => {
            shard.names.retain(|&id, _| !is_saved || id != character.id);
            shard.effects.push(Effect::Deleted { requester, character, is_saved })
        }
        Purpose::Move { player, request, gesture } => {
            inventory::settle(shard, player, request, gesture, outcome)
        }
        Purpose::Give(handover) => {
            if let Some((played, steps)) = giving::settle(shard, handover, outcome) {
                story_news::tell(shard, usables, played, steps);
            }
        }
        Purpose::Scene(played) => match outcome {
            Ok(steps) => story_news::tell(shard, usables, played, steps),
            Err(refusal) => Failure::from(refusal).tell(&mut shard.objects, played.player),
        },
        Purpose::Use(done) => item_use::settle(shard, done, outcome),
        Purpose::Deal(deal) => vendors.settle(shard, deal, outcome),
        Purpose::Trade(players) => trade::settle(shard, players, outcome),
        Purpose::Salvage { player, result } => salvage::settle(shard, player, result, outcome),
        Purpose::Sheet(player) => match outcome {
            Ok(steps) => item_news::tell(shard, steps),
            Err(refusal) => Failure::from(refusal).tell(&mut shard.objects, player),
        },
    }
    for (id, before) in sheets {
        sheet_news::tell(shard, id, &before);
        stances::follow_equipment(shard, id);
        if is_saved {
            story::on_deed(shard, id, Deed::Stand);
        }
    }
    destroyed.into_iter().for_each(|item| shard.item_counters.forget(item));
}
