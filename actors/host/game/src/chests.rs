//! Chests: showing them, looking in them one player at a time, and unlocking them.

use content::Chest;
use records::{Generator, Supply};
use types::{ObjectId, item::ItemType};
use wire::{BoolKey, Event, MotionCommand, ObjectFlags, PhysicsState, WeenieError};

use crate::{
    approach, corpses, describe,
    doors::{OPEN_SOUND, SHUT_SOUND},
    failure::Failure,
    item_news,
    objects::announce,
    purpose::Purpose,
    shard::Shard,
    supplies::Supplies,
    transaction::{Refusal, Transaction},
    usables::{Usable, Usables},
};

const LOCKED_SOUND: u32 = 0x94;

/// Brings a chest's object into line with its generator, as last committed.
pub(crate) fn show(shard: &mut Shard, usables: &mut Usables, supplies: &Supplies, id: ObjectId) {
    let content = shard.content.clone();
    let (Some(chest), Some(is_locked)) = (supplies.chest(&content, id), is_locked(shard, id))
    else {
        return;
    };
    if shard.objects.get(id).is_none() {
        let solid = describe::SOLID - PhysicsState::HAS_PHYSICS_BSP;
        let mut object = describe::holding(
            describe::thing(id, &chest.name, &chest.look, solid),
            MotionCommand::OFF,
        );
        object.weenie.item_type = ItemType::CONTAINER;
        object.weenie.flags.set(ObjectFlags::OPENABLE, !is_locked);
        object.weenie.details.item_capacity = Some(Chest::CAPACITY);
        object.weenie.details.container_capacity = Some(Chest::PACK_CAPACITY);
        shard.objects.add(describe::usable(object, Usable::Chest.reach()), chest.position, &[]);
        usables.insert(id, Usable::Chest);
    }
    let flags = &mut shard.objects[id].description.weenie.flags;
    if flags.contains(ObjectFlags::OPENABLE) == is_locked {
        flags.set(ObjectFlags::OPENABLE, !is_locked);
        shard.objects.broadcast(id, &shard.item_counters.bool(id, BoolKey::LOCKED, is_locked));
    }
}

/// `None` if it is no chest.
pub(crate) fn is_locked(shard: &Shard, id: ObjectId) -> Option<bool> {
    let Supply::Chest { is_locked } = shard.transactions.committed().generators.get(&id)?.supply
    else {
        return None;
    };
    Some(is_locked)
}

/// Using the chest that one has open shuts it.
pub(crate) fn open(shard: &mut Shard, supplies: &Supplies, id: ObjectId, chest: ObjectId) {
    match shard.open.get(&chest) {
        Some(&viewer) if viewer == id => close(shard, id),
        Some(_) => {
            let news = format!("Someone else is looking in the {}.", shard.objects[chest].name());
            shard.objects.event(id, Event::TransientString(news));
        }
        None if is_locked(shard, chest) == Some(true) => shard.objects.sound(chest, LOCKED_SOUND),
        None => {
            close(shard, id);
            shard.open.insert(chest, id);
            item_news::view_contents(shard, id, chest);
            item_news::create_contents(shard, id, chest);
            announce::hold(&mut shard.objects, chest, MotionCommand::ON);
            shard.objects.sound(chest, OPEN_SOUND);
            let wait = supplies.chest(&shard.content, chest).and_then(|it| it.refill_seconds);
            let refills_at = wait.map(|seconds| shard.clock.read(shard.now) + f64::from(seconds));
            // If this is not saved, the wait starts at the next opening.
            let started = shard.transactions.run(|tx| {
                let generator =
                    tx.generator(chest).filter(|it| it.refills_at.is_none() && wait.is_some());
                let generator = generator.ok_or(Refusal::NoSuchContainer)?.clone();
                tx.set_generator(chest, Some(Generator { refills_at, ..generator }));
                Ok::<_, Refusal>(Purpose::Supply)
            });
            started.ok();
        }
    }
}

/// Shuts the chest that a player has open, if there is one.
pub(crate) fn close(shard: &mut Shard, id: ObjectId) {
    if let Some(chest) = open_to(shard, id) {
        shard.open.remove(&chest);
        if shard.corpses.contains_key(&chest) {
            corpses::on_closed(shard, chest);
        } else {
            announce::hold(&mut shard.objects, chest, MotionCommand::OFF);
            shard.objects.sound(chest, SHUT_SOUND);
        }
        shard.objects.event(id, Event::ContainerClosed(chest));
    }
}

pub(crate) fn close_if_far(shard: &mut Shard, id: ObjectId) {
    if open_to(shard, id)
        .is_some_and(|it| !approach::is_still_within(&shard.objects, id, it, Usable::Chest.reach()))
    {
        close(shard, id);
    }
}

/// `fits` is the name of the lock that the key is for.
pub(crate) fn unlock(
    tx: &mut Transaction<'_>,
    id: ObjectId,
    chest: Option<&Chest>,
    fits: &str,
) -> Result<(), Failure> {
    let lock =
        chest.and_then(|it| it.lock.as_ref()).ok_or(Failure::code(WeenieError::NOT_LOCKABLE))?;
    let generator = tx.generator(id).filter(|it| it.supply == Supply::Chest { is_locked: true });
    let generator = generator.ok_or(Failure::code(WeenieError::NOT_LOCKED))?.clone();
    if lock.name != fits {
        return Err(Failure::code(WeenieError::WRONG_KEY));
    }
    tx.set_generator(
        id,
        Some(Generator { supply: Supply::Chest { is_locked: false }, ..generator }),
    );
    Ok(())
}

fn open_to(shard: &Shard, id: ObjectId) -> Option<ObjectId> {
    shard.open.iter().find(|&(_, &viewer)| viewer == id).map(|(&chest, _)| chest)
}
