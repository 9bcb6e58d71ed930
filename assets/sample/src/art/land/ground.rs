//! The kinds of ground and their textures.

use dat::{TerrainEntry, TerrainTex};
use glam::{Vec2, Vec3, vec2};

use crate::{
    art::{
        builder::AssetBuilder,
        paint::{blotches, mosaic, ramp, rgb, streaks, strip},
        sound::Ambience,
    },
    random::{chance, vary},
};

const SIDE: u32 = 256;
/// Repeats across one 24 m cell.
const TILING: u32 = 4;

types::keywords! {
    /// The numbers are terrain types. Clients take 16 to 20 to be water, whatever they look like.
    pub enum Ground {
        Rock = 0,
        Grass = 1,
        Ice = 2,
        Lush = 3,
        Marsh = 4,
        Mud = 5,
        Obsidian = 6,
        Dirt = 7,
        ForestFloor = 8,
        Heath = 9,
        Sand = 10,
        Snow = 15,
        Lava = 16,
        Water = 17,
        ShallowSea = 18,
        Void = 19,
        DeepSea = 20,
        Cobbles = 21,
        Ash = 22,
        Cinder = 23,
        Pale = 24,
        Violet = 25,
    }
}

use Ground::*;

impl Ground {
    pub(super) const ALL: [Self; 22] = [
        Rock,
        Grass,
        Ice,
        Lush,
        Marsh,
        Mud,
        Obsidian,
        Dirt,
        ForestFloor,
        Heath,
        Sand,
        Snow,
        Lava,
        Water,
        ShallowSea,
        Void,
        DeepSea,
        Cobbles,
        Ash,
        Cinder,
        Pale,
        Violet,
    ];

    /// As seen from afar, and on maps.
    pub(super) fn colour(self) -> u32 {
        match self {
            Rock => 0x8C8880,
            Grass => 0x77A64B,
            Ice => 0xB4D8EA,
            Lush => 0x619A45,
            Marsh => 0x627F4A,
            Mud => 0x70583E,
            Obsidian => 0x463A58,
            Dirt => 0xA08258,
            ForestFloor => 0x557C3C,
            Heath => 0x949E58,
            Sand => 0xE2CF9C,
            Snow => 0xDEE6F2,
            Lava => 0xFF8C1E,
            Water => 0x3F8FB0,
            ShallowSea => 0x46A6BC,
            Void => 0x120C28,
            DeepSea => 0x28699C,
            Cobbles => 0xA39C8E,
            Ash => 0x6E6462,
            Cinder => 0x74362C,
            Pale => 0xD8D5AE,
            Violet => 0x5E5C9E,
        }
    }

    /// Clients tell from it where grass grows, and how a step sounds.
    pub(super) fn name(self) -> String {
        match self {
            Lush | Heath | Violet => format!("{self:?}Grass"),
            Cinder | Pale => format!("{self:?}Rock"),
            _ => format!("{self:?}"),
        }
    }

    pub(super) fn ambience(self) -> Ambience {
        match self {
            Grass | Lush | Heath | Dirt | Cobbles | Marsh | Mud | Water => Ambience::Meadow,
            ForestFloor => Ambience::Forest,
            Sand | ShallowSea | DeepSea => Ambience::Shore,
            Rock | Ice | Snow => Ambience::Wind,
            Ash | Cinder | Lava | Obsidian => Ambience::Furnace,
            Pale | Void | Violet => Ambience::Chimes,
        }
    }

