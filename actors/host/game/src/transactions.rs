//! How every action that must last is done: whole or not at all, and saved before it is told.
//!
//! There are two copies of the game's state. A transaction reads and changes `planned`, which has
//! the results of all earlier ones, saved or not, and which only planning may read. Players are told
//! only what is in `committed`, which follows once the store has answered.
//!
//! Three things stop an item from being duplicated:
//!
//! - An entity is one record with one place, in memory and in the store, so a move is one write.
//! - Transactions run one after another. Of two players who take a stack in the same instant, the
//!   second finds it gone, although the first has yet to hear that it is theirs.
//! - The store takes them in that order, many in one atomic batch. When a batch fails, so does
//!   every transaction that was planned on top of it.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use content::Content;
use records::{SavedGame, WriteSet};
use types::ObjectId;

use crate::{
    game_state::GameState,
    purpose::Purpose,
    step::Step,
    transaction::{Plan, Refusal, Transaction},
};

/// Objects that last only for a run have ids below this.
const FIRST_ENTITY: ObjectId = ObjectId(0xC000_0000);
/// With so many waiting for a stalled disk, further actions are refused.
const MAX_UNANSWERED: usize = 4096;

pub(crate) struct Transactions {
    committed: GameState,
    planned: GameState,
    next_id: ObjectId,
    reserved: BTreeSet<ObjectId>,
    /// Oldest first. The store has the first `sent` of them.
    unanswered: VecDeque<(Purpose, Plan)>,
    sent: usize,
    /// Each with whether it was saved.
    answered: VecDeque<(Purpose, Plan, bool)>,
    /// Undoes the batches that failed, in case one reached the disk all the same. It goes with
    /// every batch until one is saved.
    repairs: WriteSet,
}

/// A transaction that the store has answered for.
pub(crate) struct Settled {
    pub(crate) purpose: Purpose,
    pub(crate) steps: Result<Vec<Step>, Refusal>,
    /// Those whose sheets or possessions it concerned.
    pub(crate) characters: BTreeSet<ObjectId>,
    pub(crate) destroyed: Vec<ObjectId>,
    pub(crate) generators: Vec<ObjectId>,
}

impl Transactions {
    pub(crate) fn new(content: Arc<Content>, tables: Arc<rules::Tables>, saved: SavedGame) -> Self {
        let after_last = saved.last_entity.map(|last| ObjectId(last.0.saturating_add(1)));
        let committed = GameState::new(content, tables, saved);
        Self {
            planned: committed.clone(),
            committed,
            next_id: after_last.map_or(FIRST_ENTITY, |id| id.max(FIRST_ENTITY)),
            reserved: BTreeSet::new(),
            unanswered: VecDeque::new(),
            sent: 0,
            answered: VecDeque::new(),
            repairs: WriteSet::default(),
        }
    }

    pub(crate) fn committed(&self) -> &GameState {
        &self.committed
    }

    /// With those that the store has yet to answer for, so only for planning further transactions.
    pub(crate) fn planned(&self) -> &GameState {
        &self.planned
    }

    pub(crate) fn follow_edit(&mut self, content: &Arc<Content>, tables: &Arc<rules::Tables>) {
        for state in [&mut self.committed, &mut self.planned] {
            state.entities.follow_edit(Arc::clone(content));
            state.tables = Arc::clone(tables);
        }
    }

