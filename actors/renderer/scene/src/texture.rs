//! Copies images to the graphics device.

use dat::Pixels;
use image::{ImageBuffer, Rgba, imageops};
use world::Image;

use crate::Gpu;

pub(crate) fn upload(gpu: &Gpu, image: &Image) -> wgpu::TextureView {
    let limit = gpu.device.limits().max_texture_dimension_2d;
    let levels = image.levels();
    let levels = &levels[levels.partition_point(|level| longer_side(level) > limit)..];
    let texture = create(gpu, [levels[0].width, levels[0].height], 1);
    fill(gpu, &texture, 0, levels);
    texture.create_view(&Default::default())
}

/// Makes an array of square layers, as large as the largest image but at most `largest`.
pub(crate) fn upload_array(gpu: &Gpu, images: &[&Image], largest: u32) -> wgpu::TextureView {
    let sides = images.iter().map(|image| longer_side(&image.levels()[0]));
    let side = sides.max().unwrap_or(1).min(largest);
    // OpenGL takes one layer for a plain texture, and a multiple of six for cube maps.
    let wanted = images.len().clamp(2, usize::from(u8::MAX)) as u32;
    let layers = wanted + u32::from(wanted.is_multiple_of(6));
    let texture = create(gpu, [side; 2], layers);
    for (layer, image) in (0..layers).zip(images) {
        let levels = image.levels();
        match levels.iter().position(|level| [level.width, level.height] == [side; 2]) {
            Some(first) => fill(gpu, &texture, layer, &levels[first..]),
            None => fill(gpu, &texture, layer, stretched(&levels[0], side).levels()),
        }
    }
    texture.create_view(&Default::default())
}

fn longer_side(level: &Pixels) -> u32 {
    level.width.max(level.height)
}

fn stretched(Pixels { width, height, rgba }: &Pixels, side: u32) -> Image {
    let pixels = ImageBuffer::<Rgba<u8>, _>::from_raw(*width, *height, &rgba[..]);
    let pixels = pixels.expect("an image has four bytes a pixel");
    Image::new(side, side, imageops::resize(&pixels, side, side, imageops::Triangle).into_raw())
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

fn fill(gpu: &Gpu, texture: &wgpu::Texture, layer: u32, levels: &[Pixels]) {
    let origin = wgpu::Origin3d { z: layer, ..wgpu::Origin3d::ZERO };
    for (mip_level, &Pixels { width, height, ref rgba }) in (0..).zip(levels) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            rgba,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
}
