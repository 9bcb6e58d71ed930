//! Every live object, and the space that they share.

mod snapshot;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use client::physics::{ObjectNews, Surroundings};
use collision::{Obstacles, Space};
use types::{
    Moment, ObjectId, Position,
    gate::{Nearby, Passage},
};
use wire::{ObjectDesc, ObjectFlags, PhysicsState};
use world::{Resident, snapshot::RenderSnapshot};

use self::snapshot::Drawn;
use crate::{
    animated::AnimationContext,
    description::{Description, Place, usable_vector},
    entity::{Cue, Entity},
    gates::Gates,
    motion_order::MotionOrder,
    mover::Arrival,
    portal::PortalTrigger,
};

/// Borrows the parts that bodies move through, leaving the entities themselves free to change.
macro_rules! space {
    ($entities:ident) => {
        Space { resident: &$entities.resident, obstacles: &$entities.obstacles }
    };
}

pub(crate) struct Entities {
    pub resident: Arc<Resident>,
    pub context: AnimationContext,
    /// The end of the last tick.
    pub clock: Moment,
    pub player_id: Option<ObjectId>,
    /// Holds the player's body where it is, even in the air: a fall in portal space would go
    /// unreported.
    pub player_is_frozen: bool,
    /// Boxed, since a map's nodes are half empty and an entity is large.
    entities: BTreeMap<ObjectId, Box<Entity>>,
    /// Until somebody looks through this character's eyes, what can only be looked at has no entity.
    passed_over: Option<BTreeSet<ObjectId>>,
    obstacles: Obstacles,
    /// Of all obstacles, only these stop the camera.
    shut_doors: Obstacles,
    gates: Gates,
    /// While everything holds still, creatures are shown as they were when it began.
    stills: BTreeMap<ObjectId, Drawn>,
}

