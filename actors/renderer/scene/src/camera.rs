//! Where the eye is, and where things fall on the screen.
//!
//! Everything is drawn measured from the eye, along the world's axes, so no coordinate is ever
//! large and nothing shakes far from the map's origin.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, camera::rh::proj::directx};
use types::{LANDBLOCK_SIZE, LandblockId, Position};
use world::snapshot::Viewpoint;

use crate::Frame;

const NEAR: f32 = 0.1;
/// In metres: how far a building may reach over its landblock's border, and bounds on all heights.
const OVERHANG: f32 = 96.0;
const HIGHEST: f32 = 2500.0;
const DEEPEST: f32 = 200.0;
/// The cotangent of half the field of view at the height of a warp.
const WARPED_ZOOM: f32 = 0.001;
/// Nearer than this, a tilted near plane would leave depth no precision, and hides nothing.
const CLOSEST_TILT: f32 = 0.25;

/// The camera of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    eye: Position,
    /// The cotangent of half the vertical field of view.
    zoom: f32,
    size: Vec2,
    to_clip: Mat4,
    /// What lies behind this plane is not seen.
    threshold: Option<Vec4>,
    /// The planes through the eye and the screen's edges.
    sides: [Vec4; 4],
}

impl Camera {
    /// The camera that `frame`'s world is drawn with, in the cell that holds its eye.
    pub fn new(frame: &Frame, width: u32, height: u32) -> Option<Self> {
        let snapshot = frame
            .snapshot
            .filter(|snapshot| snapshot.player.is_some() && snapshot.eye.is_finite())?;
        let eye = frame.resident.locate(&snapshot.eye).unwrap_or(snapshot.eye);
        Some(Self::at(eye, frame, width, height))
    }

    pub(crate) fn at(eye: Position, frame: &Frame, width: u32, height: u32) -> Self {
        let usual = (frame.graphics.field_of_view.to_radians() / 2.0).tan().recip();
        let warp = if frame.graphics.reduce_motion { 0.0 } else { frame.transition.warp };
        let zoom = usual + (WARPED_ZOOM - usual) * warp.clamp(0.0, 1.0);
        Self::with_zoom(eye, zoom, Vec2::new(width.max(1) as f32, height.max(1) as f32))
    }

    pub(crate) fn with_zoom(eye: Position, zoom: f32, size: Vec2) -> Self {
        let (field, near) = (2.0 * zoom.recip().atan(), NEAR * zoom.min(1.0));
        let projection = directx::perspective_infinite_reverse(field, size.x / size.y, near);
        let axes = Mat3::from_quat(eye.rotation.normalize());
        let to_view = Mat3::from_cols(axes.x_axis, axes.z_axis, -axes.y_axis).transpose();
        let to_clip = projection * Mat4::from_mat3(to_view);
        let camera = Self { eye, zoom, size, to_clip, threshold: None, sides: [Vec4::ZERO; 4] };
        let Frustum([sides @ .., _]) = camera.frustum([Vec2::NEG_ONE, Vec2::ONE]);
        Self { sides, ..camera }
    }

    /// The same camera at another eye, seeing only what is in front of a plane through `point`.
    pub(crate) fn beyond(&self, eye: Position, point: Vec3, normal: Vec3) -> Self {
        let mut camera = Self::with_zoom(eye, self.zoom, self.size);
        let plane = normal.extend(-normal.dot(point));
        camera.threshold = Some(plane);
        if plane.w < -CLOSEST_TILT {
            // The plane becomes the near plane, scaled so that no depth on the screen is negative.
            let corner_ray = Vec3::new(self.size.x / self.size.y, 1.0, self.zoom);
            let mut rows = camera.to_clip.transpose();
            rows.z_axis = rows.w_axis - plane * corner_ray.normalize().z;
            camera.to_clip = rows.transpose();
        }
        camera
    }

    pub fn eye(&self) -> Position {
        self.eye
    }

    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { eye: self.eye, zoom: self.zoom, size: self.size }
    }

    /// What to add to a point of this landblock to measure it from the eye.
    pub(crate) fn shift(&self, landblock: LandblockId) -> Vec3 {
        self.eye.landblock().offset_to(landblock) - self.eye.point
    }

    pub(crate) fn to_clip(self) -> Mat4 {
        self.to_clip
    }

    pub(crate) fn threshold(&self) -> Option<Vec4> {
        self.threshold
    }

    /// What is seen is in front of each of these.
    pub(crate) fn bounding_planes(&self) -> impl Iterator<Item = Vec4> {
        self.sides.into_iter().chain(self.threshold)
    }

    /// The area of one pixel, where the screen runs from -1 to 1 both ways.
    pub(crate) fn pixel_area(&self) -> f32 {
        4.0 / self.size.element_product()
    }

    /// What is seen through a rectangle of the screen.
    pub(crate) fn frustum(&self, [low, high]: [Vec2; 2]) -> Frustum {
        let Mat4 { x_axis: x, y_axis: y, w_axis: w, .. } = self.to_clip.transpose();
        let front = self.threshold.unwrap_or(w);
        Frustum::new([x - low.x * w, high.x * w - x, y - low.y * w, high.y * w - y, front])
    }
}

/// A convex volume, as planes that face inwards.
#[derive(Clone, Copy)]
pub(crate) struct Frustum([Vec4; 5]);

impl Frustum {
    pub(crate) fn new(planes: [Vec4; 5]) -> Self {
        Self(planes.map(|plane| plane / plane.truncate().length()))
    }

    /// Whether anything of a landblock could be in it. This needs no look at the landblock, which
    /// among hundreds would be a wait for memory.
    pub(crate) fn may_touch_landblock(&self, shift: Vec3) -> bool {
        let margin = Vec3::new(OVERHANG, OVERHANG, 0.0);
        let corner = Vec3::new(LANDBLOCK_SIZE, LANDBLOCK_SIZE, HIGHEST);
        self.touches_box(shift.with_z(shift.z - DEEPEST) - margin, shift + corner + margin)
    }

    pub(crate) fn touches(&self, centre: Vec3, radius: f32) -> bool {
        self.0.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -radius)
    }

    pub(crate) fn touches_box(&self, low: Vec3, high: Vec3) -> bool {
        self.0.iter().all(|plane| {
            let innermost = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), high, low);
            plane.dot(innermost.extend(1.0)) >= 0.0
        })
    }
}
