//! The objects that the server has told us of, kept up to date.
//!
//! Each change gives the news for physics, or nothing if it is stale.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use api::objects::{Kind, Object};
use glam::Vec3;
use types::{ObjectId, Position, item::ItemType};
use wire::{
    Attachment, Counter, ModelData, MotionState, MotionUpdate, MovementKind, ObjectDesc,
    ObjectFlags, ObjectNews, PhysicsState, PositionUpdate, ServerMessage, StringKey,
};

use crate::{
    object_pool::ObjectPool,
    output::{Effect, Output, plain},
};

const MAX_OBJECTS: usize = 50_000;

#[derive(Default)]
pub struct Objects {
    player: Option<ObjectId>,
    known: BTreeMap<ObjectId, Arc<ObjectDesc>>,
    /// Those that have come, gone or perhaps changed since the last snapshot.
    changed: BTreeSet<ObjectId>,
    pub(crate) selection: Option<ObjectId>,
    /// The corpses that `loot` has been to.
    looted: BTreeSet<ObjectId>,
    targets: BTreeMap<ObjectId, ObjectId>,
}

impl Objects {
    pub(crate) fn around(player: ObjectId) -> Self {
        Self { player: Some(player), ..Self::default() }
    }

    /// `None` outside the world. The player's description comes a little later.
    pub fn player(&self) -> Option<ObjectId> {
        self.player
    }

    /// As last reported, or as the server last set it.
    pub fn player_position(&self) -> Option<Position> {
        self.get(self.player?)?.physics.position
    }

