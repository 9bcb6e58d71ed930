//! How an item is described, and the solids that many items have.

use glam::{Affine3A, Vec2, Vec3, vec3};

use crate::{
    art::{dye::Dye, finishes::Finishes},
    mesh::{Material, Mesh, Point, mesh},
};

pub(super) const ORIGIN: Point = [0.0; 3];

/// A model's name, its usual colour, how it is oriented, and its mesh.
pub(super) struct Design(pub &'static str, pub Dye, pub Shape, pub fn(Finishes) -> Mesh);

#[derive(Clone, Copy)]
pub(in crate::art) enum Shape {
    Standing,
    /// Upright and facing +Y. On the ground it lies on its back.
    Flat,
    /// The same, with the arm behind its origin.
    Shield,
    /// Along Z, gripped at its origin, with its edge towards +X. In a hand it leans forward by so
    /// many radians.
    Long {
        lean: f32,
    },
}

/// An upright plate that thickens from its edge to its middle. Its corners are `[x, z]`, in the
/// order that leads from +X to +Z.
pub(super) fn bevelled(material: Material, corners: &[[f32; 2]], thickness: f32) -> Mesh {
    let corners: Vec<_> = corners.iter().map(|&[x, z]| vec3(x, 0.0, z)).collect();
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let rise = Vec3::Y * thickness / 2.0;
    let mut plate = mesh();
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        plate.face(material, &[a, b, middle - rise]).face(material, &[b, a, middle + rise]);
    }
    plate
}

/// An upright hoop that faces +Y.
pub(super) fn hoop(material: Material, radius: f32, [wall, width]: [f32; 2]) -> Mesh {
    let (inner, half) = (radius - wall, width / 2.0);
    let profile = [(inner, -half), (radius, -half), (radius, half), (inner, half), (inner, -half)];
    let mut hoop = mesh();
    hoop.lying(mesh().turned(material, ORIGIN, 10, &profile), ORIGIN);
    hoop
}

/// Poles from each point to the next, in the plane of X and Z.
pub(super) fn bent(material: Material, points: &[([f32; 2], f32)]) -> Mesh {
    let mut rod = mesh();
    for pair in points.windows(2) {
        let ends = [pair[0].0, pair[1].0].map(|[x, z]| [x, 0.0, z]);
        rod.pole(material, ends, [pair[0].1, pair[1].1], 5);
    }
    rod
}

/// A mesh that is tipped from +Z towards +X, and then moved.
pub(super) fn tipped(other: &Mesh, angle: f32, at: Point) -> Mesh {
    let mut tipped = mesh();
    tipped.append(other, Affine3A::from_translation(at.into()) * Affine3A::from_rotation_y(angle));
    tipped
}

/// A cut stone that stands on its point.
pub(super) fn jewel(material: Material, foot: Point, size: f32) -> Mesh {
    let cut = [(0.0, 0.0), (0.6, 0.65), (0.36, 0.95), (0.0, 0.95)];
    let mut jewel = mesh();
    jewel.turned(material, foot, 6, &cut.map(|point| (Vec2::from(point) * size).into()));
    jewel
}
