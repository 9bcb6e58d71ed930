//! What the eye sees: nothing behind a wall can be named or clicked, and a click hits what is drawn.

use collision::{Obstacles, Space};
use glam::{Affine3A, Vec3};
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

/// How far along a ray from the eye the figure's own triangles are first met.
pub(crate) fn hit(eye: &Position, ray: Vec3, figure: &ModelInstance) -> Option<f32> {
    let whole = Affine3A::from_rotation_translation(
        figure.position.rotation,
        eye.offset_to(&figure.position),
    );
    let parts = figure.model.parts.iter().zip(&figure.parts).filter(|(_, pose)| pose.opacity > 0.0);
    let hits = parts.filter_map(|(part, pose)| {
        let (mesh, to_part) =
            (&part.form.level_at(0.0)?.visual.mesh, (whole * pose.frame).inverse());
        let (origin, ray) = (to_part.transform_point3(Vec3::ZERO), to_part.transform_vector3(ray));
        let miss = (mesh.bounds.origin - origin).reject_from(ray).length();
        let triangles =
            mesh.indices.as_chunks::<3>().0.iter().filter(|_| miss <= mesh.bounds.radius);
        triangles
            .filter_map(|it| {
                through(origin, ray, it.map(|index| mesh.vertices[index as usize].position))
            })
            .reduce(f32::min)
    });
    hits.reduce(f32::min)
}

/// Möller and Trumbore's test.
fn through(origin: Vec3, ray: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (across, from) = (ray.cross(c - a), origin - a);
    let (scale, turned) = ((b - a).dot(across).recip(), from.cross(b - a));
    let [u, v, along] =
        [from.dot(across), ray.dot(turned), (c - a).dot(turned)].map(|it| it * scale);
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && along > 0.0).then_some(along)
}
