//! Stocks the content's chests and loose items, and stocks them again when their time comes.
//!
//! Each has a generator in the store, so a restart neither refills a chest nor locks it again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use content::{Chest, Content, LooseItem};
use records::{Generator, Place, Supply};
use types::{ObjectId, Position};

use crate::{
    game_state::GameState,
    placement::To,
    purpose::Purpose,
    shard::{Shard, Task},
    transaction::{Refusal, Transaction},
};

const POLL_EVERY: Duration = Duration::from_secs(5);

/// An index into the content's chests, or into its loose items.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Entry {
    Chest(usize),
    Loose(usize),
}

#[derive(Default)]
pub(crate) struct Supplies {
    /// By generator. One whose creation was not saved is made again under another id.
    entries: BTreeMap<ObjectId, Entry>,
    /// Those whose entries an edit has changed, which are stocked afresh.
    edited: BTreeSet<ObjectId>,
    is_poll_due: bool,
    /// All is stocked and nobody is playing, so whatever falls due can wait for somebody.
    is_resting: bool,
}

impl Supplies {
    /// Finds each of the content's entries its stored generator: by name, and then the nearest.
    pub(crate) fn new(content: &Content, generators: &BTreeMap<ObjectId, Generator>) -> Self {
        let mut unmatched = BTreeMap::<_, Vec<&Generator>>::new();
        for generator in generators.values().filter(|it| !matches!(it.supply, Supply::Corpse(_))) {
            let is_chest = matches!(generator.supply, Supply::Chest { .. });
            unmatched.entry((is_chest, generator.name.as_str())).or_default().push(generator);
        }
        let (mut entries, mut left): (_, Vec<_>) = (BTreeMap::new(), all(content).collect());
        // Those that have not moved choose first.
        for reach in [0.01, f32::MAX] {
            left.retain(|&(entry, name, at)| {
                let alike = unmatched.entry((matches!(entry, Entry::Chest(_)), name)).or_default();
                let distances = alike.iter().map(|it| it.position.distance_to(&at)).enumerate();
                let nearest =
                    distances.filter(|it| it.1 <= reach).min_by(|a, b| a.1.total_cmp(&b.1));
                nearest
                    .map(|(index, _)| entries.insert(alike.swap_remove(index).id, entry))
                    .is_none()
            });
        }
        Self { entries, ..Self::default() }
    }

    /// Returns the chests that have changed or gone, whose objects are out of date.
    pub(crate) fn follow_edit(&mut self, shard: &Shard, old: &Content) -> Vec<ObjectId> {
        let content = &shard.content;
        let before = std::mem::replace(
            &mut self.entries,
            Self::new(content, &shard.transactions.planned().generators).entries,
        );
        let mut chests = Vec::new();
        for (id, was) in before {
            let is_restocked = match (was, self.entries.get(&id)) {
                (Entry::Chest(was), Some(&Entry::Chest(is))) => {
                    let (was, is) = (&old.chests[was], &content.chests[is]);
                    chests.extend((was != is).then_some(id));
                    (&was.contents, &was.lock) != (&is.contents, &is.lock)
                }
                (Entry::Loose(was), Some(&Entry::Loose(is))) => {
                    old.loose_items[was].count != content.loose_items[is].count
                }
                _ => {
                    chests.extend(matches!(was, Entry::Chest(_)).then_some(id));
                    false
                }
            };
            self.edited.extend(is_restocked.then_some(id));
        }
        chests
    }

    pub(crate) fn on_poll_due(&mut self, shard: &mut Shard) {
        self.is_poll_due = false;
        self.poll(shard);
    }

    pub(crate) fn wake_for_players(&mut self, shard: &mut Shard) {
        if self.is_resting && !shard.players.is_empty() {
            (self.is_resting, self.is_poll_due) = (false, true);
            shard.after(Duration::ZERO, Task::Supply);
        }
    }

    pub(crate) fn chest<'c>(&self, content: &'c Content, id: ObjectId) -> Option<&'c Chest> {
        let &Entry::Chest(index) = self.entries.get(&id)? else { return None };
        content.chests.get(index)
    }

    /// It waits for the store to catch up, so that nothing is stocked twice.
    pub(crate) fn poll(&mut self, shard: &mut Shard) {
        let (content, clock) = (Arc::clone(&shard.content), shard.clock.read(shard.now));
        let state = shard.transactions.committed();
        let stored: Vec<_> = state.generators.keys().copied().collect();
        if stored.is_empty() && all(&content).next().is_none() {
            return;
        }
        let is_saving = shard.transactions.is_saving_generators();
        let due: Vec<_> = stored
            .into_iter()
            .filter(|id| {
                !is_saving
                    && !shard.open.contains_key(id)
                    && self.is_due(&content, state, *id, clock)
            })
            .collect();
        self.entries.retain(|id, _| is_saving || state.generators.contains_key(id));
        let known: BTreeSet<_> = self.entries.values().copied().collect();
        self.is_resting = shard.players.is_empty()
            && !is_saving
            && due.is_empty()
            && all(&content).all(|it| known.contains(&it.0));
        if !self.is_resting && !std::mem::replace(&mut self.is_poll_due, true) {
            shard.after(POLL_EVERY, Task::Supply);
        }

        // A transaction that is refused is tried again at the next poll.
        for id in due {
            let (entry, is_edited) = (self.entries.get(&id).copied(), self.edited.remove(&id));
            shard
                .transactions
                .run(|tx| {
                    renew(tx, &content, id, entry, is_edited, clock).map(|()| Purpose::Supply)
                })
                .ok();
        }
        for (entry, ..) in all(&content).filter(|(entry, ..)| !known.contains(entry)) {
            let created = shard.transactions.run(|tx| {
                let id = tx.new_id()?;
                stock(tx, &content, id, entry)?;
                self.entries.insert(id, entry);
                Ok::<_, Refusal>(Purpose::Supply)
            });
            created.ok();
        }
    }

    fn is_due(&self, content: &Content, state: &GameState, id: ObjectId, clock: f64) -> bool {
        let generator = &state.generators[&id];
        match (self.entries.get(&id), generator.supply, generator.refills_at) {
            (_, Supply::Corpse(_), _) => false,
            (None, ..) => true,
            (Some(&entry), ..)
                if self.edited.contains(&id) || has_moved(generator, content, entry) =>
            {
                true
            }
            (_, _, Some(at)) => at <= clock,
            (Some(&Entry::Loose(index)), Supply::LooseItem(item), None) => {
                let is_there = state
                    .entities
                    .get(item)
                    .is_some_and(|it| it.place == Place::Ground(generator.position));
                !is_there && content.loose_items[index].refill_seconds.is_some()
            }
            _ => false,
        }
    }
}

