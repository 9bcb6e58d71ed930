//! What a wall hides can be neither named nor clicked.

use collision::{Obstacles, Space};
use glam::Vec3;
use types::Position;
use world::{Resident, snapshot::ModelInstance};

/// Of the line of sight, in metres. A thinner one takes more steps to follow.
const RADIUS: f32 = 0.2;
/// A door, a sign or a lever stands in its wall, so the line may stop this far short of its edge.
const SLACK: f32 = 0.8;

/// It is seen if the line to its upper part is clear.
pub(crate) fn is_seen(resident: &Resident, eye: &Position, figure: &ModelInstance) -> bool {
    let top = figure.position.moved_by(Vec3::Z * (0.7 * figure.height).max(2.0 * RADIUS));
    let space = Space { resident, obstacles: &Obstacles::default() };
    let end = collision::sweep_camera(space, eye, eye.offset_to(&top), RADIUS);
    end.distance_to(&top) <= figure.radius + SLACK
}
