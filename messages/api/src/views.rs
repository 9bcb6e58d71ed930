//! The state as a plugin reads it, with the types that its editor is told of.

use serde_json::{Value, json};
use types::{Moment, item::ItemType};

use crate::{ClientState, Phase, navigation::Spot, report};

pub struct View {
    pub name: &'static str,
    /// The name of its one optional argument, which is a string.
    pub argument: Option<&'static str>,
    pub help: &'static str,
    /// As Lua's annotations write it.
    pub returns: &'static str,
    pub read: fn(&ClientState, Moment, Option<&str>) -> Value,
}

pub const VIEWS: [View; 5] = [
    View { name: "me", argument: None, help: "The character at a glance", returns: "Me", read: me },
    View {
        name: "objects",
        argument: Some("kind"),
        help: "What is in sight, nearest first: all of it, or one `kind`, as the console's `objects` names them",
        returns: "Object[]",
        read: objects,
    },
    View {
        name: "items",
        argument: None,
        help: "What is carried and wielded",
        returns: "Item[]",
        read: items,
    },
    View {
        name: "enchantments",
        argument: None,
        help: "The spells on the character",
        returns: "Enchantment[]",
        read: enchantments,
    },
    View {
        name: "state",
        argument: None,
        help: "Everything that the console's `state` gives",
        returns: "table",
        read: |state, now, _| report::state(state, now),
    },
];

/// The classes that views return, with their fields.
pub const CLASSES: [(&str, &str); 5] = [
    ("Vital", "current: integer, maximum: integer"),
    (
        "Me",
        "guid: string?, name: string?, ready: boolean, level: integer, total_xp: integer, health: Vital, \
         stamina: Vital, mana: Vital, coins: integer, burden: integer, capacity: integer, free_slots: integer, \
         cell: string?, position: number[]?, target: string?",
    ),
    (
        "Object",
        "guid: string, name: string, kind: string, distance: number, spent: boolean, target: string?, cell: string, position: number[]",
    ),
    (
        "Item",
        "guid: string, name: string, count: integer, value: integer, wielded: boolean, caster: boolean",
    ),
    ("Enchantment", "spell: integer, name: string, beneficial: boolean, seconds_left: number?"),
];

fn me(state: &ClientState, _: Moment, _: Option<&str>) -> Value {
    let ClientState { character, inventory, .. } = state;
    let ([health, stamina, mana], at) = (character.vitals, state.position().map(Spot::from));
    let free = inventory.packs.iter().map(|it| it.free_item_slots() as usize);
    json!({
        "guid": state.player,
        "name": state.me().map(|it| &it.name),
        "ready": state.phase == Phase::InWorld && !state.is_dead(),
        "level": character.level,
        "total_xp": character.total_xp,
        "health": health,
        "stamina": stamina,
        "mana": mana,
        "coins": inventory.coins,
        "burden": inventory.burden,
        "capacity": inventory.capacity,
        "free_slots": free.sum::<usize>(),
        "cell": at.map(|it| it.cell),
        "position": at.map(|it| it.position),
        "target": state.combat.target,
    })
}

fn objects(state: &ClientState, _: Moment, kind: Option<&str>) -> Value {
    let kind = kind.map(|kind| serde_json::from_value(kind.into()).ok());
    let others = state.objects.iter().filter(|&(&id, it)| {
        Some(id) != state.player && kind.is_none_or(|kind| kind == Some(it.kind))
    });
    let here = state.position();
    let mut placed: Vec<_> = others
        .filter_map(|(id, it)| {
            Some((here?.distance_to(&it.position?), id, it, Spot::from(it.position?)))
        })
        .collect();
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rows = placed.into_iter().map(|(distance, id, it, Spot { cell, position })| {
        json!({
            "guid": id, "name": it.name, "kind": it.kind, "distance": distance, "spent": it.is_spent,
            "target": it.target, "cell": cell, "position": position,
        })
    });
    rows.collect()
}

fn items(ClientState { inventory, .. }: &ClientState, _: Moment, _: Option<&str>) -> Value {
    let owned = inventory.carried().chain(inventory.wielded.keys().copied());
    let rows = owned.filter_map(|id| Some((id, inventory.items.get(&id)?))).map(|(id, it)| {
        json!({
            "guid": id, "name": it.name, "count": it.count(), "value": it.value,
            "wielded": inventory.wielded.contains_key(&id), "caster": it.item_type == ItemType::CASTER,
        })
    });
    rows.collect()
}

fn enchantments(state: &ClientState, now: Moment, _: Option<&str>) -> Value {
    let rows = state.character.enchantments.iter().map(|it| {
        let left = (it.duration >= 0.0).then(|| it.cast_at + it.duration - now.seconds());
        json!({ "spell": it.spell, "name": it.name, "beneficial": it.is_beneficial, "seconds_left": left })
    });
    rows.collect()
}
