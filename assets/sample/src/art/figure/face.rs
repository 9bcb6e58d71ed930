//! Paints eyes, cheeks and mouths. As in the retail files, a face is three textures, one above
//! another, and each can be swapped on its own. Lengths are in metres from the head's joint.

use dat::RenderSurface;
use glam::{Vec2, vec2};
use types::DataId;

use super::body::{INK, IRIS, LIPS, LOCKS, SKIN, WHITE, index};
use crate::{art::builder::AssetBuilder, mesh::Material, random::chance};

/// The heights at which the mouth's, the cheeks' and the eyes' textures begin, and the last ends.
pub(super) const LEVELS: [f32; 4] = [0.035, 0.1, 0.14, 0.21];
pub(super) const WIDTH: f32 = 0.2;
const SIDE: u32 = 128;

/// A run of the palette, and a shade of it.
type Colour = (u8, u8);

pub(super) trait Feature {
    /// Which of the three textures it is, from the chin up.
    const BAND: usize;

    /// `None` is bare skin.
    fn colour(&self, at: Vec2) -> Option<Colour>;

    fn paint(&self, builder: &mut AssetBuilder<'_>, palette: DataId) -> DataId {
        let (bottom, top) = (LEVELS[Self::BAND], LEVELS[Self::BAND + 1]);
        builder.texture(RenderSurface::INDEX16, SIDE, palette, &|uv| {
            let at = vec2((uv.x - 0.5) * WIDTH, top - uv.y * (top - bottom));
            let (run, shade) = self.colour(at).unwrap_or((SKIN, 0));
            index(run, shade).to_le_bytes()
        })
    }
}

/// The face that the head's model has, from the chin up.
pub(super) struct Face {
    pub textures: [DataId; 3],
    pub materials: [Material; 3],
}

impl Face {
    pub(super) fn plain(builder: &mut AssetBuilder<'_>, palette: DataId) -> Self {
        let textures = [
            MENS_MOUTHS[0].paint(builder, palette),
            Cheeks::Plain.paint(builder, palette),
            MENS_EYES[0].paint(builder, palette),
        ];
        Self { textures, materials: textures.map(|texture| builder.textured(texture, WIDTH)) }
    }
}

pub(super) struct Eyes {
    /// From the middle to the upper lid.
    height: f32,
    /// How much the outer corner rises.
    tilt: f32,
    lashes: f32,
    brow: f32,
    /// How much the brow's outer end rises.
    frown: f32,
}

const fn eyes(height: f32, tilt: f32, lashes: f32, brow: f32, frown: f32) -> Eyes {
    Eyes { height, tilt, lashes, brow, frown }
}

pub(super) const MENS_EYES: [Eyes; 5] = [
    eyes(0.0095, 0.0, 0.002, 0.0046, 0.0),
    eyes(0.0065, 0.06, 0.0025, 0.006, 0.26),
    eyes(0.013, 0.0, 0.002, 0.0036, -0.12),
    eyes(0.0075, -0.12, 0.0035, 0.0066, -0.2),
    eyes(0.008, 0.22, 0.002, 0.0034, 0.16),
];
pub(super) const WOMENS_EYES: [Eyes; 5] = [
    eyes(0.0115, 0.08, 0.004, 0.0026, 0.0),
    eyes(0.008, 0.24, 0.0044, 0.0024, 0.2),
    eyes(0.014, 0.0, 0.0034, 0.002, -0.1),
    eyes(0.009, -0.08, 0.005, 0.0034, -0.14),
    eyes(0.0075, 0.06, 0.003, 0.004, 0.26),
];

impl Feature for Eyes {
    const BAND: usize = 2;