    /// Patterns are fine and faint, since anything bold shows where the texture repeats.
    fn paint(self, uv: Vec2) -> Vec3 {
        let (colour, seed) = (rgb(self.colour()), self as u32);
        let facets = |count, amount| colour * vary(amount, mosaic(uv, count, seed).tone);
        let dotted = |ground: Vec3, dot, share| ground.lerp(rgb(dot), specks(uv, share, seed));
        match self {
            Grass => turf(uv, colour, 0x92B656),
            Lush => dotted(turf(uv, colour, 0x76AC50), 0xE8E6B0, 0.02),
            Heath => dotted(turf(uv, colour, 0xAEA866), 0xA484A4, 0.04),
            Marsh => turf(uv, colour, 0x4E7058),
            ForestFloor => dotted(turf(uv, colour, 0x6C8442), 0x84783E, 0.06),
            Violet => dotted(turf(uv, colour, 0x4C7EA0), 0x96F0E0, 0.03),
            Rock | Pale | Obsidian => cracked(uv, colour, colour * 0.84, 9),
            Ice => cracked(uv, colour, rgb(0xE4F4FC), 6),
            Cinder => cracked(uv, colour, rgb(0xB04A26), 11),
            Lava => cracked(uv, colour, rgb(0xFFF070), 7),
            Dirt | Mud | Ash => earth(uv, colour),
            Sand => facets(16, 0.015) * vary(0.025, streaks(uv, 10, 56, seed)),
            Snow => facets(9, 0.024) * vary(0.012, blotches(uv, 90, seed)),
            Water | ShallowSea | DeepSea => ripples(uv, colour),
            Void => dotted(colour * vary(0.3, blotches(uv, 5, seed)), 0xC8BEFF, 0.015),
            Cobbles => mosaic(uv, 17, seed).set(0x9A9488, 0xB4AC9C, 0x7E776A, 0.06),
        }
    }
}

pub(super) fn textures(builder: &mut AssetBuilder<'_>) -> Vec<TerrainEntry> {
    let mut entry = |terrain_type, paint: &dyn Fn(Vec2) -> Vec3| {
        let texture_id = builder.picture(SIDE, paint);
        let tex_tiling = if terrain_type == Cobbles as u32 { 7 } else { TILING };
        let terrain_tex = TerrainTex { texture_id, tex_tiling, ..TerrainTex::default() };
        TerrainEntry { terrain_type, terrain_tex }
    };
    let mut entries =
        Ground::ALL.map(|ground| entry(ground as u32, &|uv| ground.paint(uv))).to_vec();
    entries.push(entry(TerrainEntry::ROAD, &|uv| earth(uv, rgb(0xBFA678))));
    entries
}

/// 1 on small round dots, which fill this share of the squares of a fine grid.
fn specks(uv: Vec2, share: f32, seed: u32) -> f32 {
    let ((x, s), (y, t)) = (strip(uv.x, 64), strip(uv.y, 64));
    if chance(x, y, seed) < share { ramp(0.55, 0.25, (vec2(s, t) - 0.5).length()) } else { 0.0 }
}

fn turf(uv: Vec2, colour: Vec3, sunny: u32) -> Vec3 {
    let blades = blotches(uv, 110, 1);
    let ragged = uv + (blades - 0.5) * 0.016;
    colour.lerp(rgb(sunny), 0.5 * mosaic(ragged, 15, 2).tone) * vary(0.055, blades) * 0.97
}

fn earth(uv: Vec2, colour: Vec3) -> Vec3 {
    let pebble = mosaic(uv, 34, 3);
    let raised = if pebble.tone > 0.88 { ramp(0.1, 0.18, pebble.edge) } else { 0.0 };
    let soil = colour * vary(0.035, blotches(uv, 14, 4)) * vary(0.03, pebble.tone);
    soil.lerp(colour * (1.03 - 0.4 * pebble.offset.y), raised)
}

fn cracked(uv: Vec2, colour: Vec3, crack: Vec3, count: i32) -> Vec3 {
    let slab = mosaic(uv, count, 5);
    let face = colour * vary(0.05, slab.tone) * (1.0 - 0.07 * slab.offset.y);
    crack.lerp(face * vary(0.025, blotches(uv, 70, 6)), ramp(0.0, 0.05, slab.edge))
}

fn ripples(uv: Vec2, colour: Vec3) -> Vec3 {
    let swell = blotches(uv, 12, 7);
    let wavelet = mosaic(uv + swell * 0.04, 7, 8);
    let glint = 0.1 * swell * ramp(0.06, 0.0, wavelet.edge);
    (colour * vary(0.025, wavelet.tone)).lerp(Vec3::ONE, glint)
}
