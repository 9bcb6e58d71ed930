//! Contracts: a townsperson asks whether the player will take one on, and a gift fulfils it.

use std::{collections::BTreeMap, time::Duration};

use rules::tables::CONTRACT_ITEM_FLAG;
use types::ObjectId;
use wire::{ConfirmKind, Event};

use crate::{
    advancement::change_sheet,
    shard::{Shard, Task},
    transaction::Transaction,
};

const UNDER_WAY: u32 = 2;
const DONE: u32 = 3;
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

/// The question that each player has open: its context, and the contract that it offers.
#[derive(Default)]
pub(crate) struct Offers {
    open: BTreeMap<ObjectId, (u32, u32)>,
    asked: u32,
}

impl Offers {
    /// Offers the first of a townsperson's contracts that the player does not have.
    pub(crate) fn offer(&mut self, shard: &mut Shard, id: ObjectId, townsperson: ObjectId) {
        let (name, taken) =
            (shard.objects[townsperson].name(), &shard.players[&id].sheet.contracts);
        let mut contracts = shard.info.tables.contracts.values();
        let contract = contracts.find(|it| it.start_npc == name && !taken.contains_key(&it.key));
        let Some(contract) = contract.filter(|_| !self.open.contains_key(&id)) else { return };
        self.asked = self.asked.wrapping_add(1);
        self.open.insert(id, (self.asked, contract.key));
        let text = format!("{}\n\nWill you take on \"{}\"?", contract.description, contract.name);
        shard
            .objects
            .event(id, Event::Confirm { kind: ConfirmKind::YES_OR_NO, context: self.asked, text });
        shard.after(ANSWER_LIMIT, Task::WithdrawQuestion(id, self.asked));
    }

    pub(crate) fn on_answer(&mut self, shard: &mut Shard, id: ObjectId, context: u32, yes: bool) {
        if let Some(contract) = self.close(id, context).filter(|_| yes) {
            change_sheet(shard, id, |tx| {
                tx.sheet_mut(id).contracts.entry(contract).or_insert(UNDER_WAY);
                Ok(())
            });
        }
    }

    pub(crate) fn withdraw(&mut self, shard: &mut Shard, id: ObjectId, context: u32) {
        if self.close(id, context).is_some() {
            shard
                .objects
                .event(id, Event::ConfirmExpired { kind: ConfirmKind::YES_OR_NO, context });
        }
    }

    pub(crate) fn forget(&mut self, id: ObjectId) {
        self.open.remove(&id);
    }

    fn close(&mut self, id: ObjectId, context: u32) -> Option<u32> {
        self.open.get(&id).filter(|open| open.0 == context)?;
        self.open.remove(&id).map(|(_, contract)| contract)
    }
}

pub(crate) fn abandon(shard: &mut Shard, id: ObjectId, contract: u32) {
    change_sheet(shard, id, |tx| {
        tx.sheet_mut(id).contracts.remove(&contract);
        Ok(())
    });
}

/// Finishes each of a player's contracts that asks for this kind of item to be given to `recipient`.
pub(crate) fn fulfil(tx: &mut Transaction<'_>, id: ObjectId, recipient: &str, kind: &str) {
    let tables = tx.tables();
    let asks_for_it = |it: &dat::Contract| {
        it.quest_flags.get(CONTRACT_ITEM_FLAG).is_some_and(|item| item == kind)
    };
    for contract in
        tables.contracts.values().filter(|it| it.end_npc == recipient && asks_for_it(it))
    {
        tx.sheet_mut(id).contracts.entry(contract.key).and_modify(|stage| *stage = DONE);
    }
}
