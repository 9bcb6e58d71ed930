//! Puts egui's shapes on the graphics device, over whatever the scene drew.

use egui_wgpu::{RendererOptions, ScreenDescriptor};
use scene::{Gpu, GpuError, Target};

/// An egui context and the textures that it has uploaded: neither is any use without the other.
pub(crate) struct Painter {
    pub(crate) egui: egui::Context,
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
    shapes: Vec<egui::epaint::ClippedShape>,
    pixels_per_point: f32,
    /// Textures that the shapes of the last pass may still use.
    retired: Vec<egui::TextureId>,
}

impl Painter {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let renderer = || egui_wgpu::Renderer::new(&gpu.device, format, RendererOptions::default());
        Ok(Self {
            egui: ui::context(),
            gpu: gpu.clone(),
            renderer: gpu.attempt(renderer)?,
            shapes: Vec::new(),
            pixels_per_point: 1.0,
            retired: Vec::new(),
        })
    }

    /// Lays out the panels and has them react to `input`. Nothing is drawn until [`Self::paint`].
    pub(crate) fn pass(
        &mut self,
        input: egui::RawInput,
        mut show: impl FnMut(&egui::Context),
    ) -> egui::PlatformOutput {
        let mut output = self.egui.run_ui(input, |ui| show(ui.ctx()));
        self.retired.drain(..).for_each(|id| self.renderer.free_texture(&id));
        self.retired.extend(output.textures_delta.free.drain());
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, &delta);
            }
        }
        (self.shapes, self.pixels_per_point) = (output.shapes, output.pixels_per_point);
        output.platform_output
    }

    /// Draws the last pass.
    pub(crate) fn paint(&mut self, target: &Target) -> Result<(), GpuError> {
        self.gpu.clone().attempt(|| self.submit(target))
    }

    fn submit(&mut self, target: &Target) {
        let Gpu { device, queue, .. } = &self.gpu;
        let meshes = self.egui.tessellate(std::mem::take(&mut self.shapes), self.pixels_per_point);
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width, target.height],
            pixels_per_point: self.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panels"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
