//! Outfits: the palette, texture and part changes that make one figure into many people.

use content::{Grip, Held, Look};
use types::DataId;
use types::{PaletteRange, PartSwap, TextureSwap};

use super::{
    body::{self, ARMS, CHEST, Cloth, Dyes, HAIR, HEAD, HIPS, NOSE, THIGHS, TRAVELLER, TRIM},
    face::{Face, Feature, MENS_EYES, MENS_MOUTHS, WOMENS_EYES, WOMENS_MOUTHS},
    hair, head,
};
use crate::{
    art::{Named, builder::AssetBuilder, model::Model},
    mesh::{Mesh, mesh},
};

type Swap = (usize, fn(&Cloth) -> Mesh);

const PLAIN: Swap = (CHEST, body::chest);
const APRON: Swap = (CHEST, body::chest_with_apron);
const GOWN: Swap = (HIPS, body::gown);
const DRAPED: [Swap; 2] = [(THIGHS[0], body::draped_thigh), (THIGHS[1], body::draped_thigh)];
const BEARD: Swap = (HAIR, hair::beard);
const LONG_HAIR: Swap = (HAIR, hair::long);

const PLAYERS: [(Dyes, &[Swap]); 6] = [
    (TRAVELLER, &[]),
    ([0xF0C4A4, 0xB4502A, 0x3F8A5A, 0x584C40, 0x7C5232, 0xE8DCB8], &[LONG_HAIR]),
    ([0x9C6844, 0x24201E, 0xB8483C, 0x44444E, 0x5E4028, 0xE6C468], &[]),
    ([0xD8A078, 0x2C2422, 0x7A54A8, 0x48424E, 0x6A4630, 0xD8D4DC], &[LONG_HAIR]),
    ([0xEEBE9C, 0xD2AC5C, 0xD08A34, 0x4C5440, 0x6A4630, 0xF0E4C4], &[BEARD]),
    ([0x7C5036, 0x1E1A1A, 0x2F9494, 0x544A44, 0x8A5E38, 0xF0D890], &[LONG_HAIR]),
];

const TOWNSFOLK: [(&str, Dyes, &[Swap]); 9] = [
    ("traveller", [0xD8A078, 0x3A2C24, 0x6C8444, 0x544A40, 0x6A4630, 0xB85C44], &[BEARD]),
    (
        "innkeeper",
        [0xF0C0A0, 0xA85830, 0x9C3C40, 0x50443C, 0x6A4630, 0xF2ECDC],
        &[APRON, GOWN, DRAPED[0], DRAPED[1], LONG_HAIR],
    ),
    ("smith", [0xB07850, 0x26201E, 0x74706C, 0x3E3A38, 0x4A3424, 0x6E4A2C], &[APRON, BEARD]),
    (
        "guard",
        [0xE0AC84, 0x4A3424, 0xA83232, 0x3C3E48, 0x54402E, 0xB8BEC8],
        &[PLAIN, (HAIR, hair::helmet)],
    ),
    (
        "farmer",
        [0xDCA074, 0x8A6436, 0x7C9450, 0x6A5A44, 0x6A4A2E, 0xE2C878],
        &[PLAIN, (HAIR, hair::straw_hat)],
    ),
    (
        "scholar",
        [0xECC0A2, 0xE0DEDA, 0x44489C, 0x38384C, 0x54402E, 0xE6C468],
        &[PLAIN, GOWN, DRAPED[0], DRAPED[1], (HAIR, hair::pointed_hat)],
    ),
    ("merchant", [0x94603E, 0x201C1C, 0x8A3E84, 0x40384A, 0x5A3C28, 0xEEC850], &[PLAIN]),
    ("villager_man", [0xEAB894, 0x9A7440, 0xB4884C, 0x4E5460, 0x6A4630, 0xE8DCC0], &[PLAIN]),
    (
        "villager_woman",
        [0xC88E64, 0x30221E, 0x4C8CA8, 0x54483E, 0x7C5232, 0xF2ECDC],
        &[PLAIN, GOWN, DRAPED[0], DRAPED[1], LONG_HAIR],
    ),
];

