//! Convex polygons, and cutting them.

use dat::Plane;
use glam::{Affine3A, Vec3};

use super::{TOLERANCE, flipped, plane_through};

/// A flat, convex polygon, counter-clockwise as seen from its front.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline(pub Vec<Vec3>);

/// Where a polygon lies with respect to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    On,
    Both,
}

impl Outline {
    pub fn normal(&self) -> Vec3 {
        let first = self.0[0];
        let fan = self.0[1..].windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first));
        fan.sum::<Vec3>().normalize_or_zero()
    }

    pub fn plane(&self) -> Plane {
        plane_through(self.0[0], self.normal())
    }

    pub fn centre(&self) -> Vec3 {
        self.0.iter().sum::<Vec3>() / self.0.len() as f32
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().copied().collect())
    }

    pub fn transformed(&self, transform: Affine3A) -> Self {
        let moved = Self(self.0.iter().map(|&point| transform.transform_point3(point)).collect());
        if transform.matrix3.determinant() < 0.0 { moved.reversed() } else { moved }
    }

    pub fn side_of(&self, plane: &Plane) -> Side {
        let reaches = |sign: f32| self.0.iter().any(|&at| sign * plane.distance(at) > TOLERANCE);
        match (reaches(1.0), reaches(-1.0)) {
            (true, true) => Side::Both,
            (true, false) => Side::Front,
            (false, true) => Side::Back,
            (false, false) => Side::On,
        }
    }

    pub fn lies_on(&self, plane: &Plane) -> bool {
        self.side_of(plane) == Side::On
    }

    /// With those of `points` that lie on its edges as extra corners. Where one polygon's corner
    /// meets another's edge, the two are drawn with pinholes between them; this closes those.
    pub fn welded(&self, points: &[Vec3]) -> Self {
        let mut corners = Vec::new();
        for (from, to) in self.edges() {
            let (along, length) = (to - from).normalize_and_length();
            let is_within = |point: &Vec3| {
                let reach = (point - from).dot(along);
                (TOLERANCE..length - TOLERANCE).contains(&reach)
                    && point.distance(from + along * reach) < TOLERANCE
            };
            let mut stops: Vec<Vec3> = points.iter().copied().filter(is_within).collect();
            stops.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
            stops.dedup_by(|a, b| a.distance(*b) < TOLERANCE);
            corners.push(from);
            corners.extend(stops);
        }
        Self(corners)
    }

    /// The part in front of a plane and the part behind it. What lies on it counts as behind.
    pub fn split(&self, plane: &Plane) -> (Option<Self>, Option<Self>) {
        match self.side_of(plane) {
            Side::Front => (Some(self.clone()), None),
            Side::Back | Side::On => (None, Some(self.clone())),
            Side::Both => (Some(self.behind(&flipped(plane))), Some(self.behind(plane))),
        }
    }

    /// The part within a hull or on its surface, and the convex pieces that are left around it.
    pub fn carve(&self, hull: &impl AsRef<[Plane]>) -> (Option<Self>, Vec<Self>) {
        let mut inside = self.clone();
        let mut outside = Vec::new();
        for plane in hull.as_ref() {
            let (front, Some(back)) = inside.split(plane) else {
                return (None, vec![self.clone()]);
            };
            outside.extend(front);
            inside = back;
        }
        (Some(inside), outside)
    }

    /// The convex pieces that lie in none of the hulls.
    pub fn outside<'a, H: AsRef<[Plane]> + 'a>(
        self,
        hulls: impl IntoIterator<Item = &'a H>,
    ) -> Vec<Self> {
        hulls.into_iter().fold(vec![self], |pieces, hull| {
            pieces.iter().flat_map(|piece| piece.carve(hull).1).collect()
        })
    }

    fn behind(&self, plane: &Plane) -> Self {
        let mut corners = Vec::with_capacity(self.0.len() + 1);
        for (from, to) in self.edges() {
            let (here, there) = (plane.distance(from), plane.distance(to));
            if here <= TOLERANCE {
                corners.push(from);
            }
            if here.min(there) < -TOLERANCE && here.max(there) > TOLERANCE {
                let crossing = from + (to - from) * (here / (here - there));
                // Rounding must not move a corner off an axis-aligned plane, or walls would gape.
                let across = plane.normal.abs().cmpeq(Vec3::ONE);
                corners.push(Vec3::select(across, -plane.d * plane.normal, crossing));
            }
        }
        Self(corners)
    }
}
