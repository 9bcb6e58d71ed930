//! The faceted solids that models are put together from.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::paint::{chance, vary};
use crate::{
    geometry::Hull,
    mesh::{Corner, Material, Mesh, Sides},
};

pub(super) type Point = [f32; 3];

/// A level slice through a body: its height, half-width, half-depth and how far forward it is.
pub(super) type Slice = [f32; 4];

fn standing(foot: Point, [width, depth, height]: Point) -> (Vec3, Vec3) {
    let (foot, half) = (Vec3::from(foot), vec3(width, depth, 0.0) / 2.0);
    (foot - half, foot + half + Vec3::Z * height)
}

impl Mesh {
    /// A box of this size, the middle of whose underside is at `foot`.
    pub(super) fn block(&mut self, material: Material, foot: Point, size: Point) -> &mut Self {
        let (min, max) = standing(foot, size);
        self.cuboid(material, min, max)
    }

    /// Such a box, unseen, that bodies collide with.
    pub(super) fn bar(&mut self, foot: Point, size: Point) -> &mut Self {
        let (min, max) = standing(foot, size);
        self.solid(Hull::cuboid(min, max))
    }

    /// A profile of `(radius, z)` turned about an upright through `foot`.
    pub(super) fn turned(
        &mut self,
        material: Material,
        foot: Point,
        sides: u32,
        profile: &[(f32, f32)],
    ) -> &mut Self {
        self.put(Self::default().lathe(material, profile, sides), foot)
    }

    /// An open-ended pole, tapering between two radii.
    pub(super) fn pole(
        &mut self,
        material: Material,
        [from, to]: [Point; 2],
        [thick, thin]: [f32; 2],
        sides: u32,
    ) -> &mut Self {
        let along = Vec3::from(to) - Vec3::from(from);
        let mut upright = Self::default();
        upright.lathe(material, &[(thick, 0.0), (thin, along.length())], sides);
        let tilt = Quat::from_rotation_arc(Vec3::Z, along.normalize());
        self.append(&upright, Affine3A::from_rotation_translation(tilt, from.into()))
    }

    /// A closed body through slices listed upwards. It has a flat side towards +Y.
    pub(super) fn loft(&mut self, material: Material, sides: u32, slices: &[Slice]) -> &mut Self {
        let ring = |&[z, width, depth, forward]: &Slice| -> Vec<Vec3> {
            let around = |side| Vec2::from_angle(TAU * (0.25 + (side as f32 + 0.5) / sides as f32));
            (0..sides).map(around).map(|at| vec3(at.x * width, at.y * depth + forward, z)).collect()
        };
        let mut rings: Vec<_> = slices.iter().map(ring).collect();
        for pair in rings.windows(2) {
            for (side, next) in (0..sides as usize).map(|side| (side, (side + 1) % sides as usize))
            {
                self.face(material, &[pair[0][side], pair[0][next], pair[1][next], pair[1][side]]);
            }
        }
        rings[0].reverse();
        self.face(material, &rings[0]).face(material, &rings[rings.len() - 1])
    }

    /// A lumpy ball with four triangles for each of its `sides`.
    pub(super) fn lump(
        &mut self,
        material: Material,
        centre: Point,
        radii: Point,
        sides: i32,
    ) -> &mut Self {
        let seed = (centre[0] + 3.0 * centre[2] + 7.0 * radii[0]).to_bits();
        let point = |row: i32, side: i32| {
            let side = side.rem_euclid(sides);
            let turn = Vec2::from_angle(TAU * (side as f32 + 0.5 * row as f32) / sides as f32);
            let unit = (turn * 0.95).extend(0.9 * row as f32 - 0.42);
            Vec3::from(centre) + unit * Vec3::from(radii) * vary(0.16, chance(row, side, seed))
        };
        let pole = |z: f32| Vec3::from(centre) + Vec3::Z * z * radii[2];
        for side in 0..sides {
            let [a, b, c, d] =
                [point(0, side), point(0, side + 1), point(1, side), point(1, side + 1)];
            for triangle in [[pole(-0.85), b, a], [a, b, c], [b, d, c], [c, d, pole(0.95)]] {
                self.face(material, &triangle);
            }
        }
        self
    }

    /// A whole picture on a rectangle that can be seen from both sides.
    pub(super) fn card(
        &mut self,
        material: Material,
        centre: Vec3,
        right: Vec3,
        up: Vec3,
    ) -> &mut Self {
        let normal = right.cross(up).normalize();
        let corner = |uv: Vec2| {
            let position = centre + right * (2.0 * uv.x - 1.0) + up * (1.0 - 2.0 * uv.y);
            Corner { position, normal, uv }
        };
        let uvs = [vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0), vec2(0.0, 0.0)];
        self.mapped(material, &uvs.map(corner), Sides::Both)
    }

    /// A thin face that can be seen from both sides.
    pub(super) fn sheet(&mut self, material: Material, points: &[Point]) -> &mut Self {
        let mut points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
        self.face(material, &points);
        points.reverse();
        self.face(material, &points)
    }

    /// A thin face lit as the ground is, so that grass and petals do not go dark on one side.
    pub(super) fn leaf(&mut self, material: Material, points: &[Vec3]) -> &mut Self {
        let corner = |&position| Corner { position, normal: Vec3::Z, uv: Vec2::ZERO };
        let mut corners: Vec<_> = points.iter().map(corner).collect();
        self.mapped(material, &corners, Sides::Front);
        corners.reverse();
        self.mapped(material, &corners, Sides::Front)
    }

    pub(super) fn put(&mut self, other: &Self, at: Point) -> &mut Self {
        self.append(other, Affine3A::from_translation(at.into()))
    }

    /// Adds another mesh and its mirror image in X.
    pub(super) fn pair(&mut self, other: &Self) -> &mut Self {
        self.put(other, [0.0; 3]).append(other, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)))
    }

    /// Adds copies of another mesh, evenly turned about an axis.
    pub(super) fn around(&mut self, other: &Self, axis: Vec3, count: u32) -> &mut Self {
        let turn = |copy: u32| Affine3A::from_axis_angle(axis, TAU * copy as f32 / count as f32);
        (0..count).fold(self, |mesh, copy| mesh.append(other, turn(copy)))
    }

    /// Adds another mesh, laid down so that its top points forward, along +Y.
    pub(super) fn lying(&mut self, other: &Self, at: Point) -> &mut Self {
        let lay = Quat::from_rotation_x(-TAU / 4.0);
        self.append(other, Affine3A::from_rotation_translation(lay, at.into()))
    }
}

/// An empty mesh, to start a chain of calls from.
pub(super) fn mesh() -> Mesh {
    Mesh::default()
}
