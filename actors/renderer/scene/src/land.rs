//! A landblock's terrain as triangles: every square once, then again for each layer upon it.
//!
//! Most squares have one texture, so this costs far less than a shader that could merge six. The
//! squares nearest the eye, which fill half the screen, are cut into pieces, so that each pixel is
//! painted once wherever a layer hides all or nothing, and is lit by only the lamps that are near it.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use types::CELL_SIZE;
use world::{GroundKind, Landblock, Layer, Terrain, TerrainTextures};

use crate::pool::{Geometry, Pool};

const SQUARES: usize = 8;
/// Pieces along each side of a square that is cut up.
const PIECES: u8 = 8;
/// In metres. Further off, the depth buffer could not tell pieces from the square beneath.
const CUT_WITHIN: f32 = 20.0;
/// Terrain is drawn this far low, so that floors laid on it do not flicker.
const SINK: f32 = 0.01;
/// Pieces lie higher, so they hide their square, and their cracks with the next face away from the eye.
const PIECES_SINK: f32 = 0.005;
/// A kerb's stones lie where its layer's cover is within this range.
const KERB: Range<f32> = 0.3..0.7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    point: Vec3,
    normal: Vec3,
    uv: Vec2,
    /// Where the mask is read, how far the ground is liquid, and the metres to its quad's farthest corner.
    shares: [u8; 4],
    /// The tile, the mask, whether the tile is liquid, and whether the layer ends in a kerb.
    layer: [u8; 4],
}

impl Corner {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 11 => Uint8x4],
    };
}

/// A whole landblock, or the pieces of one square.
pub(crate) struct LandCopy {
    pub(crate) geometry: Geometry,
    pub(crate) bases: BySquare,
    pub(crate) overlays: BySquare,
    pub(crate) has_liquid: bool,
    pub(crate) has_kerb: bool,
    world: Weak<TerrainTextures>,
}

impl LandCopy {
    /// False for the landblock of the same number in another world's files.
    pub(crate) fn is_of(&self, landblock: &Landblock) -> bool {
        self.world.as_ptr() == Arc::as_ptr(&landblock.terrain.textures)
    }
}

/// Where each square's indices begin, and the last one's end.
pub(crate) struct BySquare(Vec<u32>);

impl BySquare {
    /// The indices of all squares but these, which are in order.
    pub(crate) fn without(&self, squares: &[usize]) -> impl Iterator<Item = Range<u32>> {
        let starts = std::iter::once(0).chain(squares.iter().map(|square| square + 1));
        let ends = squares.iter().copied().chain([self.0.len() - 1]);
        starts.zip(ends).map(|(start, end)| self.0[start]..self.0[end]).filter(|it| !it.is_empty())
    }
}

/// What the pieces of a square depend on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub(crate) has_kerbs: bool,
    /// The pieces replace the square, bare ground too, so that each has few lamps. By day that is a loss.
    pub(crate) is_lamplit: bool,
}

/// The squares that are worth cutting up, in order. `eye` is measured from the landblock's corner.
pub(crate) fn squares_near(terrain: &Terrain, eye: Vec3, cut: Cut) -> impl Iterator<Item = usize> {
    let step = |metres: f32| ((metres / CELL_SIZE) as usize).min(SQUARES);
    let [columns, rows] =
        [eye.x, eye.y].map(|at| step(at - CUT_WITHIN)..step(at + CUT_WITHIN + CELL_SIZE));
    let squares =
        columns.flat_map(move |column| rows.clone().map(move |row| SQUARES * column + row));
    let is_low =
        move |square: usize| eye.z - terrain.heights[square + square / SQUARES] < CUT_WITHIN;
    let gains = move |square: usize| cut.is_lamplit || !terrain.merges[square].layers.is_empty();
    squares.filter(move |&square| gains(square) && is_low(square))
}

pub(crate) fn whole(pool: &mut Pool<Corner>, terrain: &Terrain) -> LandCopy {
    let mut quads = Quads { terrain, sink: SINK, corners: Vec::new(), indices: Vec::new() };
    let mut bases = vec![0];
    for (square, merge) in terrain.merges.iter().enumerate() {
        quads.add(square, Layer { tile: merge.base, mask: 0, rotation: 0 }, Vec2::ZERO, 1.0);
        bases.push(quads.end());
    }
    let mut overlays = vec![quads.end()];
    for (square, merge) in terrain.merges.iter().enumerate() {
        merge.layers.iter().for_each(|&layer| quads.add(square, layer, Vec2::ZERO, 1.0));
        overlays.push(quads.end());
    }
    quads.store(pool, bases, overlays)
}

