//! Carries players' requests to the gate actor, and its answers back.

use std::{collections::BTreeMap, time::Duration};

use records::gates::Asker;
use types::{
    ObjectId,
    gate::{GateAction, GateListing, GateNews, GateOutcome, GateRequest},
};
use wire::{ChatType, ServerMessage};

use crate::{allowance::Allowances, effect::Effect, shard::Shard};

const MAX_UNANSWERED: usize = 64;
/// A change costs a write to the disk, and news for every onlooker. Admins are not charged.
const CHANGE_COST: Duration = Duration::from_millis(200);
const MAX_CHANGE_DEBT: Duration = Duration::from_secs(12);
/// A listing is one message, and a longer one would not fit a link's backlog.
const MAX_LISTED_GATES: usize = 5000;
/// The id of an answer to something that was not a request.
const UNASKED: u32 = 0;

#[derive(Default)]
pub(crate) struct Questions {
    open: BTreeMap<u64, Question>,
    asked: u64,
    changes_asked: Allowances,
}

struct Question {
    player: ObjectId,
    /// `None` if it was asked by a command or by using a block, and is answered in chat.
    request: Option<u32>,
}

impl Questions {
    pub(crate) fn on_request(&mut self, shard: &mut Shard, player: ObjectId, request: GateRequest) {
        self.ask(shard, Question { player, request: Some(request.id) }, request.action);
    }

    pub(crate) fn forget(&mut self, player: ObjectId) {
        self.open.retain(|_, question| question.player != player);
    }

    pub(crate) fn on_answer(
        &mut self,
        shard: &mut Shard,
        question: u64,
        outcome: Result<GateOutcome, String>,
    ) {
        if let Some(question) = self.open.remove(&question) {
            answer(shard, &question, outcome);
        }
    }

    /// One of the open questions went down with the gate actor, and there is no telling which.
    pub(crate) fn on_gates_restarted(&mut self, shard: &mut Shard) {
        for question in std::mem::take(&mut self.open).values() {
            answer(
                shard,
                question,
                Err("The gate network restarted before it answered.".to_owned()),
            );
        }
    }

    pub(crate) fn ask_in_chat(&mut self, shard: &mut Shard, player: ObjectId, action: GateAction) {
        self.ask(shard, Question { player, request: None }, action);
    }

    fn ask(&mut self, shard: &mut Shard, question: Question, action: GateAction) {
        let id = question.player;
        if self.open.values().filter(|open| open.player == id).count() >= MAX_UNANSWERED {
            return answer(
                shard,
                &question,
                Err("The gate network is still busy with your earlier requests.".to_owned()),
            );
        }
        let player = &shard.players[&id];
        let asker = Asker {
            account: player.character.account.clone(),
            is_admin: player.is_admin,
            position: Some(shard.objects[id].position),
        };
        let is_free = asker.is_admin || matches!(action, GateAction::List | GateAction::Use { .. });
        let allowances = &mut self.changes_asked;
        if !is_free
            && !allowances.try_charge(&asker.account, CHANGE_COST, MAX_CHANGE_DEBT, shard.now)
        {
            let refusal = "You are working gates too fast. Wait a moment.";
            return answer(shard, &question, Err(refusal.to_owned()));
        }
        self.asked += 1;
        self.open.insert(self.asked, question);
        shard.effects.push(Effect::AskGates { question: self.asked, asker, action });
    }
}

fn answer(
    shard: &mut Shard,
    &Question { player, request }: &Question,
    outcome: Result<GateOutcome, String>,
) {
    let opens_screen =
        matches!(outcome, Ok(GateOutcome::Dhd(_))) && shard.objects.is_waygate(player);
    if let Some(id) = request.or(opens_screen.then_some(UNASKED)) {
        let outcome = outcome.and_then(|outcome| match outcome {
            GateOutcome::Listing(all) if all.gates.len() > MAX_LISTED_GATES => Err(format!(
                "There are {} gates, and a list holds {MAX_LISTED_GATES}.",
                all.gates.len()
            )),
            outcome => Ok(outcome),
        });
        return shard.objects.send(player, &ServerMessage::Gate(GateNews::Answer { id, outcome }));
    }
    for line in outcome.map_or_else(|refusal| vec![refusal], in_words) {
        shard.objects.text(player, ChatType::BROADCAST, line);
    }
}

fn in_words(outcome: GateOutcome) -> Vec<String> {
    const MAX_LINES: usize = 100;
    let (heading, lines): (_, Vec<_>) = match outcome {
        GateOutcome::Done(words) => (words, Vec::new()),
        GateOutcome::Gate(address) => (format!("This gate's address is {address}"), Vec::new()),
        GateOutcome::Dhd(screen) => (
            match screen.gate {
                Some(gate) => format!(
                    "This DHD dials from {gate}. Say @dial ADDRESS, or @dial alone to close."
                ),
                None => "This DHD is linked to no gate.".to_owned(),
            },
            screen.book.iter().map(|entry| format!("{} {}", entry.address, entry.name)).collect(),
        ),
        GateOutcome::Listing(GateListing { gates, .. }) => (
            format!("Gates: {}", gates.len()),
            gates
                .iter()
                .map(|gate| format!("{} {} {:?}", gate.address, gate.realm, gate.state))
                .collect(),
        ),
    };
    let left_out =
        lines.len().checked_sub(MAX_LINES + 1).map(|beyond| format!("and {} more", beyond + 1));
    [heading].into_iter().chain(lines.into_iter().take(MAX_LINES)).chain(left_out).collect()
}
