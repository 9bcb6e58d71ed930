//! Using things: going to them, and what doors, portals and lifestones then do.
//!
//! Every Use ends in exactly one UseDone, which has an error unless it was carried out.

use std::time::Duration;

use content::Role;
use glam::Vec3;
use types::{Heading, Moment, ObjectId, Position};
use wire::{
    ChatType, Event, MotionCommand, MoveOptions, MoveTo, MovementKind, TurnTo, WeenieError,
};

use super::{
    Awaited, Game, Task, describe,
    player::{Activity, Vital},
};

const MAX_APPROACH: Duration = Duration::from_secs(15);
const TURN_DEGREES_A_SECOND: f32 = 240.0;
const DOOR_OPEN_TIME: Duration = Duration::from_secs(30);
/// A body this near a portal's axis touches it.
const PORTAL_RADIUS: f32 = 1.2;
/// Things this far above or below a body are on its floor.
pub(super) const SAME_FLOOR: f32 = 2.0;

/// How near a player goes to a thing that has no use.
const PLAIN_REACH: f32 = 3.0;

const DOOR_OPENS: u32 = 0x42;
const DOOR_SHUTS: u32 = 0x43;
const LIFESTONE_ON: u32 = 0x51;

#[derive(Clone)]
pub(super) enum Usable {
    /// It is open while it has a time to shut.
    Door {
        shuts_at: Option<Moment>,
    },
    Portal(Position),
    Lifestone,
    Creature,
    Sign(String),
    /// Using it is using the gate block that holds this point.
    GatePart {
        block: Position,
        reach: f32,
    },
}

impl Usable {
    pub(super) fn of(role: &Role) -> Self {
        match role {
            Role::Door => Self::Door { shuts_at: None },
            Role::Portal { destination } => Self::Portal(*destination),
            Role::Lifestone => Self::Lifestone,
            Role::Townsperson { .. } | Role::Animal { .. } => Self::Creature,
            Role::Prop { text } => Self::Sign(text.clone()),
        }
    }

    /// From the player's feet to the thing's origin.
    pub(super) fn reach(&self) -> f32 {
        match self {
            Self::Portal(_) => PORTAL_RADIUS,
            Self::Door { .. } | Self::Creature | Self::Sign(_) => PLAIN_REACH,
            Self::Lifestone => 4.0,
            Self::GatePart { reach, .. } => *reach,
        }
    }
}

/// How long a client takes to turn a body on the spot.
pub(super) fn turning_time(from: Heading, to: Heading) -> Duration {
    Duration::try_from_secs_f32(from.turn_to(to).abs() / TURN_DEGREES_A_SECOND).unwrap_or_default()
}

/// An order to walk, or from far off to run, to a place.
pub(super) fn move_to(place: &Position, stop_distance: f32, run_rate: f32) -> MoveTo {
    MoveTo {
        cell: place.cell,
        point: place.point,
        options: MoveOptions::default() - MoveOptions::USE_SPHERES,
        stop_distance,
        min_distance: 0.0,
        fail_distance: f32::MAX,
        speed: 1.0,
        run_threshold: 2.0,
        heading: 0.0,
        run_rate,
    }
}

impl Game {
    pub(super) fn begin_use(&mut self, id: ObjectId, target: ObjectId) {
        self.stop_approaching(id);
        let player = &self.players[&id];
        if player.activity.is_some() || player.in_portal_space_since.is_some() {
            return self.use_done(id, WeenieError::BUSY);
        }
        if target == id {
            return self.use_done(id, WeenieError::NONE);
        }
        if !self.objects.knows(id, target) {
            return self.use_done(id, WeenieError::GONE);
        }
        if self.is_in_reach(id, target) {
            let time = self.turn_towards(id, target);
            return self.busy_for(id, Activity::Turning(target), time);
        }
        let (place, run_rate) = (&self.objects[target].position, player.athletics().run_rate());
        let order = match self.usables.get(&target) {
            Some(Usable::Portal(_)) => MovementKind::MoveToPosition(move_to(place, 0.0, run_rate)),
            _ => MovementKind::MoveToObject {
                target,
                to: move_to(place, self.reach_of(target) * 0.7, run_rate),
            },
        };
        self.objects.order(id, order);
        self.busy_for(id, Activity::Approaching(target), MAX_APPROACH);
    }

