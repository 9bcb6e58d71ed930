//! Spheres, planes and frames: the arithmetic that loading and collision share.

use dat::{Frame, Plane, Sphere};
use glam::{Quat, Vec3, Vec4};

/// Ground whose normal has less z than this (48.4 degrees) is too steep to walk on.
pub const WALKABLE_NORMAL_Z: f32 = 0.664_174_14;
/// No model, room or offset in an undamaged file comes near this many metres.
const FARTHEST: f32 = 100_000.0;

/// False for NaN too.
pub fn is_sane(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(FARTHEST)).all()
}

/// A stored frame made fit for use: retail's quaternions carry only six digits.
pub fn usable_frame(stored: &Frame) -> Option<Frame> {
    let orientation = Quat::from_vec4(glam::Vec4::from(stored.orientation).try_normalize()?);
    is_sane(stored.origin).then_some(Frame { origin: stored.origin, orientation })
}

/// Planes in fours, to be measured against a point four at a time. The last is repeated to fill its four.
#[derive(Debug)]
pub(crate) struct Planes(Box<[[Vec4; 4]]>);

impl Planes {
    pub(crate) fn new(planes: &[Plane]) -> Self {
        let four = |planes: &[Plane]| {
            let columns = std::array::from_fn(|index| {
                let plane = planes[index.min(planes.len() - 1)];
                plane.normal.extend(plane.d).to_array()
            });
            glam::Mat4::from_cols_array_2d(&columns).transpose().to_cols_array_2d().map(Vec4::from)
        };
        Self(planes.chunks(4).map(four).collect())
    }

    #[inline]
    pub(crate) fn distances(&self, point: Vec3) -> impl Iterator<Item = Vec4> {
        let [x, y, z] = point.to_array().map(Vec4::splat);
        self.0.iter().map(move |&[a, b, c, d]| a * x + b * y + c * z + d)
    }
}

pub(crate) fn inverse(frame: &Frame) -> glam::Affine3A {
    glam::Affine3A::from_rotation_translation(
        frame.orientation.conjugate(),
        frame.to_local(Vec3::ZERO),
    )
}

pub fn plane_through(point: Vec3, normal: Vec3) -> Plane {
    Plane { normal, d: -normal.dot(point) }
}

/// The plane whose front sees the corners run counter-clockwise, unless they enclose nothing.
pub fn plane_of(corners: &[Vec3]) -> Option<Plane> {
    let (&first, rest) = corners.split_first()?;
    let area: Vec3 = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    Some(plane_through(middle, area.try_normalize()?))
}

pub fn point_sphere(origin: Vec3) -> Sphere {
    Sphere { origin, radius: 0.0 }
}

pub fn shifted(sphere: &Sphere, by: Vec3) -> Sphere {
    Sphere { origin: sphere.origin + by, radius: sphere.radius }
}

/// A model-space sphere, once the model is scaled and then put at `frame`.
pub fn placed(sphere: &Sphere, frame: &Frame, scale: f32) -> Sphere {
    Sphere { origin: frame.apply(sphere.origin * scale), radius: sphere.radius * scale }
}

pub fn spheres_meet(a: &Sphere, b: &Sphere) -> bool {
    let reach = a.radius + b.radius;
    a.origin.distance_squared(b.origin) < reach * reach
}

/// A sphere that holds all of these, centred on their bounding box.
pub fn enclosing(spheres: impl Iterator<Item = Sphere> + Clone) -> Sphere {
    let boxes = spheres.clone().map(|s| (s.origin - s.radius, s.origin + s.radius));
    let (low, high) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let origin = low.midpoint(high);
    let radius = spheres.map(|s| s.origin.distance(origin) + s.radius).fold(0.0, f32::max);
    Sphere { origin, radius }
}
