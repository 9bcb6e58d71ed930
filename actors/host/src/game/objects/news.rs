//! Telling players things, and changing an object in the same breath as telling its watchers.

use glam::Vec3;
use types::ObjectId;
use wire::{
    ChatType, Event, MotionAction, MotionCommand, MotionState, MotionUpdate, Movement,
    MovementKind, PhysicsState, PositionUpdate, ServerMessage,
};

use super::{Line, Objects, feed::Shared};

impl Objects {
    /// This is not paced, so it is only for what a player has brought on itself.
    pub(crate) fn send(&mut self, player: ObjectId, message: &ServerMessage) {
        if let Some(eye) = self.eyes.get_mut(&player) {
            self.outgoing.push(eye.feed.post(player, &mut message.into()));
        }
    }

    pub(crate) fn event(&mut self, player: ObjectId, event: Event) {
        let Some(eye) = self.eyes.get_mut(&player) else { return };
        eye.events_sent += 1;
        let counter = eye.events_sent;
        self.send(player, &ServerMessage::Event { player, counter, event });
    }

    pub(crate) fn text(&mut self, player: ObjectId, chat_type: ChatType, text: impl Into<String>) {
        let message = ServerMessage::Text { text: text.into(), chat_type };
        match chat_type {
            // An admin's words to everyone.
            ChatType::WORLD => self.say_to([player], Line::Message(message)),
            _ => self.send(player, &message),
        }
    }

    /// To all who know of an object, itself included.
    pub(crate) fn broadcast(&mut self, id: ObjectId, message: &ServerMessage) {
        let mut message = Shared::from(message);
        let watchers = self.entities.get_mut(&id).into_iter().flat_map(|it| &mut it.watchers);
        for (&player, watch) in watchers {
            if let Some(eye) = self.eyes.get_mut(&player)
                && (player == id || eye.feed.admits(id, watch))
            {
                self.outgoing.push(eye.feed.post(player, &mut message));
            }
        }
    }

    /// A line for every player in range of an object, whether or not they can see it.
    pub(crate) fn broadcast_within(&mut self, id: ObjectId, metres: f32, message: &ServerMessage) {
        let from = self[id].position;
        let is_near = |player: &ObjectId| {
            self.get(*player).is_some_and(|hearer| hearer.position.distance_to(&from) <= metres)
        };
        let hearers: Vec<_> = self.eyes.keys().copied().filter(is_near).collect();
        self.say_to(hearers, Line::Message(message.clone()));
    }

    pub(crate) fn sound(&mut self, guid: ObjectId, sound_type: u32) {
        if sound_type != 0 {
            self.broadcast(guid, &ServerMessage::Sound { guid, sound_type, volume: 1.0 });
        }
    }

    pub(crate) fn announce_position(
        &mut self,
        guid: ObjectId,
        on_ground: bool,
        velocity: Option<Vec3>,
    ) {
        let update = self.position_update(guid, on_ground, velocity);
        self.broadcast(guid, &update);
    }

    pub(crate) fn echo_position(&mut self, player: ObjectId, on_ground: bool) {
        let update = self.position_update(player, on_ground, None);
        self.send(player, &update);
    }

    fn position_update(
        &mut self,
        guid: ObjectId,
        on_ground: bool,
        velocity: Option<Vec3>,
    ) -> ServerMessage {
        let position = self[guid].position;
        let counters = self[guid].counters();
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

    pub(crate) fn announce_velocity(&mut self, guid: ObjectId, velocity: Vec3) {
        let counters = self[guid].counters();
        let (instance, counter) = (counters.instance, counters.vector.advance());
        self.broadcast(
            guid,
            &ServerMessage::VectorUpdate { guid, velocity, spin: Vec3::ZERO, instance, counter },
        );
    }

    pub(crate) fn set_state(&mut self, guid: ObjectId, state: PhysicsState) {
        self[guid].description.physics.state = state;
        let counters = self[guid].counters();
        let (instance, counter) = (counters.instance, counters.state.advance());
        self.broadcast(guid, &ServerMessage::SetState { guid, state, instance, counter });
    }

    /// Makes an object hold one motion: standing, lying dead, or a door's open and shut.
    pub(crate) fn hold(&mut self, id: ObjectId, command: MotionCommand) {
        self.order(id, MovementKind::State(MotionState::holding(command)));
    }

    /// Makes an object stand still and play a motion once.
    pub(crate) fn perform(&mut self, id: ObjectId, command: MotionCommand) {
        let actions = vec![MotionAction { command, counter: 0, autonomous: false, speed: 1.0 }];
        self.order(
            id,
            MovementKind::State(MotionState {
                actions,
                ..MotionState::holding(MotionCommand::READY)
            }),
        );
    }

    pub(crate) fn order(&mut self, id: ObjectId, kind: MovementKind) {
        self[id].counters().server_control.advance();
        let movement =
            Movement { stance: MotionCommand::NON_COMBAT, standing_long_jump: false, kind };
        self.announce_motion(id, movement, false);
    }

    /// `autonomous` is for what a player does of its own accord.
    pub(crate) fn announce_motion(
        &mut self,
        guid: ObjectId,
        mut movement: Movement,
        autonomous: bool,
    ) {
        let entity = &mut self[guid];
        // A newcomer is shown what lasts: no action that has been played, and no order to turn.
        let lasting = match &mut movement.kind {
            MovementKind::State(state) => {
                for action in &mut state.actions {
                    entity.actions_played = entity.actions_played.wrapping_add(1);
                    action.counter = entity.actions_played;
                }
                MotionState { actions: Vec::new(), ..state.clone() }.into()
            }
            MovementKind::MoveToPosition(_) => movement.clone(),
            _ => MotionState::holding(MotionCommand::READY).into(),
        };
        let before = entity.description.physics.movement.replace(lasting);
        if is_walk(&movement) && !before.as_ref().is_some_and(is_walk) {
            entity.walks_begun = entity.walks_begun.wrapping_add(1);
        }
        let counters = entity.counters();
        let update = MotionUpdate {
            guid,
            instance: counters.instance,
            counter: counters.movement.advance(),
            server_control: counters.server_control,
            autonomous,
            movement,
        };
        self.broadcast(guid, &ServerMessage::UpdateMotion(update));
    }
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
