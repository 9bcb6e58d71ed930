//! Between places in the world and points on the screen.

use glam::{Vec2, Vec3};
use types::Position;

/// Nothing nearer to the eye than this has a place on the screen, in metres.
const MIN_DEPTH: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// It looks along its own +Y with +Z up.
    pub eye: Position,
    /// The cotangent of half the vertical field of view.
    pub zoom: f32,
    /// Of the screen.
    pub size: Vec2,
}

impl Viewpoint {
    /// Where a position falls, from the top left. `None` if it is behind the eye.
    pub fn project(&self, position: &Position) -> Option<Vec2> {
        let seen = self.eye.rotation.normalize().inverse() * self.eye.offset_to(position);
        let from_centre = Vec2::new(seen.x, -seen.z) * self.zoom / seen.y;
        (seen.y > MIN_DEPTH).then(|| (self.size + from_centre * self.size.y) / 2.0)
    }

    /// The direction from the eye through a point on the screen.
    pub fn ray(&self, point: Vec2) -> Vec3 {
        let from_centre = (2.0 * point - self.size) / self.size.y;
        self.eye.rotation * Vec3::new(from_centre.x, self.zoom, -from_centre.y).normalize()
    }
}

#[cfg(test)]
mod tests {
    use types::{CellId, Heading};

    use super::*;

    #[test]
    fn a_click_on_a_name_tag_points_back_at_its_owner_in_the_next_landblock() {
        let heading = Heading::from_degrees(80.0);
        let eye = Position::new(CellId(0xFDFD_0040), Vec3::new(190.0, 180.0, 50.0), heading);
        let viewpoint = Viewpoint { eye, zoom: 1.7, size: Vec2::new(960.0, 540.0) };
        let owner = Position::new(CellId(0xFEFD_0008), Vec3::new(8.0, 179.0, 52.0), heading);

        let pixel = viewpoint.project(&owner).unwrap();

        assert!(pixel.x > 480.0 && pixel.y < 270.0, "to the right and above: {pixel}");
        assert!(viewpoint.ray(pixel).abs_diff_eq(eye.offset_to(&owner).normalize(), 1e-5));
        assert_eq!(viewpoint.project(&Position { point: Vec3::ZERO, ..eye }), None);
    }
}
