//! The pictures of items, and those that go behind and round them.

mod sketch;
mod spell;

use content::Look;
use dat::{RenderSurface, item_icons};
use glam::{Vec2, Vec3, Vec4, vec2};
use types::{DataId, item::ItemType};

use super::{
    dye::Dye,
    paint::{byte, ramp, rgb},
};
use crate::records::Records;
pub(super) use sketch::{POSE, Sketch};
pub use spell::Sign;

pub fn spell(records: &mut Records, sign: Sign, colour: u32, level: u32) -> DataId {
    shaded(records, |uv| sign.paint(colour, level, uv).extend(1.0))
}

/// An item's picture, drawn from its model.
pub fn image(records: &mut Records, look: &Look) -> DataId {
    let pixels = Sketch::of(records, look).paint(records, look);
    store(records, pixels)
}

/// The same model, small and in a corner, to go over another picture.
pub fn overlay(records: &mut Records, look: &Look) -> DataId {
    let pixels = Sketch::in_corner(records, look).paint(records, look);
    store(records, pixels)
}

/// A glow to go behind a picture.
pub fn underlay(records: &mut Records, dye: Dye) -> DataId {
    shaded(records, |uv| rgb(dye.colour()).extend(0.9 * ramp(0.62, 0.15, uv.distance(MIDDLE))))
}

const MIDDLE: Vec2 = Vec2::splat(0.5);

/// The keys and pictures of the master map's group of backgrounds.
pub(super) fn backgrounds(records: &mut Records) -> Vec<(u32, DataId)> {
    let weapons = ItemType::MELEE_WEAPON | ItemType::MISSILE_WEAPON | ItemType::CASTER;
    let families = [
        (weapons, 0x64464A),
        (ItemType::ARMOUR, 0x42546C),
        (ItemType::CLOTHING, 0x4A5C58),
        (ItemType::JEWELLERY | ItemType::GEM | ItemType::MANA_STONE, 0x54466C),
        (ItemType::FOOD | ItemType::COOKING, 0x4C5E40),
        (ItemType::CONTAINER | ItemType::MONEY | ItemType::TRADE_NOTE, 0x625840),
        (ItemType::all(), 0x545458),
    ];
    let pictures = families.map(|(types, colour)| {
        let lit = |uv: Vec2| 1.15 - 0.75 * uv.distance(vec2(0.5, 0.4));
        (types, shaded(records, |uv| (rgb(colour) * lit(uv)).extend(1.0)))
    });
    let picture = |bits: u32| {
        let family = pictures.iter().find(|(types, _)| types.bits() & bits != 0);
        (item_icons::key(bits), family.unwrap_or(&pictures[pictures.len() - 1]).1)
    };
    (0..u32::BITS).map(|bit| 1 << bit).chain([0]).map(picture).collect()
}

/// The icon effects in the order of their bits, and the colour that each gives an outline.
pub const EFFECTS: [(&str, u32); 12] = [
    ("magical", 0x58A8FF),
    ("poisoned", 0x78B030),
    ("health", 0xF05050),
    ("mana", 0x6470FF),
    ("stamina", 0xF0D050),
    ("fire", 0xFF8428),
    ("lightning", 0xC878FF),
    ("frost", 0xB8ECFF),
    ("acid", 0x60F060),
    ("bludgeoning", 0xA8A090),
    ("slashing", 0xD0B8B0),
    ("piercing", 0xB8C8C0),
];

/// The keys and pictures of the master map's group of outlines.
pub(super) fn outlines(records: &mut Records) -> Vec<(u32, DataId)> {
    let effects = (0..).zip(EFFECTS).map(|(bit, (_, colour))| (1 << bit, rgb(colour)));
    let outline = |(bits, colour): (u32, Vec3)| {
        (item_icons::key(bits), shaded(records, |_| colour.extend(1.0)))
    };
    effects.chain([(0, rgb(0x16141A))]).map(outline).collect()
}

fn shaded(records: &mut Records, colour: impl Fn(Vec2) -> Vec4) -> DataId {
    const SIDE: u32 = item_icons::SIDE;
    let pixel = |index| {
        let uv = (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
        colour(uv).to_array().map(byte)
    };
    store(records, (0..SIDE * SIDE).map(pixel).collect())
}

/// Stores pixels of red, green, blue and alpha.
pub(super) fn store(records: &mut Records, mut pixels: Vec<[u8; 4]>) -> DataId {
    pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    let (width, height, format) = (item_icons::SIDE, item_icons::SIDE, RenderSurface::A8R8G8B8);
    let data = pixels.into_flattened();
    records.add(|id| RenderSurface { id, width, height, format, data, ..Default::default() })
}
