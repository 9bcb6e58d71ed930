//! People turn their heads to the player, who comes near.

use glam::{Affine3A, FloatExt, Vec3};
use types::{Heading, Position};
use world::snapshot::ModelInstance;

/// Anything with fewer parts, or of another height in metres, is no person.
const MIN_PARTS: usize = 14;
const HEIGHTS: std::ops::Range<f32> = 1.3..2.3;
/// The gaze is whole within the first of each pair, and gone beyond the second.
const METRES: [f32; 2] = [4.0, 7.0];
const DEGREES: [f32; 2] = [65.0, 115.0];
/// Parts that hang from the neck are at most this far from it.
const ONE_JOINT: f32 = 0.03;

/// It follows from where the two stand, so it changes as smoothly as they move.
pub(crate) fn turn_head(person: &mut ModelInstance, to: &Position) {
    let way = person.position.offset_to(to).with_z(0.0);
    let degrees = person.position.heading().turn_to(Heading::towards(way));
    let within =
        |[whole, gone]: [f32; 2], at: f32| f32::inverse_lerp(gone, whole, at).clamp(0.0, 1.0);
    let turn = degrees.clamp(-DEGREES[0], DEGREES[0])
        * within(METRES, way.length())
        * within(DEGREES, degrees.abs());
    if turn == 0.0 || person.parts.len() < MIN_PARTS || !HEIGHTS.contains(&person.height) {
        return;
    }

    let rests = || person.model.parts.iter().map(|part| part.rest.origin);
    let Some((head, rest)) = rests().enumerate().max_by(|a, b| a.1.z.total_cmp(&b.1.z)) else {
        return;
    };
    let neck = Vec3::from(person.parts[head].frame.translation);
    let turned = Affine3A::from_translation(neck)
        * Affine3A::from_rotation_z(-turn.to_radians())
        * Affine3A::from_translation(-neck);
    for (pose, _) in
        person.parts.iter_mut().zip(rests()).filter(|it| it.1.distance(rest) < ONE_JOINT)
    {
        pose.frame = turned * pose.frame;
    }
}
