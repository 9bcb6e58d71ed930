//! The character and what it has, as `state` and `net follow` print it.
//!
//! Its form is that of the checkpoints in `tests/fixtures/gameplay`, so guids are plain numbers.

use serde_json::{Map, Value, json};
use types::{
    Moment, ObjectId,
    stats::{StatId, Vital},
};

use crate::{
    ClientState,
    character::{Character, Enchantment},
    inventory::{Inventory, Pack},
};

/// ACE keeps vitae in this layer, and sends it as layer 0.
const VITAE_LAYER: u16 = 1;

pub fn state(state: &ClientState, now: Moment) -> Value {
    let ClientState { character, inventory, options, .. } = state;
    let wielded = inventory.wielded.iter().map(|(&id, location)| {
        let mut fields = item(inventory, id);
        fields["location"] = json!(location);
        fields
    });
    let open = inventory.open.first().map(|it| it.id).or(state.vendor.as_ref().map(|it| it.id));
    let [vitals, attributes, skills] = figures(character);
    json!({
        "guid": state.player.map(|id| id.0),
        "packs": all(&inventory.packs, |it| pack(inventory, it)),
        "wielded": Value::from_iter(wielded),
        "coins": inventory.coins,
        "burden": inventory.burden,
        "capacity": inventory.capacity,
        "vitals": vitals,
        "attributes": attributes,
        "skills": skills,
        "level": character.level,
        "total_xp": character.total_xp,
        "unassigned_xp": character.unassigned_xp,
        "skill_credits": character.skill_credits,
        "combat_mode": character.combat_mode,
        "vitae": fraction(character.vitae),
        "spells": character.spells,
        "enchantments": all(&character.enchantments, |it| enchantment(it, now)),
        "spell_bars": options.spell_bars,
        "shortcuts": all(&options.shortcuts, |(slot, id)| json!([slot, id.0])),
        "options": options.switches,
        "title": character.title,
        "titles": all(&character.titles, |it| json!(it.id)),
        "contracts": all(&character.contracts, |it| json!([it.id, it.stage])),
        "open_container": open.unwrap_or_default().0,
        "open_contents": all(&inventory.open, |it| pack(inventory, it)),
        "fellowship": state.fellowship.as_ref().map(|it| json!({
            "name": it.name,
            "leader": it.leader.0,
            "share_xp": it.share_xp,
            "even_share": it.even_share,
            "open": it.open,
            "members": all(&it.members, |it| {
                let health = [it.vitals[0].current, it.vitals[0].maximum];
                json!({ "guid": it.guid.0, "name": it.name, "level": it.level, "health": health })
            }),
        })),
        "allegiance": state.allegiance.as_ref().map(|it| json!({
            "monarch": it.monarch.guid.0,
            "patron": it.patron.as_ref().map(|it| it.guid.0),
            "vassals": all(&it.vassals, |it| json!(it.guid.0)),
            "rank": it.rank,
            "followers": it.followers,
            "name": Some(&it.name).filter(|name| !name.is_empty()),
        })),
        "trade": state.trade.as_ref().map(|it| json!({
            "partner": it.partner.0,
            "mine": guids(&it.mine),
            "theirs": guids(&it.theirs),
            "i_accept": it.i_accept,
            "they_accept": it.they_accept,
        })),
        "questions": state.questions.open,
        "friends": state.friends.friends,
        "squelched": state.friends.squelched,
    })
}

fn all<T>(list: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Value) -> Value {
    list.into_iter().map(each).collect()
}

fn guids(ids: &[ObjectId]) -> Value {
    all(ids, |id| json!(id.0))
}

/// The shortest decimal of an `f32`, without the noise of widening it. A whole one has no point.
fn fraction(number: f32) -> Value {
    number.to_string().parse().unwrap_or_default()
}

fn pack(inventory: &Inventory, pack: &Pack) -> Value {
    let items = all(&pack.items, |&id| item(inventory, id));
    let mut fields = json!({ "guid": pack.id.0, "name": pack.name, "items": items });
    if pack.positions.iter().zip(0..).any(|(&position, index)| position != index) {
        fields["positions"] = json!(pack.positions);
    }
    fields
}

fn item(inventory: &Inventory, id: ObjectId) -> Value {
    let item = inventory.items.get(&id);
    let mut fields = json!({ "guid": id.0, "name": item.map(|it| &it.name) });
    for (key, amount) in item.into_iter().flat_map(|it| [("stack", it.stack), ("uses", it.uses)]) {
        if let Some(amount) = amount {
            fields[key] = json!(amount.current);
        }
    }
    fields
}

fn figures(character: &Character) -> [Map<String, Value>; 3] {
    let [mut vitals, mut attributes, mut skills] = [(); 3].map(|()| Map::new());
    for (vital, it) in Vital::ALL.into_iter().zip(character.vitals) {
        vitals.insert(vital.name().to_lowercase(), json!([it.current, it.maximum]));
    }
    for stat in &character.stats {
        let (base, current) = (stat.figure.base, stat.figure.current);
        match stat.id {
            StatId::Attribute(it) => {
                attributes.insert(it.name().to_lowercase(), json!([base, current]))
            }
            StatId::Skill(id) => {
                skills.insert(id.0.to_string(), json!([stat.training, base, current]))
            }
            StatId::Vital(_) => None,
        };
    }
    [vitals, attributes, skills]
}

fn enchantment(it: &Enchantment, now: Moment) -> Value {
    json!({
        "spell": it.spell,
        "layer": it.layer.max(VITAE_LAYER),
        "duration": fraction(it.duration as f32),
        "start": (it.cast_at - now.seconds()).round() as i64,
        "caster": it.caster.0,
        "value": fraction(it.value),
    })
}
