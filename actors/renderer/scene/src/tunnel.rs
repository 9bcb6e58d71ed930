//! Portal space: one animated model under a rolling camera, on black.

use glam::{Quat, Vec3};
use types::Position;
use world::snapshot::{Sky, Tunnel};

use crate::{
    Camera, Frame, Target,
    gather::posed,
    instance::Look,
    plan::Painter,
    queue::{Layer, Queue, Role},
    uniforms::Uniforms,
};

const EYE: Vec3 = Vec3::new(0.24, -2.7, 0.88);
const TOWARDS_LIGHT: Vec3 = Vec3::new(0.3, -1.9, 0.65);
const INTENSITY: f32 = 2.0;
const AMBIENT: f32 = 0.3;
/// There is no fog, so the horizon is put where nothing reaches it.
const HORIZON: f32 = 1e6;

pub(crate) fn paint(painter: &mut Painter, frame: &Frame, tunnel: &Tunnel, target: &Target) {
    let Some(scene) = &tunnel.scene else { return };
    let is_still = frame.graphics.reduce_motion;
    let roll = if is_still { 0.0 } else { tunnel.roll };
    let eye = Position { rotation: Quat::from_rotation_y(roll), ..Position::default() };
    let camera = Camera::at(eye, frame, target.width, target.height);
    let sun = TOWARDS_LIGHT.normalize() * INTENSITY;
    let sky = Sky { sun, sun_colour: Vec3::ONE, ..Sky::default() };
    let mut uniforms = Uniforms::new(&camera, &sky, 0.0, HORIZON, 0.0);
    uniforms.mesh_ambient = Vec3::splat(AMBIENT);

    let mut queue = Queue::default();
    for (index, part) in scene.model.parts.iter().enumerate() {
        let mut transform =
            posed(part, tunnel.parts.get(index).filter(|_| !is_still).unwrap_or(&part.rest));
        transform.translation -= EYE.to_vec3a();
        queue.add_form(Layer::Live, Role::Object, &part.form, 0.0, transform, &Look::OUTDOORS);
    }
    painter.begin_view(uniforms);
    painter.groups_without_fail(0, &queue.groups(Layer::Live));
    painter.groups_without_fail(0, &queue.groups(Layer::Blended));
}
