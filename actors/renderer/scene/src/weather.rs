//! Rain and snow around the eye.
//!
//! Each drop falls for ever through a box that repeats across the land, so its place follows from
//! the time alone. A drop that is inside a room is left out.

use glam::{Vec3, Vec4};
use world::{Cell, Resident, snapshot::Sky};

use crate::{
    Camera,
    frame::FrameContext,
    outline::Outline,
    sketch::{self, Corner},
};

/// A dense box and a wide one. Their sides divide a landblock's, so drops keep their places as the
/// eye crosses a border.
const BOXES: [f32; 2] = [12.0, 32.0];
/// Each box is centred this share of its side ahead of the eye, where most of it is in view.
const AHEAD: f32 = 0.35;
const RAIN_VELOCITY: Vec3 = Vec3::new(1.6, 0.7, -14.0);
const SNOW_VELOCITY: Vec3 = Vec3::new(0.45, 0.2, -1.3);
/// A streak is as long as its drop falls in this many seconds.
const EXPOSURE: f32 = 0.045;
/// A flake lingers, so it takes more of them to look like a heavy fall.
const FLAKES_A_DROP: f32 = 1.5;
/// Any nearer, a drop would be a blot on the screen.
const NEAREST: f32 = 0.7;

pub(crate) fn drops(
    context: FrameContext,
    camera: &Camera,
    sky: &Sky,
    ambient: Vec3,
) -> Vec<Corner> {
    let mut corners = Vec::new();
    if sky.raindrops <= 0.0 && sky.snow <= 0.0 {
        return corners;
    }
    let shower = Shower::new(context, camera);
    let most = context.quality.drops as f32;
    let light = (ambient * 0.8 + 0.3).min(Vec3::ONE);
    for (point, fade) in shower.falling(most * sky.raindrops.min(1.0), RAIN_VELOCITY, 0.0) {
        corners.extend(streak(point, (light * Vec3::new(0.9, 0.95, 1.0)).extend(0.6 * fade)));
    }
    let flakes = most * FLAKES_A_DROP * sky.snow.min(1.0);
    for (point, fade) in shower.falling(flakes, SNOW_VELOCITY, 0.3) {
        let (u, v) = point.normalize().any_orthonormal_pair();
        let radius = 0.008 + 0.0014 * point.length();
        let flake = sketch::circle::<5>(point, u * radius, v * radius);
        corners.extend(sketch::filled(&flake, (light + 0.2).extend(0.9 * fade)));
    }
    corners
}

/// A sliver that fades towards its tail, and is never much thinner than a pixel.
fn streak(point: Vec3, paint: Vec4) -> [Corner; 3] {
    let half = RAIN_VELOCITY * EXPOSURE / 2.0;
    let side = half.cross(point).normalize_or_zero() * (0.002 + 0.0013 * point.length());
    [
        Corner::new(point + half + side, paint),
        Corner::new(point + half - side, paint),
        Corner::new(point - half, paint.with_w(0.2 * paint.w)),
    ]
}

struct Shower<'a> {
    camera: &'a Camera,
    seconds: f64,
    /// The rooms that reach into the boxes, each with the eye's place in its landblock.
    shelters: Vec<(&'a Cell, Vec3)>,
}

impl<'a> Shower<'a> {
    fn new(context: FrameContext<'a>, camera: &'a Camera) -> Self {
        let shelters = shelters(context.frame.resident, camera);
        Self { camera, seconds: context.frame.seconds(), shelters }
    }

    /// Those of `count` drops that are in view and in the open, and how strongly each shows.
    fn falling(&self, count: f32, velocity: Vec3, sway: f32) -> impl Iterator<Item = (Vec3, f32)> {
        let (eye, frustum) = (self.camera.eye(), self.camera.frustum(Outline::SCREEN));
        let ahead = eye.rotation * Vec3::Y * AHEAD;
        let mut random = fastrand::Rng::with_seed(velocity.z.to_bits().into());
        BOXES.into_iter().cycle().take(count as usize).filter_map(move |side| {
            let start = Vec3::from_array(std::array::from_fn(|_| random.f32()));
            let seconds = self.seconds * (0.8 + 0.4 * random.f64());
            let fallen = velocity.map(|speed| (f64::from(speed / side) * seconds).fract() as f32);
            let in_box = (start + fallen - eye.point / side - ahead + 0.5).fract_gl() - 0.5;
            let (point, fade) = ((in_box + ahead) * side, 2.5 - 5.0 * in_box.length());
            if fade <= 0.0 || point.length() < NEAREST || !frustum.touches(point, 0.5) {
                return None;
            }
            let (sin, cos) = (seconds + f64::from(start.x) * 100.0).sin_cos();
            let point = point + Vec3::new(sin as f32, cos as f32, 0.0) * sway;
            (!self.is_sheltered(point, velocity)).then_some((point, fade.min(1.0)))
        })
    }

    fn is_sheltered(&self, point: Vec3, velocity: Vec3) -> bool {
        let radius = velocity.length() * EXPOSURE / 2.0;
        self.shelters.iter().any(|(cell, eye)| {
            let origin = point + eye;
            let reach = cell.bounds.radius + radius;
            origin.distance_squared(cell.bounds.origin) < reach * reach
                && cell.touches(&dat::Sphere { origin, radius })
        })
    }
}

fn shelters<'a>(resident: &'a Resident, camera: &Camera) -> Vec<(&'a Cell, Vec3)> {
    let landblocks = camera.eye().landblock().around(1).filter_map(|id| resident.get(id));
    let cells = landblocks.flat_map(|landblock| {
        let eye = -camera.shift(landblock.id);
        landblock.cells().map(move |cell| (cell, eye))
    });
    cells
        .filter(|(cell, eye)| cell.bounds.origin.distance(*eye) < cell.bounds.radius + BOXES[1])
        .collect()
}
