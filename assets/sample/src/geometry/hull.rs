//! Convex solids.

use dat::Plane;
use glam::{Affine3A, Vec3};

use super::{Outline, TOLERANCE, bounds, plane_through};

/// The part of a box that lies behind some planes.
#[derive(Clone, Debug)]
pub struct Hull {
    /// They face outwards. The box's six come first, the top and bottom leading.
    planes: Vec<Plane>,
    min: Vec3,
    max: Vec3,
}

impl AsRef<[Plane]> for Hull {
    fn as_ref(&self) -> &[Plane] {
        &self.planes
    }
}

impl Hull {
    /// The box with these two opposite corners.
    pub fn cuboid(a: Vec3, b: Vec3) -> Self {
        let (min, max) = (a.min(b), a.max(b));
        let pair = |axis: Vec3| [plane_through(max, axis), plane_through(min, -axis)];
        Self { planes: [Vec3::Z, Vec3::X, Vec3::Y].into_iter().flat_map(pair).collect(), min, max }
    }

    /// Without what lies beyond `point` in the direction `outwards`.
    pub fn cut(mut self, point: Vec3, outwards: Vec3) -> Self {
        self.planes.push(plane_through(point, outwards));
        self
    }

    /// With every face moved outwards by this much, or inwards if it is negative.
    pub fn grown(&self, by: f32) -> Self {
        let planes =
            self.planes.iter().map(|plane| Plane { normal: plane.normal, d: plane.d - by });
        Self { planes: planes.collect(), min: self.min - by, max: self.max + by }
    }

    pub fn transformed(&self, transform: Affine3A) -> Self {
        let faces: Vec<_> = self.faces().iter().map(|face| face.transformed(transform)).collect();
        let (min, max) = bounds(faces.iter().flat_map(|face| face.0.iter().copied()));
        Self { planes: faces.iter().map(Outline::plane).collect(), min, max }
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.min, self.max)
    }

    /// Its surface counts as inside.
    pub fn contains(&self, point: Vec3) -> bool {
        self.planes.iter().all(|plane| plane.distance(point) <= TOLERANCE)
    }

    /// Whether the two share some volume, rather than only a face, an edge or nothing.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut shared = self.grown(-4.0 * TOLERANCE);
        shared.planes.extend(other.grown(-2.0 * TOLERANCE).planes);
        !shared.faces().is_empty()
    }

    /// The faces, with their fronts outwards.
    pub fn faces(&self) -> Vec<Outline> {
        let face = |plane: &Plane| {
            let mut cuts = self.planes.iter();
            cuts.try_fold(self.sheet(plane), |sheet, cut| sheet.split(cut).1)
        };
        self.planes.iter().filter_map(face).collect()
    }

    /// A square on the plane, wider than the hull.
    fn sheet(&self, plane: &Plane) -> Outline {
        let middle = self.min.midpoint(self.max);
        let foot = -plane.d * plane.normal;
        let centre = foot + (middle - plane.normal * plane.normal.dot(middle));
        let reach = self.min.distance(self.max);
        let right = Vec3::Z.cross(plane.normal).normalize_or(Vec3::X) * reach;
        let up = plane.normal.cross(right);
        Outline([-right - up, right - up, right + up, up - right].map(|to| centre + to).to_vec())
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    fn cube() -> Hull {
        Hull::cuboid(Vec3::ZERO, Vec3::splat(2.0))
    }

    #[test]
    fn a_cube_cut_from_edge_to_edge_is_a_wedge_with_its_faces_outwards() {
        let wedge = cube().cut(Vec3::ZERO, vec3(-1.0, 0.0, 1.0));
        let faces = wedge.faces();
        let mut corners: Vec<_> = faces.iter().map(|face| face.0.len()).collect();
        corners.sort();
        assert_eq!(corners, [3, 3, 4, 4, 4]);
        assert!(faces.iter().all(|face| face.plane().distance(vec3(1.5, 1.0, 0.5)) < 0.0));
    }

    #[test]
    fn solids_that_only_touch_do_not_overlap() {
        let beside = |gap: f32| Hull::cuboid(vec3(2.0 + gap, 0.0, 0.0), vec3(4.0, 2.0, 2.0));
        assert!(!cube().overlaps(&beside(0.0)));
        assert!(cube().overlaps(&beside(-0.1)));
        assert!(cube().overlaps(&cube()));
    }

    #[test]
    fn a_window_leaves_four_pieces_of_wall() {
        let wall = cube().faces().into_iter().find(|face| face.normal() == Vec3::X).unwrap();
        let (window, rest) = wall.carve(&Hull::cuboid(vec3(2.0, 0.5, 0.5), vec3(2.3, 1.5, 1.5)));
        assert_eq!(window.unwrap().centre(), vec3(2.0, 1.0, 1.0));
        assert_eq!(rest.len(), 4);
    }
}