    pub fn get(&self, guid: ObjectId) -> Option<&Arc<ObjectDesc>> {
        self.known.get(&guid)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<ObjectDesc>> {
        self.known.values()
    }

    pub(crate) fn get_mut(&mut self, guid: ObjectId) -> Option<&mut ObjectDesc> {
        let desc = self.known.get_mut(&guid)?;
        self.changed.insert(guid);
        Some(Arc::make_mut(desc))
    }

    /// Fit to be shown. It is empty for an object that is not known.
    pub(crate) fn name(&self, guid: ObjectId) -> String {
        self.get(guid).map(|desc| plain(&desc.weenie.name)).unwrap_or_default()
    }

    /// Metres from the player. `None` for something that has no place of its own in the world.
    pub(crate) fn distance_to(&self, guid: ObjectId) -> Option<f32> {
        Some(self.player_position()?.distance_to(&place_of(self.get(guid)?)?))
    }

    pub(crate) fn summary(&self, desc: &ObjectDesc) -> Object {
        Object {
            name: plain(&desc.weenie.name).into(),
            position: place_of(desc),
            kind: kind_of(desc),
            is_spent: self.is_spent(desc),
            target: self.targets.get(&desc.guid).copied(),
        }
    }

    pub(crate) fn is_spent(&self, desc: &ObjectDesc) -> bool {
        if kind_of(desc) == Kind::Corpse { self.looted.contains(&desc.guid) } else { is_dead(desc) }
    }

    pub(crate) fn note_looted(&mut self, corpse: ObjectId) {
        self.looted.extend(self.known.contains_key(&corpse).then_some(corpse));
        self.touch(corpse);
    }

    /// Has the next snapshot look at it again.
    pub(crate) fn touch(&mut self, guid: ObjectId) {
        self.changed.extend(self.known.contains_key(&guid).then_some(guid));
    }

    /// It has gone into a pack. The PickupEvent that says so may come much later.
    pub(crate) fn stow(&mut self, guid: ObjectId, out: &mut Output) {
        let Some(ObjectDesc { physics, .. }) = self.get_mut(guid) else { return };
        if physics.position.take().is_some() | physics.parent.take().is_some() {
            out.effects.extend(self.afresh(guid).map(|news| Effect::Object {
                guid,
                news,
                is_new: false,
            }));
        }
    }

    /// As [`Self::stow`], but what is already in a hand stays there.
    pub(crate) fn take_from_ground(&mut self, guid: ObjectId, out: &mut Output) {
        if self.get_mut(guid).is_some_and(|desc| place_of(desc).is_some()) {
            self.stow(guid, out);
        }
    }

    pub(crate) fn remove(&mut self, guid: ObjectId, out: &mut Output) {
        if let Some(news) = self.delete(guid) {
            out.push(Effect::Object { guid, news, is_new: false });
        }
    }

    pub(crate) fn on_message(&mut self, message: &ServerMessage, out: &mut Output) {
        self.amend(message);
        let count = self.known.len();
        if let Some((guid, Some(news))) = self.apply(message) {
            out.push(Effect::Object { guid, news, is_new: self.known.len() > count });
        }
    }

    pub(crate) fn share(&mut self, pool: &mut ObjectPool) {
        pool.share(self.known.values_mut());
    }

    pub(crate) fn take_changed(&mut self) -> BTreeSet<ObjectId> {
        std::mem::take(&mut self.changed)
    }

    /// Public updates change what an object is, and not its body.
    fn amend(&mut self, message: &ServerMessage) -> Option<()> {
        use ServerMessage as M;
        match *message {
            M::PublicInt { guid, key, value, .. } => self.get_mut(guid)?.weenie.set_int(key, value),
            M::PublicBool { guid, key, value, .. } => {
                self.get_mut(guid)?.weenie.set_bool(key, value)
            }
            M::PublicDataId { guid, key, value, .. } => {
                self.get_mut(guid)?.weenie.set_data_id(key, value)
            }
            M::PublicGuid { guid, key, value, .. } => {
                self.get_mut(guid)?.weenie.set_guid(key, value)
            }
            M::PublicString { guid, key: StringKey::NAME, ref value, .. } => {
                self.get_mut(guid)?.weenie.name.clone_from(&value.0);
            }
            _ => {}
        }
        Some(())
    }

    /// The player's own position, motion and velocity are left to `travel`.
    fn apply(&mut self, message: &ServerMessage) -> Option<(ObjectId, Option<ObjectNews>)> {
        use ServerMessage as M;
        let player = self.player?;
        Some(match *message {
            M::CreateObject(ref desc) | M::UpdateObject(ref desc) => {
                (desc.guid, self.create((**desc).clone()))
            }
            M::DeleteObject { guid, instance } => {
                self.current(guid, instance)?;
                (guid, self.delete(guid))
            }
            M::ObjDescEvent { guid, ref model, instance, counter } => {
                (guid, self.dress(guid, [instance, counter], model.clone()))
            }
            M::PickupEvent { guid, instance, counter } if guid != player => {
                (guid, self.pick_up(guid, [instance, counter]))
            }
            M::ParentEvent { parent, child, location, placement, counter, .. }
                if child != player =>
            {
                (
                    child,
                    self.attach(child, counter, Attachment { guid: parent, location }, placement),
                )
            }
            M::SetState { guid, state, instance, counter } => {
                (guid, self.set_state(guid, [instance, counter], state))
            }
            M::UpdatePosition(ref update) if update.guid != player => {
                (update.guid, self.set_position(update))
            }
            M::UpdateMotion(ref update) if update.guid != player => {
                (update.guid, self.set_motion(update))
            }
            M::VectorUpdate { guid, velocity, spin, instance, counter } if guid != player => {
                (guid, self.set_vector(guid, [instance, counter], velocity, spin))
            }
            M::Sound { guid, sound_type, volume } => {
                (guid, self.get(guid).map(|_| ObjectNews::Sound { sound_type, volume }))
            }
            M::PlayEffect { guid, script_type, intensity } => {
                (guid, self.get(guid).map(|_| ObjectNews::Effect { script_type, intensity }))
            }
            _ => return None,
        })
    }

    /// The object, unless the news is of an earlier instance of it.
    fn current(&mut self, guid: ObjectId, instance: Counter) -> Option<&mut ObjectDesc> {
        self.get_mut(guid).filter(|desc| !desc.physics.counters.instance.is_newer_than(instance))
    }

    fn afresh(&self, guid: ObjectId) -> Option<ObjectNews> {
        self.get(guid).cloned().map(ObjectNews::Created)
    }

    fn create(&mut self, mut desc: ObjectDesc) -> Option<ObjectNews> {
        let (guid, new) = (desc.guid, &mut desc.physics);
        new.position = new.position.and_then(Position::usable);
        match self.get(guid).map(|known| &known.physics) {
            None if self.known.len() >= MAX_OBJECTS => return None,
            // Only a teleport or a correction moves the player.
            Some(old) if Some(guid) == self.player => {
                new.position = old.position;
                new.counters.teleport = old.counters.teleport;
                new.counters.force_position = old.counters.force_position;
            }
            _ => {}
        }
        self.known.insert(guid, desc.into());
        self.changed.insert(guid);
        self.afresh(guid)
    }

    fn delete(&mut self, guid: ObjectId) -> Option<ObjectNews> {
        if Some(guid) == self.player {
            return None;
        }
        self.known.remove(&guid)?;
        self.looted.remove(&guid);
        self.targets.remove(&guid);
        self.changed.insert(guid);
        self.selection.take_if(|selected| *selected == guid);
        Some(ObjectNews::Removed)
    }

    fn dress(
        &mut self,
        guid: ObjectId,
        [instance, counter]: [Counter; 2],
        model: ModelData,
    ) -> Option<ObjectNews> {
        let desc = self.current(guid, instance)?;
        desc.physics.counters.visual.catch_up(counter).then(|| desc.model = model)?;
        self.afresh(guid)
    }

    fn pick_up(&mut self, guid: ObjectId, [instance, counter]: [Counter; 2]) -> Option<ObjectNews> {
        let physics = &mut self.current(guid, instance)?.physics;
        physics.counters.position.catch_up(counter).then_some(())?;
        (physics.position, physics.parent) = (None, None);
        self.afresh(guid)
    }

    fn attach(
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

    fn set_state(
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

    fn set_position(&mut self, update: &PositionUpdate) -> Option<ObjectNews> {
        let &PositionUpdate { guid, velocity, on_ground, .. } = update;
        let position = update.position.usable()?;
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

    pub(crate) fn set_motion(&mut self, update: &MotionUpdate) -> Option<ObjectNews> {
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
        if let MovementKind::MoveToObject { target, .. }
        | MovementKind::TurnToObject { target, .. }
        | MovementKind::State(MotionState { sticky_to: Some(target), .. }) = update.movement.kind
        {
            self.targets.insert(update.guid, target);
        }
        Some(ObjectNews::Motion(Box::new(update.movement.clone())))
    }
}

pub(crate) fn is_hidden(desc: &ObjectDesc) -> bool {
    desc.weenie.flags.contains(ObjectFlags::HIDDEN_FROM_INTERFACE)
}

/// Whether it is falling, or lies dead.
pub(crate) fn is_dead(desc: &ObjectDesc) -> bool {
    let kind = desc.physics.movement.as_ref().map(|it| &it.kind);
    matches!(kind, Some(MovementKind::State(state)) if state.forward.command == Some(wire::MotionCommand::DEAD))
}

/// `None` for something held or contained.
pub fn place_of(desc: &ObjectDesc) -> Option<Position> {
    desc.physics.position.filter(|_| desc.physics.parent.is_none())
}

pub(crate) fn kind_of(desc: &ObjectDesc) -> Kind {
    let flagged = [
        (ObjectFlags::PLAYER, Kind::Player),
        (ObjectFlags::VENDOR, Kind::Vendor),
        (ObjectFlags::CORPSE, Kind::Corpse),
        (ObjectFlags::DOOR, Kind::Door),
        (ObjectFlags::PORTAL, Kind::Portal),
        (ObjectFlags::LIFESTONE, Kind::Lifestone),
        (ObjectFlags::BINDSTONE, Kind::Lifestone),
    ];
    let (has, item_type) = (|flag| desc.weenie.flags.contains(flag), desc.weenie.item_type);
    let is_wild = desc.weenie.details.radar_colour == Some(wire::radar::GOLD);
    match flagged.into_iter().find(|&(flag, _)| has(flag)) {
        Some((_, kind)) => kind,
        None if item_type == ItemType::CREATURE && has(ObjectFlags::ATTACKABLE) => Kind::Monster,
        None if item_type == ItemType::CREATURE && desc.weenie.is_usable() && !is_wild => {
            Kind::Person
        }
        None if item_type == ItemType::CREATURE => Kind::Animal,
        // A waygate host's gates are of this type, with no portal's flag.
        None if item_type == ItemType::PORTAL => Kind::Gate,
        None if item_type == ItemType::CONTAINER => Kind::Container,
        None if has(ObjectFlags::STUCK) => Kind::Other,
        None => Kind::Item,
    }
}
