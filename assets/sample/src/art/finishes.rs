//! The few surfaces that all items share, which is what makes them look alike.

use dat::RenderSurface;
use glam::{Vec2, vec2};
use types::DataId;

use super::{
    builder::AssetBuilder,
    dye::{COLOURS_IN_A_RUN, Dye},
    paint::courses,
};
use crate::mesh::Material;

#[derive(Clone, Copy)]
pub(super) struct Finishes {
    /// The item's main colour, the same in shadow, and the same as rings of mail.
    pub main: Material,
    pub dark: Material,
    pub mail: Material,
    pub wood: Material,
    pub leather: Material,
    pub steel: Material,
    pub brass: Material,
    pub linen: Material,
    pub red: Material,
    pub green: Material,
    pub glow: Material,
}

impl Finishes {
    /// For a model that is only ever of one colour.
    pub(super) fn fixed(builder: &mut AssetBuilder<'_>, dye: Dye) -> Self {
        let main = builder.flat(dye.colour());
        let dark = builder.flat((dye.colour() >> 1 & 0x7F7F7F) + (dye.colour() >> 2 & 0x3F3F3F));
        Self {
            main,
            dark,
            mail: dark,
            wood: builder.flat(0x9A6A3E),
            leather: builder.flat(0x5E3E28),
            steel: builder.flat(0xBCC4D0),
            brass: builder.flat(0xD4AC54),
            linen: builder.flat(0xECE2CA),
            red: builder.flat(0xC0302E),
            green: builder.flat(0x4C9C48),
            glow: builder.glowing(0x8CDCFF),
        }
    }

    /// The same, with its main colour taken from a run of a palette.
    pub(super) fn dyeable(self, builder: &mut AssetBuilder<'_>, palette: DataId, run: u8) -> Self {
        let first = u16::from(run) * COLOURS_IN_A_RUN as u16;
        let mut woven = |side, shade: fn(Vec2) -> u16| {
            let index = |uv| (first + shade(uv)).to_le_bytes();
            let texture = builder.texture(RenderSurface::INDEX16, side, palette, &index);
            builder.textured(texture, 0.09)
        };
        Self { main: woven(4, |_| 0), dark: woven(4, |_| 3), mail: woven(16, rings), ..self }
    }
}

fn rings(uv: Vec2) -> u16 {
    let from_middle = (courses(uv, 2, 2, 0).offset * vec2(1.0, 0.9)).length();
    if (0.22..0.47).contains(&from_middle) { 0 } else { 4 }
}
