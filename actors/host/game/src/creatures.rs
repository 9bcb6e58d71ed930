//! Townsfolk and animals. They think only where a player or a gate ticket keeps the land awake.
//!
//! A stroll is walked through the real collision first, round what is in the way if it can be.
//! Clients then get one order to move for each straight part of it.

use std::{
    collections::{BTreeMap, VecDeque},
    f32::consts::TAU,
    time::Duration,
};

use collision::{Body, Shape, Space};
use content::{Object, Role};
use dat::Sphere;
use pathfinding::Goal;
use records::BodyType;
use types::{Heading, LandblockId, Moment, ObjectId, Position};
use wire::{ChatType, MotionCommand, MoveOptions, MoveTo, MovementKind, ServerMessage};

use crate::{
    approach::{self, SAME_FLOOR, move_to, turning_time},
    gates::crossing,
    ground::Ground,
    objects::announce,
    shard::{Shard, Task},
    surroundings::Surroundings,
    usables::Usables,
};

/// The time between two points of a stroll.
const STRIDE: Duration = Duration::from_millis(200);
const MAX_STRIDES: usize = 150;
const MAX_NODES: usize = 300;
const MIN_STROLL: f32 = 1.0;
const REST_MILLISECONDS: std::ops::Range<u64> = 4_000..14_000;
/// The share of its walk that a creature ambles at.
const AMBLE: f32 = 0.5;
const GREETING_DISTANCE: f32 = 4.5;
/// A player is greeted unasked no more often than this.
const GREETING_INTERVAL: Duration = Duration::from_secs(120);

pub(crate) struct Creatures {
    all: BTreeMap<ObjectId, Creature>,
    rng: fastrand::Rng,
}

struct Creature {
    home: Position,
    roam: f32,
    shape: Shape,
    /// In metres a second.
    speed: f32,

    greeted: BTreeMap<ObjectId, Moment>,
    intent: Intent,
    /// Where it is bound, if this stroll only takes it to a corner on the way.
    beyond: Option<Position>,
    /// `None` while its land sleeps.
    thinks_at: Option<Moment>,
}

enum Intent {
    Rest,
    Stroll(VecDeque<Position>),
    Greet(ObjectId),
}

impl Creature {
    fn of(object: &Object, body_type: Option<&BodyType>) -> Option<Self> {
        let (Role::Townsperson { roam, .. } | Role::Animal { roam }) = object.role else {
            return None;
        };
        let (BodyType { shape, walk_speed, .. }, scale) = (body_type?, object.look.scale);

        Some(Self {
            home: object.position,
            roam,
            shape: scaled(*shape, scale),
            speed: walk_speed * scale * AMBLE,
            greeted: BTreeMap::new(),
            intent: Intent::Rest,
            beyond: None,
            thinks_at: None,
        })
    }

    /// The first corner of a way round whatever is between here and `goal`, if anything is.
    fn first_corner(&self, from: Position, goal: Position, space: Space) -> Option<Position> {
        let mut body = Body::new(self.shape, from);
        body.place(space, from).ok()?;
        let corners =
            pathfinding::search(space, &body, &Goal::within(0.5, goal), MAX_NODES).ok()?;
        // Nobody wanders into a house, or out of one.
        corners.iter().all(|it| it.cell.is_indoors() == from.cell.is_indoors()).then_some(())?;
        corners.split_last()?.1.iter().copied().find(|it| it.distance_to(&from) >= MIN_STROLL)
    }

    /// The points that it passes on its way to `goal`, as far as the way is clear and dry.
    fn plan_path(&self, from: Position, goal: &Position, space: Space) -> VecDeque<Position> {
        let mut body = Body::new(self.shape, from);
        if body.place(space, from).is_err() {
            return VecDeque::new();
        }
        let way = body.position.offset_to(goal).with_z(0.0);
        let stride = way.clamp_length_max(self.speed * STRIDE.as_secs_f32());
        body.position.rotation = Heading::towards(way).rotation();
        let strides = ((way.length() / stride.length()).round() as usize).min(MAX_STRIDES);
        let take_stride = |_| {
            let step = body.step(space, stride, STRIDE.as_secs_f32());
            (step.hit.is_none() && body.on_ground() && is_dry(space, &body.position))
                .then_some(body.position)
        };
        (0..strides).map_while(take_stride).collect()
    }
}

/// A townsperson's lines go round in order, and start again when the story brings new ones.
fn next_greeting(shard: &mut Shard, person: ObjectId, id: ObjectId) -> Option<String> {
    let Role::Townsperson { greetings, later, .. } =
        &shard.content.objects[*shard.inhabitants.get(&person)?].role
    else {
        return None;
    };
    let player = shard.players.get_mut(&id)?;
    let list =
        later.iter().rposition(|it| it.after.iter().all(|flag| player.sheet.flags.contains(flag)));
    let heard = player.greetings.get(&person).filter(|it| it.0 == list).map_or(0, |it| it.1);
    player.greetings.insert(person, (list, heard + 1));
    let lines = list.map_or(greetings, |index| &later[index].says);
    Some(lines[heard.checked_rem(lines.len())?].replace(content::PLAYER, &player.character.name))
}

