//! What each graphics preset pays for.

use config::{Graphics, GraphicsPreset};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quality {
    pub(crate) samples: u32,
    pub(crate) anisotropy: u16,
    pub(crate) mipmap_filter: wgpu::MipmapFilterMode,
    pub(crate) shadows: Option<Shadows>,
    /// Darker corners, bloom and tone mapping.
    pub(crate) is_graded: bool,
    /// How far grass is drawn, in metres, and the share of its blades that are.
    pub(crate) grass: Option<(f32, f32)>,
    /// The farthest that land is drawn, in metres.
    pub(crate) horizon: f32,
    /// A prop is drawn out to this many times its own radius.
    pub(crate) radii_in_view: f32,
    /// Nothing but walls is drawn in a room that shows in a smaller share of the screen than this.
    pub(crate) smallest_window: f32,
    /// Multiplies distances when a level of detail is chosen.
    pub(crate) coarseness: f32,
    /// Raindrops or snowflakes around the eye in the heaviest fall.
    pub(crate) drops: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shadows {
    pub(crate) texels: u32,
    /// Half the width of the ground that each cascade covers, in metres, widest first.
    pub(crate) reaches: &'static [f32],
}

impl Quality {
    const LOW: Self = Self {
        samples: 1,
        anisotropy: 1,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        shadows: None,
        is_graded: false,
        grass: Some((15.0, 0.3)),
        horizon: 768.0,
        radii_in_view: 70.0,
        smallest_window: 0.003,
        coarseness: 1.5,
        drops: 2500,
    };

    const MEDIUM: Self = Self {
        samples: 1,
        anisotropy: 4,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        shadows: Some(Shadows { texels: 2048, reaches: &[70.0, 16.0] }),
        is_graded: true,
        grass: Some((36.0, 0.8)),
        horizon: f32::INFINITY,
        radii_in_view: 150.0,
        smallest_window: 0.0003,
        coarseness: 1.0,
        drops: 4000,
    };

    const HIGH: Self = Self {
        samples: 4,
        anisotropy: 16,
        shadows: Some(Shadows { texels: 2048, reaches: &[150.0, 45.0, 13.0] }),
        grass: Some((60.0, 1.0)),
        radii_in_view: 400.0,
        drops: 6000,
        ..Self::MEDIUM
    };

    /// From the one that needs least memory.
    const ALL: [Self; 3] = [Self::LOW, Self::MEDIUM, Self::HIGH];

    pub(crate) fn of(graphics: &Graphics, is_software: bool, limit: PresetLimit) -> Self {
        let most = Self::ALL[limit.rank(graphics.preset, is_software)];
        Self {
            shadows: most.shadows.filter(|_| graphics.shadows),
            is_graded: most.is_graded && graphics.grading && !graphics.classic,
            grass: most.grass.filter(|_| graphics.grass && !graphics.classic),
            ..most
        }
    }
}

/// The highest preset that the device may still have the memory for. The default is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PresetLimit(Option<usize>);

impl PresetLimit {
    /// The limit to start afresh with, once memory has run out under this one. `None` if this was
    /// already the lowest.
    pub fn lowered(self, preset: GraphicsPreset, is_software: bool) -> Option<Self> {
        let lowered = Self(Some(self.rank(preset, is_software).saturating_sub(1)));
        (lowered != self).then_some(lowered)
    }

    fn rank(self, preset: GraphicsPreset, is_software: bool) -> usize {
        let wanted = match preset {
            GraphicsPreset::Auto if is_software => 0,
            GraphicsPreset::Low => 0,
            GraphicsPreset::Medium => 1,
            GraphicsPreset::Auto | GraphicsPreset::High => 2,
        };
        self.0.map_or(wanted, |limit| limit.min(wanted))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_want_of_memory_costs_one_preset_until_none_is_left() {
        let tried = |preset| {
            let limits = std::iter::successors(Some(PresetLimit::default()), |limit| {
                limit.lowered(preset, false)
            });
            limits
                .map(|limit| Quality::of(&Graphics { preset, ..Default::default() }, false, limit))
                .collect::<Vec<_>>()
        };
        assert_eq!(tried(GraphicsPreset::Auto), [Quality::HIGH, Quality::MEDIUM, Quality::LOW]);
        assert_eq!(tried(GraphicsPreset::Low), [Quality::LOW; 2]);
    }
}