/// Each piece's base is the highest layer that covers it wholly.
pub(crate) fn cut_up(
    pool: &mut Pool<Corner>,
    terrain: &Terrain,
    square: usize,
    Cut { has_kerbs, is_lamplit }: Cut,
) -> LandCopy {
    let mut quads = Quads { terrain, sink: PIECES_SINK, corners: Vec::new(), indices: Vec::new() };
    let (size, mut blended) = (f32::from(PIECES).recip(), Vec::new());
    for piece in 0..PIECES * PIECES {
        let south_west = Vec2::new((piece / PIECES).into(), (piece % PIECES).into()) * size;
        let merge = &terrain.merges[square];
        let mut solid = is_lamplit.then_some(Layer { tile: merge.base, mask: 0, rotation: 0 });
        for &layer in merge.layers.iter().rev() {
            let partial =
                if has_kerbs && quads.is_kerbed(square, layer) { KERB } else { 0.004..0.996 };
            let [least, most] = terrain.textures.cover_within(layer, south_west, south_west + size);
            if least >= partial.end {
                solid = Some(layer);
                break;
            }
            blended.extend((most > partial.start).then_some((layer, south_west)));
        }
        solid.into_iter().for_each(|layer| quads.add(square, layer, south_west, size));
    }
    let start = quads.end();
    blended
        .into_iter()
        .rev()
        .for_each(|(layer, south_west)| quads.add(square, layer, south_west, size));
    let end = quads.end();
    quads.store(pool, vec![0, start], vec![start, end])
}

struct Quads<'a> {
    terrain: &'a Terrain,
    sink: f32,
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Quads<'_> {
    fn end(&self) -> u32 {
        self.indices.len() as u32
    }

    fn is_kerbed(&self, square: usize, layer: Layer) -> bool {
        let is_paved =
            |tile: u8| self.terrain.textures.tiles[usize::from(tile)].kind == GroundKind::Paving;
        is_paved(layer.tile) != is_paved(self.terrain.merges[square].base)
    }

    /// Part of a square, measured in squares. It is cut as the whole is, and so lies in its planes.
    fn add(&mut self, square: usize, layer: Layer, south_west: Vec2, size: f32) {
        let (terrain, column, row) = (self.terrain, square / SQUARES, square % SQUARES);
        let Some(tile) = terrain.textures.tiles.get(usize::from(layer.tile)) else { return };
        let vertex = |(east, north)| (SQUARES + 1) * (column + east) + row + north;
        let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let triangles = terrain.triangles(column, row);
        let slots = triangles
            .as_flattened()
            .iter()
            .filter_map(|&it| steps.iter().position(|&step| vertex(step) == it));
        self.indices.extend(slots.map(|slot| (self.corners.len() + slot) as u32));

        let is_cut_from_south_west = triangles[0].contains(&vertex((1, 1)));
        let flags = [tile.kind == GroundKind::Liquid, self.is_kerbed(square, layer)].map(u8::from);
        let first = self.corners.len();
        for (east, north) in steps {
            let at @ Vec2 { x, y } = south_west + Vec2::new(east as f32, north as f32) * size;
            let north_east = if is_cut_from_south_west { x.min(y) } else { (x + y - 1.0).max(0.0) };
            let weights = [1.0 - x - y + north_east, y - north_east, x - north_east, north_east];
            let mixed = |of: &dyn Fn(usize) -> Vec3| {
                steps
                    .into_iter()
                    .zip(weights)
                    .map(|(step, weight)| of(vertex(step)) * weight)
                    .sum::<Vec3>()
            };
            let wetness = mixed(&|it| Vec3::splat(terrain.words[it].is_water().into())).x;
            let mask = layer.mask_uv(at);
            self.corners.push(Corner {
                point: mixed(&|it| terrain.vertex(it)) - Vec3::Z * self.sink,
                normal: mixed(&|it| terrain.normals[it]),
                uv: Vec2::new(x, 1.0 - y) * tile.tiling,
                shares: [mask.x, mask.y, wetness, 0.0].map(crate::instance::byte),
                layer: [layer.tile, layer.mask, flags[0], flags[1]],
            });
        }
        let points = [0, 1, 2, 3].map(|it| self.corners[first + it].point);
        for corner in &mut self.corners[first..] {
            let farthest = points.iter().map(|it| it.distance(corner.point)).fold(0.0, f32::max);
            corner.shares[3] = farthest.ceil() as u8;
        }
    }

    fn store(self, pool: &mut Pool<Corner>, bases: Vec<u32>, overlays: Vec<u32>) -> LandCopy {
        LandCopy {
            geometry: pool.add(&self.corners, &self.indices),
            bases: BySquare(bases),
            overlays: BySquare(overlays),
            has_liquid: self.corners.iter().any(|it| it.layer[2] != 0),
            has_kerb: self.corners.iter().any(|it| it.layer[3] != 0),
            world: Arc::downgrade(&self.terrain.textures),
        }
    }
}
