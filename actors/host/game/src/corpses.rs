//! Corpses: containers that are saved like chests, have owners for a time, and decay.

use std::time::Duration;

use records::{Generator, Supply};
use types::{Moment, ObjectId, options::Switch};
use wire::{Event, ObjectDesc};

use crate::{
    activity, describe, item_news,
    placement::To,
    purpose::Purpose,
    shard::{Corpse, Shard, Task},
    transaction::{Refusal, Transaction},
};

/// After this a monster's corpse is anyone's.
const RIGHTS_LAST: Duration = Duration::from_secs(120);
const EMPTY_LASTS: Duration = Duration::from_secs(15);

pub(crate) struct Fallen {
    pub(crate) body: ObjectId,
    /// The character, if it is one.
    pub(crate) owner: Option<ObjectId>,
    pub(crate) looter: Option<ObjectId>,
    /// The corpse appears after this.
    pub(crate) falling: Duration,
    pub(crate) seconds: u32,
}

/// Makes a corpse, in one transaction with all else that the death brings.
pub(crate) fn leave(
    shard: &mut Shard,
    fallen: Fallen,
    fill: impl FnOnce(&mut Transaction<'_>, ObjectId) -> Result<(), Refusal>,
) {
    let Fallen { body, owner, looter, falling, seconds } = fallen;
    let (object, mut made) = (&shard.objects[body], None);
    let refills_at = Some(shard.clock.read(shard.now) + f64::from(seconds));
    let result = shard.transactions.run(|tx| {
        let id = *made.insert(tx.new_id()?);
        let (name, position) = (object.name().to_owned(), object.position);
        tx.set_generator(
            id,
            Some(Generator { id, name, position, supply: Supply::Corpse(owner), refills_at }),
        );
        tx.waive_limits();
        fill(tx, id).map(|()| Purpose::Corpse(id))
    });
    // With a store that takes nothing, there is no corpse, and nothing is lost or gained.
    if let Some(id) = made.filter(|_| result.is_ok()) {
        let (description, appears_at) =
            (describe::corpse(id, &object.description), shard.now + falling);
        shard.corpses.insert(id, Corpse { description, looter, appears_at, decays_at: None });
        shard.after(falling, Task::ShowCorpse(id));
    }
}

/// Brings back those that the store has.
pub(crate) fn restore(shard: &mut Shard) {
    for generator in shard.transactions.committed().generators.values().cloned().collect::<Vec<_>>()
    {
        let Supply::Corpse(owner) = generator.supply else { continue };
        let monster = || {
            shard
                .content
                .monsters
                .values()
                .find(|it| it.name == generator.name)
                .map(|it| it.look.clone())
        };
        let look = owner.map(|it| shard.look_of(it)).or_else(monster).unwrap_or_default();
        let body: ObjectDesc =
            describe::thing(generator.id, &generator.name, &look, describe::INTANGIBLE);
        let description = describe::corpse(generator.id, &body);
        shard.corpses.insert(
            generator.id,
            Corpse { description, looter: None, appears_at: Moment::START, decays_at: None },
        );
        show(shard, generator.id);
    }
}

/// The store has answered for a corpse's making or its decay.
pub(crate) fn settle(shard: &mut Shard, id: ObjectId) {
    if shard.transactions.committed().generators.contains_key(&id) {
        show(shard, id);
    } else {
        shard.corpses.remove(&id);
        activity::withdraw_container(shard, id);
    }
}

/// It appears once the body has fallen and the store has it.
pub(crate) fn show(shard: &mut Shard, id: ObjectId) {
    let corpse = shard
        .corpses
        .get(&id)
        .filter(|it| it.appears_at <= shard.now && shard.objects.get(id).is_none());
    if let Some((corpse, generator)) =
        corpse.zip(shard.transactions.committed().generators.get(&id))
    {
        shard.objects.add(corpse.description.clone(), generator.position, &[]);
        plan_decay(shard, id);
    }
}

/// The player has reached it, and has no other container open.
pub(crate) fn open(shard: &mut Shard, id: ObjectId, corpse: ObjectId) {
    let refusal = match shard.open.contains_key(&corpse) {
        true => "Someone else is looking at that corpse.",
        false if !may_loot(shard, id, corpse) => "That corpse is not yours to loot.",
        false => {
            shard.open.insert(corpse, id);
            item_news::view_contents(shard, id, corpse);
            return item_news::create_contents(shard, id, corpse);
        }
    };
    shard.objects.event(id, Event::TransientString(refusal.to_owned()));
}

/// Once its looter has looked, a monster's corpse is anyone's.
pub(crate) fn on_closed(shard: &mut Shard, id: ObjectId) {
    shard.corpses.entry(id).and_modify(|corpse| corpse.looter = None);
    plan_decay(shard, id);
}

/// What a player's corpse still holds falls to the ground. One that is open stays.
pub(crate) fn decay_if_due(shard: &mut Shard, id: ObjectId) {
    let now = shard.now;
    let Some(corpse) =
        shard.corpses.get_mut(&id).filter(|it| it.decays_at.is_some_and(|at| at <= now))
    else {
        return;
    };
    // If it is still there by then, because it is open or the disk has failed, this is tried again.
    corpse.decays_at = Some(now + EMPTY_LASTS);
    shard.after(EMPTY_LASTS, Task::Decay(id));
    if shard.open.contains_key(&id) {
        return;
    }
    let decayed = shard.transactions.run(|tx| {
        let Generator { supply, position, .. } =
            *tx.generator(id).ok_or(Refusal::NoSuchContainer)?;
        tx.waive_limits();
        for item in tx.entities().contents(id).iter().map(|it| it.id).collect::<Vec<_>>() {
            match supply {
                Supply::Corpse(None) => tx.destroy(item, None)?,
                _ => drop(tx.transfer(item, None, To::Ground(position))?),
            }
        }
        tx.set_generator(id, None);
        Ok::<_, Refusal>(Purpose::Corpse(id))
    });
    decayed.ok();
}

fn plan_decay(shard: &mut Shard, id: ObjectId) {
    let stored = shard.transactions.committed().generators.get(&id).and_then(|it| it.refills_at);
    let left =
        Duration::try_from_secs_f64(stored.unwrap_or_default() - shard.clock.read(shard.now))
            .unwrap_or_default();
    let due = shard.now
        + if shard.entities().contents(id).is_empty() { left.min(EMPTY_LASTS) } else { left };
    if let Some(corpse) = shard.corpses.get_mut(&id) {
        corpse.decays_at = Some(due);
        shard.scheduler.add(due, Task::Decay(id));
    }
}

fn may_loot(shard: &Shard, id: ObjectId, corpse: ObjectId) -> bool {
    let generator = shard.transactions.committed().generators.get(&corpse);
    if let Some(Supply::Corpse(Some(owner))) = generator.map(|it| it.supply) {
        return owner == id
            || shard.players.get(&owner).is_some_and(|it| it.permitted.contains(&id));
    }
    let reserved = shard.corpses.get(&corpse).filter(|it| shard.now < it.appears_at + RIGHTS_LAST);
    reserved.and_then(|it| it.looter).is_none_or(|looter| {
        let shares = |it: ObjectId| shard.players[&it].sheet.switches.is_on(Switch::SHARE_LOOT);
        looter == id
            || shard.fellowships.members_with(id).contains(&looter) && shares(looter) && shares(id)
    })
}

/// Lets another player loot this one's corpses, or not, until this one logs off.
pub(crate) fn permit(shard: &mut Shard, id: ObjectId, name: &str, is_permitted: bool) {
    let Some(other) = shard.player_named(name) else {
        return shard.objects.event(id, Event::WeenieError(wire::WeenieError::NO_SUCH_PLAYER));
    };
    let permitted = &mut shard.player_mut(id).permitted;
    if is_permitted {
        permitted.insert(other)
    } else {
        permitted.remove(&other)
    };
    let news = format!(
        "{} may {} loot the corpses of {}.",
        shard.name_of(other),
        if is_permitted { "now" } else { "no longer" },
        shard.name_of(id)
    );
    [id, other].into_iter().for_each(|it| shard.objects.text(it, wire::ChatType::BROADCAST, &news));
}
