//! What one action may do to items and characters, and the rules that hold for every action.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use records::{Character, Entity, Generator, Place, Properties, Sheet, WriteSet};
use rules::{Figures, Tables};
use types::ObjectId;

use crate::{
    entities::Entities,
    game_state::GameState,
    placement::{self, MAX_ON_GROUND, To},
    step::{Arrival, Source, Step},
};

/// Nothing can be taken on beyond this many times a character's capacity.
const MAX_BURDEN: u32 = 3;

pub(crate) struct Transaction<'a> {
    state: &'a mut GameState,
    reserved: &'a BTreeSet<ObjectId>,
    next_id: ObjectId,
    /// What each record was before its first change.
    undo: WriteSet,
    created_or_deleted: BTreeMap<ObjectId, Option<Character>>,
    steps: Vec<Step>,
    /// What each character carried before its possessions first changed.
    burdens: BTreeMap<ObjectId, u32>,
    has_limits: bool,
}

/// A transaction that has run, and is waiting for the store.
pub(crate) struct Plan {
    pub(crate) writes: WriteSet,
    pub(crate) undo: WriteSet,
    pub(crate) steps: Vec<Step>,
    pub(crate) characters: BTreeSet<ObjectId>,
    pub(crate) next_id: ObjectId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NoSuchItem,
    NoSuchContainer,
    BadAmount,
    /// The stacks are of different things.
    NotAlike,
    /// More would be merged than the stack holds.
    StackFull,
    /// A pack goes in no other pack.
    NestedPack,
    /// In this container, or in any pack of this character's.
    NoRoom(ObjectId),
    GroundFull,
    TooHeavy(ObjectId),
    TooPoor,
    Attuned,
    Reserved,
    /// A pack is never destroyed with things in it.
    NotEmpty,
    NotSaved,
}

impl Refusal {
    /// For the player who asked.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::NoSuchItem => "That item is not within your reach.",
            Self::NoSuchContainer => "Nothing can be put in that.",
            Self::BadAmount => "That stack does not have that many.",
            Self::NotAlike => "Those things do not stack together.",
            Self::StackFull => "That stack has no room for so many.",
            Self::NestedPack => "A pack cannot go in another pack.",
            Self::NoRoom(_) => "There is no room for that.",
            Self::GroundFull => "Too many things are lying about here already.",
            Self::TooHeavy(_) => "That is too much to carry.",
            Self::TooPoor => "You do not have enough coins.",
            Self::Attuned => "That is attuned to you.",
            Self::Reserved => "That is on offer in a trade.",
            Self::NotEmpty => "Empty that pack first.",
            Self::NotSaved => "The host could not save that, so nothing has changed.",
        }
    }
}

impl<'a> Transaction<'a> {
    pub(crate) fn new(
        state: &'a mut GameState,
        reserved: &'a BTreeSet<ObjectId>,
        next_id: ObjectId,
    ) -> Self {
        let (undo, created_or_deleted, steps, burdens) = Default::default();
        Self {
            state,
            reserved,
            next_id,
            undo,
            created_or_deleted,
            steps,
            burdens,
            has_limits: true,
        }
    }

    /// With the changes made so far.
    pub(crate) fn entities(&self) -> &Entities {
        &self.state.entities
    }

    /// An item that a character carries or wields.
    pub(crate) fn carried(&self, by: ObjectId, item: ObjectId) -> Result<Arc<Entity>, Refusal> {
        let entity = self.entities().get(item).filter(|_| self.entities().owner(item) == by);
        entity.cloned().ok_or(Refusal::NoSuchItem)
    }

    /// Whether a container has a slot for an item.
    pub(crate) fn has_room(&self, container: ObjectId, item: &Entity) -> bool {
        placement::room(self.state, container, item).is_some_and(|room| room > 0)
    }

    pub(crate) fn sheet(&self, character: ObjectId) -> &Sheet {
        &self.state.sheets[&character]
    }

    pub(crate) fn tables(&self) -> Arc<Tables> {
        Arc::clone(&self.state.tables)
    }