    /// Does an action. If that is refused, nothing has changed. Otherwise its purpose comes back
    /// from [`Self::next_settled`], and until then nobody may be told anything of it.
    pub(crate) fn run<E: From<Refusal>>(
        &mut self,
        action: impl FnOnce(&mut Transaction<'_>) -> Result<Purpose, E>,
    ) -> Result<(), E> {
        if self.unanswered.len() >= MAX_UNANSWERED {
            return Err(Refusal::NotSaved.into());
        }
        let (purpose, plan) = self.plan(action)?;
        self.next_id = plan.next_id;
        self.unanswered.push_back((purpose, plan));
        Ok(())
    }

    /// Finds out whether an action would be refused just now, and changes nothing.
    pub(crate) fn check<T, E: From<Refusal>>(
        &mut self,
        action: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let (value, plan) = self.plan(action)?;
        self.planned.apply(&plan.undo);
        Ok(value)
    }

    pub(crate) fn set_enchantments(
        &mut self,
        player: ObjectId,
        enchantments: Arc<rules::Enchantments>,
    ) {
        self.planned.enchantments.insert(player, enchantments);
    }

    pub(crate) fn forget_enchantments(&mut self, player: ObjectId) {
        self.planned.enchantments.remove(&player);
    }

    /// Whether it is on offer in a trade, or in a pack that is.
    pub(crate) fn is_reserved(&self, item: ObjectId) -> bool {
        self.planned.entities.outwards(item).any(|it| self.reserved.contains(&it))
    }

    /// Keeps an item as it is and where it is, and with it any pack around it and all inside it.
    pub(crate) fn reserve(&mut self, item: ObjectId) {
        self.reserved.insert(item);
    }

    pub(crate) fn release(&mut self, item: ObjectId) {
        self.reserved.remove(&item);
    }

    pub(crate) fn is_saving_generators(&self) -> bool {
        self.unanswered.iter().any(|(purpose, plan)| {
            !matches!(purpose, Purpose::Corpse(_)) && !plan.writes.generators.is_empty()
        })
    }

    pub(crate) fn has_unanswered(&self) -> bool {
        !self.unanswered.is_empty()
    }

    /// All that the store has yet to answer for, as one batch. Any earlier batch is superseded.
    pub(crate) fn next_batch(&mut self) -> WriteSet {
        self.sent = self.unanswered.len();
        let mut batch = self.repairs.clone();
        self.unanswered.iter().for_each(|(_, plan)| batch.extend(plan.writes.clone()));
        batch
    }

    /// The store has answered for the latest batch.
    pub(crate) fn on_written(&mut self, is_saved: bool) {
        let mut count = std::mem::take(&mut self.sent);
        if is_saved {
            self.repairs = WriteSet::default();
        } else if count > 0 {
            for (index, (_, plan)) in self.unanswered.iter().enumerate().rev() {
                self.planned.apply(&plan.undo);
                if index < count {
                    self.repairs.extend(plan.undo.clone());
                }
            }
            count = self.unanswered.len();
        }
        let answered = self.unanswered.drain(..count);
        self.answered.extend(answered.map(|(purpose, plan)| (purpose, plan, is_saved)));
    }

    /// Takes the oldest answered transaction. [`Self::committed`] is then as that one left it.
    pub(crate) fn next_settled(&mut self) -> Option<Settled> {
        let (purpose, plan, is_saved) = self.answered.pop_front()?;
        if is_saved {
            self.committed.apply(&plan.writes);
        }
        let gone = plan.writes.entities.iter().filter(|(_, entity)| is_saved && entity.is_none());
        Some(Settled {
            purpose,
            destroyed: gone.map(|(&id, _)| id).collect(),
            steps: if is_saved { Ok(plan.steps) } else { Err(Refusal::NotSaved) },
            generators: plan.writes.generators.keys().copied().collect(),
            characters: plan.characters,
        })
    }

    /// Leaves `planned` changed only if it succeeds.
    fn plan<T, E: From<Refusal>>(
        &mut self,
        action: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<(T, Plan), E> {
        let mut transaction = Transaction::new(&mut self.planned, &self.reserved, self.next_id);
        let result = action(&mut transaction)
            .and_then(|value| Ok(transaction.check_burdens().map(|()| value)?));
        let plan = transaction.into_plan();
        if result.is_err() {
            self.planned.apply(&plan.undo);
        }
        result.map(|value| (value, plan))
    }
}
