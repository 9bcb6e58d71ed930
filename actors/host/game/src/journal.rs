//! Keeps a client told of its character's quests. Each stage is one of the protocol's contracts.
//!
//! They are worked out afresh after each change, so they follow the flags and an edited story alike.

use std::collections::BTreeMap;

use content::story::{Progress, Quest, Trigger};
use records::Sheet;
use types::ObjectId;
use wire::{ContractTracker, Event};

use crate::{
    contracts::{COUNTED, DONE, UNDER_WAY},
    shard::Shard,
    story,
};

pub(crate) fn update(shard: &mut Shard, id: ObjectId) {
    if !shard.players.contains_key(&id) {
        return;
    }
    let (state, quests) = (shard.transactions.committed(), &shard.content.story.quests);
    let now: BTreeMap<_, _> = story::with_progress(state, id, |progress| {
        quests.iter().flat_map(|it| stages(it, progress, &state.sheets[&id])).collect()
    });
    let before = std::mem::replace(&mut shard.player_mut(id).journal, now.clone());

    // A new stage comes before the end of the last, or the quest would seem done in between.
    let mut news: Vec<_> = now
        .iter()
        .filter(|(key, stage)| before.get(key) != Some(stage))
        .map(|it| (it, false))
        .collect();
    news.sort_by_key(|&((_, &stage), _)| stage == DONE);
    news.extend(before.iter().filter(|(key, _)| !now.contains_key(key)).map(|it| (it, true)));
    for ((&contract, &stage), delete) in news {
        let tracker = tracker(contract, stage);
        shard.objects.event(id, Event::Contract { tracker, delete, show: false });
    }
}

pub(crate) fn tracker(contract: u32, stage: u32) -> ContractTracker {
    ContractTracker { version: 1, contract, stage, ..ContractTracker::default() }
}

/// The contracts of those that have been played and of the current one, each with the protocol's stage.
fn stages(quest: &Quest, progress: Progress<'_>, sheet: &Sheet) -> Vec<(u32, u32)> {
    let played =
        quest.stages.iter().filter(|it| sheet.flags.contains(&it.scene.flag)).map(|it| (it, DONE));
    let current = quest.current(progress).map(|stage| match stage.scene.trigger {
        Trigger::Kill { count: 2.., .. } => {
            (stage, COUNTED + sheet.tallies.get(&stage.scene.flag).unwrap_or(&0))
        }
        _ => (stage, UNDER_WAY),
    });
    played.chain(current).filter_map(|(stage, state)| Some((stage.contract?, state))).collect()
}
