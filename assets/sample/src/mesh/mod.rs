//! Builds meshes out of faces and simple shapes, for objects, shells and cells alike.

mod encode;

use std::{collections::BTreeMap, f32::consts::TAU};

use dat::{CellStruct, Plane};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use types::DataId;

use crate::{
    geometry::{self, Hull, Outline},
    random::{chance, vary},
    records::Records,
};

pub(crate) type Point = [f32; 3];

/// A level slice through a body: its height, half-width, half-depth and how far forward it is.
pub(crate) type Slice = [f32; 4];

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
    is_hollow: bool,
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

    /// An unseen mesh with a barrier for each face, and nothing solid behind them.
    pub(crate) fn barrier_copy(&self) -> Self {
        Self {
            barriers: self.faces.iter().map(Face::outline).collect(),
            is_hollow: true,
            ..Self::default()
        }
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

    /// Lights faces that meet at a gentle angle as one curved surface.
    pub(crate) fn rounded(&self) -> Self {
        const SHARPEST: f32 = 0.25;
        let place = |corner: &Corner| (corner.position * 2000.0).round().as_ivec3().to_array();
        let mut normals = BTreeMap::<_, Vec<Vec3>>::new();
        for corner in self.faces.iter().flat_map(|face| &face.corners) {
            normals.entry(place(corner)).or_default().push(corner.normal);
        }
        let mut rounded = self.clone();
        for corner in rounded.faces.iter_mut().flat_map(|face| &mut face.corners) {
            let alike =
                normals[&place(corner)].iter().filter(|it| it.dot(corner.normal) > SHARPEST);
            corner.normal = alike.sum::<Vec3>().normalize_or(corner.normal);
        }
        rounded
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

    /// Stores the mesh as a `GfxObj`.
    pub fn store(&self, records: &mut Records) -> DataId {
        self.store_shell(records).0
    }

    /// Also gives the number of leaves in its drawing tree, which a building has to state.
    pub fn store_shell(&self, records: &mut Records) -> (DataId, u32) {
        encode::gfx_obj(self, records)
    }

    /// The mesh as the inside of a convex cell with these inward planes, and its surfaces.
    pub fn to_cell(&self, planes: &[Plane], records: &mut Records) -> (CellStruct, Vec<DataId>) {
        encode::cell_struct(self, planes, records)
    }
}

/// The faceted solids that models are put together from.
impl Mesh {
    /// A box of this size, the middle of whose underside is at `foot`.
    pub(crate) fn block(&mut self, material: Material, foot: Point, size: Point) -> &mut Self {
        let (min, max) = standing(foot, size);
        self.cuboid(material, min, max)
    }

    /// Such a box, unseen, that bodies collide with.
    pub(crate) fn bar(&mut self, foot: Point, size: Point) -> &mut Self {
        let (min, max) = standing(foot, size);
        self.solid(Hull::cuboid(min, max))
    }

    /// A profile of `(radius, z)` turned about an upright through `foot`.
    pub(crate) fn turned(
        &mut self,
        material: Material,
        foot: Point,
        sides: u32,
        profile: &[(f32, f32)],
    ) -> &mut Self {
        self.put(Self::default().lathe(material, profile, sides), foot)
    }

    /// An open-ended pole, tapering between two radii.
    pub(crate) fn pole(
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
    pub(crate) fn loft(&mut self, material: Material, sides: u32, slices: &[Slice]) -> &mut Self {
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
    pub(crate) fn lump(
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
    pub(crate) fn card(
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
    pub(crate) fn sheet(&mut self, material: Material, points: &[Point]) -> &mut Self {
        let mut points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
        self.face(material, &points);
        points.reverse();
        self.face(material, &points)
    }

    /// A thin face lit as the ground is, so that grass and petals do not go dark on one side.
    pub(crate) fn leaf(&mut self, material: Material, points: &[Vec3]) -> &mut Self {
        let corner = |&position| Corner { position, normal: Vec3::Z, uv: Vec2::ZERO };
        let mut corners: Vec<_> = points.iter().map(corner).collect();
        self.mapped(material, &corners, Sides::Front);
        corners.reverse();
        self.mapped(material, &corners, Sides::Front)
    }

    pub(crate) fn put(&mut self, other: &Self, at: Point) -> &mut Self {
        self.append(other, Affine3A::from_translation(at.into()))
    }

    /// Adds another mesh and its mirror image in X.
    pub(crate) fn pair(&mut self, other: &Self) -> &mut Self {
        self.put(other, [0.0; 3]).append(other, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)))
    }

    /// Adds copies of another mesh, evenly turned about an axis.
    pub(crate) fn around(&mut self, other: &Self, axis: Vec3, count: u32) -> &mut Self {
        let turn = |copy: u32| Affine3A::from_axis_angle(axis, TAU * copy as f32 / count as f32);
        (0..count).fold(self, |mesh, copy| mesh.append(other, turn(copy)))
    }

    /// Adds another mesh, laid down so that its top points forward, along +Y.
    pub(crate) fn lying(&mut self, other: &Self, at: Point) -> &mut Self {
        let lay = Quat::from_rotation_x(-TAU / 4.0);
        self.append(other, Affine3A::from_rotation_translation(lay, at.into()))
    }
}

fn standing(foot: Point, [width, depth, height]: Point) -> (Vec3, Vec3) {
    let (foot, half) = (Vec3::from(foot), vec3(width, depth, 0.0) / 2.0);
    (foot - half, foot + half + Vec3::Z * height)
}

/// An empty mesh, to start a chain of calls from.
pub(crate) fn mesh() -> Mesh {
    Mesh::default()
}

impl Face {
    fn outline(&self) -> Outline {
        Outline(self.corners.iter().map(|corner| corner.position).collect())
    }
}
