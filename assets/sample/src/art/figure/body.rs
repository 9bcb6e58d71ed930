//! The human figure's joints and meshes. Each mesh hangs from its joint at the origin.
//!
//! All its colours come from one palette, so that a server can dye it.

use dat::{Palette, RenderSurface};
use glam::{Affine3A, Quat, Vec2, Vec3};
use types::DataId;

use crate::{
    art::{
        builder::AssetBuilder,
        paint::{argb, rgb},
        rig::Joint,
    },
    mesh::{Material, Mesh, mesh},
    records::Records,
};

pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

pub(super) const HIPS: usize = 0;
pub(super) const CHEST: usize = 1;
pub(super) const HEAD: usize = 2;
pub(super) const HAIR: usize = 3;
pub(super) const ARMS: [usize; 2] = [4, 5];
pub(super) const FOREARMS: [usize; 2] = [6, 7];
pub(super) const THIGHS: [usize; 2] = [8, 9];
pub(super) const SHINS: [usize; 2] = [10, 11];
pub(super) const FEET: [usize; 2] = [12, 13];
/// Empty, until something is worn over the hair.
pub(super) const HAT: usize = 14;
pub(super) const NOSE: usize = 15;

pub(super) const ANKLE_HEIGHT: f32 = 0.09;

pub(super) const JOINTS: [Joint; 16] = [
    (None, [0.0, 0.0, 0.95]),
    (Some(HIPS), [0.0, 0.0, 0.1]),
    (Some(CHEST), [0.0, 0.0, 0.48]),
    (Some(HEAD), [0.0; 3]),
    (Some(CHEST), [-0.215, 0.0, 0.375]),
    (Some(CHEST), [0.215, 0.0, 0.375]),
    (Some(ARMS[LEFT]), [0.0, 0.0, -0.29]),
    (Some(ARMS[RIGHT]), [0.0, 0.0, -0.29]),
    (Some(HIPS), [-0.092, 0.0, -0.02]),
    (Some(HIPS), [0.092, 0.0, -0.02]),
    (Some(THIGHS[LEFT]), [0.0, 0.0, -0.43]),
    (Some(THIGHS[RIGHT]), [0.0, 0.0, -0.43]),
    (Some(SHINS[LEFT]), [0.0, 0.0, -0.41]),
    (Some(SHINS[RIGHT]), [0.0, 0.0, -0.41]),
    (Some(HEAD), [0.0; 3]),
    (Some(HEAD), [0.0; 3]),
];

/// The colours of skin, hair, tunic, trousers, leather and trim. Each has eight shades in the
/// palette, from its own colour down.
pub(super) type Dyes = [u32; 6];

pub(super) const TRAVELLER: Dyes = [0xE8B48E, 0x6A4228, 0x3C74B4, 0x5A5048, 0x7C5232, 0xE6C468];

// Each of these is a run of eight shades. Servers take runs 0 to 23 from a character's skin, 24 to
// 31 from its hair and 32 to 39 from its eyes, which leaves the rest to clothes.
pub(super) const INK: u8 = 0;
pub(super) const SKIN: u8 = 1;
pub(super) const LIPS: u8 = 2;
pub(super) const WHITE: u8 = 3;
pub(super) const LOCKS: u8 = 24;
pub(super) const IRIS: u8 = 32;
pub(super) const TUNIC: u8 = 40;
pub(super) const TROUSERS: u8 = 41;
pub(super) const LEATHER: u8 = 42;
pub(super) const TRIM: u8 = 43;
pub(super) const SHADES: u8 = 8;

pub(super) fn palette(builder: &mut AssetBuilder<'_>, dyes: Dyes) -> DataId {
    let runs = [SKIN, LOCKS, TUNIC, TROUSERS, LEATHER, TRIM].into_iter().zip(dyes.map(rgb));
    palette_of(builder.records, runs.chain([(IRIS, rgb(0x5A3C24))]))
}

/// A palette with these colours at these runs. Skin brings the other colours of a face with it.
pub(super) fn palette_of(
    records: &mut Records,
    runs: impl IntoIterator<Item = (u8, Vec3)>,
) -> DataId {
    let mut colors = vec![dat::Argb(0xFF00_0000); 2048];
    let mut fill = |run, colour: Vec3| {
        for shade in 0..SHADES {
            colors[usize::from(index(run, shade))] = argb(colour * (1.0 - 0.1 * f32::from(shade)));
        }
    };
    for (run, colour) in runs {
        fill(run, colour);
        if run == SKIN {
            fill(INK, rgb(0x2A2224));
            fill(LIPS, colour * Vec3::new(0.92, 0.66, 0.72));
            fill(WHITE, rgb(0xF4F0E8));
        }
    }
    records.add(|id| Palette { id, colors })
}

