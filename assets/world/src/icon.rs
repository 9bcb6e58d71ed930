//! Puts an item's icon together from its layers.

use dat::{Palette, Pixels, RenderSurface, item_icons};
use types::{
    DataId,
    item::{Icon, ItemType},
};

use crate::Assets;

/// Marks an icon's outline.
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const CLEAR: [u8; 4] = [0; 4];

/// One picture of the interface, just as it is stored.
fn picture(assets: &Assets, id: DataId) -> Option<Pixels> {
    let stored = assets.records.read::<RenderSurface>(id)?;
    let palette = assets.records.read::<Palette>(stored.default_palette_id).unwrap_or_default();
    assets.records.or_warn(id, stored.decode(&palette.colors, false))
}

/// An item as a slot shows it. Only the image must be in the files.
pub fn in_slot(assets: &Assets, icon: Icon, item_type: ItemType) -> Option<Pixels> {
    let mut layered = dragged(assets, icon)?;
    let background = keyed(assets, item_icons::BACKGROUNDS, item_type.bits());
    for layer in [picture(assets, icon.underlay), background].iter().flatten() {
        combine(&mut layered, layer, over);
    }
    Some(layered)
}

/// An item with its overlay and outline, and nothing behind it.
pub fn dragged(assets: &Assets, icon: Icon) -> Option<Pixels> {
    let mut layered = picture(assets, icon.image)?;
    if let Some(overlay) = picture(assets, icon.overlay) {
        combine(&mut layered, &overlay, |image, overlay| over(overlay, image));
    }
    let outline = |effects| keyed(assets, item_icons::OUTLINES, effects);
    match outline(icon.effects).or_else(|| outline(0)) {
        Some(colours) => combine(&mut layered, &colours, outlined),
        None => combine(&mut layered, &Pixels::default(), |own, _| outlined(own, BLACK)),
    }
    Some(layered)
}

fn keyed(assets: &Assets, group: u32, bits: u32) -> Option<Pixels> {
    picture(assets, assets.mapped_id(group, item_icons::key(bits)).ok()?)
}

/// Mixes each pixel with the layer's at the same place. A layer is clear beyond its edges.
fn combine(picture: &mut Pixels, layer: &Pixels, mix: impl Fn([u8; 4], [u8; 4]) -> [u8; 4]) {
    let (width, theirs) = (picture.width, layer.rgba.as_chunks().0);
    for (index, own) in (0..).zip(picture.rgba.as_chunks_mut().0) {
        let (x, y) = (index % width, index / width);
        let other = theirs.get((y * layer.width + x) as usize).filter(|_| x < layer.width);
        *own = mix(*own, other.copied().unwrap_or(CLEAR));
    }
}

fn outlined(own: [u8; 4], colour: [u8; 4]) -> [u8; 4] {
    if own == WHITE { colour } else { own }
}

/// Blends by alpha, which is not premultiplied.
fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    let upper = 255 * u32::from(top[3]);
    let lower = u32::from(255 - top[3]) * u32::from(bottom[3]);
    let mix = |channel: usize| {
        let sum = upper * u32::from(top[channel]) + lower * u32::from(bottom[channel]);
        sum.checked_div(upper + lower).unwrap_or(0) as u8
    };
    [mix(0), mix(1), mix(2), ((upper + lower) / 255) as u8]
}
