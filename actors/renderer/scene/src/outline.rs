//! Convex polygons on the screen: what a portal lets through.

use glam::{Vec2, Vec3, Vec4};

use crate::Camera;

/// An eye this near a portal's plane is on both sides of it, and treats it as this far away.
const ON_THE_PLANE: f32 = 0.001;
/// Portals are pulled towards the eye, so that they win against the floor and jambs they touch.
const PULL: f32 = 0.999;
/// Corners enough to cut the usual doorway with no further allocation.
const ROOMY: usize = 16;
/// Slack for rounding when one outline is tested against another's edges.
const HAIR: f32 = 1e-5;

/// Corners run counter-clockwise, x and y from -1 to 1. Their z is the portal's depth there,
/// which exceeds one where it is nearer than the near plane.
#[derive(Clone, Debug)]
pub(crate) struct Outline(Vec<Vec3>);

impl Outline {
    pub(crate) const SCREEN: [Vec2; 2] = [Vec2::NEG_ONE, Vec2::ONE];

    pub(crate) fn whole_screen() -> Self {
        Self::rectangle(Self::SCREEN)
    }

    pub(crate) fn rectangle([low, high]: [Vec2; 2]) -> Self {
        let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
        Self(corners.map(|corner| corner.extend(0.0)).to_vec())
    }

    /// The outline of an opening, if the eye is on the side that `normal` points to.
    ///
    /// `corners` are measured from the eye. No near plane cuts the opening, so its outline grows
    /// smoothly to half the world as the eye reaches it.
    pub(crate) fn of(
        camera: &Camera,
        corners: impl Iterator<Item = Vec3> + Clone,
        normal: Vec3,
    ) -> Option<Self> {
        let (sum, count) = corners.clone().fold((Vec3::ZERO, 0.0), |(s, n), c| (s + c, n + 1.0));
        let clearance = -normal.dot(sum / count);
        if clearance < -ON_THE_PLANE {
            return None;
        }
        let nudge = normal * (clearance - ON_THE_PLANE).min(0.0);
        let mut points = Vec::with_capacity(ROOMY);
        points.extend(corners.map(|corner| corner + nudge));
        camera.bounding_planes().for_each(|plane| cut(&mut points, plane));
        for point in &mut points {
            *point = camera.to_clip().project_point3(*point * PULL);
        }
        let mut outline = Self(points);
        if outline.area() < 0.0 {
            outline.0.reverse();
        }
        outline.unless_tiny(camera)
    }

    /// The part of this outline that lies inside `view`.
    pub(crate) fn within(mut self, view: &Self, camera: &Camera) -> Option<Self> {
        view.edges().for_each(|edge| cut(&mut self.0, edge));
        self.unless_tiny(camera)
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.edges().all(|edge| other.0.iter().all(|corner| edge.dot(corner.extend(1.0)) > -HAIR))
    }

    pub(crate) fn corners(&self) -> &[Vec3] {
        &self.0
    }

    /// The smallest rectangle around all of `outlines`.
    pub(crate) fn bounds<'a>(outlines: impl IntoIterator<Item = &'a Self>) -> [Vec2; 2] {
        let corners = outlines.into_iter().flat_map(|outline| &outline.0).map(|c| c.truncate());
        corners.fold([Vec2::ONE, Vec2::NEG_ONE], |[low, high], c| [low.min(c), high.max(c)])
    }

    fn unless_tiny(self, camera: &Camera) -> Option<Self> {
        (self.area() > camera.pixel_area() / 2.0).then_some(self)
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let next = self.0.iter().cycle().skip(1);
        self.0.iter().zip(next).map(|(from, to)| (from.truncate(), to.truncate()))
    }

    /// Planes that face inwards. A side too short to have a trustworthy direction gives none.
    fn edges(&self) -> impl Iterator<Item = Vec4> {
        self.sides().filter(|(from, to)| from.distance(*to) > 50.0 * HAIR).map(|(from, to)| {
            let inwards = (to - from).perp().normalize();
            Vec4::new(inwards.x, inwards.y, 0.0, -inwards.dot(from))
        })
    }

    fn area(&self) -> f32 {
        let first = self.0.first().map_or(Vec2::ZERO, |corner| corner.truncate());
        self.sides().map(|(from, to)| (from - first).perp_dot(to - first)).sum::<f32>() / 2.0
    }
}

/// Keeps the part of a convex polygon that is in front of a plane.
fn cut(polygon: &mut Vec<Vec3>, plane: Vec4) {
    let height = |point: Vec3| plane.dot(point.extend(1.0));
    if polygon.iter().all(|&point| height(point) >= 0.0) {
        return;
    }
    // The kept part is written behind the whole, which then makes way.
    let count = polygon.len();
    for index in 0..count {
        let (from, to) = (polygon[index], polygon[(index + 1) % count]);
        let (before, after) = (height(from), height(to));
        if before >= 0.0 {
            polygon.push(from);
        }
        if before * after < 0.0 {
            polygon.push(from.lerp(to, before / (before - after)));
        }
    }
    polygon.drain(..count);
}

#[cfg(test)]
mod tests {
    use types::{Heading, Position};

    use super::*;

    /// The share of the screen taken by a 2 m square door that is `ahead` metres to the north.
    fn door_share(ahead: f32, heading: f32) -> f32 {
        let eye = Position::new(Default::default(), Vec3::ZERO, Heading::from_degrees(heading));
        let camera = Camera::with_zoom(eye, 1.0, Vec2::splat(500.0));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corners = corners.iter().map(|&(x, z)| Vec3::new(x, ahead, z));
        Outline::of(&camera, corners, Vec3::NEG_Y).map_or(0.0, |outline| outline.area() / 4.0)
    }

    #[test]
    fn a_door_grows_to_fill_the_screen_and_stays_so_until_it_is_passed() {
        assert!((door_share(4.0, 0.0) - 1.0 / 16.0).abs() < 1e-4);
        for ahead in [0.5, 0.05, 0.001, 0.0, -0.0005] {
            assert!((door_share(ahead, 0.0) - 1.0).abs() < 1e-3, "{ahead} m ahead");
        }
        assert_eq!(door_share(-0.01, 0.0), 0.0);
    }

    #[test]
    fn looking_along_a_threshold_shows_half_of_each_side() {
        assert!((door_share(0.0, 90.0) - 0.5).abs() < 0.01);
    }

    #[test]
    fn a_door_behind_the_eye_or_smaller_than_a_pixel_shows_nothing() {
        assert_eq!(door_share(4.0, 180.0), 0.0);
        assert_eq!(door_share(1000.0, 0.0), 0.0);
        assert_eq!(door_share(f32::NAN, 0.0), 0.0);
    }
}