    /// Orders a body to face a target. Returns how long that takes.
    pub(super) fn turn_towards(&mut self, id: ObjectId, target: ObjectId) -> Duration {
        let position = self.objects[id].position;
        let bearing = Heading::towards(position.offset_to(&self.objects[target].position));
        let turn = TurnTo { options: MoveOptions::default(), speed: 1.0, heading: 0.0 };
        self.objects.order(
            id,
            MovementKind::TurnToObject { target, target_heading: bearing.degrees(), turn },
        );
        self.objects[id].position.rotation = bearing.rotation();
        turning_time(position.heading(), bearing)
    }

    /// Reacts to a player who has come from `from`: the end of an approach, portals, greetings.
    pub(super) fn notice_surroundings(&mut self, id: ObjectId, from: Position) {
        if let Some(Activity::Approaching(target)) = self.players[&id].doing()
            && (self.is_in_reach(id, target) || self.passes_into(target, &from, id))
        {
            self.player_mut(id).activity = None;
            self.finish_use(id, target);
        }
        let player = &self.players[&id];
        if player.is_leaving() || player.in_portal_space_since.is_some() {
            return;
        }
        let to = self.objects[id].position;
        for trigger in self.triggers_near(to.landblock()).collect::<Vec<_>>() {
            match self.usables[&trigger] {
                Usable::Portal(destination) if self.passes_into(trigger, &from, id) => {
                    return self.take_portal(id, destination);
                }
                Usable::Creature => self.greet_if_near(trigger, id),
                _ => {}
            }
        }
    }

    pub(super) fn finish_use(&mut self, id: ObjectId, target: ObjectId) {
        match self.usables.get(&target).cloned() {
            Some(Usable::Lifestone) => return self.kneel(id),
            Some(Usable::Door { shuts_at }) => self.set_door(target, shuts_at.is_none()),
            Some(Usable::Portal(destination)) => self.take_portal(id, destination),
            Some(Usable::Creature) => self.attend(target, id),
            Some(Usable::Sign(text)) if !text.is_empty() => {
                self.objects.text(id, ChatType::BROADCAST, text)
            }
            Some(Usable::GatePart { block, .. }) => self.use_gate_block(id, block),
            None if self.objects.get(target).is_none() => {
                return self.use_done(id, WeenieError::GONE);
            }
            Some(Usable::Sign(_)) | None => {}
        }
        self.use_done(id, WeenieError::NONE);
    }

    /// A player who steers has given up the walk that the host ordered.
    pub(super) fn stop_approaching(&mut self, id: ObjectId) {
        if let Some(Activity::Approaching(_)) = self.players[&id].doing() {
            self.cancel_use(id);
        }
    }

    pub(super) fn cancel_use(&mut self, id: ObjectId) {
        use Activity::{Approaching, Attuning, Kneeling, Turning};
        let error = match self.players[&id].doing() {
            Some(Approaching(_) | Turning(_) | Kneeling) => WeenieError::CANCELLED,
            // The lifestone is set, and only the store's answer is not waited for.
            Some(Attuning { .. }) => WeenieError::NONE,
            _ => return,
        };
        self.player_mut(id).activity = None;
        self.use_done(id, error);
    }

    pub(super) fn give_up_approach(&mut self, id: ObjectId) {
        self.objects.hold(id, MotionCommand::READY);
        self.use_done(id, WeenieError::CANNOT_GET_THERE);
    }

