//! Icons and clothes, from records made to the reference's description.

use dat::{
    Clothing, ClothingBody, ClothingPart, Dye, DyeArea, EnumIDMap, IdTable, Pair, PaletteSet,
    RenderSurface, item_icons,
};
use types::{
    DataId, PaletteRange, PartSwap,
    item::{Coverage, Garment, Icon, ItemType},
};

use super::fixture::Draft;
use crate::{Appearance, Assets, Wardrobe};

const CLEAR: [u8; 4] = [0; 4];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const GREY: [u8; 4] = [90, 90, 90, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];

fn picture(draft: &mut Draft, number: u32, pixels: &[[u8; 4]]) -> DataId {
    let id = DataId(0x0600_F000 + number);
    let data = pixels.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]).collect();
    let (width, format) = (pixels.len() as u32, RenderSurface::A8R8G8B8);
    let stored = RenderSurface { id, width, height: 1, format, data, ..Default::default() };
    draft.portal.insert(id, &stored).unwrap();
    id
}

fn map(draft: &mut Draft, id: DataId, ids: &[(u32, DataId)]) -> DataId {
    let entries = ids.iter().map(|&(key, id)| Pair { key, value: id.0 }).collect();
    let client_enum_to_id = IdTable { bucket_index: 0, entries };
    draft.portal.insert(id, &EnumIDMap { id, client_enum_to_id, ..Default::default() }).unwrap();
    id
}

#[test]
fn an_icon_has_its_layers_in_order_and_an_outline_in_its_effects_colour() {
    let mut draft = Draft::new();
    let icon = Icon {
        image: picture(&mut draft, 1, &[RED, RED, WHITE, CLEAR, CLEAR, [255, 0, 0, 51]]),
        overlay: picture(&mut draft, 2, &[CLEAR, GREEN]),
        underlay: picture(&mut draft, 3, &[YELLOW; 4]),
        effects: 0,
    };
    let [grey, blue] = [(4, GREY), (5, BLUE)].map(|(n, fill)| picture(&mut draft, n, &[fill; 6]));
    let backgrounds = map(&mut draft, DataId(0x2500_F001), &[(2, blue)]);
    let outlines = map(&mut draft, DataId(0x2500_F002), &[(33, grey), (1, blue)]);
    let groups = [(item_icons::BACKGROUNDS, backgrounds), (item_icons::OUTLINES, outlines)];
    map(&mut draft, EnumIDMap::MASTER, &groups);
    let assets = draft.finish();

    let whole = crate::icon::in_slot(&assets, icon, ItemType::ARMOUR).unwrap();
    assert_eq!(whole.rgba, [RED, GREEN, GREY, YELLOW, BLUE, [51, 0, 204, 255]].concat());
    let dragged = |effects| crate::icon::dragged(&assets, Icon { effects, ..icon }).unwrap().rgba;
    assert_eq!(dragged(0x21)[8..16], [BLUE, CLEAR].concat());
    assert_eq!(dragged(0x1000)[8..12], GREY, "nether has no picture");
    assert_eq!(
        crate::icon::in_slot(&assets, Icon { image: DataId(0x0600_FFFF), ..icon }, ItemType::KEY),
        None
    );
}

const BODY: DataId = DataId(0x0200_0001);
const SHIRT: DataId = DataId(0x1000_0001);
const MAIL: DataId = DataId(0x1000_0002);

/// Both change the chest, and the shirt an arm too. Dye 7 has three shades.
fn tailored() -> Assets {
    let mut draft = Draft::new();
    let palette_set = DataId(0x0F00_F001);
    let palettes = [1, 2, 3].map(|number| DataId(0x0400_0000 + number)).to_vec();
    draft.portal.insert(palette_set, &PaletteSet { id: palette_set, palettes }).unwrap();
    for (id, parts, length) in [(SHIRT, &[9, 10][..], 16), (MAIL, &[9], 2048)] {
        let model = DataId(0x0100_0000 | id.0 & 0xFF);
        let parts = parts.iter().map(|&part| ClothingPart { part, model, textures: Vec::new() });
        let area = DyeArea { ranges: vec![Pair { key: 320, value: length }], palette_set };
        let record = Clothing {
            id,
            bodies: vec![ClothingBody { setup: BODY, parts: parts.collect() }],
            dyes: vec![Dye { key: 7, icon: DataId(0x0600_0007), areas: vec![area] }],
            ..Clothing::default()
        };
        draft.portal.insert(id, &record).unwrap();
    }
    draft.finish()
}

#[test]
fn armour_goes_over_clothes_whichever_was_put_on_first() {
    let wardrobe = Wardrobe::load(&tailored(), [SHIRT, MAIL, DataId(0x1000_0003)]);
    let shirt = (Garment { table: SHIRT, dye: 7, shade: 1.0 }, Coverage::UNDER_CHEST);
    let mail = (Garment { table: MAIL, dye: 99, shade: 0.4 }, Coverage::OUTER_CHEST);
    let dressed = wardrobe.dress(BODY, Appearance::default(), [mail, shirt]);

    let swap = |part, model| PartSwap { part, model: DataId(model) };
    assert_eq!(dressed.parts, [swap(10, 0x0100_0001), swap(9, 0x0100_0002)]);
    let range = |palette, length| PaletteRange { palette: DataId(palette), offset: 40, length };
    assert_eq!(dressed.palette_ranges, [range(0x0400_0003, 2), range(0x0400_0002, 0)]);
    assert_eq!(wardrobe.icon(mail.0), Some(DataId(0x0600_0007)));
    let stranger = wardrobe.dress(DataId(0x0200_0009), Appearance::default(), [shirt]);
    assert_eq!(stranger, Appearance::default());
}
