//! Carries players' requests to the gate actor, and its answers back.

use std::time::Duration;

use server::gates::Asker;
use types::{
    ObjectId, Position,
    gate::{GateAction, GateListing, GateNews, GateOutcome, GateRequest, RealmSky},
};
use wire::{ChatType, ServerMessage};

use crate::game::{Effect, Game};

const MAX_UNANSWERED: usize = 64;
/// A change costs a write to the disk, and news for every onlooker. Admins are not charged.
const CHANGE_COST: Duration = Duration::from_millis(200);
const MAX_CHANGE_DEBT: Duration = Duration::from_secs(12);
/// A listing is one message, and a longer one would not fit a link's backlog.
const MAX_LISTED_GATES: usize = 5000;
/// The id of an answer to something that was not a request.
const UNASKED: u32 = 0;

pub(super) struct Question {
    pub(super) player: ObjectId,
    /// `None` if it was asked by a command or by using a block, and is answered in chat.
    request: Option<u32>,
}

impl Game {
    pub(crate) fn gate_request(
        &mut self,
        player: ObjectId,
        GateRequest { id, action }: GateRequest,
    ) {
        match action {
            _ if !self.players.contains_key(&player) => {}
            GateAction::Hello => self.welcome_waygate(player),
            action => self.ask(Question { player, request: Some(id) }, action),
        }
    }

    pub(crate) fn gate_answer(&mut self, question: u64, outcome: Result<GateOutcome, String>) {
        if let Some(question) = self.gates.questions.remove(&question) {
            self.answer(&question, outcome);
        }
    }

    /// One of the open questions went down with the gate actor, and there is no telling which.
    pub(crate) fn gates_restarted(&mut self) {
        for question in std::mem::take(&mut self.gates.questions).values() {
            self.answer(question, Err("The gate network restarted before it answered.".to_owned()));
        }
    }

    pub(crate) fn ask_gates(&mut self, player: ObjectId, action: GateAction) {
        self.ask(Question { player, request: None }, action);
    }

    pub(crate) fn use_gate_block(&mut self, player: ObjectId, at: Position) {
        self.ask_gates(player, GateAction::Use { at });
    }

    fn welcome_waygate(&mut self, player: ObjectId) {
        if self.objects.is_waygate(player) {
            return;
        }
        let skies = self.content.realms.iter().filter_map(|realm| {
            Some(RealmSky {
                day_group: realm.day_group.clone()?,
                landblocks: realm.landblocks.clone(),
            })
        });
        self.objects.send(player, &ServerMessage::Gate(GateNews::Realms(skies.collect())));
        self.objects.mark_waygate(player);
        self.look_around(player);
    }

    fn ask(&mut self, question: Question, action: GateAction) {
        let id = question.player;
        if self.gates.questions.values().filter(|open| open.player == id).count() >= MAX_UNANSWERED
        {
            return self.answer(
                &question,
                Err("The gate network is still busy with your earlier requests.".to_owned()),
            );
        }
        let player = &self.players[&id];
        let asker = Asker {
            account: player.character.account.clone(),
            is_admin: player.is_admin,
            position: Some(self.objects[id].position),
        };
        let is_free = asker.is_admin || matches!(action, GateAction::List | GateAction::Use { .. });
        let allowances = &mut self.gates.changes_asked;
        if !is_free
            && !allowances.try_charge(&asker.account, CHANGE_COST, MAX_CHANGE_DEBT, self.now)
        {
            let refusal = "You are working gates too fast. Wait a moment.";
            return self.answer(&question, Err(refusal.to_owned()));
        }
        self.gates.questions_asked += 1;
        self.gates.questions.insert(self.gates.questions_asked, question);
        self.effects.push(Effect::AskGates { question: self.gates.questions_asked, asker, action });
    }

    fn answer(
        &mut self,
        &Question { player, request }: &Question,
        outcome: Result<GateOutcome, String>,
    ) {
        let opens_screen =
            matches!(outcome, Ok(GateOutcome::Dhd(_))) && self.objects.is_waygate(player);
        if let Some(id) = request.or(opens_screen.then_some(UNASKED)) {
            let outcome = outcome.and_then(|outcome| match outcome {
                GateOutcome::Listing(all) if all.gates.len() > MAX_LISTED_GATES => Err(format!(
                    "There are {} gates, and a list holds {MAX_LISTED_GATES}.",
                    all.gates.len()
                )),
                outcome => Ok(outcome),
            });
            return self
                .objects
                .send(player, &ServerMessage::Gate(GateNews::Answer { id, outcome }));
        }
        for line in outcome.map_or_else(|refusal| vec![refusal], in_words) {
            self.objects.text(player, ChatType::BROADCAST, line);
        }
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