    pub(super) fn attune(&mut self, id: ObjectId) {
        let here = self.objects[id].position;
        let player = self.player_mut(id);
        let previous = player.character.lifestone.replace(here);
        player.activity = Some((Activity::Attuning { previous }, None));
        self.save(id, Some(Awaited::Lifestone));
    }

    pub(super) fn confirm_lifestone(&mut self, id: ObjectId, is_saved: bool) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let Some(Activity::Attuning { previous }) = player.doing() else { return };
        let stamina = player.vital(Vital::Stamina);
        player.activity = None;
        self.use_done(id, if is_saved { WeenieError::NONE } else { WeenieError::CANCELLED });
        if is_saved {
            self.objects.text(
                id,
                ChatType::MAGIC,
                "You have attuned your spirit to this lifestone.",
            );
            self.set_vital(id, Vital::Stamina, stamina.div_ceil(2));
        } else {
            self.player_mut(id).character.lifestone = previous;
            self.objects.text(id, ChatType::BROADCAST, "The host could not save your lifestone.");
        }
    }

    pub(super) fn shut_door_if_due(&mut self, door: ObjectId) {
        if matches!(self.usables[&door], Usable::Door { shuts_at: Some(at) } if at <= self.now) {
            self.set_door(door, false);
        }
    }

    fn set_door(&mut self, door: ObjectId, open: bool) {
        let (motion, state, sound) = match open {
            true => (MotionCommand::ON, describe::INTANGIBLE, DOOR_OPENS),
            false => (MotionCommand::OFF, describe::SOLID, DOOR_SHUTS),
        };
        self.objects.hold(door, motion);
        self.objects.set_state(door, state);
        self.objects.sound(door, sound);
        self.usables
            .insert(door, Usable::Door { shuts_at: open.then(|| self.now + DOOR_OPEN_TIME) });
        if open {
            self.after(DOOR_OPEN_TIME, Task::ShutDoor(door));
        }
    }

    fn kneel(&mut self, id: ObjectId) {
        self.objects.sound(id, LIFESTONE_ON);
        self.objects.perform(id, MotionCommand::SANCTUARY);
        self.busy_for(id, Activity::Kneeling, self.motion_time(id, MotionCommand::SANCTUARY));
    }

    fn take_portal(&mut self, id: ObjectId, destination: Position) {
        self.objects.event(id, Event::WeenieError(WeenieError::TELEPORTED));
        self.teleport(id, destination).expect("a player who is leaving neither uses nor touches");
    }

    fn reach_of(&self, target: ObjectId) -> f32 {
        self.usables.get(&target).map_or(PLAIN_REACH, Usable::reach)
    }

    fn is_in_reach(&self, id: ObjectId, target: ObjectId) -> bool {
        let Some(thing) = self.objects.get(target) else { return false };
        let offset = self.objects[id].position.offset_to(&thing.position);
        let reach = self.reach_of(target);
        offset.truncate().length() <= reach && offset.z.abs() <= reach.max(SAME_FLOOR)
    }

    /// Whether `target` is a portal that the player has touched on its way from `from`.
    fn passes_into(&self, target: ObjectId, from: &Position, id: ObjectId) -> bool {
        matches!(self.usables.get(&target), Some(Usable::Portal(_)))
            && walks_into(&self.objects[target].position, from, &self.objects[id].position)
    }

    fn use_done(&mut self, id: ObjectId, error: WeenieError) {
        self.objects.event(id, Event::UseDone(error));
    }
}

/// Whether a path touches a portal. One that starts there does not: it may just have arrived.
fn walks_into(portal: &Position, from: &Position, to: &Position) -> bool {
    let (start, path) = (portal.offset_to(from), from.offset_to(to));
    let touches =
        |offset: Vec3| offset.truncate().length() <= PORTAL_RADIUS && offset.z.abs() <= SAME_FLOOR;
    let nearest = (-start.dot(path) / path.length_squared()).clamp(0.0, 1.0);
    !touches(start) && path != Vec3::ZERO && touches(start + path * nearest)
}
