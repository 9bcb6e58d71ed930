//! Copies images to the graphics device, with the mipmaps that the files lack.

use std::borrow::Cow;

use image::{ImageBuffer, Rgba, imageops};
use world::Image;

use crate::Gpu;

/// Whether an image's alpha says where it shows, so that hidden texels must not tint its mipmaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Alpha {
    Ignored,
    Coverage,
}

pub(crate) fn upload(gpu: &Gpu, image: &Image, alpha: Alpha) -> wgpu::TextureView {
    let limit = gpu.device.limits().max_texture_dimension_2d;
    let texture = create(gpu, [image.width, image.height].map(|side| side.clamp(1, limit)), 1);
    fill(gpu, &texture, 0, image, alpha);
    texture.create_view(&Default::default())
}

/// Makes an array of square layers, as large as the largest image but at most `largest`.
pub(crate) fn upload_array(gpu: &Gpu, images: &[&Image], largest: u32) -> wgpu::TextureView {
    let side = images.iter().map(|image| image.width.max(image.height)).max().unwrap_or(1);
    // OpenGL takes one layer for a plain texture, and a multiple of six for cube maps.
    let wanted = images.len().clamp(2, usize::from(u8::MAX)) as u32;
    let layers = wanted + u32::from(wanted.is_multiple_of(6));
    let texture = create(gpu, [side.clamp(1, largest); 2], layers);
    for (layer, image) in (0..layers).zip(images) {
        fill(gpu, &texture, layer, image, Alpha::Ignored);
    }
    texture.create_view(&Default::default())
}

fn create(gpu: &Gpu, [width, height]: [u32; 2], layers: u32) -> wgpu::Texture {
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: layers };
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: size.max_mips(wgpu::TextureDimension::D2),
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

fn fill(gpu: &Gpu, texture: &wgpu::Texture, layer: u32, image: &Image, alpha: Alpha) {
    let Some(mut level) = Level::fitted(image, texture.width(), texture.height()) else { return };
    for mip_level in 0..texture.mip_level_count() {
        let origin = wgpu::Origin3d { z: layer, ..wgpu::Origin3d::ZERO };
        let Level { width, height, .. } = level;
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            &level.rgba,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        level = level.halved(alpha);
    }
}

struct Level<'a> {
    width: u32,
    height: u32,
    rgba: Cow<'a, [u8]>,
}

impl<'a> Level<'a> {
    fn fitted(image: &'a Image, width: u32, height: u32) -> Option<Self> {
        let pixels = ImageBuffer::<Rgba<u8>, _>::from_raw(image.width, image.height, &*image.rgba)?;
        let rgba = if pixels.dimensions() == (width, height) {
            Cow::Borrowed(&*image.rgba)
        } else {
            imageops::resize(&pixels, width, height, imageops::Triangle).into_raw().into()
        };
        Some(Self { width, height, rgba })
    }

    fn halved(&self, alpha: Alpha) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let row = |y: u32| {
            let start = (y.min(self.height - 1) * self.width) as usize;
            &self.rgba.as_chunks::<4>().0[start..start + self.width as usize]
        };
        let mut texels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            let pairs = row(2 * y).chunks(2).zip(row(2 * y + 1).chunks(2)).take(width as usize);
            texels.extend(pairs.map(|(upper, lower)| {
                let last = upper.len() - 1;
                mean([upper[0], upper[last], lower[0], lower[last]], alpha)
            }));
        }
        Self { width, height, rgba: texels.into_flattened().into() }
    }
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
        let level = Level { width: 2, height: 1, rgba: [leaf, hidden].concat().into() };
        assert_eq!(*level.halved(Alpha::Coverage).rgba, [0, 200, 0, 128]);
        assert_eq!(*level.halved(Alpha::Ignored).rgba, [0, 100, 0, 128]);
    }

    #[test]
    fn odd_and_thin_images_shrink_as_the_device_expects() {
        let level = Level { width: 1, height: 5, rgba: vec![9; 20].into() }.halved(Alpha::Ignored);
        assert_eq!((level.width, level.height, &*level.rgba), (1, 2, &[9; 8][..]));
    }
}
