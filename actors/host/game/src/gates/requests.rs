//! Carries players' requests to the gate actor, and its answers back.

use std::{collections::BTreeMap, time::Duration};

use content::Effect as ItemEffect;
use records::gates::Asker;
use types::{
    ObjectId,
    gate::{Facing, GateAction, GateListing, GateNews, GateOutcome, GateRequest},
};
use wire::{ChatType, ServerMessage};

use crate::{
    advancement::change_character,
    allowance::Allowances,
    effect::Effect,
    shard::Shard,
    story::{self, Deed},
    transaction::Refusal,
};

const MAX_UNANSWERED: usize = 64;
/// A change costs a write to the disk, and news for every onlooker. Admins are not charged.
const CHANGE_COST: Duration = Duration::from_millis(200);
const MAX_CHANGE_DEBT: Duration = Duration::from_secs(12);
/// A listing is one message, and a longer one would not fit a link's backlog.
const MAX_LISTED_GATES: usize = 5000;
/// The id of an answer to something that was not a request.
const UNASKED: u32 = 0;
/// So many of the addresses that a character has dialled are kept in its book.
const MAX_DIALLED: usize = 200;
/// How far ahead of its user a seed's gate stands.
const PLANTING_DISTANCE: f32 = 6.0;

#[derive(Default)]
pub(crate) struct Requests {
    open: BTreeMap<u64, Question>,
    asked: u64,
    changes_asked: Allowances,
}

struct Question {
    player: ObjectId,
    /// `None` if it was asked by a command or by using a block, and is answered in chat.
    request: Option<u32>,
    /// Whether it may end in a new gate.
    builds: bool,
    seed: Option<ObjectId>,
}

impl Question {
    fn of(player: ObjectId, request: Option<u32>, action: &GateAction) -> Self {
        Self {
            player,
            request,
            builds: matches!(action, GateAction::Place(_) | GateAction::Build { .. }),
            seed: None,
        }
    }
}

/// A gate that faces whoever stands here.
pub(crate) fn build_ahead(here: &types::Position) -> GateAction {
    let facing = Facing::nearest(here.heading().turned(180.0));
    GateAction::Build { origin: here.moved_by(facing.forward() * -PLANTING_DISTANCE), facing }
}

impl Requests {
    pub(crate) fn on_request(&mut self, shard: &mut Shard, player: ObjectId, request: GateRequest) {
        self.ask(shard, Question::of(player, Some(request.id), &request.action), request.action);
    }

    pub(crate) fn forget(&mut self, player: ObjectId) {
        // What a dial or a seed uses up is still to be taken.
        self.open.values_mut().filter(|it| it.player == player).for_each(|it| it.request = None);
    }

    /// Returns false if the item is no gate seed of the player's.
    pub(crate) fn plant(&mut self, shard: &mut Shard, player: ObjectId, item: ObjectId) -> bool {
        let entities = &shard.transactions.planned().entities;
        let is_seed = entities.get(item).is_some_and(|it| {
            entities.owner(item) == player && entities.kind(it).effect == Some(ItemEffect::GateSeed)
        });
        if !is_seed {
            return false;
        }
        let here = shard.objects[player].position;
        let action = build_ahead(&here);
        let question = Question { seed: Some(item), ..Question::of(player, None, &action) };
        match () {
            () if here.cell.is_indoors() => {
                answer(shard, &question, Err("A gate grows only under the sky.".to_owned()))
            }
            () if shard.transactions.is_reserved(item) => {
                answer(shard, &question, Err(Refusal::Reserved.words().to_owned()))
            }
            () if self.open.values().any(|it| it.seed == Some(item)) => {}
            () => self.ask(shard, question, action),
        }
        shard.objects.event(player, wire::Event::UseDone(wire::WeenieError::NONE));
        true
    }

    pub(crate) fn on_answer(
        &mut self,
        shard: &mut Shard,
        question: u64,
        outcome: Result<GateOutcome, String>,
    ) {
        if let Some(question) = self.open.remove(&question) {
            outcome.iter().for_each(|it| follow(shard, &question, it));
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
        self.ask(shard, Question::of(player, None, &action), action);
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
            is_admin: player.is_admin || question.seed.is_some(),
            position: Some(shard.objects[id].position),
            book: player.sheet.address_book.clone(),
            carries: gate_items(shard, id),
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

/// How many a player has of each kind of item that some gate asks for. A kind that is on offer cannot be spent.
fn gate_items(shard: &Shard, id: ObjectId) -> BTreeMap<String, u32> {
    let terms = shard.content.gates.iter().map(|it| &it.terms);
    let kinds =
        terms.flat_map(|it| it.crystal.iter().chain(it.charge.as_ref().map(|lot| &lot.item)));
    let entities = &shard.transactions.planned().entities;
    let is_offered = |kind: &String| {
        let mut carried = entities.all_within(id).into_iter();
        carried.any(|it| it.kind == *kind && shard.transactions.is_reserved(it.id))
    };
    kinds.map(|it| (it.clone(), if is_offered(it) { 0 } else { entities.count(id, it) })).collect()
}

/// Changes the character as the gates' answer calls for.
fn follow(
    shard: &mut Shard,
    &Question { player, builds, seed, .. }: &Question,
    outcome: &GateOutcome,
) {
    if !shard.transactions.planned().sheets.contains_key(&player) {
        return;
    }
    match outcome {
        GateOutcome::Dialled { to, charges, .. } => change_character(shard, player, |tx| {
            let dialled = &mut tx.sheet_mut(player).address_book.dialled;
            dialled.extend((dialled.len() < MAX_DIALLED).then_some(*to));
            Ok(charges.iter().try_for_each(|(kind, count)| tx.take(player, kind, *count))?)
        }),
        GateOutcome::Gate(_) if builds => {
            seed.into_iter().for_each(|seed| {
                change_character(shard, player, |tx| Ok(tx.destroy(seed, Some(1))?))
            });
            story::on_deed(shard, player, Deed::Build);
        }
        _ => {}
    }
}

fn answer(
    shard: &mut Shard,
    &Question { player, request, .. }: &Question,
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
        GateOutcome::Done(words) | GateOutcome::Dialled { message: words, .. } => {
            (words, Vec::new())
        }
        GateOutcome::Gate(address) => (format!("This gate's address is {address}"), Vec::new()),
        GateOutcome::Dhd(screen) => (
            match screen.gate {
                Some(gate) => format!(
                    "This DHD dials from {gate}. Say @dial ADDRESS, or @dial alone to close."
                ),
                None => "This DHD is linked to no gate.".to_owned(),
            },
            (screen.book.iter().map(|it| format!("{} {}", it.address, it.name)))
                .chain(screen.fragments.iter().map(|it| format!("{} {}", it.glyphs, it.name)))
                .collect(),
        ),
        GateOutcome::Listing(GateListing { gates, .. }) => (
            format!("Gates: {}", gates.len()),
            gates
                .iter()
                .map(|gate| {
                    format!(
                        "{} {} {:?}{}",
                        gate.address,
                        gate.realm,
                        gate.state,
                        gate.name.as_ref().map(|it| format!(" {it}")).unwrap_or_default()
                    )
                })
                .collect(),
        ),
    };
    let left_out =
        lines.len().checked_sub(MAX_LINES + 1).map(|beyond| format!("and {} more", beyond + 1));
    [heading].into_iter().chain(lines.into_iter().take(MAX_LINES)).chain(left_out).collect()
}
