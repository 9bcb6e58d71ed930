//! Gathers the contracts of one name into a quest.

use std::collections::BTreeMap;

use api::quests::Quest;
use rules::{
    Tables,
    tables::{CONTRACT_STAGE_FLAG, STAGE_PREFIX},
};
use types::{CellId, Position};
use wire::ContractTracker;

use super::sheet;
use crate::output::plain;

const DONE: u32 = 3;

/// `None` for an ordinary contract.
pub(super) fn stage_name(tables: &Tables, contract: u32) -> Option<&str> {
    tables
        .contracts
        .get(&contract)?
        .quest_flags
        .get(CONTRACT_STAGE_FLAG)?
        .strip_prefix(STAGE_PREFIX)
}

/// An ordinary contract is a quest of one stage.
pub(super) fn of(tables: &Tables, trackers: &BTreeMap<u32, ContractTracker>) -> Vec<Quest> {
    let mut quests = Vec::<Quest>::new();
    for tracker in trackers.values() {
        let (contract, stage) =
            (sheet::contract(tables, tracker), stage_name(tables, tracker.contract));
        let earlier = quests.pop_if(|it| stage.is_some() && it.name == contract.name);
        let mut quest =
            earlier.unwrap_or(Quest { name: contract.name, done: true, ..Quest::default() });
        let stage = stage.map_or(contract.progress.clone(), plain);
        if tracker.stage == DONE {
            quest.history.push(contract.description);
            quest.stage = if quest.done { stage } else { quest.stage };
        } else {
            let area = tables
                .contracts
                .get(&tracker.contract)
                .map(|it| &it.area)
                .filter(|it| it.cell != 0);
            let mark = area.and_then(|it| {
                Position {
                    cell: CellId(it.cell),
                    point: it.frame.origin,
                    rotation: it.frame.orientation,
                }
                .usable()
            });
            let count = (tracker.stage > DONE).then_some(contract.progress);
            quest = Quest {
                stage,
                done: false,
                goal: contract.description,
                count,
                mark: mark.map(Into::into),
                ..quest
            };
        }
        quests.push(quest);
    }
    quests
}
