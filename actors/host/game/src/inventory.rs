//! Moving items: between packs, to and from the ground and containers, onto stacks and the body.
//!
//! A move is checked when it is asked for, and again once the player has walked and stooped. Each
//! ends in one of ACE's successes, or in exactly one InventoryFailed.

use std::{collections::BTreeMap, sync::Arc};

use collision::{Body, Obstacles, Shape, Space};
use records::Entity;
use types::{ObjectId, Position, item::ItemType};
use wire::{MotionCommand, ObjectFlags, WeenieError};

use crate::{
    activity, approach, equipment,
    errand::{Destination, Errand, ItemMove},
    failure::Failure,
    ground::Ground,
    item_news,
    objects::{Objects, announce},
    placement::To,
    player::Activity,
    purpose::{Gesture, Purpose},
    shard::{Shard, Task},
    step::Step,
    transaction::{Refusal, Transaction},
};

/// From the player's feet. What it has just dropped is within this.
const PICK_UP_REACH: f32 = 1.8;
const DROP_DISTANCE: f32 = 1.1;

const PICK_UP: MotionCommand = MotionCommand(0x4000_0018);
const PICK_UP_SOUND: u32 = 0x8F;
const PUT_DOWN_SOUND: u32 = 0x90;

/// A player, and what it can lay hands on.
struct Mover<'a> {
    id: ObjectId,
    objects: &'a Objects,
    open: &'a BTreeMap<ObjectId, ObjectId>,
}

/// What a move involves besides the player's own possessions.
#[derive(Clone, Copy)]
struct Reach {
    gesture: Gesture,
    /// What the player must be near.
    target: Option<ObjectId>,
}

/// Gives a character the starting kit, unless it has had it. In a world with none, it stays owed.
pub(crate) fn give_kit(tx: &mut Transaction<'_>, id: ObjectId) -> Result<(), Refusal> {
    let (content, sheet) = (Arc::clone(tx.entities().content()), tx.sheet(id));
    let lots: Vec<_> = content.kits.for_skills(|skill| sheet.stats.is_trained(skill)).collect();
    if sheet.has_kit || lots.is_empty() {
        return Ok(());
    }
    tx.waive_limits();
    let sheet = tx.sheet_mut(id);
    sheet.has_kit = true;
    let spells = content.kits.spells.iter().filter(|(skill, _)| sheet.stats.is_trained(**skill));
    let spells: std::collections::BTreeSet<_> =
        spells.flat_map(|(_, spells)| spells).filter(|it| !sheet.spells.contains(it)).collect();
    sheet.spells.extend(spells.iter().copied());
    sheet.spell_bars[0].extend(spells);
    // Each lands at the front, so this leaves them in the order of the source.
    for (index, lot) in lots.iter().enumerate().rev() {
        let made = tx.create(&lot.item, lot.count, To::Character(id))?;
        let item = made
            .first()
            .and_then(|&it| tx.entities().get(it))
            .filter(|_| index >= content.kits.everyone.len())
            .cloned();
        // What a skill brings is wielded, unless something is in the way.
        item.map(|item| equipment::wield(tx, id, &item, None, tx.entities().kind(&item).locations));
    }
    Ok(())
}

