//! Colours and patterns for textures. Every pattern repeats when `u` or `v` grows by one.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::random::chance;

/// `0xRRGGBB` as red, green and blue from 0 to 1.
pub(super) fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    vec3(red as f32, green as f32, blue as f32) / 255.0
}

pub(super) fn byte(level: f32) -> u8 {
    (level * 255.0 + 0.5) as u8
}

pub(super) fn argb(colour: Vec3) -> dat::Argb {
    dat::Argb(u32::from_be_bytes([0xFF, byte(colour.x), byte(colour.y), byte(colour.z)]))
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
#[inline]
pub(super) fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Which of `count` strips a coordinate is in, and how far across it.
#[inline]
pub(super) fn strip(coordinate: f32, count: i32) -> (i32, f32) {
    // Truncating a positive number is much quicker than `floor` on a baseline x86-64.
    let scaled = (coordinate + 4.0) * count as f32;
    (scaled as i32 % count, scaled - scaled as i32 as f32)
}

/// Smooth blotches, so many across and so many down.
#[inline]
pub(super) fn streaks(uv: Vec2, across: i32, down: i32, seed: u32) -> f32 {
    let ((x, s), (y, t)) = (strip(uv.x, across), strip(uv.y, down));
    let (s, t) = (ramp(0.0, 1.0, s), ramp(0.0, 1.0, t));
    let row = |y| chance(x, y, seed) * (1.0 - s) + chance((x + 1) % across, y, seed) * s;
    row(y) * (1.0 - t) + row((y + 1) % down) * t
}

#[inline]
pub(super) fn blotches(uv: Vec2, count: i32, seed: u32) -> f32 {
    streaks(uv, count, count, seed)
}

/// Blotches with finer blotches on them.
pub(super) fn billows(uv: Vec2, count: i32, seed: u32) -> f32 {
    let layer = |scale: i32| blotches(uv + 0.37 * scale as f32, count * scale, seed + scale as u32);
    0.53 * layer(1) + 0.27 * layer(2) + 0.13 * layer(4) + 0.07 * layer(8)
}

/// One piece of a mosaic or a wall, as seen from a point on it.
pub(super) struct Piece {
    /// From 0 to 1, the same all over the piece.
    pub tone: f32,
    /// How far the point is from the piece's edge, in pieces.
    pub edge: f32,
    /// Where the point is from the piece's middle, in pieces.
    pub offset: Vec2,
}

/// Irregular polygons, `count` across.
pub(super) fn mosaic(uv: Vec2, count: i32, seed: u32) -> Piece {
    let ((column, s), (row, t)) = (strip(uv.x, count), strip(uv.y, count));
    let (mut nearest, mut second, mut tone, mut offset) = (9.0, 9.0, 0.0, Vec2::ZERO);
    for step in 0..9 {
        let (east, south) = (step % 3 - 1, step / 3 - 1);
        let roll = chance((column + east + count) % count, (row + south + count) % count, seed);
        let digit = |scale: f32| roll * scale - (roll * scale) as i32 as f32;
        let x = s - east as f32 - 0.1 - 0.8 * digit(61.0);
        let y = t - south as f32 - 0.1 - 0.8 * digit(1021.0);
        let distance: f32 = x * x + y * y;
        if distance < nearest {
            (second, nearest, tone, offset) = (nearest, distance, roll, vec2(x, y));
        } else if distance < second {
            second = distance;
        }
    }
    Piece { tone, edge: (f32::sqrt(second) - f32::sqrt(nearest)) / 2.0, offset }
}

/// Rows of blocks, each row shifted by half a block. `edge` is measured in rows.
pub(super) fn courses(uv: Vec2, across: i32, rows: i32, seed: u32) -> Piece {
    let (row, t) = strip(uv.y, rows);
    let (column, s) = strip(uv.x + 0.5 * (row % 2) as f32 / across as f32, across);
    let offset = vec2(s, t) - 0.5;
    let margins = (0.5 - offset.abs()) * vec2(rows as f32 / across as f32, 1.0);
    Piece { tone: chance(column, row, seed), edge: margins.min_element(), offset }
}

impl Piece {
    /// The piece in one of the tones between two colours, lit from above and set in mortar.
    pub(super) fn set(&self, dark: u32, light: u32, mortar: u32, joint: f32) -> Vec3 {
        let bevel = 1.0 - 0.3 * self.offset.y * ramp(4.0 * joint, joint, self.edge);
        let face = rgb(dark).lerp(rgb(light), self.tone) * bevel;
        rgb(mortar).lerp(face, ramp(0.5 * joint, 1.3 * joint, self.edge))
    }
}
