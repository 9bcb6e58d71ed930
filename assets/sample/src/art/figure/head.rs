//! Skulls, ears and noses.

use std::f32::consts::TAU;

use glam::{Vec2, vec2, vec3};

use super::{
    body::Cloth,
    face::{Cheeks, Face, LEVELS, WIDTH},
};
use crate::mesh::{Corner, Mesh, Sides, Slice, mesh};

/// As many as hair and hats have. The first three have the face on them.
const SIDES: u8 = 8;

#[derive(Clone, Copy)]
pub(super) struct Head {
    /// Half the width at the chin, and at the jaw.
    chin: f32,
    jaw: f32,
    has_pointed_ears: bool,
}

pub(super) const MAN: Head = Head { chin: 0.06, jaw: 0.097, has_pointed_ears: false };
pub(super) const WOMAN: Head = Head { chin: 0.036, jaw: 0.088, has_pointed_ears: false };

impl Head {
    pub(super) fn with_pointed_ears(self) -> Self {
        Self { has_pointed_ears: true, ..self }
    }

    pub(super) fn mesh(self, cloth: &Cloth, face: &Face) -> Mesh {
        let skull: [Slice; 6] = [
            [LEVELS[0], self.chin, 0.06, 0.03],
            [LEVELS[1], self.jaw, 0.1, 0.012],
            [LEVELS[2], 0.102, 0.107, 0.008],
            [LEVELS[3], 0.104, 0.112, 0.004],
            [0.26, 0.082, 0.092, 0.0],
            [0.285, 0.0, 0.0, 0.0],
        ];
        let mut head = mesh();
        for (band, (&low, &high)) in skull.iter().zip(&skull[1..]).enumerate() {
            for side in 0..SIDES {
                let painted = face.materials.get(band).filter(|_| side < 3);
                let quad = [(low, side), (low, side + 1), (high, side + 1), (high, side)];
                let corners = quad.map(|(slice, side)| corner(slice, side, [low[0], high[0]]));
                head.mapped(*painted.unwrap_or(&cloth.skin), &corners, Sides::Front);
            }
        }
        let mut ear = mesh();
        ear.lump(cloth.skin, [0.1, 0.012, 0.15], [0.014, 0.018, 0.028], 4);
        if self.has_pointed_ears {
            ear.pole(cloth.skin, [[0.098, 0.014, 0.145], [0.175, -0.02, 0.215]], [0.024, 0.0], 4);
        }
        head.loft(cloth.skin, SIDES.into(), &[[0.026, 0.03, 0.04, 0.03], skull[0]])
            .pole(cloth.skin, [[0.0, 0.0, -0.04], [0.0, 0.008, 0.08]], [0.052, 0.048], 6)
            .pair(&ear);
        head
    }
}

/// Lit as if the head were round, so that no edge runs through an eye.
fn corner([z, width, depth, forward]: Slice, side: u8, [bottom, top]: [f32; 2]) -> Corner {
    let around = Vec2::from_angle(TAU * (f32::from(side % SIDES) + 0.5) / f32::from(SIDES));
    let position = vec3(around.x * width, around.y * depth + forward, z);
    Corner {
        position,
        normal: ((position - vec3(0.0, 0.0, 0.14)) * vec3(1.0, 1.0, 0.5)).normalize(),
        uv: vec2(0.5 + position.x / WIDTH, (top - z) / (top - bottom)),
    }
}

pub(super) struct Nose {
    half_width: f32,
    /// How far it stands out from the face, and the height of its tip.
    length: f32,
    tip: f32,
    pub cheeks: Cheeks,
}

pub(super) const NOSES: [Nose; 5] = [
    Nose { half_width: 0.016, length: 0.022, tip: 0.118, cheeks: Cheeks::Plain },
    Nose { half_width: 0.014, length: 0.017, tip: 0.126, cheeks: Cheeks::Freckled },
    Nose { half_width: 0.015, length: 0.036, tip: 0.11, cheeks: Cheeks::Lined },
    Nose { half_width: 0.025, length: 0.024, tip: 0.116, cheeks: Cheeks::Scarred },
    Nose { half_width: 0.02, length: 0.016, tip: 0.116, cheeks: Cheeks::Painted },
];

impl Nose {
    pub(super) fn mesh(&self, cloth: &Cloth) -> Mesh {
        let (bridge, tip) = (vec3(0.0, 0.106, 0.168), vec3(0.0, 0.105 + self.length, self.tip));
        let wing = vec3(self.half_width, 0.104, self.tip - 0.004);
        let base = vec3(0.0, 0.104, self.tip - 0.012);
        let mut side = mesh();
        side.face(cloth.skin, &[bridge, wing, tip]).face(cloth.skin, &[wing, base, tip]);
        let mut nose = mesh();
        nose.pair(&side);
        nose
    }
}
