//! Reads what the server says of an object into this crate's terms.
//!
//! Every number that leaves here is one that arithmetic can be done with.

use glam::Vec3;
use types::{Heading, ObjectId, Position};
use wire::{
    Axis, ItemType, ModelData, MotionCommand, MotionState, MoveOptions, MoveTo, Movement,
    MovementKind, ObjectDesc, ObjectFlags, PhysicsState, TurnTo,
};
use world::{Appearance, PaletteRange, PartSwap, TextureSwap};

use crate::{
    motion::Intent,
    puppet::{Recipe, is_usable_scale},
    steering::{Approach, Order},
};

const FREE_PK: ObjectFlags = ObjectFlags::from_bits_retain(0x20_0000);
const PK_LITE: ObjectFlags = ObjectFlags::from_bits_retain(0x200_0000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Player,
    Creature,
    Thing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// Where the server last said that it stands.
    At(Position),
    Held {
        by: ObjectId,
        location: u32,
    },
    /// In a pack, say.
    Nowhere,
}

#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub kind: Kind,
    pub flags: ObjectFlags,
    pub recipe: Recipe,
    pub place: Place,
    pub placement: Option<u32>,
    pub state: PhysicsState,
    pub scale: f32,
    pub translucency: f32,
    pub friction: Option<f32>,
    pub elasticity: Option<f32>,
    pub spin: Vec3,
}

impl Description {
    pub(crate) fn of(ObjectDesc { model, physics, weenie, .. }: &ObjectDesc) -> Self {
        let share = |value: Option<f32>| value.filter(|value| (0.0..=1.0).contains(value));
        let intensity = physics.default_script_intensity.unwrap_or_default();
        Self {
            kind: match weenie.item_type {
                _ if weenie.flags.contains(ObjectFlags::PLAYER) => Kind::Player,
                ItemType::CREATURE => Kind::Creature,
                _ => Kind::Thing,
            },
            flags: weenie.flags,
            recipe: Recipe {
                setup: physics.setup.unwrap_or_default(),
                appearance: appearance(model),
                motion_table: physics.motion_table.unwrap_or_default(),
                sound_table: physics.sound_table.unwrap_or_default(),
                effect_table: physics.effect_table.unwrap_or_default(),
                default_effect: physics.default_script.map(|kind| (kind, intensity)),
            },
            place: match (physics.parent, physics.position.and_then(usable)) {
                (Some(holder), _) => Place::Held { by: holder.guid, location: holder.location },
                (None, Some(position)) => Place::At(position),
                (None, None) => Place::Nowhere,
            },
            placement: physics.placement,
            state: physics.state,
            scale: physics.scale.filter(|&scale| is_usable_scale(scale)).unwrap_or(1.0),
            translucency: share(physics.translucency).unwrap_or(0.0),
            friction: share(physics.friction),
            elasticity: share(physics.elasticity),
            spin: physics.spin.map_or(Vec3::ZERO, usable_vector),
        }
    }

    pub(crate) fn is_portal(&self) -> bool {
        self.flags.contains(ObjectFlags::PORTAL)
    }

    /// Players pass through each other, unless they could fight.
    pub(crate) fn lets_through(&self, player: ObjectFlags) -> bool {
        let could_fight = (self.flags & player).intersects(ObjectFlags::PLAYER_KILLER | PK_LITE)
            || (self.flags | player).contains(FREE_PK);
        self.kind == Kind::Player && !could_fight
    }
}

/// With a rotation of unit length. `None` if its point is not a number.
pub(crate) fn usable(position: Position) -> Option<Position> {
    let rotation = Some(position.rotation.normalize()).filter(|rotation| rotation.is_normalized());
    let position = Position { rotation: rotation.unwrap_or_default(), ..position };
    position.point.length().is_finite().then_some(position)
}

pub(crate) fn usable_vector(vector: Vec3) -> Vec3 {
    if vector.length().is_finite() { vector } else { Vec3::ZERO }
}