pub(crate) fn scaled(shape: Shape, scale: f32) -> Shape {
    let scaled =
        |ball: &Sphere| Sphere { origin: ball.origin * scale, radius: ball.radius * scale };
    Shape::new(shape.spheres().iter().map(scaled), shape.step_up * scale, shape.step_down * scale)
}

/// All creatures stride in time, so that the host wakes once for the lot of them.
fn nearest_beat(moment: Moment) -> Moment {
    let beats = moment.since_start().div_duration_f64(STRIDE).round();
    Moment::START + STRIDE.mul_f64(beats)
}

fn is_dry(space: Space, at: &Position) -> bool {
    let land = space.resident.get(at.landblock());
    at.cell.is_indoors()
        || land.is_some_and(|land| land.terrain.water_depth_at(at.point.x, at.point.y) < 0.2)
}

impl Creatures {
    pub(crate) fn new(seed: u64) -> Self {
        Self { all: BTreeMap::new(), rng: fastrand::Rng::with_seed(seed) }
    }

    /// Does nothing for an object that is no creature.
    pub(crate) fn add(&mut self, id: ObjectId, object: &Object, body_type: Option<&BodyType>) {
        self.all.extend(Creature::of(object, body_type).map(|creature| (id, creature)));
    }

    /// Returns its home.
    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Position> {
        Some(self.all.remove(&id)?.home)
    }

    pub(crate) fn contains(&self, id: ObjectId) -> bool {
        self.all.contains_key(&id)
    }

    pub(crate) fn wake(&mut self, shard: &mut Shard, ground: &mut Ground, landblock: LandblockId) {
        let sleeps =
            |id: &ObjectId| self.all.get(id).is_some_and(|creature| creature.thinks_at.is_none());
        for id in shard.objects.in_landblock(landblock).filter(sleeps).collect::<Vec<_>>() {
            self.rest(shard, ground, id);
        }
    }

    pub(crate) fn think(&mut self, shard: &mut Shard, around: &mut Surroundings<'_>, id: ObjectId) {
        let now = shard.now;
        let Some(creature) = self.all.get_mut(&id) else { return };
        if creature.thinks_at.take_if(|at| *at <= now).is_none() {
            return;
        }
        match std::mem::replace(&mut creature.intent, Intent::Rest) {
            Intent::Rest => self.wander(shard, around, id),
            Intent::Stroll(path) => self.stride(shard, around, id, path),
            Intent::Greet(player) => self.greet(shard, around.ground, id, player),
        }
    }

    /// Sends a creature as far towards a place as it can go. Returns whether it set off.
    pub(crate) fn send(
        &mut self,
        shard: &mut Shard,
        around: &mut Surroundings<'_>,
        id: ObjectId,
        goal: Position,
    ) -> bool {
        let from = shard.objects[id].position;
        around.ground.want(from.landblock(), shard.now);
        around.ground.want(goal.landblock(), shard.now);
        let obstacles = around.obstacles_near(&shard.objects, &from, from.distance_to(&goal));
        let space = Space { resident: &around.ground.resident, obstacles: &obstacles };
        let corner = self.all[&id].first_corner(from, goal, space);
        self.creature_mut(id).beyond = corner.map(|_| goal);
        let path = self.all[&id].plan_path(from, &corner.unwrap_or(goal), space);
        let Some(end) = path.back().filter(|end| end.distance_to(&from) >= MIN_STROLL) else {
            return false;
        };
        let order = move_to(end, 0.0, 1.0);
        let options = order.options - MoveOptions::CAN_RUN;
        announce::order(
            &mut shard.objects,
            id,
            MovementKind::MoveToPosition(MoveTo { options, speed: AMBLE, ..order }),
        );
        let turning = turning_time(from.heading(), end.heading());
        self.intend(shard, id, Intent::Stroll(path), turning + STRIDE);
        true
    }

    pub(crate) fn greet_if_near(&mut self, shard: &mut Shard, id: ObjectId, player: ObjectId) {
        let (here, there) = (&shard.objects[id].position, &shard.objects[player].position);
        let offset = here.offset_to(there);
        let is_near = offset.length() <= GREETING_DISTANCE && offset.z.abs() < SAME_FLOOR;
        if is_near && here.cell.is_indoors() == there.cell.is_indoors() {
            let Creature { greeted, intent, .. } = &self.all[&id];
            let is_stranger =
                greeted.get(&player).is_none_or(|&at| shard.now - at > GREETING_INTERVAL);
            if is_stranger && !matches!(intent, Intent::Greet(_)) {
                self.attend(shard, id, player);
            }
        }
    }

