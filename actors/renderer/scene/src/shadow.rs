//! Fits the sun's shadow map around the eye.

use glam::{Mat4, Vec3, Vec4};

use crate::{Camera, camera::Frustum, quality::Shadows};

/// A lower sun casts its shadows as if it stood this high, or they would run off the map.
const LOWEST_SUN: f32 = 0.2;
/// Half the box's length along the sunlight, in metres.
pub(crate) const DEPTH: f32 = 250.0;

/// The volume that the shadow map covers.
pub(crate) struct ShadowBox {
    pub(crate) to_map: Mat4,
    /// The width of a texel, in metres.
    pub(crate) texel: f32,
}

impl ShadowBox {
    /// Puts every point off the map, where nothing is in shadow.
    pub(crate) const NOWHERE: Mat4 = Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ONE);

    /// `None` if there is no sun.
    pub(crate) fn new(
        camera: &Camera,
        sun: Vec3,
        Shadows { texels, reach }: Shadows,
    ) -> Option<Self> {
        let sun = sun.try_normalize()?;
        let sun = sun.with_z(sun.z.max(LOWEST_SUN)).normalize();
        let across = Vec3::Y.cross(sun).normalize();
        let texel = 2.0 * reach / texels as f32;
        let eye = camera.eye();
        let centre = eye.rotation * Vec3::Y * reach / 2.0;
        // The box moves over the land a whole texel at a time, so shadows' edges do not crawl.
        let row = |axis: Vec3| {
            let snapped = (axis.dot(centre + eye.point) / texel).round() * texel;
            axis.extend(axis.dot(eye.point) - snapped) / reach
        };
        let depth = sun.extend(DEPTH - sun.dot(centre)) / (2.0 * DEPTH);
        let rows = Mat4::from_cols(row(across), row(sun.cross(across)), depth, Vec4::W);
        Some(Self { to_map: rows.transpose(), texel })
    }

    pub(crate) fn frustum(&self) -> Frustum {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = self.to_map.transpose();
        Frustum::new([w + x, w - x, w + y, w - y, z])
    }
}
