//! What pictures are drawn on: a window's frame, or an offscreen canvas that can be read back.

use image::RgbaImage;
use wgpu::TextureFormat;

use crate::{Gpu, GpuError};

/// Where to draw. The game's colours are raw bytes, so the format should not be sRGB.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub view: &'a wgpu::TextureView,
    pub format: TextureFormat,
    pub width: u32,
    pub height: u32,
}

/// An offscreen picture.
pub struct Canvas {
    gpu: Gpu,
    view: wgpu::TextureView,
}

impl Canvas {
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self, GpuError> {
        Self::like(gpu, [width, height], None)
    }

    /// It has that format, if that is one that can be read back.
    pub(crate) fn like(
        gpu: &Gpu,
        [width, height]: [u32; 2],
        format: Option<TextureFormat>,
    ) -> Result<Self, GpuError> {
        let format = format
            .filter(|&it| it == TextureFormat::Bgra8Unorm)
            .unwrap_or(TextureFormat::Rgba8Unorm);
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if ![width, height].iter().all(|side| (1..=limit).contains(side)) {
            return Err(GpuError::Size { width, height, limit });
        }
        let view = gpu.attachment([width, height], format, 1, wgpu::TextureUsages::COPY_SRC);
        Ok(Self { gpu: gpu.clone(), view })
    }

    pub fn target(&self) -> Target<'_> {
        let wgpu::Extent3d { width, height, .. } = self.view.texture().size();
        Target { view: &self.view, format: self.view.texture().format(), width, height }
    }

    /// Waits for the drawing submitted so far, and returns the picture.
    pub fn read(&self) -> Result<RgbaImage, GpuError> {
        let Target { width, height, format, .. } = self.target();
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.copy_to_buffer(stride);
        let failed = |cause: &dyn std::error::Error| GpuError::ReadBack(cause.to_string());

        let (mapped, outcome) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.send(result));
        self.gpu.finish()?;
        outcome.recv().map_err(|e| failed(&e))?.map_err(|e| failed(&e))?;
        let bytes = buffer.get_mapped_range(..).map_err(|e| failed(&e))?;

        let mut picture = RgbaImage::new(width, height);
        let rows = picture.chunks_exact_mut(4 * width as usize);
        for (row, padded) in rows.zip(bytes.chunks_exact(stride as usize)) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        if format == TextureFormat::Bgra8Unorm {
            picture.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(picture)
    }

    fn copy_to_buffer(&self, stride: u32) -> wgpu::Buffer {
        let texture = self.view.texture();
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size: u64::from(stride) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        buffer
    }
}