pub(crate) fn begin(shard: &mut Shard, ground: &mut Ground, id: ObjectId, request: ItemMove) {
    activity::stop_approaching(shard, id);
    let (player, feet) = (&shard.players[&id], shard.objects[id].position);
    let mover = Mover { id, objects: &shard.objects, open: &shard.open };
    let checked = shard.transactions.check(|tx| {
        let reach = mover.carry_out(tx, request, feet)?;
        match reach.gesture {
            Gesture::None if !player.is_leaving() => Ok(reach),
            _ if player.is_busy() => Err(Failure::error(WeenieError::BUSY)),
            _ if player.fall_from.is_some() => Err(Failure::error(WeenieError::IN_THE_AIR)),
            _ => Ok(reach),
        }
    });
    match checked {
        Err(failure) => failure.end_move(&mut shard.objects, id, request.item),
        Ok(Reach { gesture: Gesture::None, .. }) => finish(shard, ground, id, request),
        Ok(Reach { target: None, .. }) => {
            // As with ACE, dropping does not make a player busy.
            ground.want(feet.landblock(), shard.now);
            announce::hold(&mut shard.objects, id, PICK_UP);
            shard.after(shard.motion_time(id, PICK_UP), Task::Drop(id, request));
        }
        Ok(Reach { target: Some(target), .. }) => {
            let reach = reach_of(&shard.objects, target);
            match approach::is_within(&shard.objects, id, target, reach) {
                true => stoop(shard, id, request),
                false => approach::walk(shard, id, Errand::Move { request, target }, reach),
            }
        }
    }
}

pub(crate) fn stoop(shard: &mut Shard, id: ObjectId, request: ItemMove) {
    announce::hold(&mut shard.objects, id, PICK_UP);
    activity::begin(shard, id, Activity::Stooping(request), shard.motion_time(id, PICK_UP));
}

/// Makes the move, now that the player is in place.
pub(crate) fn finish(shard: &mut Shard, ground: &Ground, id: ObjectId, request: ItemMove) {
    let Some(player) = shard.players.get(&id) else { return };
    let (objects, feet) = (&shard.objects, shard.objects[id].position);
    let spot = if request.to == Destination::Ground { drop_spot(ground, feet) } else { feet };
    let mover = Mover { id, objects, open: &shard.open };
    let result = shard.transactions.run(|tx| {
        let Reach { gesture, target } = mover.carry_out(tx, request, spot)?;
        let is_near = |it| approach::is_still_within(objects, id, it, reach_of(objects, it));
        let is_away = player.is_away();
        if gesture != Gesture::None && (is_away || !target.is_none_or(is_near)) {
            return Err(Failure::CANCELLED);
        }
        Ok(Purpose::Move { player: id, request, gesture })
    });
    if let Err(failure) = result {
        failure.end_move(&mut shard.objects, id, request.item);
        activity::stand_up(shard, id);
    }
}

pub(crate) fn settle(
    shard: &mut Shard,
    id: ObjectId,
    request: ItemMove,
    gesture: Gesture,
    outcome: Result<&[Step], Refusal>,
) {
    match outcome {
        Ok(steps) => {
            item_news::tell(shard, steps);
            match gesture {
                Gesture::None => {}
                Gesture::PickUp => shard.objects.sound(id, PICK_UP_SOUND),
                Gesture::PutDown => shard.objects.sound(id, PUT_DOWN_SOUND),
            }
        }
        Err(refusal) => Failure::from(refusal).end_move(&mut shard.objects, id, request.item),
    }
    if gesture != Gesture::None {
        activity::stand_up(shard, id);
    }
}

