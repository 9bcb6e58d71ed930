//! What an item looks like on the wire.

use content::{Effect, Grip, ItemKind};
use records::{Entity, Place, Properties};
use types::item::ItemType;
use wire::{
    Attachment, Icon, ObjectDesc, ObjectFlags, PhysicsState, SlotKind, WeenieDesc, WeenieDetails,
};

use world::Wardrobe;

use crate::{appearance, describe, entities::Entities};

/// Where something must be to be used. Shifted up by 16, where its target must be.
mod usable {
    pub(super) const NEVER: u32 = 0x1;
    pub(super) const SELF: u32 = 0x2;
    pub(super) const WIELDED: u32 = 0x4;
    pub(super) const CARRIED: u32 = 0x8;
    pub(super) const IN_THE_WORLD: u32 = 0x20;
}

pub(crate) fn object(entities: &Entities, wardrobe: &Wardrobe, item: &Entity) -> ObjectDesc {
    let kind = entities.kind(item);
    let state = describe::INTANGIBLE | PhysicsState::GRAVITY;
    let mut object = describe::thing(item.id, &kind.name, &kind.look, state);
    object.model = appearance::of_item(wardrobe, kind, &item.properties);
    object.weenie = weenie(wardrobe, kind, item.count, &item.properties);
    let details = &mut object.weenie.details;
    if entities.is_pack(item) {
        details.value = Some(kind.value.saturating_add(entities.value(item.id)));
        details.burden = Some(kind.burden.saturating_add(clamp(entities.burden(item.id))));
    }
    match item.place {
        Place::Ground(at) => object.physics.position = Some(at),
        Place::Container { id, .. } => details.container = Some(id),
        Place::Wielded { by, location } => {
            (details.wielder, details.wielded_location) = (Some(by), Some(location));
            if let Some(Grip { location, placement }) = kind.grip(location) {
                object.physics.parent = Some(Attachment { guid: by, location });
                object.physics.placement = Some(placement);
            }
        }
    }
    object
}

/// So many of a kind, wherever they are.
pub(crate) fn weenie(
    wardrobe: &Wardrobe,
    kind: &ItemKind,
    count: u32,
    properties: &Properties,
) -> WeenieDesc {
    let kind = &*kind.varied(properties.quality, properties.spell);
    let stacks = kind.max_stack > 1;
    let (usability, target_type) = usability(kind);
    let details = WeenieDetails {
        plural: kind.plural.clone(),
        item_capacity: kind.capacity,
        ammo_type: kind.ammunition,
        value: Some(kind.value.saturating_mul(count)),
        usability: Some(usability),
        target_type,
        icon_effects: Some(kind.icon.effects).filter(|&effects| effects != 0),
        combat_use: kind.combat_use(),
        structure: properties.uses.or(kind.uses),
        max_structure: kind.uses,
        stack_size: stacks.then(|| clamp(count)),
        max_stack_size: stacks.then_some(kind.max_stack),
        valid_locations: Some(kind.locations).filter(|it| !it.is_empty()),
        coverage: Some(kind.coverage).filter(|it| !it.is_empty()),
        workmanship: properties.workmanship.or(kind.workmanship.map(f32::from)),
        burden: Some(clamp(count.saturating_mul(kind.burden.into()))),
        overlay: kind.icon.overlay.some().map(Icon),
        underlay: kind.icon.underlay.some().map(Icon),
        material: kind.material,
        spell: match kind.effect {
            Some(Effect::Scroll { spell }) => spell.try_into().ok(),
            _ => None,
        },
        ..WeenieDetails::default()
    };
    WeenieDesc {
        name: kind.name.clone(),
        class_id: kind.class,
        icon: Icon(
            appearance::garment(kind, properties)
                .and_then(|it| wardrobe.icon(it))
                .unwrap_or(kind.icon.image),
        ),
        item_type: kind.item_type,
        flags: flags(kind),
        details,
    }
}

pub(crate) fn slot_kind(entities: &Entities, item: &Entity) -> SlotKind {
    if entities.is_pack(item) { SlotKind::PACK } else { SlotKind::ITEM }
}

/// As in a sentence: "Iron Helm", or "58 Pyreals".
pub(crate) fn in_words(kind: &ItemKind, count: u32) -> String {
    match (count, &kind.plural) {
        (1, _) => kind.name.clone(),
        (_, Some(plural)) => format!("{count} {plural}"),
        (_, None) => format!("{count} {}s", kind.name),
    }
}

/// A new item holds half of what it can, and a new mana stone nothing.
pub(crate) fn mana(kind: &ItemKind, properties: &Properties) -> Option<u32> {
    properties.mana.or(kind.mana.map(|most| most / 2))
}

fn flags(kind: &ItemKind) -> ObjectFlags {
    match kind.effect {
        _ if kind.capacity.is_some() => ObjectFlags::OPENABLE | ObjectFlags::TAKES_PACK_SLOT,
        Some(Effect::Food { .. } | Effect::Potion { .. }) => ObjectFlags::FOOD,
        Some(Effect::HealingKit { .. }) => ObjectFlags::HEALER,
        Some(Effect::Book { .. }) => ObjectFlags::BOOK,
        _ if kind.max_stack == 1 => ObjectFlags::INSCRIBABLE,
        _ => ObjectFlags::empty(),
    }
}

/// With the types of thing that it is used on, if it needs a target.
fn usability(kind: &ItemKind) -> (u32, Option<ItemType>) {
    use usable::{CARRIED, IN_THE_WORLD, NEVER, SELF, WIELDED};
    let on = |places: u32, types| (places << 16 | CARRIED, Some(types));
    match kind.effect {
        _ if kind.capacity.is_some() => (CARRIED | IN_THE_WORLD, None),
        Some(Effect::HealingKit { .. }) => on(SELF | IN_THE_WORLD, ItemType::CREATURE),
        Some(Effect::Key { .. }) => on(IN_THE_WORLD, ItemType::CONTAINER | ItemType::LOCKABLE),
        Some(Effect::ManaStone { .. }) => on(SELF | WIELDED | CARRIED, ItemType::all()),
        Some(_) => (CARRIED, None),
        None => (NEVER, None),
    }
}

/// The protocol has 16 bits for a count or a burden.
fn clamp(figure: u32) -> u16 {
    figure.try_into().unwrap_or(u16::MAX)
}
