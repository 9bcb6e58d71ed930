//! A replay's own eye, which moves while the replay's time stands still.

use collision::{Obstacles, Space};
use egui::{InputState, Key};
use glam::{Quat, Vec3};
use types::{Heading, Position};
use world::Resident;

const METRES_A_SECOND: f32 = 7.0;
const HURRY: f32 = 5.0;
const RADIUS: f32 = 0.25;
const MAX_PITCH: f32 = 85.0;

/// Turns and moves the eye. It stops at walls, and so is always in the cell that it is drawn from.
pub(crate) fn fly(
    eye: Position,
    input: &InputState,
    degrees: egui::Vec2,
    resident: &Resident,
) -> Position {
    let ahead = eye.rotation * Vec3::Y;
    let pitch =
        (ahead.z.clamp(-1.0, 1.0).asin().to_degrees() - degrees.y).clamp(-MAX_PITCH, MAX_PITCH);
    let heading = Heading::towards(ahead).turned(degrees.x);
    let rotation = heading.rotation() * Quat::from_rotation_x(pitch.to_radians());

    let axis = |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
    let way = rotation * Vec3::new(axis(Key::D, Key::A), axis(Key::W, Key::S), 0.0)
        + Vec3::Z * axis(Key::E, Key::Q);
    let speed = METRES_A_SECOND * if input.modifiers.shift { HURRY } else { 1.0 };
    let space = Space { resident, obstacles: &Obstacles::default() };
    let step = way * speed * input.unstable_dt.min(0.25);
    Position { rotation, ..collision::sweep_camera(space, &eye, step, RADIUS) }
}