impl Mover<'_> {
    /// `spot` is where a dropped item would lie.
    fn carry_out(
        &self,
        tx: &mut Transaction<'_>,
        request: ItemMove,
        spot: Position,
    ) -> Result<Reach, Failure> {
        let (item, source) = self.find(tx, request.item)?;
        let count = request.amount.map(u32::try_from).transpose().or(Err(Refusal::BadAmount))?;
        let is_merge = matches!(request.to, Destination::Stack(_));
        if count == Some(item.count) && !is_merge {
            return Err(Failure::words("A split must leave some of the stack behind."));
        }
        let destination = match request.to {
            Destination::Ground if source.is_some() => return Err(Refusal::NoSuchItem.into()),
            Destination::Ground => {
                tx.transfer(item.id, count, To::Ground(spot))?;
                return Ok(Reach { gesture: Gesture::PutDown, target: None });
            }
            Destination::Container { id, slot } => {
                let destination = self.find_container(tx, id)?;
                let spills = id == self.id && source.is_some() && !tx.has_room(id, &item);
                let to = if spills { To::Character(id) } else { To::Container { id, slot } };
                tx.transfer(item.id, count, to)?;
                destination
            }
            Destination::Stack(id) => {
                let (_, destination) = self.find(tx, id)?;
                if let Some(keeper) = tx.entities().keeper(id).filter(|_| source != destination) {
                    self.find_container(tx, keeper)?;
                }
                tx.merge(item.id, id, count.unwrap_or(item.count))?;
                destination
            }
            Destination::Wielded(location) => {
                equipment::wield(tx, self.id, &item, count, location)?;
                None
            }
        };
        let gesture = match (source, destination) {
            (None, None) => Gesture::None,
            (Some(_), None) => Gesture::PickUp,
            (None, Some(_)) => Gesture::PutDown,
            // Within the open container.
            _ if source == destination => Gesture::None,
            _ => return Err(Failure::words("Pick it up first.")),
        };
        Ok(Reach { gesture, target: source.or(destination) })
    }

    /// An item, with the object in the world that it is or is in, unless it is the player's.
    fn find(
        &self,
        tx: &Transaction<'_>,
        id: ObjectId,
    ) -> Result<(Arc<Entity>, Option<ObjectId>), Failure> {
        let is_seen = self.objects.knows(self.id, id);
        match (tx.entities().get(id).cloned(), tx.entities().keeper(id)) {
            (Some(item), Some(keeper)) if keeper == self.id => Ok((item, None)),
            (Some(item), Some(keeper)) if self.has_open(keeper) => Ok((item, Some(keeper))),
            (Some(item), None) if is_seen => Ok((item, Some(id))),
            _ if !is_seen => Err(Refusal::NoSuchItem.into()),
            _ if self.objects[id].description.weenie.flags.contains(ObjectFlags::STUCK) => {
                Err(Failure::error(WeenieError::STUCK))
            }
            // Someone else has taken it, and has yet to be told so.
            _ => Err(Failure::CANCELLED),
        }
    }

    /// The object in the world that a container is or is in, unless it is the player's.
    fn find_container(
        &self,
        tx: &Transaction<'_>,
        id: ObjectId,
    ) -> Result<Option<ObjectId>, Failure> {
        let is_container =
            |id| self.objects[id].description.weenie.item_type == ItemType::CONTAINER;
        match tx.entities().owner(id) {
            owner if owner == self.id => Ok(None),
            owner
                if tx
                    .generator(owner)
                    .is_some_and(|it| matches!(it.supply, records::Supply::Corpse(_))) =>
            {
                Err(Failure::words("Nothing can be put in a corpse."))
            }
            owner if self.has_open(owner) => Ok(Some(owner)),
            _ if self.objects.knows(self.id, id) && is_container(id) => {
                Err(Failure::code(WeenieError::CONTAINER_SHUT))
            }
            _ => Err(Refusal::NoSuchContainer.into()),
        }
    }

    fn has_open(&self, container: ObjectId) -> bool {
        self.open.get(&container) == Some(&self.id)
    }
}

/// A container is reached from as far as it is opened from.
fn reach_of(objects: &Objects, target: ObjectId) -> f32 {
    let radius = objects.get(target).and_then(|it| it.description.weenie.details.use_radius);
    radius.unwrap_or(PICK_UP_REACH)
}

/// Where a step forward would end, so that nothing is dropped into a wall or a hillside. If the
/// ground is not loaded, or there is none, it is the player's feet.
fn drop_spot(ground: &Ground, feet: Position) -> Position {
    let space = Space { resident: &ground.resident, obstacles: &Obstacles::default() };
    let mut body = Body::new(Shape::HUMAN, feet);
    if body.place(space, feet).is_err() {
        return feet;
    }
    body.step(space, feet.heading().forward() * DROP_DISTANCE, 0.2);
    let is_near = body.on_ground() && body.position.distance_to(&feet) < PICK_UP_REACH;
    if is_near { body.position } else { feet }
}