/// The looks of players who were made with no CharGen table, and those of the townsfolk.
pub(super) fn dress(
    builder: &mut AssetBuilder<'_>,
    [man, woman]: [DataId; 2],
    cloth: &Cloth,
    face: &Face,
) -> (Vec<Look>, Named<Look>) {
    let mut dressed = 0;
    let mut look = |dyes: Dyes, swaps: &[Swap], is_woman: bool| {
        dressed += 1;
        let (setup, skull, eyes, mouths) = match is_woman {
            true => (woman, head::WOMAN, &WOMENS_EYES, &WOMENS_MOUTHS),
            false => (man, head::MAN, &MENS_EYES, &MENS_MOUTHS),
        };
        let nose = &head::NOSES[dressed % 4];
        let painted = [
            mouths[3 * dressed % 5].paint(builder, cloth.palette),
            nose.cheeks.paint(builder, cloth.palette),
            eyes[(dressed + dressed / 5) % 5].paint(builder, cloth.palette),
        ];
        let repaint = |(old, new)| TextureSwap { part: HEAD as u8, old, new };
        let palette = body::palette(builder, dyes);
        let features = [(HEAD, skull.mesh(cloth, face)), (NOSE, nose.mesh(cloth))];
        let parts = swaps.iter().map(|&(part, make)| (part, make(cloth))).chain(features);
        let swap = |(part, mesh): (usize, Mesh)| PartSwap {
            part: part as u8,
            model: mesh.rounded().store(builder.records),
        };
        Look {
            base_palette: cloth.palette,
            palettes: vec![PaletteRange { palette, offset: 0, length: TRIM + 1 }],
            parts: parts.map(swap).collect(),
            textures: face.textures.into_iter().zip(painted).map(repaint).collect(),
            ..Look::of(setup)
        }
    };
    let players = PLAYERS.map(|(dyes, swaps)| look(dyes, swaps, false)).to_vec();
    let townsfolk = TOWNSFOLK.map(|(name, dyes, swaps)| {
        (name, look(dyes, swaps, matches!(name, "innkeeper" | "villager_woman")))
    });
    let townsfolk = townsfolk.into_iter().map(|(name, mut look)| {
        match name {
            "merchant" => look.textures.extend(stripes(cloth)),
            "guard" => look.held = vec![held(builder, "Spear", spear)],
            "smith" => look.held = vec![held(builder, "Hammer", hammer)],
            "scholar" => look.held = vec![held(builder, "Staff", staff)],
            _ => {}
        }
        (name, look)
    });
    (players, townsfolk.collect())
}

fn stripes(cloth: &Cloth) -> Vec<TextureSwap> {
    let (old, new) = (cloth.plain_tunic, cloth.striped_tunic);
    [CHEST, ARMS[0], ARMS[1]].map(|part| TextureSwap { part: part as u8, old, new }).to_vec()
}

fn held(
    builder: &mut AssetBuilder<'_>,
    name: &str,
    make: fn(&mut AssetBuilder<'_>) -> Mesh,
) -> Held {
    let item = make(builder);
    let setup = Model::of(builder, &item).store(builder);
    Held {
        name: name.to_owned(),
        setup,
        location: Grip::RIGHT_HAND.location,
        placement: dat::Placement::DEFAULT,
    }
}

fn shaft(builder: &mut AssetBuilder<'_>, top: f32) -> Mesh {
    let mut shaft = mesh();
    shaft.pole(builder.flat(0x7A5636), [[0.02, 0.03, -0.8], [0.02, 0.03, top]], [0.02, 0.02], 5);
    shaft
}

fn spear(builder: &mut AssetBuilder<'_>) -> Mesh {
    let mut spear = shaft(builder, 1.15);
    spear.turned(
        builder.flat(0xC4CAD2),
        [0.02, 0.03, 1.12],
        4,
        &[(0.0, 0.0), (0.05, 0.08), (0.0, 0.34)],
    );
    spear
}

fn staff(builder: &mut AssetBuilder<'_>) -> Mesh {
    let mut staff = shaft(builder, 0.9);
    staff.lump(builder.glowing(0x8CDCFF), [0.02, 0.03, 0.95], [0.06, 0.06, 0.09], 4);
    staff
}

fn hammer(builder: &mut AssetBuilder<'_>) -> Mesh {
    let mut hammer = mesh();
    hammer
        .pole(builder.flat(0x7A5636), [[0.0, -0.08, 0.0], [0.0, 0.34, 0.0]], [0.018, 0.018], 5)
        .block(builder.flat(0x5A5E66), [0.0, 0.34, -0.08], [0.07, 0.07, 0.16]);
    hammer
}