pub(super) fn index(run: u8, shade: u8) -> u16 {
    u16::from(run) * u16::from(SHADES) + u16::from(shade)
}

pub(super) struct Cloth {
    pub palette: DataId,
    pub plain_tunic: DataId,
    pub striped_tunic: DataId,
    pub skin: Material,
    pub hair: Material,
    pub tunic: Material,
    pub trousers: Material,
    pub leather: Material,
    pub trim: Material,
}

impl Cloth {
    pub(super) fn weave(builder: &mut AssetBuilder<'_>) -> Self {
        let palette = palette(builder, TRAVELLER);
        let mut woven = |dye: &dyn Fn(Vec2) -> u8| {
            let pixel = |uv| index(dye(uv), 0).to_le_bytes();
            builder.texture(RenderSurface::INDEX16, 16, palette, &pixel)
        };
        let striped_tunic = woven(&|uv| if uv.y < 0.25 { TRIM } else { TUNIC });
        let textures = [TUNIC, SKIN, LOCKS, TROUSERS, LEATHER, TRIM].map(|dye| woven(&|_| dye));
        let [tunic, skin, hair, trousers, leather, trim] =
            textures.map(|texture| builder.textured(texture, 0.14));
        let plain_tunic = textures[0];
        Self { palette, plain_tunic, striped_tunic, skin, hair, tunic, trousers, leather, trim }
    }
}

/// In the order of [`JOINTS`].
pub(super) fn parts(cloth: &Cloth, [head, hair, nose]: [Mesh; 3]) -> Vec<Mesh> {
    let limbs = [arm(cloth), forearm(cloth), thigh(cloth), shin(cloth), foot(cloth)];
    let trunk = [hips(cloth), chest_with_pack(cloth), head, hair];
    let limbs = limbs.into_iter().flat_map(|limb| [limb.clone(), limb]);
    trunk.into_iter().chain(limbs).chain([mesh(), nose]).collect()
}

/// How much slimmer each part of a woman is. Garments need no second model.
pub(super) fn womanly_scale(part: usize) -> Vec3 {
    match part {
        CHEST => Vec3::new(0.88, 0.96, 1.0),
        HIPS => Vec3::new(0.94, 0.98, 1.0),
        HEAD | HAIR | HAT | NOSE => Vec3::new(0.96, 0.97, 0.98),
        _ if THIGHS.contains(&part) => Vec3::new(0.94, 0.94, 1.0),
        _ => Vec3::new(0.86, 0.86, 1.0),
    }
}

fn belted(cloth: &Cloth, hem: [f32; 4]) -> Mesh {
    let [z, width, depth, forward] = hem;
    let mut hips = mesh();
    hips.loft(cloth.tunic, 8, &[hem, [0.0, 0.19, 0.13, 0.0], [0.08, 0.165, 0.115, 0.0]])
        .loft(cloth.trim, 8, &[[z - 0.03, width + 0.004, depth + 0.004, forward], hem])
        .loft(cloth.leather, 8, &[[0.06, 0.176, 0.126, 0.0], [0.125, 0.172, 0.124, 0.0]])
        .block(cloth.trim, [0.0, 0.118, 0.062], [0.06, 0.016, 0.06]);
    hips
}

fn hips(cloth: &Cloth) -> Mesh {
    belted(cloth, [-0.16, 0.222, 0.165, 0.0])
}

pub(super) fn gown(cloth: &Cloth) -> Mesh {
    belted(cloth, [-0.68, 0.31, 0.3, 0.0])
}

pub(super) fn chest(cloth: &Cloth) -> Mesh {
    let ribs = [
        [0.0, 0.16, 0.112, 0.0],
        [0.27, 0.2, 0.138, 0.008],
        [0.37, 0.205, 0.122, 0.002],
        [0.425, 0.165, 0.098, -0.002],
        [0.455, 0.085, 0.07, -0.005],
    ];
    let mut chest = mesh();
    chest.loft(cloth.tunic, 8, &ribs);
    chest.loft(cloth.trim, 6, &[[0.43, 0.11, 0.1, 0.004], [0.478, 0.078, 0.074, -0.004]]);
    chest
}

