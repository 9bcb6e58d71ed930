//! The locks of doors and rings. Each character opens them for itself, so a key is never used up.

use content::Effect;
use types::ObjectId;

use crate::{failure::Failure, shard::Shard};

/// Set for a character once a scene has opened the lock.
pub(crate) fn flag_of(lock: &str) -> String {
    format!("lock:{lock}")
}

pub(crate) fn check(
    shard: &Shard,
    id: ObjectId,
    thing: ObjectId,
    lock: Option<&String>,
) -> Result<(), Failure> {
    let Some(lock) = lock else { return Ok(()) };
    let entities = shard.entities();
    let fits = |item: &&std::sync::Arc<records::Entity>| matches!(&entities.kind(item).effect, Some(Effect::Key { lock: own }) if own == lock);
    let opens = shard.players[&id].sheet.flags.contains(&flag_of(lock))
        || entities.all_within(id).iter().any(fits);
    opens
        .then_some(())
        .ok_or_else(|| Failure::words(format!("Locked: {}.", shard.objects[thing].name())))
}
