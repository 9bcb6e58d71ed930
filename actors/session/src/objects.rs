//! The objects that the server has told us of, kept up to date.
//!
//! Each change gives the news for physics, or nothing if it is stale. Servers do not say when a
//! thing has been left behind, so what stays out of sight is forgotten here.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use client::{
    physics::ObjectNews,
    session::{Class, Known, Roster},
};
use glam::Vec3;
use types::{CellId, Moment, ObjectId, Position, item::ItemType};
use wire::{
    Attachment, Counter, ModelData, MotionUpdate, MovementKind, ObjectDesc, ObjectFlags,
    PhysicsState, PositionUpdate,
};
use world::{Sight, Visibility};

use crate::chat::plain;

/// ACE counts on us to keep things for 25 s, and does not send them again within that time.
const KEPT_OUT_OF_RANGE: Duration = Duration::from_secs(27);
const MAX_OBJECTS: usize = 50_000;

struct Tracked {
    desc: Arc<ObjectDesc>,
    shown_name: Arc<str>,
    out_of_range_since: Option<Moment>,
}

#[derive(Default)]
pub(crate) struct Objects {
    tracked: BTreeMap<ObjectId, Tracked>,
    pub(crate) visibility: Visibility,
    /// Every cell looked from since the last sweep: even a glimpse restarts the server's count.
    viewpoints: BTreeSet<CellId>,
    /// As of the last sweep.
    sight: Sight,
}

impl Objects {
    pub(crate) fn get(&self, guid: ObjectId) -> Option<&Arc<ObjectDesc>> {
        self.tracked.get(&guid).map(|tracked| &tracked.desc)
    }

