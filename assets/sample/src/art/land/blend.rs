//! The masks through which one ground shows over another, and roads over both.
//!
//! Any mask may meet any other, turned any way, so all agree along a cell's edges and wander only
//! inside it.

use dat::{AlphaMap, RenderSurface, TexMerge};
use glam::{Vec2, vec2};
use types::DataId;

use crate::art::{
    builder::AssetBuilder,
    paint::{billows, byte, ramp},
};

const SIDE: u32 = 128;

const NORTH_WEST: u32 = 8;
const WEST: u32 = 9;
const NORTH_WEST_TO_SOUTH_EAST: u32 = 10;

/// Where a mask's border lies, how soft it is and how far it wanders, in cells.
struct Border {
    at: f32,
    softness: f32,
    wander: f32,
}

const PATCH: Border = Border { at: 0.5, softness: 0.1, wander: 0.6 };
const VERGE: Border = Border { at: 0.14, softness: 0.022, wander: 0.1 };

pub(super) fn maps(builder: &mut AssetBuilder<'_>) -> TexMerge {
    let mut map = |code, border: &Border, seed, distance: fn(Vec2) -> f32| {
        let texture_id = builder.texture(RenderSurface::LSCAPE_ALPHA, SIDE, DataId::NONE, &|uv| {
            let inside = ramp(0.0, 0.1, uv.min(vec2(1.0, 1.0) - uv).min_element());
            let wander = border.wander * inside * (billows(uv, 5, seed) - 0.5);
            // 255 keeps what is beneath.
            [byte(ramp(-border.softness, border.softness, distance(uv) + wander - border.at))]
        });
        AlphaMap { code, texture_id }
    };
    TexMerge {
        base_tex_size: 1024,
        corner_terrain_maps: [1, 2, 3]
            .map(|seed| map(NORTH_WEST, &PATCH, seed, Vec2::length))
            .into(),
        side_terrain_maps: [4, 5].map(|seed| map(WEST, &PATCH, seed, |uv| uv.x)).into(),
        road_maps: vec![
            map(NORTH_WEST, &VERGE, 6, |uv| uv.x + uv.y),
            map(WEST, &VERGE, 7, |uv| uv.x),
            map(NORTH_WEST_TO_SOUTH_EAST, &VERGE, 8, |uv| (uv.x - uv.y).abs()),
        ],
        terrain_desc: Vec::new(),
    }
}
