//! The server's AdminEnvirons message: a fog laid over everything, or a sound.

use dat::Argb;
use world::snapshot::Sky;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Environs {
    Clear,
    Fog(ServerFog),
    /// A sound type in the interface table.
    Sound(u32),
}

impl Environs {
    pub(crate) fn from_wire(value: u32) -> Option<Self> {
        let fog = |colour, end, ambient, level| {
            Self::Fog(ServerFog { colour: Argb(colour), end, ambient: Argb(ambient), level })
        };
        Some(match value {
            0 => Self::Clear,
            1 => fog(0x96_0000, 50.0, 0x96_0000, 0.4),
            2 => fog(0x32_0096, 50.0, 0x32_0096, 0.3),
            3 => fog(0x64_6464, 30.0, 0x64_6464, 0.4),
            4 => fog(0x1E_6400, 50.0, 0x1E_6400, 0.3),
            5 | 6 => fog(0x00_0000, 40.0, 0x96_9696, 0.8),
            0x65..=0x72 => Self::Sound(value - 0x65 + 0x76),
            0x75..=0x7B => Self::Sound(value - 0x75 + 0x84),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ServerFog {
    colour: Argb,
    end: f32,
    ambient: Argb,
    level: f32,
}

impl ServerFog {
    pub(crate) fn lay_over(self, sky: &mut Sky) {
        (sky.fog_colour, sky.fog, sky.sky_fog) = (self.colour.rgb(), Some((0.0, self.end)), 1.0);
        (sky.ambient_colour, sky.ambient_level) = (self.ambient.rgb(), self.level);
    }
}
