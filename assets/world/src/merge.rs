//! Which textures a square of terrain is painted with, and through which alpha maps.
//!
//! Corners are always in the order SW, SE, NE, NW, and a set of corners is a mask of bits
//! 1, 2, 4, 8 in that order.

use std::{ops::Range, sync::Arc};

use arrayvec::ArrayVec;
use dat::{AlphaMap, Region, TexMerge};
use glam::Vec2;

use crate::{GroundKind, Image, TerrainWord, material::Materials, terrain_word::unit};

const ALL_CORNERS: u32 = 0b1111;
/// Tiles and masks are numbered by a byte. Retail has 33 and 8.
const MAX_TILES: usize = 256;
const MAX_MASKS_OF_A_KIND: usize = 85;

#[derive(Clone, Debug)]
pub struct Tile {
    pub image: Arc<Image>,
    /// How many times the image repeats across a square.
    pub tiling: f32,
    pub kind: GroundKind,
    pub terrain_type: u32,
}

/// Every picture that a world's terrain uses. There is always at least one tile.
#[derive(Debug)]
pub struct TerrainTextures {
    pub tiles: Vec<Tile>,
    /// Read the red channel: 255 keeps what is beneath, 0 shows the layer.
    pub masks: Vec<Arc<Image>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    pub tile: u8,
    pub mask: u8,
    /// Quarter turns of the mask, 0 to 3.
    pub rotation: u8,
}

impl Layer {
    /// Where its mask is read, for a point so many squares east and north of its square's corner.
    pub fn mask_uv(self, at: Vec2) -> Vec2 {
        let (u, v) = (at.x, 1.0 - at.y);
        [[u, v], [1.0 - v, u], [1.0 - u, 1.0 - v], [v, 1.0 - u]][usize::from(self.rotation % 4)]
            .into()
    }
}

impl TerrainTextures {
    /// The least and the most that a layer covers between two such points. It reads the mask's picture.
    pub fn cover_within(&self, layer: Layer, from: Vec2, to: Vec2) -> [f32; 2] {
        let mask = &self.masks[usize::from(layer.mask)].levels()[0];
        let (size, from, to) = (
            Vec2::new(mask.width as f32, mask.height as f32),
            layer.mask_uv(from),
            layer.mask_uv(to),
        );
        // Filtering reaches half a texel further.
        let [low, high] =
            [from.min(to) * size - 0.5, from.max(to) * size + 0.5].map(|it| it.min(size - 1.0));
        let texels = (low.y as u32..=high.y as u32)
            .flat_map(|y| (low.x as u32..=high.x as u32).map(move |x| y * mask.width + x));
        let covers = texels.map(|texel| 1.0 - f32::from(mask.rgba[4 * texel as usize]) / 255.0);
        covers.fold([1.0, 0.0], |[least, most], cover| [cover.min(least), cover.max(most)])
    }
}

/// A base tile, then up to three terrain layers and two of road, in drawing order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Merge {
    pub base: u8,
    pub layers: ArrayVec<Layer, 5>,
}

/// A Region's textures, numbered as in [`TerrainTextures`].
pub(crate) struct Palette<'a> {
    rules: &'a TexMerge,
    masks: Vec<&'a AlphaMap>,
    corner_masks: Range<usize>,
    side_masks: Range<usize>,
    road_masks: Range<usize>,
}

