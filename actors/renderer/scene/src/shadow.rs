//! Fits the cascades of the sun's shadow map around the eye.

use glam::{Mat4, Vec3, Vec4};

use crate::{Camera, camera::Frustum, quality::Shadows};

/// A lower sun casts its shadows as if it stood this high, or they would run off the map.
const LOWEST_SUN: f32 = 0.2;
/// Half a cascade's length along the sunlight, in metres.
pub(crate) const DEPTH: f32 = 250.0;
pub(crate) const MAX_CASCADES: usize = 3;

/// The volume that one layer of the shadow map covers. All have the same axes and depths.
pub(crate) struct Cascade {
    pub(crate) to_map: Mat4,
    pub(crate) reach: f32,
    /// The width of a texel, in metres.
    pub(crate) texel: f32,
}

impl Cascade {
    /// Puts every point off the map, where nothing is in shadow.
    pub(crate) const NOWHERE: Mat4 = Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ONE);

    /// Widest first. There are none if there is no sun.
    pub(crate) fn all(
        camera: &Camera,
        sun: Vec3,
        Shadows { texels, reaches }: Shadows,
    ) -> Vec<Self> {
        let Some(sun) = sun.try_normalize() else { return Vec::new() };
        let sun = sun.with_z(sun.z.max(LOWEST_SUN)).normalize();
        let (across, eye) = (Vec3::Y.cross(sun).normalize(), camera.eye());
        let depth = sun.extend(DEPTH) / (2.0 * DEPTH);
        let cascade = |&reach: &f32| {
            let (texel, centre) =
                (2.0 * reach / texels as f32, eye.rotation * Vec3::Y * reach * 0.7);
            // It moves over the land a whole texel at a time, so shadows' edges do not crawl.
            let row = |axis: Vec3| {
                let snapped = (axis.dot(centre + eye.point) / texel).round() * texel;
                axis.extend(axis.dot(eye.point) - snapped) / reach
            };
            let rows = Mat4::from_cols(row(across), row(sun.cross(across)), depth, Vec4::W);
            Self { to_map: rows.transpose(), reach, texel }
        };
        reaches.iter().map(cascade).collect()
    }

    pub(crate) fn frustum(&self) -> Frustum {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = self.to_map.transpose();
        Frustum::new([w + x, w - x, w + y, w - y, z])
    }
}