    /// Stops a creature and turns it to a player, whom it then greets if it can talk.
    pub(crate) fn attend(&mut self, shard: &mut Shard, id: ObjectId, player: ObjectId) {
        let now = shard.now;
        let creature = self.creature_mut(id);
        creature.greeted.retain(|_, at| now - *at <= GREETING_INTERVAL);
        // One who has walked up to a vendor has just been greeted.
        let is_greeted = creature
            .greeted
            .insert(player, now)
            .is_some_and(|at| now - at < Duration::from_secs(2));
        if is_greeted {
            return;
        }
        let turning = self.turn_to(shard, id, player);
        self.intend(shard, id, Intent::Greet(player), turning);
    }

    /// The same, for one who has a scene to play in place of a greeting.
    pub(crate) fn listen(&mut self, shard: &mut Shard, id: ObjectId, player: ObjectId) {
        self.creature_mut(id).greeted.insert(player, shard.now);
        self.turn_to(shard, id, player);
        self.intend(shard, id, Intent::Rest, Duration::from_millis(REST_MILLISECONDS.end));
    }

    fn turn_to(&self, shard: &mut Shard, id: ObjectId, player: ObjectId) -> Duration {
        if let Intent::Stroll(_) = self.all[&id].intent {
            announce::position(&mut shard.objects, id, true, None);
        }
        approach::turn_towards(shard, id, player)
    }

    /// A creature that a gate has moved stops, and makes the place its home.
    pub(crate) fn resettle(
        &mut self,
        shard: &mut Shard,
        usables: &mut Usables,
        ground: &mut Ground,
        id: ObjectId,
    ) {
        let here = shard.objects[id].position;
        let old_home = std::mem::replace(&mut self.creature_mut(id).home, here);
        usables.move_trigger(id, old_home.landblock(), here.landblock());
        announce::hold(&mut shard.objects, id, MotionCommand::READY);
        self.rest(shard, ground, id);
    }

    fn wander(&mut self, shard: &mut Shard, around: &mut Surroundings<'_>, id: ObjectId) {
        let landblock = shard.objects[id].position.landblock();
        let is_awake = shard.objects.viewers_of(landblock).next().is_some()
            || around.gates.has_ticket(landblock);
        let Creature { home, roam, .. } = self.all[&id];
        if !is_awake || roam < MIN_STROLL {
            return;
        }
        let direction = glam::Vec2::from_angle(self.rng.f32() * TAU).extend(0.0);
        let goal = home.moved_by(direction * roam * self.rng.f32().sqrt());
        if !self.send(shard, around, id, goal) {
            self.rest(shard, around.ground, id);
        }
    }

    fn stride(
        &mut self,
        shard: &mut Shard,
        around: &mut Surroundings<'_>,
        id: ObjectId,
        mut path: VecDeque<Position>,
    ) {
        if let Some(next) = path.pop_front() {
            let from = std::mem::replace(&mut shard.objects[id].position, next);
            shard.note_move(id, from);
            crossing::note_path(
                shard,
                around.gates,
                id,
                from,
                STRIDE.as_secs_f32(),
                self.all[&id].shape.height() / 2.0,
            );
            self.intend(shard, id, Intent::Stroll(path), STRIDE);
        } else if !self
            .creature_mut(id)
            .beyond
            .take()
            .is_some_and(|goal| self.send(shard, around, id, goal))
        {
            announce::hold(&mut shard.objects, id, MotionCommand::READY);
            announce::position(&mut shard.objects, id, true, None);
            self.rest(shard, around.ground, id);
        }
    }

    fn greet(&mut self, shard: &mut Shard, ground: &mut Ground, guid: ObjectId, player: ObjectId) {
        if let Some(text) = next_greeting(shard, guid, player) {
            let (sender, chat_type) = (shard.objects[guid].name().to_owned(), ChatType::SPEECH);
            announce::perform(&mut shard.objects, guid, MotionCommand::WAVE);
            shard
                .objects
                .send(player, &ServerMessage::HearSpeech { text, sender, guid, chat_type });
        }
        self.rest(shard, ground, guid);
    }

    fn rest(&mut self, shard: &mut Shard, ground: &mut Ground, id: ObjectId) {
        if self.all[&id].roam >= MIN_STROLL {
            ground.want(shard.objects[id].position.landblock(), shard.now);
        }
        let time = Duration::from_millis(self.rng.u64(REST_MILLISECONDS));
        self.intend(shard, id, Intent::Rest, time);
    }

    fn intend(&mut self, shard: &mut Shard, id: ObjectId, intent: Intent, after: Duration) {
        let at = match intent {
            Intent::Stroll(_) => nearest_beat(shard.now + after),
            Intent::Rest | Intent::Greet(_) => shard.now + after,
        };
        let creature = self.creature_mut(id);
        (creature.intent, creature.thinks_at) = (intent, Some(at));
        shard.scheduler.add(at, Task::Think(id));
    }

    fn creature_mut(&mut self, id: ObjectId) -> &mut Creature {
        self.all
            .get_mut(&id)
            .expect("only an edit takes a creature away, and its tasks check for that")
    }
}