impl Entities {
    pub(crate) fn new(context: AnimationContext) -> Self {
        Self {
            resident: Arc::default(),
            context,
            clock: Moment::START,
            player_id: None,
            player_is_frozen: false,
            entities: BTreeMap::new(),
            passed_over: None,
            obstacles: Obstacles::default(),
            shut_doors: Obstacles::default(),
            gates: Gates::default(),
            stills: BTreeMap::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        for id in std::mem::take(&mut self.entities).into_keys() {
            self.obstacles.remove(id);
        }
        self.shut_doors.clear();
        self.player_id = None;
        self.passed_over.iter_mut().for_each(BTreeSet::clear);
    }

    pub(crate) fn unwatch(&mut self) {
        self.context.is_watched = false;
        self.passed_over = Some(BTreeSet::new());
    }

    /// Gives the objects that have been passed over.
    pub(crate) fn watch(&mut self) -> Vec<ObjectId> {
        self.context.is_watched = true;
        self.reload();
        self.dress();
        self.passed_over.take().into_iter().flatten().collect()
    }

    /// What the player has been sent towards, if it was passed over.
    pub(crate) fn take_missing_target(&mut self) -> Option<ObjectId> {
        let target = self.player()?.target()?;
        self.passed_over.as_mut()?.take(&target)
    }

    /// Whether it is neither in the player's way nor where they are going.
    fn is_only_to_look_at(&self, id: ObjectId, description: &Description) -> bool {
        let Some(player) = self.player().filter(|_| !self.entities.contains_key(&id)) else {
            return false;
        };
        let is_carried = !matches!(description.place, Place::At(_));
        player.target() != Some(id)
            && (is_carried || description.lets_through(player.description.flags))
    }

    pub(crate) fn count(&self) -> usize {
        self.entities.len()
    }

    pub(crate) fn player(&self) -> Option<&Entity> {
        self.entities.get(&self.player_id?).map(Box::as_ref)
    }

    pub(crate) fn player_mut(&mut self) -> Option<(&mut Entity, &mut AnimationContext)> {
        Some((self.entities.get_mut(&self.player_id?)?, &mut self.context))
    }

    pub(crate) fn set_resident(&mut self, resident: Arc<Resident>) {
        let before = std::mem::replace(&mut self.resident, resident);
        for (&id, entity) in self.entities.iter_mut().filter(|(_, entity)| entity.stands_alone()) {
            let home = entity.mover.position().landblock();
            let is_edited = before
                .get(home)
                .zip(self.resident.get(home))
                .is_some_and(|(old, new)| !new.is_from_the_files_of(old));
            match entity.description.place {
                _ if !is_edited => {}
                Place::At(told) if Some(id) != self.player_id && entity.is_calm() => {
                    entity.mover.put(told, entity.arrival(true), space!(self));
                    entity.obstacle_is_stale = true;
                }
                _ => entity.mover.follow_ground(&before, space!(self)),
            }
            entity.obstacle_is_stale |= !entity.mover.has_arrived();
            entity.mover.arrive(space!(self));
            entity.mover.find_cells(&self.resident);
        }
    }

    pub(crate) fn set_gates(&mut self, nearby: &Nearby) {
        let rebuilt = self.gates.follow(nearby, &mut self.obstacles);
        if rebuilt && let Some(player) = self.player_id.and_then(|id| self.entities.get_mut(&id)) {
            player.mover.find_ground(space!(self));
        }
    }

    /// Hands out what the cache has just received.
    pub(crate) fn dress(&mut self) {
        for entity in self.entities.values_mut() {
            entity.dress(space!(self), &mut self.context);
        }
    }

    /// Has every entity ask the cache again for all that it is made from.
    pub(crate) fn reload(&mut self) {
        self.entities.values_mut().for_each(|it| it.reload());
    }

    pub(crate) fn put_player(&mut self, position: Position) {
        self.refresh_obstacles();
        if let Some(player) = self.player_id.and_then(|id| self.entities.get_mut(&id)) {
            player.mover.put(position, Arrival::MakeRoom, space!(self));
        }
    }

    pub(crate) fn carry_player(&mut self, passage: &Passage) {
        if let Some(player) = self.player_id.and_then(|id| self.entities.get_mut(&id)) {
            player.steering = None;
            player.mover.carry(passage, space!(self));
        }
    }

    pub(crate) fn on_news(&mut self, id: ObjectId, news: ObjectNews) {
        // The tunnel hides the player's own arrival, and they should be there when it ends.
        let is_player = Some(id) == self.player_id;
        let ignored = if is_player { PhysicsState::HIDDEN } else { PhysicsState::empty() };
        match (news, self.entities.get_mut(&id)) {
            (ObjectNews::Created(desc), _) => self.create(id, &desc, ignored),
            (ObjectNews::Removed, None) => {
                self.passed_over.iter_mut().for_each(|it| _ = it.remove(&id))
            }
            (_, None) => {}
            (ObjectNews::Removed, _) => {
                self.entities.remove(&id);
                self.shut_doors.remove(id);
                self.obstacles.remove(id);
            }
            (ObjectNews::Moved { position, velocity, on_ground, snap }, Some(entity)) => {
                let Some(position) = position.usable() else { return };
                let arrival = entity.arrival(on_ground);
                if snap || !entity.stands_alone() {
                    entity.mover.put(position, arrival, space!(self));
                } else {
                    entity.mover.correct(position, arrival, space!(self));
                }
                entity.description.place = Place::At(position);
                entity.obstacle_is_stale = true;
                velocity.into_iter().for_each(|velocity| entity.mover.push(velocity));
            }
            (ObjectNews::Motion(movement), Some(entity)) => {
                entity.direct(MotionOrder::of(&movement), &mut self.context);
            }
            (ObjectNews::Velocity { velocity, spin }, Some(entity)) => {
                entity.mover.push(velocity);
                entity.animated.spin = usable_vector(spin);
            }
            (ObjectNews::State(bits), Some(entity)) => {
                entity.set_state(PhysicsState::from_bits_retain(bits) - ignored)
            }
            (ObjectNews::Sound { sound_type, volume }, Some(entity)) => {
                entity.cue(Cue::Sound { sound_type, volume }, &mut self.context);
            }
            (ObjectNews::Effect { script_type, intensity }, Some(entity)) => {
                entity.cue(Cue::Effect { script_type, intensity }, &mut self.context);
            }
        }
    }

    fn create(&mut self, id: ObjectId, desc: &ObjectDesc, ignored: PhysicsState) {
        let description =
            Description { state: desc.physics.state - ignored, ..Description::of(desc) };
        let is_needless = self.is_only_to_look_at(id, &description);
        match &mut self.passed_over {
            Some(passed_over) if is_needless => {
                passed_over.insert(id);
                return;
            }
            Some(passed_over) => _ = passed_over.remove(&id),
            None => {}
        }
        let known = self.entities.get(&id).map(|entity| entity.description.place);
        let is_player = Some(id) == self.player_id;
        let entity =
            self.entities.entry(id).or_insert_with(|| Entity::new(id, description.clone()).into());
        let place = description.place;
        entity.redescribe(description);
        // A change of clothes repeats the last position that was heard, and the body has moved on.
        let has_changed = known.is_none() || (known != Some(place) && !is_player);
        if has_changed && let Place::At(position) = place {
            let arrival = if is_player { Arrival::MakeRoom } else { entity.arrival(true) };
            entity.mover.put(position, arrival, space!(self));
            entity.mover.push(desc.physics.velocity.unwrap_or_default());
        }
        let order = desc.physics.movement.as_ref().map(MotionOrder::of).unwrap_or_default();
        if has_changed || !(is_player || entity.is_doing(order.intent)) {
            entity.direct(MotionOrder { actions: Vec::new(), ..order }, &mut self.context);
            // A description gives a state, not an event: a door described as open does not swing.
            entity.animated.animator.skip_transition();
        }
        entity.dress(space!(self), &mut self.context);
    }

    /// Whether a creature or a player is standing within a few steps of this place, the way that it faces.
    pub(crate) fn is_anyone_in_front(&self, of: &Position) -> bool {
        let mut others = self.entities.iter().filter(|(id, _)| Some(**id) != self.player_id);
        others.any(|(_, it)| {
            it.description.kind != crate::description::Kind::Thing
                && it.stands_alone()
                && it.mover.is_at_rest()
                && {
                    let way = of.rotation.inverse() * of.offset_to(&it.mover.position());
                    (0.3..3.0).contains(&way.y) && way.x.abs() < 0.7 && way.z.abs() < 2.0
                }
        })
    }

    pub(crate) fn is_calm(&self) -> bool {
        self.entities.values().all(|it| it.is_calm())
    }

    pub(crate) fn tick(&mut self, seconds: f32) {
        self.refresh_obstacles();
        let targets: BTreeMap<_, _> = (self.entities.values())
            .filter_map(|it| it.target())
            .filter_map(|id| {
                Some((id, self.entities.get(&id).filter(|it| it.stands_alone())?.mark()))
            })
            .collect();
        let mut held = Vec::new();
        for (&id, entity) in &mut self.entities {
            match entity.description.place {
                Place::At(_) if self.player_is_frozen && Some(id) == self.player_id => {
                    entity.tick_in_place(seconds, &mut self.context);
                }
                Place::At(_) if entity.mover.has_arrived() => {
                    let target = entity.target().and_then(|id| targets.get(&id).copied());
                    entity.tick(seconds, target, space!(self), &mut self.context);
                }
                Place::Held { by, location } => held.push((id, by, location)),
                Place::At(_) | Place::Nowhere => {}
            }
        }
        for (id, by, location) in held {
            self.tick_held(id, by, location, seconds);
        }
    }

    fn tick_held(&mut self, id: ObjectId, by: ObjectId, location: u32, seconds: f32) -> Option<()> {
        let holder = self.entities.get(&by).filter(|holder| holder.stands_alone())?;
        let grip = holder.animated.grip(location, &holder.mover.position(), 0.0)?;
        let cued = holder.animated.cued_parts.contains(&holder.animated.holding_part(location)?.0);
        let item = self.entities.get_mut(&id)?;
        if cued {
            item.animated.play_default_effect();
        }
        item.mover.body.position = grip;
        item.tick_in_place(seconds, &mut self.context);
        Some(())
    }

    /// Something that would close on the player stays passable until they are clear of it.
    fn refresh_obstacles(&mut self) {
        let Some(player) = self.player() else { return };
        let (body, flags) = (player.mover.body.clone(), player.description.flags);
        for (&id, entity) in &mut self.entities {
            let has_changed = entity.obstacle_is_stale || entity.obstacle_pose_is_stale();
            if !has_changed || Some(id) == self.player_id {
                continue;
            }
            let obstacle = entity.obstacle(flags);
            let overlaps = obstacle.as_ref().is_some_and(|it| body.overlaps(it));
            if overlaps && !entity.obstacle_is_stale && entity.animated.animator.is_idle() {
                // A wall that only sways keeps its last pose, or leaning on it would open it.
                continue;
            }
            entity.obstacle_is_stale = overlaps;
            entity.note_obstacle_pose();
            self.obstacles.remove(id);
            self.shut_doors.remove(id);
            let Some(obstacle) = obstacle.filter(|_| !entity.obstacle_is_stale) else { continue };
            if entity.description.flags.contains(ObjectFlags::DOOR) {
                self.shut_doors.set(id, obstacle.clone());
            }
            self.obstacles.set(id, obstacle);
        }
    }

    /// Whether the player has entered or left a portal, or passed a gate, since they were at
    /// `before`. Only a report sets these off.
    pub(crate) fn player_crossed_trigger_since(&self, before: &Position) -> bool {
        let Some(body) = self.player().map(|player| &player.mover.body) else { return false };
        let mut portals = self.entities.values().filter_map(|it| PortalTrigger::of(it));
        *before != body.position
            && (self.gates.is_crossed(before, &body.position)
                || portals.any(|portal| portal.is_crossed(before, body)))
    }

    /// Bodies are shown `share` of the way through the last tick, and posed `ahead` seconds on.
    pub(crate) fn add_to(
        &mut self,
        snapshot: &mut RenderSnapshot,
        share: f32,
        ahead: f32,
        player_opacity: f32,
    ) {
        snapshot::add_entities(self, share, ahead, player_opacity, snapshot);
    }

    pub(crate) fn surroundings(&mut self) -> Option<Surroundings> {
        self.refresh_obstacles();
        let obstacles = self.obstacles.iter().map(|(id, it)| (id, it.clone())).collect();
        let player = self.player().filter(|it| it.mover.has_arrived() && !self.player_is_frozen)?;
        Some(Surroundings { body: player.mover.body.clone(), obstacles })
    }

    /// What the camera cannot pass through.
    pub(crate) fn walls(&self) -> Space<'_> {
        Space { resident: &self.resident, obstacles: &self.shut_doors }
    }

    pub(crate) fn far_sides(&self) -> impl Iterator<Item = Position> {
        self.gates.far_sides()
    }
}
