//! The free camera, which flies by the player's keys and passes through everything.

use client::physics::Controls;
use glam::{Quat, Vec3};
use types::{Heading, Position};
use world::Resident;

/// Metres a second, and with the walk key held.
const SPEEDS: [f32; 2] = [24.0, 5.0];
const TURN_DEGREES_A_SECOND: f32 = 90.0;
/// The world is loaded around the player, so the eye stays this near.
const TETHER: f32 = 300.0;

pub(crate) struct Flight {
    pub(crate) keys: Controls,
    eye: Position,
    heading: Heading,
    /// Degrees down.
    pitch: f32,
}

impl From<Position> for Flight {
    fn from(eye: Position) -> Self {
        let pitch = -(eye.rotation * Vec3::Y).z.clamp(-1.0, 1.0).asin().to_degrees();
        Self { keys: Controls::default(), eye, heading: eye.heading(), pitch }
    }
}

impl Flight {
    pub(crate) fn look(&mut self, right: f32, down: f32) {
        (self.heading, self.pitch) =
            (self.heading.turned(right), (self.pitch + down).clamp(-89.0, 89.0));
    }

    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        player: &Position,
        resident: &Resident,
    ) -> Position {
        let Controls { forward, sidestep, turn, walk, jump, swing, tilt, .. } = self.keys;
        let degrees = TURN_DEGREES_A_SECOND * seconds;
        self.look(f32::from(turn + swing) * degrees, f32::from(tilt) * degrees);
        let rotation = self.heading.rotation() * Quat::from_rotation_x(-self.pitch.to_radians());
        let way =
            rotation * Vec3::new(sidestep.into(), forward.into(), 0.0) + Vec3::Z * f32::from(jump);
        let point = self.eye.point + way * SPEEDS[usize::from(walk)] * seconds;
        let next = Position { point, rotation, ..self.eye };
        // In a dungeon's rock it keeps the last room that it was in, and sees from there.
        let next = resident.locate(&next).unwrap_or(next);
        self.eye = if next.distance_to(player) <= TETHER.max(self.eye.distance_to(player)) {
            next
        } else {
            Position { rotation, ..self.eye }
        };
        self.eye
    }
}
