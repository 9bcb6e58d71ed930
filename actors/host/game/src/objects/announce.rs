//! Telling players things, and changing an object in the same breath as telling its watchers.

use glam::Vec3;
use types::ObjectId;
use wire::{
    MotionAction, MotionCommand, MotionState, MotionUpdate, Movement, MovementKind, PhysicsState,
    PositionUpdate, ServerMessage,
};

use super::Objects;

pub(crate) fn position(
    objects: &mut Objects,
    guid: ObjectId,
    on_ground: bool,
    velocity: Option<Vec3>,
) {
    let update = position_update(objects, guid, on_ground, velocity);
    objects.broadcast(guid, &update);
}

pub(crate) fn echo_position(objects: &mut Objects, player: ObjectId, on_ground: bool) {
    let update = position_update(objects, player, on_ground, None);
    objects.send(player, &update);
}

fn position_update(
    objects: &mut Objects,
    guid: ObjectId,
    on_ground: bool,
    velocity: Option<Vec3>,
) -> ServerMessage {
    let position = objects[guid].position;
    let counters = objects[guid].counters();
    ServerMessage::UpdatePosition(PositionUpdate {
        guid,
        position,
        on_ground,
        velocity,
        placement: None,
        instance: counters.instance,
        counter: counters.position.advance(),
        teleport: counters.teleport,
        force_position: counters.force_position,
    })
}

pub(crate) fn velocity(objects: &mut Objects, guid: ObjectId, velocity: Vec3) {
    let counters = objects[guid].counters();
    let (instance, counter) = (counters.instance, counters.vector.advance());
    objects.broadcast(
        guid,
        &ServerMessage::VectorUpdate { guid, velocity, spin: Vec3::ZERO, instance, counter },
    );
}

pub(crate) fn state(objects: &mut Objects, guid: ObjectId, state: PhysicsState) {
    objects[guid].description.physics.state = state;
    let counters = objects[guid].counters();
    let (instance, counter) = (counters.instance, counters.state.advance());
    objects.broadcast(guid, &ServerMessage::SetState { guid, state, instance, counter });
}

/// Makes an object hold one motion: standing, lying dead, or a door's open and shut.
pub(crate) fn hold(objects: &mut Objects, id: ObjectId, command: MotionCommand) {
    order(objects, id, MovementKind::State(MotionState::holding(command)));
}

/// Makes an object stand still and play a motion once.
pub(crate) fn perform(objects: &mut Objects, id: ObjectId, command: MotionCommand) {
    let actions = vec![MotionAction { command, counter: 0, autonomous: false, speed: 1.0 }];
    order(
        objects,
        id,
        MovementKind::State(MotionState { actions, ..MotionState::holding(MotionCommand::READY) }),
    );
}

/// A swing or a gesture, as ACE sends one. Clients keep the body at `sticky_to`, and facing it.
pub(crate) fn play(
    objects: &mut Objects,
    id: ObjectId,
    command: MotionCommand,
    speed: f32,
    sticky_to: Option<ObjectId>,
) {
    let state = MotionState {
        forward: wire::Axis::new(command, speed),
        sticky_to,
        ..MotionState::default()
    };
    order(objects, id, MovementKind::State(state));
}

pub(crate) fn order(objects: &mut Objects, id: ObjectId, kind: MovementKind) {
    objects[id].counters().server_control.advance();
    let movement = Movement { stance: objects[id].stance, standing_long_jump: false, kind };
    motion(objects, id, movement, false);
}

/// `autonomous` is for what a player does of its own accord.
pub(crate) fn motion(
    objects: &mut Objects,
    guid: ObjectId,
    mut movement: Movement,
    autonomous: bool,
) {
    let object = &mut objects[guid];
    // A newcomer is shown what lasts: no action that has been played, and no order to turn.
    let at_rest =
        MotionState { style: Some(object.stance), ..MotionState::holding(MotionCommand::READY) };
    movement.stance = object.stance;
    let lasting = match &mut movement.kind {
        MovementKind::State(state)
            if state.forward.command.is_some_and(MotionCommand::is_action) =>
        {
            state.style = at_rest.style;
            at_rest.into()
        }
        MovementKind::State(state) => {
            state.style = state
                .style
                .and(at_rest.style)
                .or(at_rest.style.filter(|&it| it != MotionCommand::NON_COMBAT));
            for action in &mut state.actions {
                object.actions_played = object.actions_played.wrapping_add(1);
                action.counter = object.actions_played;
            }
            MotionState { actions: Vec::new(), ..state.clone() }.into()
        }
        MovementKind::MoveToPosition(_) => movement.clone(),
        _ => at_rest.into(),
    };
    let before = object.description.physics.movement.replace(lasting);
    if is_walk(&movement) && !before.as_ref().is_some_and(is_walk) {
        object.walks_begun = object.walks_begun.wrapping_add(1);
    }
    let counters = object.counters();
    let update = MotionUpdate {
        guid,
        instance: counters.instance,
        counter: counters.movement.advance(),
        server_control: counters.server_control,
        autonomous,
        movement,
    };
    objects.broadcast(guid, &ServerMessage::UpdateMotion(update));
}

fn is_walk(movement: &Movement) -> bool {
    match &movement.kind {
        MovementKind::State(MotionState { forward, sidestep, .. }) => {
            matches!(
                forward.command,
                Some(MotionCommand::WALK_FORWARD | MotionCommand::RUN_FORWARD)
            ) || sidestep.command.is_some()
        }
        MovementKind::MoveToPosition(_) | MovementKind::MoveToObject { .. } => true,
        _ => false,
    }
}