    pub(crate) fn get_mut(&mut self, guid: ObjectId) -> Option<&mut ObjectDesc> {
        self.tracked.get_mut(&guid).map(|tracked| Arc::make_mut(&mut tracked.desc))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<ObjectDesc>> {
        self.tracked.values().map(|tracked| &tracked.desc)
    }

    pub(crate) fn len(&self) -> usize {
        self.tracked.len()
    }

    pub(crate) fn look_from(&mut self, cell: CellId) {
        self.viewpoints.insert(cell);
    }

    /// The object, unless the news is of an earlier instance of it.
    fn current(&mut self, guid: ObjectId, instance: Counter) -> Option<&mut ObjectDesc> {
        self.get_mut(guid).filter(|desc| !desc.physics.counters.instance.is_newer_than(instance))
    }

    fn afresh(&self, guid: ObjectId) -> Option<ObjectNews> {
        self.get(guid).cloned().map(ObjectNews::Created)
    }

    pub(crate) fn create(&mut self, mut desc: ObjectDesc) -> Option<ObjectNews> {
        let guid = desc.guid;
        if self.tracked.len() >= MAX_OBJECTS && !self.tracked.contains_key(&guid) {
            return None;
        }
        desc.physics.position = desc.physics.position.and_then(Position::usable);
        let shown_name = plain(&desc.weenie.name).into();
        self.tracked
            .insert(guid, Tracked { desc: desc.into(), shown_name, out_of_range_since: None });
        self.afresh(guid)
    }

    pub(crate) fn delete(&mut self, guid: ObjectId, instance: Counter) -> Option<ObjectNews> {
        self.current(guid, instance)?;
        self.tracked.remove(&guid).map(|_| ObjectNews::Removed)
    }

    pub(crate) fn dress(
        &mut self,
        guid: ObjectId,
        [instance, counter]: [Counter; 2],
        model: ModelData,
    ) -> Option<ObjectNews> {
        let desc = self.current(guid, instance)?;
        desc.physics.counters.visual.catch_up(counter).then(|| desc.model = model)?;
        self.afresh(guid)
    }

    pub(crate) fn pick_up(
        &mut self,
        guid: ObjectId,
        [instance, counter]: [Counter; 2],
    ) -> Option<ObjectNews> {
        let physics = &mut self.current(guid, instance)?.physics;
        physics.counters.position.catch_up(counter).then_some(())?;
        (physics.position, physics.parent) = (None, None);
        self.afresh(guid)
    }

    pub(crate) fn attach(
        &mut self,
        child: ObjectId,
        counter: Counter,
        parent: Attachment,
        placement: u32,
    ) -> Option<ObjectNews> {
        let physics = &mut self.get_mut(child)?.physics;
        physics.counters.position.catch_up(counter).then_some(())?;
        (physics.position, physics.parent) = (None, Some(parent));
        physics.placement = Some(placement);
        self.afresh(child)
    }

    pub(crate) fn set_state(
        &mut self,
        guid: ObjectId,
        [instance, counter]: [Counter; 2],
        state: PhysicsState,
    ) -> Option<ObjectNews> {
        let physics = &mut self.current(guid, instance)?.physics;
        physics.counters.state.catch_up(counter).then(|| physics.state = state)?;
        Some(ObjectNews::State(state.bits()))
    }

    pub(crate) fn set_vector(
        &mut self,
        guid: ObjectId,
        [instance, counter]: [Counter; 2],
        velocity: Vec3,
        spin: Vec3,
    ) -> Option<ObjectNews> {
        let counters = &mut self.current(guid, instance)?.physics.counters;
        counters.vector.catch_up(counter).then_some(ObjectNews::Velocity { velocity, spin })
    }

    pub(crate) fn set_position(&mut self, update: &PositionUpdate) -> Option<ObjectNews> {
        let &PositionUpdate { guid, velocity, on_ground, .. } = update;
        let position = update.position.usable()?;
        if self.visibility.is_in(&self.sight, position.cell) {
            self.tracked.get_mut(&guid)?.out_of_range_since = None;
        }
        let physics = &mut self.current(guid, update.instance)?.physics;
        let counters = &mut physics.counters;
        counters.position.catch_up(update.counter).then_some(())?;
        let snap = counters.teleport.catch_up(update.teleport)
            | counters.force_position.catch_up(update.force_position);
        physics.velocity = velocity;
        let was_held = physics.parent.take().is_some();
        if physics.position.replace(position).is_none() || was_held {
            physics.placement = update.placement;
            return self.afresh(guid);
        }
        Some(ObjectNews::Moved { position, velocity, on_ground, snap })
    }

    pub(crate) fn set_motion(&mut self, update: MotionUpdate) -> Option<ObjectNews> {
        let physics = &mut self.current(update.guid, update.instance)?.physics;
        physics.counters.movement.catch_up(update.counter).then_some(())?;
        physics.counters.server_control.catch_up(update.server_control);
        // What plays once must not play again when the description is next sent.
        let mut lasting = update.movement.clone();
        match &mut lasting.kind {
            MovementKind::State(state) => state.actions.clear(),
            order => *order = MovementKind::default(),
        }
        physics.movement = Some(lasting);
        Some(ObjectNews::Motion(Box::new(update.movement)))
    }

    /// Forgets and returns what has long been out of sight. It waits for rooms to be read.
    pub(crate) fn expire(&mut self, now: Moment) -> Vec<ObjectId> {
        let near = self.viewpoints.iter().flat_map(|cell| cell.landblock().around(1)).collect();
        self.visibility.keep_only(&near);
        let cells = self.tracked.values().filter_map(|it| Some(it.desc.physics.position?.cell));
        let cells = cells.filter(|cell| near.contains(&cell.landblock()));
        cells.chain(self.viewpoints.iter().copied()).for_each(|cell| self.visibility.want(cell));
        if self.visibility.is_reading() {
            return Vec::new();
        }
        self.sight = self.visibility.sight_from(std::mem::take(&mut self.viewpoints));

        let in_range: Vec<bool> = self.iter().map(|desc| self.is_in_range(desc)).collect();
        let mut in_range = in_range.into_iter();
        let expired = self.tracked.extract_if(.., |_, tracked| {
            let since = tracked.out_of_range_since.unwrap_or(now);
            tracked.out_of_range_since = (in_range.next() == Some(false)).then_some(since);
            tracked.out_of_range_since.is_some_and(|since| now - since >= KEPT_OUT_OF_RANGE)
        });
        expired.map(|(guid, _)| guid).collect()
    }

    /// What is carried stays for as long as its carrier does.
    fn is_in_range(&self, desc: &ObjectDesc) -> bool {
        let details = &desc.weenie.details;
        let carrier = match (desc.physics.parent, desc.physics.position) {
            (Some(parent), _) => Some(parent.guid),
            (None, None) => details.container.or(details.wielder),
            (None, Some(at)) => return self.visibility.is_in(&self.sight, at.cell),
        };
        carrier.is_some_and(|carrier| self.tracked.contains_key(&carrier))
    }

    pub(crate) fn roster(&self) -> Roster {
        let hidden = ObjectFlags::HIDDEN_FROM_INTERFACE;
        let shown = self.tracked.iter().filter(|(_, it)| !it.desc.weenie.flags.contains(hidden));
        let known = |Tracked { desc, shown_name, .. }: &Tracked| Known {
            name: Arc::clone(shown_name),
            position: desc.physics.position.filter(|_| desc.physics.parent.is_none()),
            class: class_of(desc),
        };
        shown.map(|(&guid, tracked)| (guid, known(tracked))).collect()
    }
}

fn class_of(desc: &ObjectDesc) -> Class {
    let flagged = [
        (ObjectFlags::PLAYER, Class::Player),
        (ObjectFlags::DOOR, Class::Door),
        (ObjectFlags::PORTAL, Class::Portal),
        (ObjectFlags::LIFESTONE, Class::Lifestone),
    ];
    match flagged.into_iter().find(|(flag, _)| desc.weenie.flags.contains(*flag)) {
        Some((_, class)) => class,
        None if desc.weenie.item_type == ItemType::CREATURE => Class::Creature,
        None => Class::Other,
    }
}
