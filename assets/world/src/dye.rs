//! A palette with ranges of other palettes laid over it.

use std::sync::Arc;

use dat::{Argb, Palette};
use types::{DataId, PaletteRange};

/// Palette ranges are counted in runs of this many colours.
pub(crate) const COLORS_IN_A_RUN: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Dye {
    pub(crate) base: DataId,
    pub(crate) ranges: Arc<[PaletteRange]>,
}

impl Dye {
    pub(crate) fn colors(&self, read: impl Fn(DataId) -> Option<Palette>) -> Option<Vec<Argb>> {
        let mut colors = read(self.base)?.colors;
        for range in self.ranges.iter() {
            let Some(source) = read(range.palette) else { continue };
            let runs = if range.length == 0 { 256 } else { usize::from(range.length) };
            let pairs = colors.iter_mut().zip(source.colors);
            let skipped = COLORS_IN_A_RUN * usize::from(range.offset);
            pairs
                .skip(skipped)
                .take(COLORS_IN_A_RUN * runs)
                .for_each(|(ours, theirs)| *ours = theirs);
        }
        Some(colors)
    }
}
