//! Asking a player to say yes or no.

use std::time::Duration;

use types::ObjectId;
use wire::{ChatType, Event};

use crate::{
    proposal::Proposal,
    shard::{Shard, Task},
};

const ANSWER_LIMIT: Duration = Duration::from_secs(30);

/// For a fellowship or an oath, the text is just the asker's name.
pub(crate) fn ask(shard: &mut Shard, id: ObjectId, proposal: Proposal, text: String) {
    match shard.proposals.open(id, proposal.clone()) {
        Some(context) => {
            shard.objects.event(id, Event::Confirm { kind: proposal.kind(), context, text });
            shard.after(ANSWER_LIMIT, Task::WithdrawQuestion(id, context));
        }
        None => tell_asker(shard, id, &proposal, "is busy with another question"),
    }
}

/// Returns the proposal if its answer leads to something, and its asker is still there.
pub(crate) fn on_answer(
    shard: &mut Shard,
    id: ObjectId,
    context: u32,
    yes: bool,
) -> Option<Proposal> {
    let (_, proposal) = shard.proposals.close(id, Some(context))?;
    if !yes {
        tell_asker(shard, id, &proposal, "has declined");
    }
    let counts = yes || matches!(proposal, Proposal::Choice { .. });
    (counts && proposal.asker().is_none_or(|asker| shard.players.contains_key(&asker)))
        .then_some(proposal)
}

pub(crate) fn withdraw(shard: &mut Shard, id: ObjectId, context: Option<u32>) {
    if let Some((context, proposal)) = shard.proposals.close(id, context) {
        shard.objects.event(id, Event::ConfirmExpired { kind: proposal.kind(), context });
        tell_asker(shard, id, &proposal, "did not answer");
    }
}

fn tell_asker(shard: &mut Shard, asked: ObjectId, proposal: &Proposal, what: &str) {
    if let Some(asker) = proposal.asker() {
        shard.objects.text(asker, ChatType::BROADCAST, format!("{} {what}.", shard.name_of(asked)));
    }
}
