//! Builds meshes out of faces and simple shapes, for objects, shells and cells alike.

mod encode;

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use types::DataId;

use crate::geometry::{self, Hull, Outline};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub surface: DataId,
    /// How many metres one repeat of its texture covers.
    pub tile: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sides {
    Front,
    Both,
}

#[derive(Clone, Debug, PartialEq)]
struct Face {
    surface: DataId,
    corners: Vec<Corner>,
    sides: Sides,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    faces: Vec<Face>,
    /// Which faces are openings, in the order of their portals.
    portals: Vec<u16>,
    /// What bodies collide with.
    barriers: Vec<Outline>,
    /// Where no body can be.
    solids: Vec<Hull>,
    degrade: DataId,
}

impl Mesh {
    /// A flat convex face, counter-clockwise from its front. Its texture lies upright on it, and
    /// lines up with that of any other face in the same plane.
    pub fn face(&mut self, material: Material, points: &[Vec3]) -> &mut Self {
        let normal = Outline(points.to_vec()).normal();
        let right = Vec3::Z.cross(normal).normalize_or(Vec3::X);
        let down = right.cross(normal);
        let corner = |&position: &Vec3| {
            let uv = vec2(position.dot(right), position.dot(down)) / material.tile;
            Corner { position, normal, uv }
        };
        self.mapped(material, &points.iter().map(corner).collect::<Vec<_>>(), Sides::Front)
    }

    /// A convex face with its own normals and texture coordinates. One with no area is left out.
    pub fn mapped(&mut self, material: Material, corners: &[Corner], sides: Sides) -> &mut Self {
        let mut corners = corners.to_vec();
        corners.dedup_by_key(|corner| corner.position);
        if corners.first().map(|c| c.position) == corners.last().map(|c| c.position) {
            corners.pop();
        }
        if corners.len() >= 3 {
            self.faces.push(Face { surface: material.surface, corners, sides });
        }
        self
    }

    pub fn faces(
        &mut self,
        material: Material,
        outlines: impl IntoIterator<Item = Outline>,
    ) -> &mut Self {
        outlines.into_iter().fold(self, |mesh, outline| mesh.face(material, &outline.0))
    }

    pub fn cuboid(&mut self, material: Material, min: Vec3, max: Vec3) -> &mut Self {
        self.faces(material, Hull::cuboid(min, max).faces())
    }

    /// A squared timber, with its texture upright along it. `width` is level; an upright beam's
    /// width runs along X.
    pub fn beam(
        &mut self,
        material: Material,
        from: Vec3,
        to: Vec3,
        width: f32,
        depth: f32,
    ) -> &mut Self {
        let along = (to - from).normalize_or(Vec3::Z);
        let across = Vec3::Z.cross(along).normalize_or(Vec3::X);
        let axes = [across, along.cross(across), along, from].map(Into::into);
        let half = vec2(width, depth) / 2.0;
        let mut upright = Self::default();
        upright.cuboid(material, (-half).extend(0.0), half.extend(from.distance(to)));
        self.append(&upright, Affine3A::from_cols(axes[0], axes[1], axes[2], axes[3]))
    }

    /// A profile of `(radius, z)` turned about the Z axis. Listed upwards, it faces outwards.
    pub fn lathe(&mut self, material: Material, profile: &[(f32, f32)], sides: u32) -> &mut Self {
        let profile: Vec<Vec2> = profile.iter().map(|&point| point.into()).collect();
        let widest = profile.iter().map(|point| point.x).fold(0.0, f32::max);
        let repeats = (TAU * widest / material.tile).round().max(1.0);
        let around = |point: Vec2, step: f32| {
            let turn = Vec2::from_angle(TAU * (step / sides as f32).fract());
            vec3(point.x * turn.x, point.x * turn.y, point.y)
        };
        let mut v = vec![0.0];
        for pair in profile.windows(2) {
            v.push(v[v.len() - 1] - pair[0].distance(pair[1]) / material.tile);
        }
        for low in 0..profile.len().saturating_sub(1) {
            let outwards = (profile[low] - profile[low + 1]).perp().normalize_or_zero();
            for side in (0..sides).map(|side| side as f32) {
                let corner = |(row, step): (usize, f32)| Corner {
                    position: around(profile[row], step),
                    normal: around(outwards, side + 0.5),
                    uv: vec2(repeats * step / sides as f32, v[row]),
                };
                let quad = [(low, side), (low, side + 1.0), (low + 1, side + 1.0), (low + 1, side)];
                self.mapped(material, &quad.map(corner), Sides::Front);
            }
        }
        self
    }

    /// Adds another mesh's faces and solids, moved by any transform, mirrors included.
    pub fn append(&mut self, other: &Self, transform: Affine3A) -> &mut Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for mut face in other.faces.iter().cloned() {
            for corner in &mut face.corners {
                corner.position = transform.transform_point3(corner.position);
                corner.normal = (for_normals * corner.normal).normalize_or_zero();
            }
            if transform.matrix3.determinant() < 0.0 {
                face.corners.reverse();
            }
            self.faces.push(face);
        }
        self.barriers.extend(other.barriers.iter().map(|outline| outline.transformed(transform)));
        self.solids.extend(other.solids.iter().map(|solid| solid.transformed(transform)));
        self
    }

    /// Something unseen that bodies collide with.
    pub fn solid(&mut self, hull: Hull) -> &mut Self {
        self.barriers(hull.faces()).fill(hull)
    }

    /// Unseen polygons that stop bodies coming at their fronts.
    pub fn barriers(&mut self, outlines: impl IntoIterator<Item = Outline>) -> &mut Self {
        self.barriers.extend(outlines);
        self
    }

    /// Says that a space behind the barriers is solid.
    pub fn fill(&mut self, hull: Hull) -> &mut Self {
        self.solids.push(hull);
        self
    }

    /// The next portal, facing its owner. Its material must have no texture.
    pub fn portal(&mut self, material: Material, outline: &Outline) -> &mut Self {
        self.portals.push(self.faces.len() as u16);
        self.face(material, &outline.0)
    }

    /// Names the record that lists this mesh's levels of detail.
    pub fn degrade(&mut self, id: DataId) -> &mut Self {
        self.degrade = id;
        self
    }

    /// The least and greatest corners of the box around what is drawn.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        geometry::bounds(self.faces.iter().flat_map(|face| &face.corners).map(|c| c.position))
    }
}

impl Face {
    fn outline(&self) -> Outline {
        Outline(self.corners.iter().map(|corner| corner.position).collect())
    }
}
