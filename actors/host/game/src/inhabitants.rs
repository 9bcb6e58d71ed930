//! Puts the content's fixed objects in the world, and replaces those that an edit has changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use content::{Content, Object, Role};
use types::ObjectId;

use crate::{
    activity,
    creatures::Creatures,
    describe,
    shard::Shard,
    usables::{Usable, Usables},
};

pub(crate) fn populate(shard: &mut Shard, usables: &mut Usables, creatures: &mut Creatures) {
    let content = Arc::clone(&shard.content);
    let named: BTreeSet<_> = content.objects.iter().filter_map(|object| object.id).collect();
    let mut numbered = BTreeMap::new();
    for (index, object) in content.objects.iter().enumerate() {
        let landblock = object.position.landblock();
        let free = numbered.entry(landblock).or_insert_with(|| describe::fixed_ids(landblock));
        let id = object.id.or_else(|| free.find(|id| !named.contains(id)));
        let id = id.unwrap_or_else(|| shard.objects.new_id());
        add(shard, usables, creatures, id, index);
    }
}

/// What is as it was in `old` goes on undisturbed.
pub(crate) fn follow_edit(
    shard: &mut Shard,
    usables: &mut Usables,
    creatures: &mut Creatures,
    old: &Content,
) {
    let content = Arc::clone(&shard.content);
    let spot = |it: &Object| (it.position.cell, it.position.point.to_array().map(f32::to_bits));
    let mut before = BTreeMap::<_, Vec<_>>::new();
    for (id, index) in std::mem::take(&mut shard.inhabitants) {
        before.entry(spot(&old.objects[index])).or_default().push((id, &old.objects[index]));
    }
    for (index, object) in content.objects.iter().enumerate() {
        let alike = before.entry(spot(object)).or_default();
        if let Some(same) = alike.iter().position(|(_, it)| *it == object) {
            shard.inhabitants.insert(alike.swap_remove(same).0, index);
        } else {
            let id = shard.objects.new_id();
            add(shard, usables, creatures, id, index);
            shard.objects.waking.push(object.position.landblock());
        }
    }
    for (id, object) in before.into_values().flatten() {
        let home = creatures.remove(id).unwrap_or(object.position);
        usables.remove_trigger(id, home.landblock());
        usables.remove(id);
        shard.barriers.entry(home.landblock()).and_modify(|all| all.retain(|&it| it != id));
        activity::abandon_errands(shard, id);
        shard.objects.remove(id);
    }
}

fn add(
    shard: &mut Shard,
    usables: &mut Usables,
    creatures: &mut Creatures,
    id: ObjectId,
    index: usize,
) {
    let object = &Arc::clone(&shard.content).objects[index];
    let usable = Usable::of(&object.role);
    shard.objects.add(
        describe::inhabitant(id, object, usable.reach()),
        object.position,
        &object.look.held,
    );
    shard.inhabitants.insert(id, index);
    usables.insert(id, usable);
    if let Role::Portal { .. } | Role::Townsperson { .. } = object.role {
        usables.add_trigger(id, object.position.landblock());
    }
    if let Role::Barrier { .. } = object.role {
        shard.barriers.entry(object.position.landblock()).or_default().push(id);
    }
    creatures.add(id, object, shard.body_type(&object.look));
}
