//! Contracts: a townsperson asks whether the player will take one on, and a gift fulfils it.

use rules::tables::CONTRACT_ITEM_FLAG;
use types::ObjectId;

use crate::{
    advancement::change_character, failure::Failure, proposal::Proposal, questions, shard::Shard,
    transaction::Transaction,
};

/// The protocol's stages. From the last on, they count steps.
pub(crate) const UNDER_WAY: u32 = 2;
pub(crate) const DONE: u32 = 3;
pub(crate) const COUNTED: u32 = 4;

/// Offers the first of a townsperson's contracts that the player does not have.
pub(crate) fn offer(shard: &mut Shard, id: ObjectId, townsperson: ObjectId) {
    let (name, taken) = (shard.objects[townsperson].name(), &shard.players[&id].sheet.contracts);
    let mut contracts = shard.info.tables.contracts.values();
    if let Some(contract) =
        contracts.find(|it| it.start_npc == name && !taken.contains_key(&it.key))
    {
        let text = format!("{}\n\nWill you take on \"{}\"?", contract.description, contract.name);
        questions::ask(shard, id, Proposal::Contract(contract.key), text);
    }
}

pub(crate) fn accept(shard: &mut Shard, id: ObjectId, contract: u32) {
    change_character(shard, id, |tx| {
        tx.sheet_mut(id).contracts.entry(contract).or_insert(UNDER_WAY);
        Ok(())
    });
}

pub(crate) fn abandon(shard: &mut Shard, id: ObjectId, contract: u32) {
    change_character(shard, id, |tx| {
        let taken = tx.sheet_mut(id).contracts.remove(&contract);
        taken.map(drop).ok_or(Failure::words("That cannot be given up."))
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