fn appearance(model: &ModelData) -> Appearance {
    let range =
        |&wire::PaletteRange { palette, offset, length }| PaletteRange { palette, offset, length };
    let texture = |&wire::TextureSwap { part, old, new }| TextureSwap { part, old, new };
    let part = |&wire::PartSwap { part, model }| PartSwap { part, model };
    Appearance {
        palette: model.palette,
        palette_ranges: model.palette_ranges.iter().map(range).collect(),
        textures: model.textures.iter().map(texture).collect(),
        parts: model.parts.iter().map(part).collect(),
    }
}

/// What an object has been told to do.
#[derive(Debug, Default)]
pub(crate) struct Direction {
    pub intent: Intent,
    pub actions: Vec<(MotionCommand, f32)>,
    pub order: Option<Order>,
}

impl Direction {
    pub(crate) fn of(movement: &Movement) -> Self {
        let ordered = |order| Self { order: Some(order), ..Self::default() };
        let mut direction = match &movement.kind {
            MovementKind::State(state) => Self::of_state(state),
            &MovementKind::MoveToObject { target, to } => ordered(going(Some(target), &to)),
            MovementKind::MoveToPosition(to) => ordered(going(None, to)),
            MovementKind::TurnToHeading(turn) => ordered(turning(turn)),
            &MovementKind::TurnToObject { target, target_heading, turn } => ordered(Order {
                object: Some(target),
                blind_bearing: heading(target_heading),
                ..turning(&turn)
            }),
        };
        let intent = &mut direction.intent;
        intent.style = intent.style.or(Some(movement.stance)).filter(|style| style.is_style());
        if movement.standing_long_jump {
            // Keys only aim a jump that is being charged from a stand.
            (intent.forward, intent.sidestep) = (None, 0.0);
        }
        direction
    }

    pub(crate) fn of_state(state: &MotionState) -> Self {
        let speed = |speed: f32| if speed.is_finite() { speed } else { 1.0 };
        let signed = |axis: Axis, left| match axis.command {
            None | Some(MotionCommand::NONE) => 0.0,
            Some(command) if command == left => -speed(axis.speed),
            Some(_) => speed(axis.speed),
        };
        let forward = state.forward.command.map(|command| (command, speed(state.forward.speed)));
        // ACE sends some actions in place of the forward command.
        let actions = state.actions.iter().map(|action| (action.command, speed(action.speed)));
        let actions = forward.into_iter().chain(actions).filter(|(command, _)| command.is_action());
        let intent = Intent {
            style: state.style,
            forward: forward.and_then(|(command, speed)| match command {
                MotionCommand::READY => None,
                MotionCommand::WALK_BACKWARDS => {
                    Some((MotionCommand::WALK_FORWARD, wire::athletics::backwards_rate(speed)))
                }
                _ => command.is_substate().then_some((command, speed)),
            }),
            sidestep: signed(state.sidestep, MotionCommand::SIDESTEP_LEFT),
            turn: signed(state.turn, MotionCommand::TURN_LEFT),
        };
        Self { intent, actions: actions.collect(), order: None }
    }
}

fn heading(degrees: f32) -> Heading {
    Heading::from_degrees(if degrees.is_finite() { degrees } else { 0.0 })
}

fn turning(turn: &TurnTo) -> Order {
    Order { final_heading: Some(heading(turn.heading)), ..Order::default() }
}

fn going(object: Option<ObjectId>, to: &MoveTo) -> Order {
    let allows = |option| to.options.contains(option);
    let rate = |rate: f32| if rate > 0.0 && rate.is_finite() { rate } else { 1.0 };
    let approach = Approach {
        stop_distance: to.stop_distance.max(0.0),
        between_edges: object.is_some() && allows(MoveOptions::USE_SPHERES),
        run_beyond: match (allows(MoveOptions::CAN_WALK), allows(MoveOptions::CAN_RUN)) {
            _ if allows(MoveOptions::CAN_CHARGE) => 0.0,
            (true, true) => to.run_threshold,
            (false, true) => 0.0,
            (_, false) => f32::INFINITY,
        },
        speed: rate(to.speed),
        run_rate: rate(to.run_rate),
    };
    Order {
        object,
        place: usable(Position::new(to.cell, to.point, Heading::NORTH)),
        approach: Some(approach),
        final_heading: allows(MoveOptions::USE_FINAL_HEADING).then(|| heading(to.heading)),
        blind_bearing: Heading::NORTH,
    }
}
