//! What buildings and rooms are made of.

use glam::{Vec2, Vec3, vec2};

use super::{
    Named,
    builder::AssetBuilder,
    paint::{blotches, courses, mosaic, ramp, rgb, streaks, strip},
};
use crate::{
    mesh::Material,
    random::{chance, vary},
};

const SIDE: u32 = 128;

/// A name, the metres that one repeat covers, and the picture.
type Recipe = (&'static str, f32, fn(Vec2) -> Vec3);

const RECIPES: &[Recipe] = &[
    ("plaster", 3.0, |uv| plaster(uv, 0xEDE3CC)),
    ("plaster_ochre", 3.0, |uv| plaster(uv, 0xE6C382)),
    ("plaster_rose", 3.0, |uv| plaster(uv, 0xE0AE9A)),
    ("timber", 3.2, half_timbering),
    ("beam", 1.5, |uv| rgb(0x5C4030) * grain(uv, 0)),
    ("planks", 2.0, |uv| boards(uv, 0x9C7046, 8)),
    ("floorboards", 2.4, |uv| boards(uv, 0xB08455, 8) * butt_joints(uv, 8)),
    ("paint_green", 1.6, |uv| boards(uv, 0x4F8060, 8)),
    ("paint_blue", 1.6, |uv| boards(uv, 0x4C739C, 8)),
    ("paint_red", 1.6, |uv| boards(uv, 0xA8483C, 8)),
    ("logs", 2.0, logs),
    ("stone", 2.4, |uv| masonry(uv, 0x8F8D88, 0xB5B0A4, 0x716E68)),
    ("brick", 1.6, |uv| courses(uv, 4, 10, 2).set(0x9C5340, 0xBA6E50, 0xBFB09A, 0.07) * grit(uv)),
    ("cobbles", 2.5, |uv| mosaic(uv, 8, 3).set(0x8A867E, 0xABA497, 0x6A645A, 0.05)),
    ("flagstones", 3.0, |uv| {
        courses(uv, 4, 4, 4).set(0x958F84, 0xB0A898, 0x68625A, 0.03) * grit(uv)
    }),
    ("thatch", 2.4, thatch),
    ("tiles", 2.0, |uv| roofing(uv, 0xAC5038, 0xCB7048, 0.3)),
    ("slate", 2.0, |uv| roofing(uv, 0x505E72, 0x6C7B8E, 0.0)),
    ("shingles", 2.0, |uv| roofing(uv, 0x73573E, 0x947252, 0.1)),
    ("dungeon_wall", 3.2, |uv| masonry(uv, 0x77777C, 0x9C9890, 0x48474A)),
    ("dungeon_floor", 3.2, |uv| {
        mosaic(uv, 4, 6).set(0x75726E, 0x918B82, 0x484542, 0.025) * grit(uv)
    }),
    ("moss_stone", 2.4, moss_stone),
    ("marble", 3.0, marble),
    ("obsidian", 3.0, |uv| mosaic(uv, 5, 8).set(0x221B30, 0x3B2F50, 0x54427A, 0.015)),
    ("iron", 1.0, |uv| rgb(0x4A4D54) * grit(uv)),
];

pub(super) fn all(builder: &mut AssetBuilder<'_>) -> Named<Material> {
    let mut materials = Named::new();
    for &(name, tile, paint) in RECIPES {
        let picture = builder.picture(SIDE, &paint);
        materials.insert(name, builder.textured(picture, tile));
    }
    // Clients leave out the untextured faces of rooms and shells, which is how openings stay open.
    materials.insert("portal", builder.flat(0x000000));
    materials
}

fn grit(uv: Vec2) -> f32 {
    vary(0.04, blotches(uv, 12, 1)) * vary(0.03, blotches(uv, 48, 2))
}

/// Runs down the picture.
fn grain(uv: Vec2, seed: u32) -> f32 {
    vary(0.07, streaks(uv, 48, 3, seed)) * vary(0.04, streaks(uv, 16, 2, seed + 9))
}

fn plaster(uv: Vec2, colour: u32) -> Vec3 {
    rgb(colour) * vary(0.018, mosaic(uv, 7, 1).tone) * vary(0.015, blotches(uv, 40, 2))
}

fn boards(uv: Vec2, colour: u32, count: i32) -> Vec3 {
    let (board, across) = strip(uv.x, count);
    let gap = 0.62 + 0.38 * ramp(0.0, 0.09, across.min(1.0 - across));
    rgb(colour) * vary(0.07, chance(board, 0, 3)) * grain(uv, board as u32) * gap
}

fn butt_joints(uv: Vec2, count: i32) -> f32 {
    let (_, along) = strip(uv.y + chance(strip(uv.x, count).0, 0, 7), 1);
    0.7 + 0.3 * ramp(0.0, 0.012, along)
}

fn logs(uv: Vec2) -> Vec3 {
    let (log, down) = strip(uv.y, 6);
    let roundness = 0.5 + 0.55 * (4.0 * down * (1.0 - down)).sqrt() - 0.12 * down;
    rgb(0x98703F) * vary(0.07, chance(log, 0, 1)) * grain(vec2(uv.y, uv.x), 2) * roundness
}

/// Posts, rails and a brace in each of two bays.
fn half_timbering(uv: Vec2) -> Vec3 {
    let from_post = 0.25 - ((uv.x - 0.5).abs() - 0.25).abs();
    let from_rail = uv.y.min(1.0 - uv.y).min((uv.y - 0.7).abs());
    let from_brace = ((uv.x - 0.5).abs() - 0.5 + (0.7 - uv.y) * 0.45).abs();
    let from_wood = from_post.min(from_rail).min(if uv.y < 0.7 { from_brace } else { 1.0 });
    let wood = rgb(0x5C4030) * grain(uv, 0);
    wood.lerp(plaster(uv, 0xEDE3CC), ramp(0.02, 0.03, from_wood))
}

fn masonry(uv: Vec2, dark: u32, light: u32, mortar: u32) -> Vec3 {
    let wobble = vec2(blotches(uv, 9, 1) - 0.5, blotches(uv, 7, 2) - 0.5) * 0.018;
    courses(uv + wobble, 3, 6, 5).set(dark, light, mortar, 0.05) * grit(uv)
}

fn moss_stone(uv: Vec2) -> Vec3 {
    let moss = ramp(0.5, 0.7, 0.7 * blotches(uv, 4, 3) + 0.3 * blotches(uv, 20, 4));
    masonry(uv, 0x7B807A, 0x9CA094, 0x4C5546).lerp(rgb(0x5C7C44) * grit(uv), 0.8 * moss)
}

fn thatch(uv: Vec2) -> Vec3 {
    let (layer, down) = strip(uv.y + 0.04 * streaks(uv, 40, 4, 1), 4);
    let straw = rgb(0xAE8A45).lerp(rgb(0xD9B968), streaks(uv, 64, 4, layer as u32));
    straw * (0.78 + 0.22 * ramp(0.0, 0.45, down))
}

/// Overlapping rows, whose lower edges curve by `scallop`.
fn roofing(uv: Vec2, dark: u32, light: u32, scallop: f32) -> Vec3 {
    let tile = courses(uv, 6, 6, 6);
    let lip = 0.5 - scallop * (2.0 * tile.offset.x).powi(4);
    let shadow = ramp(-0.55, -0.15, tile.offset.y) * ramp(lip + 0.03, lip - 0.03, tile.offset.y);
    let gap = ramp(0.5, 0.44, tile.offset.x.abs());
    rgb(dark).lerp(rgb(light), tile.tone) * (0.68 + 0.32 * shadow * gap)
}

fn marble(uv: Vec2) -> Vec3 {
    let vein = (0.7 * blotches(uv, 4, 1) + 0.3 * blotches(uv, 13, 2) - 0.5).abs();
    courses(uv, 2, 2, 7).set(0xDAD6CE, 0xECE8E0, 0xA8A49C, 0.012)
        * (0.9 + 0.1 * ramp(0.0, 0.04, vein))
}
