//! Rings that spread from whoever stands in water.

use glam::{Vec3, Vec4};
use types::Position;
use world::{GroundKind, Resident, snapshot::ModelInstance};

use crate::{
    Camera,
    blob_shadow::is_creature,
    frame::FrameContext,
    sketch::{self, Corner},
};

const RINGS: u8 = 3;
const SIDES: usize = 20;
const SECONDS: f64 = 2.0;
const SPREAD: f32 = 1.3;
const HALF_WIDTH: f32 = 0.05;
const FARTHEST: f32 = 40.0;

pub(crate) fn rings(context: FrameContext, camera: &Camera, light: Vec3) -> Vec<Corner> {
    let is_near = |it: &&ModelInstance| camera.eye().distance_to(&it.position) < FARTHEST;
    let mut corners = Vec::new();
    for figure in context.snapshot.figures.iter().filter(|it| is_creature(it)).filter(is_near) {
        let Some(depth) = depth(context.frame.resident, &figure.position) else { continue };
        let centre = camera.eye().offset_to(&figure.position) + Vec3::Z * (depth + 0.02);
        for ring in 0..RINGS {
            let age = (context.frame.seconds() / SECONDS + f64::from(ring) / f64::from(RINGS))
                .fract() as f32;
            let circle = |wider: f32| {
                let radius = 0.5 * figure.radius + SPREAD * age + wider;
                sketch::circle::<SIDES>(centre, Vec3::X * radius, Vec3::Y * radius)
            };
            let (crest, paint) =
                (circle(0.0), (light + 0.3).extend(0.7 * (1.0 - age) * (6.0 * age).min(1.0)));
            for trough in [circle(-HALF_WIDTH), circle(HALF_WIDTH)] {
                for (a, b) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
                    let [high, low] =
                        [(crest, paint), (trough, paint * Vec4::new(1.0, 1.0, 1.0, 0.0))]
                            .map(|(rim, paint)| [a, b].map(|at| Corner::new(rim[at], paint)));
                    corners.extend([high[0], high[1], low[1], high[0], low[1], low[0]]);
                }
            }
        }
    }
    corners
}

/// How far the feet are under water, if they are.
fn depth(resident: &Resident, feet: &Position) -> Option<f32> {
    let Position { cell, point, .. } = feet.on_land_cell().filter(|_| !feet.cell.is_indoors())?;
    let terrain = &resident.get(cell.landblock())?.terrain;
    let depth = terrain.height_at(point.x, point.y) - point.z;
    (depth > 0.03 && terrain.tile_at(point.x, point.y, 0.5).kind == GroundKind::Liquid)
        .then_some(depth)
}