    fn colour(&self, at: Vec2) -> Option<Colour> {
        let Vec2 { x, y } = vec2(at.x.abs() - 0.043, at.y - 0.16);
        let arch = |half_width: f32| 1.0 - (x / half_width).powi(2);
        let (rise, lid) = (y - self.tilt * x, self.height * arch(0.021));
        let from_brow = y - 0.024 - self.frown * x - 0.005 * arch(0.026);
        if (-0.8 * lid..lid).contains(&rise) {
            let glint = vec2(x * at.x.signum() - 0.0035, y - 0.004);
            Some(match vec2(x + 0.001, y - 0.001).length() {
                _ if glint.length() < 0.002 => (WHITE, 0),
                ..0.0042 => (INK, 0),
                ..0.0088 => (IRIS, 0),
                ..0.0102 => (IRIS, 4),
                _ => (WHITE, 0),
            })
        } else if (-0.021..0.021 + self.lashes).contains(&x)
            && (0.0..self.lashes).contains(&(rise - lid))
        {
            Some((INK, 0))
        } else if from_brow.abs() < self.brow * arch(0.027).max(0.0).powf(0.3) {
            Some((LOCKS, 2))
        } else {
            (rise.abs() < lid + 0.003 && lid > 0.0).then_some((SKIN, 1))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cheeks {
    Plain,
    Freckled,
    Lined,
    Scarred,
    Painted,
}

impl Feature for Cheeks {
    const BAND: usize = 1;

    fn colour(&self, at: Vec2) -> Option<Colour> {
        let Vec2 { x, y } = vec2(at.x.abs() - 0.052, at.y - 0.122);
        match self {
            Self::Plain => None,
            Self::Freckled => {
                let cell = (at / 0.0032).floor();
                let is_near = vec2(x / 2.2, y).length() < 0.013;
                (is_near && chance(cell.x as i32, cell.y as i32, 7) < 0.2).then_some((SKIN, 3))
            }
            Self::Lined => ((x + 0.02 + 0.7 * y).abs() < 0.0018 && y < 0.004).then_some((SKIN, 2)),
            Self::Scarred => {
                let is_cut = (x - 0.5 * y).abs() < 0.003 * (1.0 - (y / 0.018).powi(2));
                (is_cut && at.x > 0.0).then_some((LIPS, 1))
            }
            Self::Painted => {
                let from_stripe = ((y - 0.12 * x).abs() - 0.007).abs();
                (x.abs() < 0.022 && from_stripe < 0.003).then_some((WHITE, 0))
            }
        }
    }
}

pub(super) struct Mouth {
    half_width: f32,
    lips: f32,
    /// How far the corners rise.
    smile: f32,
    moustache: f32,
}

const fn mouth(half_width: f32, lips: f32, smile: f32, moustache: f32) -> Mouth {
    Mouth { half_width, lips, smile, moustache }
}

pub(super) const MENS_MOUTHS: [Mouth; 5] = [
    mouth(0.027, 0.0044, 0.003, 0.0),
    mouth(0.033, 0.005, 0.009, 0.0),
    mouth(0.025, 0.0036, -0.004, 0.0),
    mouth(0.026, 0.0044, 0.002, 0.009),
    mouth(0.028, 0.005, 0.0, 0.015),
];
pub(super) const WOMENS_MOUTHS: [Mouth; 5] = [
    mouth(0.024, 0.0075, 0.004, 0.0),
    mouth(0.03, 0.007, 0.009, 0.0),
    mouth(0.018, 0.008, 0.001, 0.0),
    mouth(0.027, 0.0105, 0.002, 0.0),
    mouth(0.025, 0.005, -0.002, 0.0),
];

impl Feature for Mouth {
    const BAND: usize = 0;

    fn colour(&self, at: Vec2) -> Option<Colour> {
        let out = (at.x / self.half_width).powi(2);
        let rise = at.y - 0.076 - self.smile * out;
        let above_lip = at.y - 0.083 + 0.5 * self.moustache * out;
        if (0.0..self.moustache * (1.0 - 0.45 * out)).contains(&above_lip) {
            Some((LOCKS, 1))
        } else if out < 1.0 && rise.abs() < 0.0011 {
            Some((LIPS, 5))
        } else {
            let lip = self.lips * (1.0 - out);
            (-lip..0.75 * lip).contains(&rise).then_some((LIPS, u8::from(rise > 0.0)))
        }
    }
}