    pub(crate) fn figures(&self, character: ObjectId) -> Figures<'_> {
        let plain = Figures::plain(&self.state.tables, &self.sheet(character).stats);
        Figures {
            enchantments: self
                .state
                .enchantments
                .get(&character)
                .map_or(plain.enchantments, Arc::as_ref),
            ..plain
        }
    }

    /// With the changes made so far.
    pub(crate) fn state(&self) -> &GameState {
        self.state
    }

    pub(crate) fn sheet_mut(&mut self, character: ObjectId) -> &mut Sheet {
        let sheet = self.state.sheets.get_mut(&character).expect("a character has a sheet");
        self.undo.sheets.entry(character).or_insert_with(|| Some(Arc::clone(sheet)));
        Arc::make_mut(sheet)
    }

    pub(crate) fn generator(&self, id: ObjectId) -> Option<&Generator> {
        self.state.generators.get(&id)
    }

    pub(crate) fn set_generator(&mut self, id: ObjectId, generator: Option<Generator>) {
        let old = self.state.generators.remove(&id);
        self.undo.generators.entry(id).or_insert(old);
        self.state.generators.extend(generator.map(|generator| (id, generator)));
    }

    /// For what the host itself hands out, which room and strength must not hold up.
    pub(crate) fn waive_limits(&mut self) {
        self.has_limits = false;
    }

    pub(crate) fn new_id(&mut self) -> Result<ObjectId, Refusal> {
        let after = ObjectId(self.next_id.0.checked_add(1).ok_or(Refusal::NotSaved)?);
        Ok(std::mem::replace(&mut self.next_id, after))
    }

    /// Makes new items, in as few stacks as hold them. Returns those.
    pub(crate) fn create(
        &mut self,
        kind: &str,
        count: u32,
        to: To,
    ) -> Result<Vec<ObjectId>, Refusal> {
        self.create_with(kind, count, Properties::default(), to)
    }

    pub(crate) fn create_with(
        &mut self,
        kind: &str,
        count: u32,
        properties: Properties,
        to: To,
    ) -> Result<Vec<ObjectId>, Refusal> {
        let full = self.entities().content().items.get(kind).ok_or(Refusal::NoSuchItem)?.max_stack;
        let stacks = (0..count).step_by(full.into()).map(|made| (count - made).min(full.into()));
        let create = |count| {
            let (id, kind, properties) = (self.new_id()?, kind.to_owned(), properties.clone());
            let place = Place::Ground(Default::default());
            let arrival = self.land(Entity { id, kind, count, properties, place }, to)?;
            self.steps.push(Step::Created(arrival));
            Ok(id)
        };
        stacks.map(create).collect()
    }

    /// Moves an item, or `count` of a stack. Returns what moved: part of a stack has a new id.
    pub(crate) fn transfer(
        &mut self,
        item: ObjectId,
        count: Option<u32>,
        to: To,
    ) -> Result<ObjectId, Refusal> {
        let (stack, count) = self.part_of(item, count)?;
        let source = self.source(&stack, count);
        if source.left == 0 {
            return self.move_whole(source, to).map(|()| item);
        }
        self.resize(&stack, source.left);
        let id = self.new_id()?;
        let arrival = self.land(Entity { id, count, ..Entity::clone(&stack) }, to)?;
        self.check_attunement(&source, arrival.keeper)?;
        self.steps.push(Step::Split(source, arrival));
        Ok(id)
    }

    /// Gives each item to its character. All leave before any lands, so each makes room for others.
    pub(crate) fn exchange(&mut self, gifts: &[(ObjectId, ObjectId)]) -> Result<(), Refusal> {
        let mut lifted = Vec::new();
        for &(item, to) in gifts {
            let (stack, count) = self.part_of(item, None)?;
            lifted.push((self.source(&stack, count), to));
        }
        for &(item, _) in gifts {
            let is_twice = self.entities().get(item).is_none();
            if is_twice {
                return Err(Refusal::NoSuchItem);
            }
            self.set(item, None);
        }
        lifted.into_iter().try_for_each(|(source, to)| self.move_whole(source, To::Character(to)))
    }

    pub(crate) fn merge(
        &mut self,
        from: ObjectId,
        to: ObjectId,
        count: u32,
    ) -> Result<(), Refusal> {
        let ((source, count), (target, _)) =
            (self.part_of(from, Some(count))?, self.part_of(to, None)?);
        if from == to || source.kind != target.kind || source.properties != target.properties {
            return Err(Refusal::NotAlike);
        }
        if target.count + count > self.entities().kind(&target).max_stack.into() {
            return Err(Refusal::StackFull);
        }
        let (source, keeper) = (self.source(&source, count), self.entities().keeper(to));
        self.check_attunement(&source, keeper)?;
        self.resize(&source.item, source.left);
        let item = Arc::new(Entity { count: target.count + count, ..Entity::clone(&target) });
        self.set(to, Some(Arc::clone(&item)));
        self.steps.push(Step::Merged(source, Arrival { item, keeper, slot: 0 }));
        Ok(())
    }

    /// Takes an item, or `count` of a stack, out of the game.
    pub(crate) fn destroy(&mut self, item: ObjectId, count: Option<u32>) -> Result<(), Refusal> {
        let (stack, count) = self.part_of(item, count)?;
        if !self.entities().contents(item).is_empty() {
            return Err(Refusal::NotEmpty);
        }
        self.spend(&stack, count);
        Ok(())
    }

    pub(crate) fn edit(
        &mut self,
        item: ObjectId,
        change: impl FnOnce(&mut Properties),
    ) -> Result<(), Refusal> {
        let (before, _) = self.part_of(item, None)?;
        let mut after = Entity::clone(&before);
        change(&mut after.properties);
        let after = Arc::new(after);
        self.set(item, Some(Arc::clone(&after)));
        self.steps.push(Step::Edited(self.source(&before, 0), after));
        Ok(())
    }

    pub(crate) fn pay(&mut self, character: ObjectId, mut coins: u32) -> Result<(), Refusal> {
        let mut purse = self.entities().all_within(character);
        purse.retain(|it| self.entities().is_coins(it) && !self.is_reserved(it.id));
        for stack in purse.into_iter().cloned().collect::<Vec<_>>() {
            let spent = stack.count.min(coins);
            if spent > 0 {
                coins -= spent;
                self.spend(&stack, spent);
            }
        }
        if coins == 0 { Ok(()) } else { Err(Refusal::TooPoor) }
    }

    /// Destroys so many of a kind of item, or as many as a character has.
    pub(crate) fn take(
        &mut self,
        character: ObjectId,
        kind: &str,
        mut count: u32,
    ) -> Result<(), Refusal> {
        let stacks = self.entities().all_within(character).into_iter().filter(|it| it.kind == kind);
        for stack in stacks.cloned().collect::<Vec<_>>() {
            let taken = stack.count.min(count);
            if taken > 0 {
                count -= taken;
                self.destroy(stack.id, Some(taken))?;
            }
        }
        Ok(())
    }

    pub(crate) fn earn(&mut self, character: ObjectId, coins: u32) -> Result<(), Refusal> {
        let content = Arc::clone(self.entities().content());
        let (kind, _) = content.items.coins().ok_or(Refusal::NoSuchItem)?;
        self.create(kind, coins, To::Character(character)).map(drop)
    }

    /// Takes one use from a kit or a key, and destroys it with its last.
    pub(crate) fn wear_out(&mut self, item: &Entity) -> Result<(), Refusal> {
        match item.properties.uses.or(self.entities().kind(item).uses) {
            Some(uses) => {
                self.edit(item.id, |properties| properties.uses = Some(uses.saturating_sub(1)))?;
                if uses <= 1 { self.destroy(item.id, None) } else { Ok(()) }
            }
            None => Ok(()),
        }
    }

    pub(crate) fn create_character(&mut self, character: Character, sheet: Sheet) {
        let id = character.id;
        self.undo.characters.insert(id, None);
        self.undo.sheets.insert(id, self.state.sheets.insert(id, sheet.into()));
        self.created_or_deleted.insert(id, Some(character));
    }

    /// With all that it has.
    pub(crate) fn delete_character(&mut self, character: Character) {
        let id = character.id;
        self.undo.characters.insert(id, Some(character));
        self.undo.sheets.insert(id, self.state.sheets.remove(&id));
        self.created_or_deleted.insert(id, None);
        let items: Vec<_> = self.entities().all_within(id).iter().map(|it| it.id).collect();
        for item in items {
            self.set(item, None);
        }
    }

    /// Only a character whose load has grown can be refused, so anyone can give things away.
    pub(crate) fn check_burdens(&self) -> Result<(), Refusal> {
        let is_overloaded = |&(&character, &before): &(&ObjectId, &u32)| {
            let now = self.entities().burden(character);
            self.has_limits
                && now > before
                && now > self.figures(character).capacity().saturating_mul(MAX_BURDEN)
        };
        self.burdens
            .iter()
            .find(is_overloaded)
            .map_or(Ok(()), |(&id, _)| Err(Refusal::TooHeavy(id)))
    }

    pub(crate) fn into_plan(self) -> Plan {
        Plan {
            writes: WriteSet { characters: self.created_or_deleted, ..self.state.read(&self.undo) },
            characters: self.burdens.keys().chain(self.undo.sheets.keys()).copied().collect(),
            undo: self.undo,
            steps: self.steps,
            next_id: self.next_id,
        }
    }

    /// Whether an item could be handed to someone else just now.
    pub(crate) fn check_free(&self, item: ObjectId) -> Result<(), Refusal> {
        let (stack, count) = self.part_of(item, None)?;
        self.check_attunement(&self.source(&stack, count), None)
    }

    /// An item that may be changed, and how many of it are meant.
    fn part_of(&self, item: ObjectId, count: Option<u32>) -> Result<(Arc<Entity>, u32), Refusal> {
        let stack = self.entities().get(item).ok_or(Refusal::NoSuchItem)?;
        let inside = self.entities().all_within(item);
        if self.is_reserved(item) || inside.iter().any(|it| self.reserved.contains(&it.id)) {
            return Err(Refusal::Reserved);
        }
        let count = Some(count.unwrap_or(stack.count)).filter(|it| (1..=stack.count).contains(it));
        Ok((Arc::clone(stack), count.ok_or(Refusal::BadAmount)?))
    }

    fn is_reserved(&self, id: ObjectId) -> bool {
        self.entities().outwards(id).any(|it| self.reserved.contains(&it))
    }

    /// An attuned item, or a pack with one in it, never leaves its character.
    fn check_attunement(&self, source: &Source, to: Option<ObjectId>) -> Result<(), Refusal> {
        let mut all = self.entities().all_within(source.item.id).into_iter().chain([&source.item]);
        let is_leaving = source.keeper != to
            && source.keeper.is_some_and(|from| self.state.sheets.contains_key(&from));
        let is_refused = is_leaving && all.any(|it| self.entities().kind(it).attuned);
        if is_refused { Err(Refusal::Attuned) } else { Ok(()) }
    }

    fn source(&self, stack: &Arc<Entity>, taken: u32) -> Source {
        let keeper = self.entities().keeper(stack.id);
        Source { item: Arc::clone(stack), keeper, left: stack.count - taken }
    }

    fn move_whole(&mut self, source: Source, to: To) -> Result<(), Refusal> {
        let arrival = self.land(Entity::clone(&source.item), to)?;
        self.check_attunement(&source, arrival.keeper)?;
        self.steps.push(Step::Moved(source, arrival));
        Ok(())
    }

    /// Puts an item where it is sent, in place of wherever it says that it is.
    fn land(&mut self, item: Entity, to: To) -> Result<Arrival, Refusal> {
        let (place, slot) = self.make_room(&item, to)?;
        let item = Arc::new(Entity { place, ..item });
        self.set(item.id, Some(Arc::clone(&item)));
        Ok(Arrival { keeper: self.entities().keeper(item.id), item, slot })
    }

    fn make_room(&mut self, item: &Entity, to: To) -> Result<(Place, u32), Refusal> {
        let (id, slot) = match to {
            To::Ground(at) => {
                let is_full = self.entities().count_on_ground(at.landblock()) >= MAX_ON_GROUND;
                let place = (!is_full || !self.has_limits).then_some((Place::Ground(at), 0));
                return place.ok_or(Refusal::GroundFull);
            }
            To::Wielded { by, location } => return Ok((Place::Wielded { by, location }, 0)),
            To::Character(id) => {
                let pack = placement::choose_pack(self.state, id, item, |it| !self.is_reserved(it));
                (pack.unwrap_or(id), rules::inventory::FIRST_SLOT)
            }
            To::Container { id, slot } => (id, slot),
        };
        match placement::room(self.state, id, item) {
            None => return Err(Refusal::NoSuchContainer),
            Some(_) if self.entities().is_pack(item) && self.entities().get(id).is_some() => {
                return Err(Refusal::NestedPack);
            }
            Some(0) if self.has_limits => return Err(Refusal::NoRoom(id)),
            Some(_) if self.is_reserved(id) => return Err(Refusal::Reserved),
            Some(_) => {}
        }
        let (place, slot, shifted) = placement::insert(self.state, id, slot, item);
        for other in shifted {
            self.set(other.id, Some(other.into()));
        }
        Ok((place, slot))
    }

    fn spend(&mut self, stack: &Arc<Entity>, count: u32) {
        let source = self.source(stack, count);
        self.resize(stack, source.left);
        self.steps.push(Step::Spent(source));
    }

    /// A stack of none is gone.
    fn resize(&mut self, stack: &Entity, count: u32) {
        self.set(stack.id, (count > 0).then(|| Entity { count, ..stack.clone() }.into()));
    }

    fn set(&mut self, id: ObjectId, entity: Option<Arc<Entity>>) {
        let new_holder = entity.as_ref().and_then(|entity| entity.place.holder());
        for holder in [id].into_iter().chain(new_holder) {
            if let Some(owner) = self.state.character_with(holder) {
                self.burdens.entry(owner).or_insert_with(|| self.state.entities.burden(owner));
            }
        }
        let old = self.state.entities.set(id, entity);
        self.undo.entities.entry(id).or_insert(old);
    }
}
