//! Grass and flowers, wherever the terrain is painted with turf, in that turf's own colour.

use std::{f32::consts::TAU, sync::Arc};

use bytemuck::{Pod, Zeroable};
use dat::Sphere;
use fastrand::Rng;
use glam::{Vec2, Vec3};
use types::{LANDBLOCK_SIZE, LandblockId};
use world::{Detail, GroundKind, Landblock, Resident};

use crate::{Camera, camera::Frustum, instance::byte};

/// Of a patch, in metres.
const SIDE: f32 = 8.0;
pub(crate) const RADIUS: f32 = SIDE;
const TUFTS: u32 = 700;
const BLADES: usize = 3;
const FLOWER_SHARE: f32 = 0.035;
const PETALS: [Vec3; 4] = [
    Vec3::new(1.0, 0.98, 0.9),
    Vec3::new(1.0, 0.85, 0.25),
    Vec3::new(0.9, 0.35, 0.3),
    Vec3::new(0.6, 0.55, 0.95),
];
/// The last tuft of a patch is drawn out to this share of the first one's distance.
const NEAREST_SHARE: f32 = 0.25;
const STEEPEST: f32 = 0.8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    root: Vec3,
    offset: Vec3,
    color: [u8; 4],
}

impl Corner {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4],
    };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PatchId {
    landblock: LandblockId,
    column: u8,
    row: u8,
}

pub(crate) struct Patch<'a> {
    pub(crate) id: PatchId,
    pub(crate) landblock: &'a Arc<Landblock>,
    /// From the eye.
    pub(crate) centre: Vec3,
    /// How many of its blades are near enough to show, as a share. Those that show furthest come first.
    pub(crate) share: f32,
}

/// Nearest first.
pub(crate) fn in_view<'a>(
    resident: &'a Resident,
    camera: &Camera,
    frustum: &Frustum,
    reach: f32,
) -> Vec<Patch<'a>> {
    let near = camera.eye().landblock().around(1).filter_map(|id| resident.get(id));
    let mut patches = Vec::new();
    for landblock in near.filter(|it| it.detail == Detail::Full) {
        let shift = camera.shift(landblock.id);
        let step = |metres: f32| (metres / SIDE).clamp(0.0, LANDBLOCK_SIZE / SIDE) as u8;
        let [columns, rows] =
            [-shift.x, -shift.y].map(|eye| step(eye - reach)..step(eye + reach + SIDE));
        for (column, row) in columns.flat_map(|column| rows.clone().map(move |row| (column, row))) {
            let middle = (Vec2::new(column.into(), row.into()) + 0.5) * SIDE;
            let centre = middle.extend(landblock.terrain.height_at(middle.x, middle.y)) + shift;
            let nearest = (centre.abs() - SIDE / 2.0).max(Vec3::ZERO).length();
            let share = ((1.0 - nearest / reach) / (1.0 - NEAREST_SHARE)).min(1.0);
            if share > 0.0 && frustum.touches(centre, RADIUS) {
                patches.push(Patch {
                    id: PatchId { landblock: landblock.id, column, row },
                    landblock,
                    centre,
                    share,
                });
            }
        }
    }
    patches.sort_by(|a, b| a.centre.length().total_cmp(&b.centre.length()));
    patches
}

/// The triangles of a patch, with this share of the most tufts. It is the same every time.
pub(crate) fn grow(Patch { id, landblock, .. }: &Patch, density: f32) -> Vec<Corner> {
    let seed = u32::from_be_bytes([id.landblock.x, id.landblock.y, id.column, id.row]);
    let (mut rng, terrain) = (Rng::with_seed(seed.into()), &landblock.terrain);
    let south_west = Vec2::new(id.column.into(), id.row.into()) * SIDE;
    let is_close = |bounds: &Sphere| {
        bounds.origin.truncate().distance(south_west + SIDE / 2.0) < bounds.radius + RADIUS
    };
    let rooms: Vec<_> = landblock.cells().filter(|cell| is_close(&cell.bounds)).collect();
    let (tufts, mut corners) = ((TUFTS as f32 * density) as u32, Vec::new());
    for tuft in 0..tufts {
        let Vec2 { x, y } = south_west + Vec2::new(rng.f32(), rng.f32()) * SIDE;
        let root = Vec3::new(x, y, terrain.height_at(x, y));
        // Grass thins out where two grounds blend, and keeps well off whatever is not turf.
        let [tile, under, over] =
            [0.3 + 0.4 * rng.f32(), 0.7, 0.3].map(|cover| terrain.tile_at(x, y, cover));
        if [under, over].iter().any(|it| it.kind != GroundKind::Turf)
            || terrain.ground_at(x, y).normal.z < STEEPEST
            || rooms.iter().any(|room| room.touches(&Sphere { origin: root, radius: 0.8 }))
        {
            continue;
        }
        let [red, green, blue, _] = tile.image.mean_colour().map(|byte| f32::from(byte) / 255.0);
        let lasts = 1.0 - (1.0 - NEAREST_SHARE) * tuft as f32 / tufts as f32;
        Tuft { root, turf: Vec3::new(red, green, blue), lasts }.grow(&mut rng, &mut corners);
    }
    corners
}

struct Tuft {
    root: Vec3,
    turf: Vec3,
    lasts: f32,
}

impl Tuft {
    fn corner(&self, offset: Vec3, color: Vec3) -> Corner {
        Corner { root: self.root, offset, color: color.extend(self.lasts).to_array().map(byte) }
    }

    fn grow(&self, rng: &mut Rng, corners: &mut Vec<Corner>) {
        let Vec3 { x, y, .. } = self.root;
        let lushness = 0.5
            + 0.5
                * (0.9 * x + 2.0 * (0.31 * y).sin()).sin()
                * (0.7 * y + 2.0 * (0.23 * x).sin()).sin();
        let height = (0.14 + 0.2 * lushness) * (0.7 + 0.6 * rng.f32());
        let tip_color = self.turf * Vec3::new(1.3, 1.22, 1.05) * (0.9 + 0.2 * rng.f32());
        let mut blade = |rng: &mut Rng, spread: f32, height: f32| {
            let out = Vec2::from_angle(TAU * rng.f32()).extend(0.0);
            let (foot, half_width) = (out * spread * 0.5, out.cross(Vec3::Z) * 0.024);
            corners.extend(
                [-half_width, half_width].map(|side| self.corner(foot + side, self.turf * 0.8)),
            );
            corners.push(self.corner(out * spread + Vec3::Z * height, tip_color));
        };
        if rng.f32() >= FLOWER_SHARE * 2.0 * lushness {
            return (0..BLADES).for_each(|_| blade(rng, 0.14, height));
        }
        blade(rng, 0.0, height + 0.14);
        // Flowers of a kind grow together.
        let petals = PETALS[((x / 5.0) as usize + 3 * (y / 7.0) as usize) % PETALS.len()];
        let head = |turn: f32| {
            Vec3::Z * (height + 0.12)
                + Vec3::new(turn.cos(), turn.sin(), 0.7 * (turn + x).sin()) * 0.05
        };
        corners.extend(
            [0, 2, 4, 1, 3, 5].map(|sixth| self.corner(head(TAU * sixth as f32 / 6.0), petals)),
        );
    }
}
