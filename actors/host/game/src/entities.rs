//! Every item in the game, and what can be asked about them. Only transactions change it.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    iter,
    sync::Arc,
};

use content::{Content, ItemKind};
use records::{Entity, Place};
use types::{
    LandblockId, ObjectId,
    item::{COIN_CLASS, ItemType, Locations},
};

/// Deeper than packs can nest, so that a damaged store cannot cause an endless walk.
const MAX_DEPTH: usize = 8;

#[derive(Clone)]
pub(crate) struct Entities {
    content: Arc<Content>,
    /// Kinds that stored items need, and that the content no longer has in a form that suits them.
    placeholders: BTreeMap<String, ItemKind>,
    all: BTreeMap<ObjectId, Arc<Entity>>,
    /// Each container and wielder, with each thing that it holds directly.
    held: BTreeSet<(ObjectId, ObjectId)>,
    on_ground: BTreeMap<LandblockId, usize>,
}

impl Entities {
    pub(crate) fn new(content: Arc<Content>, saved: Vec<Entity>) -> Self {
        let placeholders = placeholders(&content, saved.iter());
        let (all, held, on_ground) = Default::default();
        let mut entities = Self { content, placeholders, all, held, on_ground };
        for entity in saved {
            entities.set(entity.id, Some(entity.into()));
        }
        entities
    }

