//! Convex polygons and solids, and the BSP trees that the DAT files keep them in.

mod hull;
mod outline;
pub mod trees;

use dat::{Plane, Sphere};
use glam::Vec3;
pub use hull::Hull;
pub use outline::Outline;

/// Points closer to a plane than this lie on it.
pub const TOLERANCE: f32 = 0.001;

pub fn plane_through(point: Vec3, normal: Vec3) -> Plane {
    let normal = normal.normalize_or_zero();
    Plane { normal, d: -normal.dot(point) }
}

pub fn flipped(plane: &Plane) -> Plane {
    Plane { normal: -plane.normal, d: -plane.d }
}

/// The least and greatest corners of the box around some points; zero if there are none.
pub fn bounds(points: impl IntoIterator<Item = Vec3>) -> (Vec3, Vec3) {
    let grow = |(min, max): (Vec3, Vec3), (low, high)| (min.min(low), max.max(high));
    points.into_iter().map(|point| (point, point)).reduce(grow).unwrap_or_default()
}

pub fn sphere_around(points: impl Iterator<Item = Vec3> + Clone) -> Sphere {
    let (min, max) = bounds(points.clone());
    let origin = min.midpoint(max);
    let radius = points.map(|point| point.distance(origin)).fold(0.0, f32::max);
    Sphere { origin, radius: radius + TOLERANCE }
}
