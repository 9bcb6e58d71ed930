//! Doors and barriers, which open when they are used and shut again by themselves.

use std::time::Duration;

use content::Role;
use types::ObjectId;
use wire::MotionCommand;

use crate::{
    describe,
    failure::Failure,
    locks,
    objects::announce,
    shard::{Shard, Task},
    usables::{Usable, Usables},
};

const OPEN_TIME: Duration = Duration::from_secs(30);
pub(crate) const HALF_WIDTH: f32 = 2.5;
pub(crate) const OPEN_SOUND: u32 = 0x42;
pub(crate) const SHUT_SOUND: u32 = 0x43;

/// A lock holds only against those in front of it, so that nobody is shut in.
pub(crate) fn toggle(
    shard: &mut Shard,
    usables: &mut Usables,
    id: ObjectId,
    door: ObjectId,
) -> Result<(), Failure> {
    let is_shut = matches!(usables.get(door), Some(Usable::Door { shuts_at: None, .. }));
    let at = shard.objects[door].position;
    let is_in_front = at.offset_to(&shard.objects[id].position).dot(at.heading().forward()) >= 0.0;
    locks::check(shard, id, door, lock_of(shard, door).filter(|_| is_shut && is_in_front))?;
    set(shard, usables, door, is_shut);
    Ok(())
}

pub(crate) fn open_all(shard: &mut Shard, usables: &mut Usables, lock: &String) {
    let doors =
        shard.barriers.values().flatten().copied().filter(|&it| lock_of(shard, it) == Some(lock));
    doors.collect::<Vec<_>>().into_iter().for_each(|door| set(shard, usables, door, true));
}

pub(crate) fn shut_if_due(shard: &mut Shard, usables: &mut Usables, door: ObjectId) {
    if matches!(usables.get(door), Some(&Usable::Door { shuts_at: Some(at), .. }) if at <= shard.now)
    {
        set(shard, usables, door, false);
    }
}

/// Whether a shut barrier stands between two bodies, so that neither can notice or strike the other.
pub(crate) fn is_between(shard: &Shard, one: ObjectId, other: ObjectId) -> bool {
    let (Some(from), Some(to)) = (shard.objects.get(one), shard.objects.get(other)) else {
        return false;
    };
    let near = shard.barriers.get(&from.position.landblock()).into_iter().flatten();
    near.map(|&id| &shard.objects[id]).filter(|it| it.posture() != MotionCommand::ON).any(
        |barrier| {
            let at = barrier.position;
            let [a, b] = [from, to].map(|it| at.rotation.inverse() * at.offset_to(&it.position));
            a.y * b.y < 0.0 && a.lerp(b, a.y / (a.y - b.y)).abs().max_element() <= HALF_WIDTH
        },
    )
}

fn lock_of(shard: &Shard, door: ObjectId) -> Option<&String> {
    let Role::Barrier { lock } = shard.role(door)? else { return None };
    lock.as_ref()
}

fn set(shard: &mut Shard, usables: &mut Usables, door: ObjectId, open: bool) {
    let (motion, state, sound) = match open {
        true => (MotionCommand::ON, describe::INTANGIBLE, OPEN_SOUND),
        false => (MotionCommand::OFF, describe::SOLID, SHUT_SOUND),
    };
    announce::hold(&mut shard.objects, door, motion);
    announce::state(&mut shard.objects, door, state);
    shard.objects.sound(door, sound);
    let is_barrier = matches!(shard.role(door), Some(Role::Barrier { .. }));
    usables
        .insert(door, Usable::Door { shuts_at: open.then(|| shard.now + OPEN_TIME), is_barrier });
    if open {
        shard.after(OPEN_TIME, Task::ShutDoor(door));
    }
}
