//! A landblock's terrain as triangles: every square once, then again for each layer upon it.
//!
//! Most squares have one texture, so this costs far less than a shader that could merge six.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use world::{Footing, Landblock, Layer, Terrain, TerrainTextures};

use crate::pool::{Geometry, Pool};

const SQUARES: usize = 8;
/// Terrain is drawn this far low, so that floors laid on it do not flicker.
const SINK: f32 = 0.01;
/// A square's corners, as steps east and north.
const CORNERS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    point: Vec3,
    normal: Vec3,
    uv: Vec2,
    tile: u8,
    mask: u8,
    /// These two are bits, which `shaders/land.wgsl` names.
    mask_uv: u8,
    liquid: u8,
}

impl Corner {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint8x4,
        ],
    };
}

pub(crate) struct LandCopy {
    pub(crate) geometry: Geometry,
    pub(crate) base: Range<u32>,
    /// Runs of layers, in drawing order, and whether each ends in a kerb.
    pub(crate) overlays: Vec<(Range<u32>, bool)>,
    pub(crate) has_liquid: bool,
    world: Weak<TerrainTextures>,
}

impl LandCopy {
    /// False for the landblock of the same number in another world's files.
    pub(crate) fn is_of(&self, landblock: &Landblock) -> bool {
        self.world.as_ptr() == Arc::as_ptr(&landblock.terrain.textures)
    }
}

pub(crate) fn copy(pool: &mut Pool<Corner>, terrain: &Terrain) -> LandCopy {
    let mut patches = Patches { terrain, corners: Vec::new(), indices: Vec::new() };
    for (square, merge) in terrain.merges.iter().enumerate() {
        patches.add(square, Layer { tile: merge.base, mask: 0, rotation: 0 });
    }
    let base = 0..patches.indices.len() as u32;
    let is_paved = |tile: u8| terrain.textures.tiles[usize::from(tile)].footing == Footing::Paving;
    let mut overlays = Vec::<(Range<u32>, bool)>::new();
    for depth in 0..terrain.merges.iter().map(|merge| merge.layers.len()).max().unwrap_or(0) {
        for kerbed in [false, true] {
            let start = patches.indices.len() as u32;
            for (square, merge) in terrain.merges.iter().enumerate() {
                let layer = merge
                    .layers
                    .get(depth)
                    .filter(|it| (is_paved(it.tile) != is_paved(merge.base)) == kerbed);
                layer.into_iter().for_each(|&layer| patches.add(square, layer));
            }
            let end = patches.indices.len() as u32;
            match overlays.last_mut() {
                Some((run, same)) if *same == kerbed => run.end = end,
                _ => overlays.extend((start < end).then_some((start..end, kerbed))),
            }
        }
    }
    LandCopy {
        geometry: pool.add(&patches.corners, &patches.indices),
        overlays,
        base,
        has_liquid: patches.corners.iter().any(|it| it.liquid != 0),
        world: Arc::downgrade(&terrain.textures),
    }
}

struct Patches<'a> {
    terrain: &'a Terrain,
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Patches<'_> {
    fn add(&mut self, square: usize, layer: Layer) {
        let Some(tile) = self.terrain.textures.tiles.get(usize::from(layer.tile)) else { return };
        let (column, row) = (square / SQUARES, square % SQUARES);
        let vertices = CORNERS.map(|(east, north)| (SQUARES + 1) * (column + east) + row + north);
        let triangles = self.terrain.triangles(column, row);
        let slots = triangles
            .as_flattened()
            .iter()
            .filter_map(|vertex| vertices.iter().position(|corner| corner == vertex));
        self.indices.extend(slots.map(|slot| (self.corners.len() + slot) as u32));
        for (vertex, (east, north)) in vertices.into_iter().zip(CORNERS) {
            let (u, v) = (east as u8, 1 - north as u8);
            let [mask_u, mask_v] =
                [[u, v], [1 - v, u], [1 - u, 1 - v], [v, 1 - u]][usize::from(layer.rotation % 4)];
            self.corners.push(Corner {
                point: self.terrain.vertex(vertex) - Vec3::Z * SINK,
                normal: self.terrain.normals[vertex],
                uv: Vec2::new(u.into(), v.into()) * tile.tiling,
                tile: layer.tile,
                mask: layer.mask,
                mask_uv: mask_u | mask_v << 1,
                liquid: u8::from(tile.footing == Footing::Liquid)
                    | u8::from(self.terrain.words[vertex].is_water()) << 1,
            });
        }
    }
}