impl<'a> Palette<'a> {
    pub(crate) fn new(rules: &'a TexMerge) -> Self {
        let mut masks = Vec::new();
        let mut number = |maps: &'a [AlphaMap]| {
            let start = masks.len();
            masks.extend(maps.iter().take(MAX_MASKS_OF_A_KIND));
            start..masks.len()
        };
        let corner_masks = number(&rules.corner_terrain_maps);
        let side_masks = number(&rules.side_terrain_maps);
        let road_masks = number(&rules.road_maps);
        Self { rules, masks, corner_masks, side_masks, road_masks }
    }

    pub(crate) fn merge(&self, corners: [TerrainWord; 4]) -> Merge {
        let roads = mask_of(|corner| corners[corner].road() != 0);
        if roads == ALL_CORNERS {
            return Merge { base: self.tile(dat::TerrainEntry::ROAD), layers: ArrayVec::new() };
        }
        let choice = unit(code(corners).wrapping_mul(1_379_576_222).wrapping_sub(1_372_186_442));
        let pick = |among: &Range<usize>| (choice * among.len() as f64) as usize;
        let (base, overlays) = overlays(corners.map(|corner| u32::from(corner.kind())));
        let overlays = overlays.into_iter().filter_map(|(kind, covered)| {
            let among =
                if covered.count_ones() == 1 { &self.corner_masks } else { &self.side_masks };
            self.layer(kind, covered, among.clone().nth(pick(among))?)
        });
        let roads = road_layers(roads).into_iter().filter_map(|covered| {
            let among = &self.road_masks;
            let mut in_turn = among.clone().cycle().skip(pick(among)).take(among.len());
            in_turn.find_map(|mask| self.layer(dat::TerrainEntry::ROAD, covered, mask))
        });
        Merge { base: self.tile(base), layers: overlays.chain(roads).collect() }
    }

    /// A layer through this mask, if it can be turned to cover exactly these corners.
    fn layer(&self, kind: u32, covered: u32, mask: usize) -> Option<Layer> {
        let own = self.masks[mask].code & ALL_CORNERS;
        let turned = |turns: u8| (own << turns | own >> (4 - turns)) & ALL_CORNERS;
        let rotation = (0..4).find(|&turns| turned(turns) == covered)?;
        Some(Layer { tile: self.tile(kind), mask: mask as u8, rotation })
    }

    fn tile(&self, kind: u32) -> u8 {
        let mut entries = self.rules.terrain_desc.iter().take(MAX_TILES);
        entries.position(|entry| entry.terrain_type == kind).unwrap_or(0) as u8
    }

    /// A picture that cannot be loaded becomes a grey tile, or a mask that shows nothing.
    pub(crate) fn textures(&self, materials: &Materials, region: &Region) -> TerrainTextures {
        let flat = |level: u8| Arc::new(Image::new(1, 1, vec![level, level, level, 255]));
        let picture = |id, otherwise| materials.picture(id).unwrap_or_else(|| flat(otherwise));
        let mut tiles: Vec<_> = (self.rules.terrain_desc.iter().take(MAX_TILES))
            .map(|entry| Tile {
                image: picture(entry.terrain_tex.texture_id, 128),
                tiling: entry.terrain_tex.tex_tiling.max(1) as f32,
                kind: GroundKind::of(entry.terrain_type, region),
                terrain_type: entry.terrain_type,
            })
            .collect();
        if tiles.is_empty() {
            tiles.push(Tile {
                image: flat(128),
                tiling: 1.0,
                kind: GroundKind::Earth,
                terrain_type: 0,
            });
        }
        let masks = self.masks.iter().map(|map| picture(map.texture_id, 255)).collect();
        TerrainTextures { tiles, masks }
    }
}

fn mask_of(is_in: impl Fn(usize) -> bool) -> u32 {
    (0..4).filter(|&corner| is_in(corner)).map(|corner| 1 << corner).sum()
}

/// Retail's "palette code". It seeds the choice of maps, bit 28 included.
pub(crate) fn code(corners: [TerrainWord; 4]) -> u32 {
    let roads = corners.iter().fold(0, |bits, corner| bits << 2 | u32::from(corner.road()));
    let kinds = corners.iter().fold(0, |bits, corner| bits << 5 | u32::from(corner.kind()));
    1 << 28 | roads << 20 | kinds
}

/// The base terrain type, and each type laid over it with the corners it covers.
fn overlays(kinds: [u32; 4]) -> (u32, ArrayVec<(u32, u32), 3>) {
    let has_twin = |&kind: &u32| mask_of(|corner| kinds[corner] == kind).count_ones() > 1;
    let base = kinds.into_iter().find(has_twin).unwrap_or(kinds[0]);
    let mut overlays = ArrayVec::<(u32, u32), 3>::new();
    for (corner, kind) in kinds.into_iter().enumerate().filter(|&(_, kind)| kind != base) {
        let bit = 1 << corner;
        match overlays.last_mut() {
            Some((last, covered)) if *last == kind && *covered == bit >> 1 => *covered |= bit,
            _ => overlays.push((kind, bit)),
        }
    }
    (base, overlays)
}

/// No map covers three corners, so three are painted as two sides.
fn road_layers(corners: u32) -> ArrayVec<u32, 2> {
    match corners {
        0 => ArrayVec::new(),
        7 => [3, 6].into(),
        11 => [9, 3].into(),
        13 => [9, 12].into(),
        14 => [6, 12].into(),
        one_or_two => [one_or_two].into_iter().collect(),
    }
}