fn chest_with_pack(cloth: &Cloth) -> Mesh {
    let pack = [[0.08, 0.15, 0.07, -0.17], [0.2, 0.17, 0.095, -0.185], [0.35, 0.15, 0.075, -0.175]];
    let mut strap = mesh();
    strap.beam(cloth.leather, [0.11, 0.126, 0.2].into(), [0.11, 0.1, 0.42].into(), 0.04, 0.025);
    strap.beam(cloth.leather, [0.11, 0.11, 0.415].into(), [0.11, -0.14, 0.415].into(), 0.04, 0.04);
    let mut bedroll = mesh();
    bedroll.turned(
        cloth.trim,
        [0.0; 3],
        6,
        &[(0.0, -0.19), (0.06, -0.19), (0.06, 0.19), (0.0, 0.19)],
    );
    let across = Quat::from_rotation_arc(Vec3::Z, Vec3::X);
    let mut chest = chest(cloth);
    chest.loft(cloth.leather, 6, &pack).pair(&strap);
    chest.append(&bedroll, Affine3A::from_rotation_translation(across, [0.0, -0.18, 0.4].into()));
    chest
}

pub(super) fn chest_with_apron(cloth: &Cloth) -> Mesh {
    let mut chest = chest(cloth);
    let [bib, waist, hem] = [(0.09, 0.142, 0.33), (0.13, 0.14, 0.0), (0.16, 0.2, -0.42)];
    for ((w0, y0, z0), (w1, y1, z1)) in [(bib, waist), (waist, hem)] {
        chest.sheet(cloth.trim, &[[-w0, y0, z0], [w0, y0, z0], [w1, y1, z1], [-w1, y1, z1]]);
    }
    chest
}

pub(super) fn limb(material: Material, slices: &[(f32, f32)]) -> Mesh {
    let slices: Vec<_> = slices.iter().map(|&(z, radius)| [z, radius, radius, 0.0]).collect();
    let mut limb = mesh();
    limb.loft(material, 7, &slices);
    limb
}

fn arm(cloth: &Cloth) -> Mesh {
    limb(cloth.tunic, &[(-0.31, 0.052), (-0.06, 0.07), (0.005, 0.064), (0.045, 0.03)])
}

/// In the forearm's space.
pub(super) fn hand(cloth: &Cloth) -> Mesh {
    let slices =
        [[-0.345, 0.02, 0.03, 0.005], [-0.29, 0.034, 0.052, 0.005], [-0.22, 0.028, 0.032, 0.0]];
    let mut hand = mesh();
    hand.loft(cloth.skin, 6, &slices);
    hand
}

pub(super) fn forearm(cloth: &Cloth) -> Mesh {
    let mut forearm = limb(cloth.leather, &[(-0.23, 0.04), (-0.11, 0.052)]);
    forearm.put(&limb(cloth.tunic, &[(-0.11, 0.047), (0.025, 0.052)]), [0.0; 3]);
    forearm.put(&hand(cloth), [0.0; 3]);
    forearm
}

fn thigh(cloth: &Cloth) -> Mesh {
    limb(cloth.trousers, &[(-0.46, 0.066), (-0.1, 0.094), (0.02, 0.085)])
}

/// Goes under a gown, so that a knee that shows through it has the gown's colour.
pub(super) fn draped_thigh(cloth: &Cloth) -> Mesh {
    limb(cloth.tunic, &[(-0.6, 0.125), (0.02, 0.085)])
}

pub(super) fn shin(cloth: &Cloth) -> Mesh {
    let mut shin = limb(cloth.trousers, &[(-0.12, 0.062), (0.03, 0.066)]);
    shin.put(&limb(cloth.leather, &[(-0.43, 0.052), (-0.17, 0.068), (-0.1, 0.08)]), [0.0; 3]);
    shin
}

fn foot(cloth: &Cloth) -> Mesh {
    let boot =
        [[-ANKLE_HEIGHT, 0.064, 0.15, 0.05], [-0.04, 0.062, 0.14, 0.048], [0.02, 0.05, 0.06, 0.0]];
    let mut foot = mesh();
    foot.loft(cloth.leather, 6, &boot);
    foot
}
