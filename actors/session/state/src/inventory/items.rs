//! What a description says of an item.

use api::inventory::{Amount, Icon, Item, Usage};
use rules::{
    Tables,
    inventory::{Equipment, Stack},
};
use types::item::ItemType;
use wire::{ObjectFlags, WeenieDesc};

use crate::output::plain;

pub(crate) fn is_movable(weenie: &WeenieDesc) -> bool {
    !weenie.flags.contains(ObjectFlags::STUCK) && weenie.item_type != ItemType::CREATURE
}

pub(crate) fn takes_pack_slot(weenie: &WeenieDesc) -> bool {
    weenie.flags.contains(ObjectFlags::TAKES_PACK_SLOT)
        || weenie.details.item_capacity.is_some_and(|slots| slots > 0)
}

pub(crate) fn equipment(weenie: &WeenieDesc) -> Equipment {
    Equipment {
        valid_locations: weenie.details.valid_locations.unwrap_or_default(),
        coverage: weenie.details.coverage.unwrap_or_default(),
        ammunition: weenie.details.ammo_type.unwrap_or_default(),
    }
}

pub(crate) fn stack(weenie: &WeenieDesc) -> Stack {
    let maximum = weenie.details.max_stack_size.map_or(1, u32::from);
    Stack { class: weenie.class_id, count: weenie.count(), maximum }
}

pub(crate) fn material_name(tables: &Tables, material: u32) -> String {
    tables.materials.get(&material).map_or_else(|| format!("Material {material}"), |it| plain(it))
}

pub(crate) fn summary(weenie: &WeenieDesc, tables: &Tables) -> Item {
    let details = &weenie.details;
    let Equipment { valid_locations, coverage, ammunition } = equipment(weenie);
    let amount = |current: u16, maximum: Option<u16>| Amount {
        current: current.into(),
        maximum: maximum.unwrap_or(current).into(),
    };
    Item {
        name: plain(&weenie.name).into(),
        class: weenie.class_id,
        item_type: weenie.item_type,
        takes_pack_slot: takes_pack_slot(weenie),
        icon: Icon {
            underlay: details.underlay.unwrap_or_default().0,
            image: weenie.icon.0,
            overlay: details.overlay.unwrap_or_default().0,
            effects: details.icon_effects.unwrap_or_default(),
        },
        stack: details.stack_size.map(|size| amount(size, details.max_stack_size)),
        uses: details.structure.map(|uses| amount(uses, details.max_structure)),
        value: details.value.unwrap_or_default(),
        burden: details.burden.map_or(0, u32::from),
        valid_locations,
        coverage,
        ammunition,
        usage: match weenie.is_usable() {
            true if weenie.needs_target() => Usage::On(details.target_type.unwrap_or_default()),
            true => Usage::Alone,
            false => Usage::Unusable,
        },
        material: details.material.filter(|&it| it != 0).map(|it| material_name(tables, it).into()),
        workmanship: details.workmanship,
    }
}