fn all(content: &Content) -> impl Iterator<Item = (Entry, &str, Position)> {
    let chests = content
        .chests
        .iter()
        .enumerate()
        .map(|(index, it)| (Entry::Chest(index), &*it.name, it.position));
    let loose = content
        .loose_items
        .iter()
        .enumerate()
        .map(|(index, it)| (Entry::Loose(index), &*it.item, it.position));
    chests.chain(loose)
}

fn position_of(content: &Content, entry: Entry) -> Position {
    match entry {
        Entry::Chest(index) => content.chests[index].position,
        Entry::Loose(index) => content.loose_items[index].position,
    }
}

fn has_moved(generator: &Generator, content: &Content, entry: Entry) -> bool {
    generator.position != position_of(content, entry)
}

/// Starts a loose item's wait, refills what has waited, or follows the content: moving what has moved
/// in it, and retiring what it has lost.
fn renew(
    tx: &mut Transaction<'_>,
    content: &Content,
    id: ObjectId,
    entry: Option<Entry>,
    is_edited: bool,
    clock: f64,
) -> Result<(), Refusal> {
    let generator = tx.generator(id).ok_or(Refusal::NoSuchContainer)?.clone();
    let lies_there = |item: &ObjectId| {
        tx.entities().get(*item).is_some_and(|it| it.place == Place::Ground(generator.position))
    };
    let untaken = if let Supply::LooseItem(item) = generator.supply {
        Some(item).filter(lies_there)
    } else {
        None
    };
    if let Some(item) = untaken.filter(|_| is_edited || entry.is_none()) {
        tx.destroy(item, None)?;
    }
    match entry {
        Some(entry) if is_edited => stock(tx, content, id, entry)?,
        Some(entry) if has_moved(&generator, content, entry) => {
            let position = position_of(content, entry);
            tx.waive_limits();
            untaken.map(|item| tx.transfer(item, None, To::Ground(position))).transpose()?;
            tx.set_generator(id, Some(Generator { position, ..generator }));
        }
        Some(Entry::Loose(index)) if generator.refills_at.is_none() => {
            let refills_at =
                content.loose_items[index].refill_seconds.map(|it| clock + f64::from(it));
            tx.set_generator(id, Some(Generator { refills_at, ..generator }));
        }
        Some(entry) => stock(tx, content, id, entry)?,
        // Players may have left things in it.
        None => {
            tx.waive_limits();
            for item in tx.entities().contents(id).iter().map(|it| it.id).collect::<Vec<_>>() {
                tx.transfer(item, None, To::Ground(generator.position))?;
            }
            tx.set_generator(id, None);
        }
    }
    Ok(())
}

fn stock(
    tx: &mut Transaction<'_>,
    content: &Content,
    id: ObjectId,
    entry: Entry,
) -> Result<(), Refusal> {
    tx.waive_limits();
    let generator = |name: &str, position, supply| {
        Some(Generator { id, name: name.to_owned(), position, supply, refills_at: None })
    };
    match entry {
        Entry::Loose(index) => {
            let LooseItem { ref item, count, position, .. } = content.loose_items[index];
            let made = tx.create(item, count, To::Ground(position))?;
            tx.set_generator(
                id,
                generator(
                    item,
                    position,
                    Supply::LooseItem(*made.first().ok_or(Refusal::BadAmount)?),
                ),
            );
        }
        Entry::Chest(index) => {
            let chest = &content.chests[index];
            tx.set_generator(
                id,
                generator(
                    &chest.name,
                    chest.position,
                    Supply::Chest { is_locked: chest.lock.is_some() },
                ),
            );
            let mut held = BTreeMap::<String, u32>::new();
            for item in tx.entities().contents(id) {
                *held.entry(item.kind.clone()).or_default() += item.count;
            }
            for lot in &chest.contents {
                let held = held.entry(lot.item.clone()).or_default();
                let lacking = lot
                    .count
                    .saturating_sub(std::mem::replace(held, held.saturating_sub(lot.count)));
                tx.create(&lot.item, lacking, To::Container { id, slot: u32::MAX })?;
            }
        }
    }
    Ok(())
}
