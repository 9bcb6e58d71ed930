//! Townsfolk and animals. They think only where a player or a gate ticket keeps the land awake.
//!
//! A stroll is walked through the real collision first, and cut short where it meets anything.
//! Clients then get one order to move, so a creature costs them two messages a stroll.

use std::{
    collections::{BTreeMap, VecDeque},
    f32::consts::TAU,
    time::Duration,
};

use collision::{Body, Obstacle, Obstacles, Shape, Space};
use content::{Object, Role};
use dat::Sphere;
use glam::Vec3;
use server::host::Build;
use types::{Heading, LandblockId, Moment, ObjectId, Position};
use wire::{ChatType, MotionCommand, MoveOptions, MoveTo, MovementKind, ServerMessage};

use super::{
    Game, Task,
    using::{SAME_FLOOR, Usable, move_to, turning_time},
};

/// The time between two points of a stroll.
const STRIDE: Duration = Duration::from_millis(200);
const MAX_STRIDES: usize = 150;
const MIN_STROLL: f32 = 1.0;
const REST_MILLISECONDS: std::ops::Range<u64> = 4_000..14_000;
/// The share of its walk that a creature ambles at.
const AMBLE: f32 = 0.5;
const GREETING_DISTANCE: f32 = 4.5;
/// A player is greeted unasked no more often than this.
const GREETING_INTERVAL: Duration = Duration::from_secs(120);
/// Creatures keep clear of doors, portals and the like, as if each were a box of this half size.
const CLEARANCE: Vec3 = Vec3::new(0.9, 0.9, 2.0);

pub(super) struct Creature {
    home: Position,
    roam: f32,
    pub(super) shape: Shape,
    /// In metres a second.
    speed: f32,
    greetings: Vec<String>,
    greeted: BTreeMap<ObjectId, Moment>,
    intent: Intent,
    /// `None` while its land sleeps.
    thinks_at: Option<Moment>,
}

enum Intent {
    Rest,
    Stroll(VecDeque<Position>),
    Greet(ObjectId),
}

impl Creature {
    pub(super) fn of(object: &Object, build: Option<&Build>) -> Option<Self> {
        let (greetings, roam) = match &object.role {
            Role::Townsperson { greetings, roam } => (greetings.clone(), *roam),
            Role::Animal { roam } => (Vec::new(), *roam),
            _ => return None,
        };
        let (Build { shape, walk_speed, .. }, scale) = (build?, object.look.scale);
        let scaled =
            |ball: &Sphere| Sphere { origin: ball.origin * scale, radius: ball.radius * scale };
        Some(Self {
            home: object.position,
            roam,
            shape: Shape::new(
                shape.spheres().iter().map(scaled),
                shape.step_up * scale,
                shape.step_down * scale,
            ),
            speed: walk_speed * scale * AMBLE,
            greetings,
            greeted: BTreeMap::new(),
            intent: Intent::Rest,
            thinks_at: None,
        })
    }