    pub(crate) fn follow_edit(&mut self, content: Arc<Content>) {
        let mut placeholders = placeholders(&content, self.all.values().map(|it| &**it));
        // A transaction on its way to the store may yet bring an item of any kind that there was.
        for name in self
            .content
            .items
            .0
            .keys()
            .chain(self.placeholders.keys())
            .filter(|it| content.items.get(it).is_none())
        {
            placeholders.entry(name.clone()).or_insert_with(|| unknown_kind(name));
        }
        (self.content, self.placeholders) = (content, placeholders);
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&Arc<Entity>> {
        self.all.get(&id)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Entity>> {
        self.all.values()
    }

    pub(crate) fn kind(&self, entity: &Entity) -> &ItemKind {
        let kind = self.placeholders.get(&entity.kind).or(self.content.items.get(&entity.kind));
        kind.expect("an entity is made of a known kind, or was loaded with a placeholder")
    }

    /// Its kind, with what is special to this one.
    pub(crate) fn varied(&self, entity: &Entity) -> Cow<'_, ItemKind> {
        self.kind(entity).varied(entity.properties.quality, entity.properties.spell)
    }

    /// What is wielded at any of these locations.
    pub(crate) fn wielded_at(
        &self,
        wielder: ObjectId,
        at: Locations,
    ) -> Option<(&Arc<Entity>, Cow<'_, ItemKind>)> {
        self.worn(wielder)
            .find(|(_, location)| location.intersects(at))
            .map(|(item, _)| (item, self.varied(item)))
    }

    pub(crate) fn is_pack(&self, entity: &Entity) -> bool {
        self.kind(entity).capacity.is_some()
    }

    pub(crate) fn is_coins(&self, entity: &Entity) -> bool {
        self.kind(entity).class == COIN_CLASS
    }

    /// As clients list them: items and then packs, each in slot order.
    pub(crate) fn contents(&self, container: ObjectId) -> Vec<&Arc<Entity>> {
        let inside = self.held_by(container).filter_map(|entity| match entity.place {
            Place::Container { order, .. } => Some(((self.is_pack(entity), order), entity)),
            _ => None,
        });
        let mut contents: Vec<_> = inside.collect();
        contents.sort_by_key(|&(key, _)| key);
        contents.into_iter().map(|(_, entity)| entity).collect()
    }

    pub(crate) fn worn(
        &self,
        wielder: ObjectId,
    ) -> impl Iterator<Item = (&Arc<Entity>, Locations)> {
        self.held_by(wielder).filter_map(|entity| match entity.place {
            Place::Wielded { location, .. } => Some((entity, location)),
            _ => None,
        })
    }

    /// All that a character, pack or chest holds or wields. A pack comes before its contents.
    pub(crate) fn all_within(&self, holder: ObjectId) -> Vec<&Arc<Entity>> {
        let mut all = self.contents(holder);
        all.extend(self.worn(holder).map(|(entity, _)| entity));
        let inner: Vec<_> = all.iter().flat_map(|pack| self.all_within(pack.id)).collect();
        all.extend(inner);
        all
    }

    /// The id itself, then the pack that it is in, and so on out to a character or a chest.
    pub(crate) fn outwards(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        iter::successors(Some(id), |&id| self.get(id)?.place.holder()).take(MAX_DEPTH)
    }

    /// The character or chest that has something, or else the outermost thing on the ground.
    pub(crate) fn owner(&self, id: ObjectId) -> ObjectId {
        self.outwards(id).last().unwrap_or(id)
    }

    /// The same, but `None` for what lies on the ground itself.
    pub(crate) fn keeper(&self, id: ObjectId) -> Option<ObjectId> {
        self.outwards(id).skip(1).last()
    }

    /// Of all that a character or pack holds.
    pub(crate) fn burden(&self, holder: ObjectId) -> u32 {
        self.total(holder, &|entity, kind| entity.count.saturating_mul(kind.burden.into()))
    }

    pub(crate) fn value(&self, holder: ObjectId) -> u32 {
        self.total(holder, &|entity, kind| entity.count.saturating_mul(kind.value))
    }

    pub(crate) fn coins(&self, holder: ObjectId) -> u32 {
        self.total(holder, &|entity, kind| if kind.class == COIN_CLASS { entity.count } else { 0 })
    }

    pub(crate) fn count(&self, holder: ObjectId, kind: &str) -> u32 {
        self.total(holder, &|entity, _| if entity.kind == kind { entity.count } else { 0 })
    }

    pub(crate) fn count_on_ground(&self, landblock: LandblockId) -> usize {
        self.on_ground.get(&landblock).copied().unwrap_or(0)
    }

    /// Returns what the id stood for until now.
    pub(crate) fn set(&mut self, id: ObjectId, entity: Option<Arc<Entity>>) -> Option<Arc<Entity>> {
        let old = self.all.remove(&id);
        match old.as_ref().map(|old| old.place) {
            Some(Place::Ground(at)) => *self.on_ground.entry(at.landblock()).or_default() -= 1,
            Some(Place::Container { id: holder, .. } | Place::Wielded { by: holder, .. }) => {
                self.held.remove(&(holder, id));
            }
            None => {}
        }
        if let Some(entity) = entity {
            if let Place::Ground(at) = entity.place {
                *self.on_ground.entry(at.landblock()).or_default() += 1;
            }
            self.held.extend(entity.place.holder().map(|holder| (holder, id)));
            self.all.insert(id, entity);
        }
        old
    }

    fn held_by(&self, holder: ObjectId) -> impl Iterator<Item = &Arc<Entity>> {
        let held = self.held.range((holder, ObjectId(0))..=(holder, ObjectId(u32::MAX)));
        held.map(|(_, id)| &self.all[id])
    }

    fn total(&self, holder: ObjectId, of: &dyn Fn(&Entity, &ItemKind) -> u32) -> u32 {
        let each = |it: &Arc<Entity>| of(it, self.kind(it)).saturating_add(self.total(it.id, of));
        self.held_by(holder).map(each).fold(0, u32::saturating_add)
    }
}

/// An item whose kind has left the world stays with its owner, useless until the kind returns. A
/// pack whose kind is no longer one can still be emptied.
fn placeholders<'a>(
    content: &Content,
    saved: impl Iterator<Item = &'a Entity> + Clone,
) -> BTreeMap<String, ItemKind> {
    let holders: BTreeSet<_> = saved.clone().filter_map(|entity| entity.place.holder()).collect();
    let mut placeholders = BTreeMap::new();
    for Entity { id, kind: name, .. } in saved {
        let (known, is_holder) = (content.items.get(name), holders.contains(id));
        if known.is_some_and(|kind| kind.capacity.is_some() || !is_holder) {
            continue;
        }
        let kind = placeholders.entry(name.clone()).or_insert_with(|| {
            tracing::warn!("the store has items of a kind that has changed or gone: {name:?}");
            known.cloned().unwrap_or_else(|| unknown_kind(name))
        });
        if is_holder {
            kind.capacity = Some(0);
        }
    }
    placeholders
}

fn unknown_kind(name: &str) -> ItemKind {
    ItemKind {
        name: format!("Unknown Item ({name})"),
        description: "This world no longer has items of this kind.".to_owned(),
        item_type: ItemType::USELESS,
        // It has no model, so on the ground nobody could see it.
        attuned: true,
        ..ItemKind::default()
    }
}
