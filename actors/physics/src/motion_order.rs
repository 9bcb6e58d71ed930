//! Reads what the server tells an object to do into this crate's terms.

use animation::Intent;
use types::{Heading, ObjectId, Position};
use wire::{Axis, MotionCommand, MotionState, MoveOptions, MoveTo, Movement, MovementKind, TurnTo};

use crate::steering::{Approach, Order};

#[derive(Debug, Default)]
pub(crate) struct MotionOrder {
    pub intent: Intent,
    pub actions: Vec<(MotionCommand, f32)>,
    pub order: Option<Order>,
    pub sticky_to: Option<ObjectId>,
}

impl MotionOrder {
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
                    Some((MotionCommand::WALK_FORWARD, rules::athletics::backwards_rate(speed)))
                }
                _ => command.is_substate().then_some((command, speed)),
            }),
            sidestep: signed(state.sidestep, MotionCommand::SIDESTEP_LEFT),
            turn: signed(state.turn, MotionCommand::TURN_LEFT),
        };
        Self { intent, actions: actions.collect(), order: None, sticky_to: state.sticky_to }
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
        place: Position::new(to.cell, to.point, Heading::NORTH).usable(),
        approach: Some(approach),
        final_heading: allows(MoveOptions::USE_FINAL_HEADING).then(|| heading(to.heading)),
        blind_bearing: Heading::NORTH,
    }
}
