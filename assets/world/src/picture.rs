//! Pictures, with the mipmaps that the files lack.

use std::{fmt, iter, sync::LazyLock};

use dat::Pixels;
use types::DataId;

/// Whether a picture's alpha says where it shows, so that hidden texels must not tint its mipmaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Alpha {
    Ignored,
    Coverage,
}

type Recipe = Box<dyn FnOnce() -> Vec<Pixels> + Send>;

/// Eight bits a channel, top row first, with no sRGB decoding intended.
pub struct Image {
    levels: LazyLock<Vec<Pixels>, Recipe>,
    /// The palette that an indexed image names as its own.
    pub(crate) palette: Option<DataId>,
}

impl Image {
    /// # Panics
    /// When it is drawn, if `rgba` is not four bytes a pixel.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self::on_demand(None, Alpha::Ignored, move || Pixels { width, height, rgba })
    }

    /// Holds no pixels until they are first asked for.
    pub(crate) fn on_demand(
        palette: Option<DataId>,
        alpha: Alpha,
        pixels: impl FnOnce() -> Pixels + Send + 'static,
    ) -> Self {
        Self { levels: LazyLock::new(Box::new(move || mipmaps(pixels(), alpha))), palette }
    }

    /// The picture at full size, then at each half of that, down to one pixel.
    pub fn levels(&self) -> &[Pixels] {
        &self.levels
    }

    /// Red, green, blue and alpha.
    pub fn mean_colour(&self) -> [u8; 4] {
        self.levels[self.levels.len() - 1].rgba.as_chunks().0[0]
    }

    pub fn is_one_colour(&self) -> bool {
        let texels = self.levels[0].rgba.as_chunks::<4>().0;
        texels.iter().all(|texel| *texel == texels[0])
    }

    #[cfg(test)]
    pub(crate) fn holds_pixels(&self) -> bool {
        LazyLock::get(&self.levels).is_some()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").finish_non_exhaustive()
    }
}

fn mipmaps(full: Pixels, alpha: Alpha) -> Vec<Pixels> {
    let full =
        if full.rgba.is_empty() { Pixels { width: 1, height: 1, rgba: vec![0; 4] } } else { full };

    let next = |level: &Pixels| (level.width.max(level.height) > 1).then(|| halved(level, alpha));
    let kept_clean = |level| if alpha == Alpha::Coverage { bled(level) } else { level };
    iter::successors(Some(kept_clean(full)), |level| next(level).map(kept_clean)).collect()
}

/// Gives each hidden texel the colour of one beside it that shows. Filtering mixes the two, and
/// the files' hidden texels are black.
fn bled(mut level: Pixels) -> Pixels {
    let (width, texels) = (level.width as usize, level.rgba.as_chunks_mut::<4>().0);
    for at in 0..texels.len() {
        if texels[at][3] != 0 {
            continue;
        }
        let sides = [1, width, width - 1, width + 1]
            .into_iter()
            .flat_map(|step| [at + step, at.wrapping_sub(step)]);
        if let Some(&[red, green, blue, _]) =
            sides.filter_map(|side| texels.get(side)).find(|it| it[3] != 0)
        {
            texels[at] = [red, green, blue, 0];
        }
    }
    level
}

fn halved(level: &Pixels, alpha: Alpha) -> Pixels {
    let (width, height) = ((level.width / 2).max(1), (level.height / 2).max(1));
    let row = |y: u32| {
        let start = (y.min(level.height - 1) * level.width) as usize;
        &level.rgba.as_chunks::<4>().0[start..start + level.width as usize]
    };
    let mut texels = Vec::with_capacity((width * height) as usize);
    for y in 0..height {
        let pairs = row(2 * y).chunks(2).zip(row(2 * y + 1).chunks(2)).take(width as usize);
        texels.extend(pairs.map(|(upper, lower)| {
            let last = upper.len() - 1;
            mean([upper[0], upper[last], lower[0], lower[last]], alpha)
        }));
    }
    Pixels { width, height, rgba: texels.into_flattened() }
}

fn mean(texels: [[u8; 4]; 4], alpha: Alpha) -> [u8; 4] {
    let sum = |channel: usize| texels.iter().map(|texel| u32::from(texel[channel])).sum::<u32>();
    let mut mean = [0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8);
    let coverage = sum(3);
    if alpha == Alpha::Coverage && (1..4 * 255).contains(&coverage) {
        for (channel, mean) in mean[..3].iter_mut().enumerate() {
            let shown = texels.iter().map(|texel| u32::from(texel[channel]) * u32::from(texel[3]));
            *mean = (shown.sum::<u32>() / coverage) as u8;
        }
    }
    mean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_black_behind_a_leaf_does_not_darken_it_in_the_distance() {
        let (leaf, hidden) = ([0, 200, 0, 255], [0; 4]);
        let level = Pixels { width: 2, height: 1, rgba: [leaf, hidden].concat() };
        assert_eq!(halved(&level, Alpha::Coverage).rgba, [0, 200, 0, 128]);
        assert_eq!(halved(&level, Alpha::Ignored).rgba, [0, 100, 0, 128]);
    }

    #[test]
    fn odd_thin_and_empty_pictures_shrink_as_a_graphics_device_expects() {
        let sizes = |width: u32, height: u32| -> Vec<_> {
            let image = Image::new(width, height, vec![9; (4 * width * height) as usize]);
            image.levels().iter().map(|it| (it.width, it.height, it.rgba.len())).collect()
        };
        assert_eq!(sizes(1, 5), [(1, 5, 20), (1, 2, 8), (1, 1, 4)]);
        assert_eq!(sizes(0, 5), [(1, 1, 4)]);
    }

    #[test]
    fn a_cut_outs_edge_does_not_fade_to_black() {
        let (leaf, hidden) = ([0, 200, 0, 255], [0; 4]);
        let rgba = [leaf, hidden, hidden, hidden].concat();
        let image =
            Image::on_demand(None, Alpha::Coverage, || Pixels { width: 4, height: 1, rgba });
        assert_eq!(image.levels()[0].rgba[4..8], [0, 200, 0, 0]);
        assert_eq!(image.levels()[1].rgba[4..8], [0, 200, 0, 0]);
    }
}