    /// The points that it passes on its way to `goal`, as far as the way is clear and dry.
    fn rehearse(&self, from: Position, goal: &Position, space: Space) -> VecDeque<Position> {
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

impl Game {
    pub(super) fn wake_creatures(&mut self, landblock: LandblockId) {
        let sleeps = |id: &ObjectId| {
            self.creatures.get(id).is_some_and(|creature| creature.thinks_at.is_none())
        };
        for id in self.objects.in_landblock(landblock).filter(sleeps).collect::<Vec<_>>() {
            self.rest(id);
        }
    }

    pub(super) fn think(&mut self, id: ObjectId) {
        let now = self.now;
        let creature = self.creature_mut(id);
        if creature.thinks_at.take_if(|at| *at <= now).is_none() {
            return;
        }
        match std::mem::replace(&mut creature.intent, Intent::Rest) {
            Intent::Rest => self.wander(id),
            Intent::Stroll(path) => self.stride(id, path),
            Intent::Greet(player) => self.greet(id, player),
        }
    }

    /// Sends a creature as far towards a place as it can go. Returns whether it set off.
    pub(super) fn send_creature(&mut self, id: ObjectId, goal: Position) -> bool {
        let from = self.objects[id].position;
        self.ground.want(from.landblock(), self.now);
        self.ground.want(goal.landblock(), self.now);
        let obstacles = self.obstacles_near(&from, from.distance_to(&goal));
        let space = Space { resident: &self.ground.resident, obstacles: &obstacles };
        let path = self.creatures[&id].rehearse(from, &goal, space);
        let Some(end) = path.back().filter(|end| end.distance_to(&from) >= MIN_STROLL) else {
            return false;
        };
        let order = move_to(end, 0.0, 1.0);
        let options = order.options - MoveOptions::CAN_RUN;
        self.objects
            .order(id, MovementKind::MoveToPosition(MoveTo { options, speed: AMBLE, ..order }));
        let turning = turning_time(from.heading(), end.heading());
        self.intend(id, Intent::Stroll(path), turning + STRIDE);
        true
    }

    pub(super) fn greet_if_near(&mut self, id: ObjectId, player: ObjectId) {
        let (here, there) = (&self.objects[id].position, &self.objects[player].position);
        let offset = here.offset_to(there);
        let is_near = offset.length() <= GREETING_DISTANCE && offset.z.abs() < SAME_FLOOR;
        if is_near && here.cell.is_indoors() == there.cell.is_indoors() {
            let Creature { greeted, intent, .. } = &self.creatures[&id];
            let is_stranger =
                greeted.get(&player).is_none_or(|&at| self.now - at > GREETING_INTERVAL);
            if is_stranger && !matches!(intent, Intent::Greet(_)) {
                self.attend(id, player);
            }
        }
    }

    /// Stops a creature and turns it to a player, whom it then greets if it can talk.
    pub(super) fn attend(&mut self, id: ObjectId, player: ObjectId) {
        let now = self.now;
        let creature = self.creature_mut(id);
        creature.greeted.retain(|_, at| now - *at <= GREETING_INTERVAL);
        creature.greeted.insert(player, now);
        if let Intent::Stroll(_) = creature.intent {
            self.objects.announce_position(id, true, None);
        }
        let turning = self.turn_towards(id, player);
        self.intend(id, Intent::Greet(player), turning);
    }

    /// A creature that a gate has moved stops, and makes the place its home.
    pub(super) fn resettle(&mut self, id: ObjectId) {
        let here = self.objects[id].position;
        let old_home = std::mem::replace(&mut self.creature_mut(id).home, here);
        if self.triggers.remove(&(old_home.landblock(), id)) {
            self.triggers.insert((here.landblock(), id));
        }
        self.objects.hold(id, MotionCommand::READY);
        self.rest(id);
    }

    /// What stands within `range` of a place, roughly, for bodies that the host moves.
    pub(super) fn obstacles_near(&self, centre: &Position, range: f32) -> Obstacles {
        let mut obstacles = Obstacles::default();
        let near =
            centre.landblock().around(1).flat_map(|landblock| self.objects.in_landblock(landblock));
        for (id, usable) in near.filter_map(|id| Some((id, self.usables.get(&id)?))) {
            let at = self.objects[id].position;
            let is_fixture = !matches!(usable, Usable::Creature | Usable::GatePart { .. });
            if is_fixture && at.distance_to(centre) <= range + CLEARANCE.length() {
                obstacles.set(id, Obstacle::block(at, CLEARANCE));
            }
        }
        // These ids need only differ from each other and from the objects'.
        let blocks = self.gates.solid_blocks_near(centre, range + 2.0);
        for (id, block) in (1..).map(ObjectId).zip(blocks) {
            obstacles.set(id, Obstacle::block(block, Vec3::splat(0.5)));
        }
        obstacles
    }

    fn wander(&mut self, id: ObjectId) {
        let landblock = self.objects[id].position.landblock();
        let is_awake =
            self.objects.viewers_of(landblock).next().is_some() || self.gates.has_ticket(landblock);
        let Creature { home, roam, .. } = self.creatures[&id];
        if !is_awake || roam < MIN_STROLL {
            return;
        }
        let direction = glam::Vec2::from_angle(self.rng.f32() * TAU).extend(0.0);
        let goal = home.moved_by(direction * roam * self.rng.f32().sqrt());
        if !self.send_creature(id, goal) {
            self.rest(id);
        }
    }

    fn stride(&mut self, id: ObjectId, mut path: VecDeque<Position>) {
        if let Some(next) = path.pop_front() {
            let from = std::mem::replace(&mut self.objects[id].position, next);
            self.note_move(id, from);
            self.note_path(id, from, STRIDE.as_secs_f32());
            self.intend(id, Intent::Stroll(path), STRIDE);
        } else {
            self.objects.hold(id, MotionCommand::READY);
            self.objects.announce_position(id, true, None);
            self.rest(id);
        }
    }

    fn greet(&mut self, guid: ObjectId, player: ObjectId) {
        let greeting = self.rng.choice(&self.creatures[&guid].greetings);
        if let (Some(greeting), Some(greeted)) = (greeting, self.objects.get(player)) {
            let text = greeting.replace("{player}", greeted.name());
            let (sender, chat_type) = (self.objects[guid].name().to_owned(), ChatType::SPEECH);
            self.objects.perform(guid, MotionCommand::WAVE);
            self.objects.send(player, &ServerMessage::HearSpeech { text, sender, guid, chat_type });
        }
        self.rest(guid);
    }

    fn rest(&mut self, id: ObjectId) {
        if self.creatures[&id].roam >= MIN_STROLL {
            self.ground.want(self.objects[id].position.landblock(), self.now);
        }
        let time = Duration::from_millis(self.rng.u64(REST_MILLISECONDS));
        self.intend(id, Intent::Rest, time);
    }

    fn intend(&mut self, id: ObjectId, intent: Intent, after: Duration) {
        let at = match intent {
            Intent::Stroll(_) => nearest_beat(self.now + after),
            Intent::Rest | Intent::Greet(_) => self.now + after,
        };
        let creature = self.creature_mut(id);
        (creature.intent, creature.thinks_at) = (intent, Some(at));
        self.agenda.add(at, Task::Think(id));
    }

    fn creature_mut(&mut self, id: ObjectId) -> &mut Creature {
        self.creatures.get_mut(&id).expect("creatures never leave the world")
    }
}
