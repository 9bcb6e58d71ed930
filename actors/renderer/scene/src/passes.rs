//! Carries out a plan on the graphics device: a pass for each shadow map, then one for the picture.

use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::{
    Gpu, Target,
    bindings::{Layouts, Samplers, bind},
    pipelines::{Output, Pipelines, SHADOW_FORMAT},
    plan::{Draw, Plan},
    quality::Quality,
    uniforms::Uniforms,
};

/// The GPU buffers and bind groups of one of a plan's views.
struct ViewSlot {
    uniforms: wgpu::Buffer,
    shadow_map: wgpu::TextureView,
    lit: wgpu::BindGroup,
    /// Without the shadow map, which cannot be read while it is drawn.
    casting: wgpu::BindGroup,
}

struct Attachments {
    size: [u32; 2],
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

pub(crate) struct Passes {
    gpu: Gpu,
    layouts: Layouts,
    samplers: Samplers,
    shadow_texels: u32,
    pipelines: Pipelines,
    slots: Vec<ViewSlot>,
    attachments: Option<Attachments>,
    instances: Stream,
    corners: Stream,
}

impl Passes {
    pub(crate) fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        samplers: &Samplers,
        quality: &Quality,
        color: wgpu::TextureFormat,
    ) -> Self {
        let has_float_depth = gpu.device.features().contains(wgpu::Features::DEPTH32FLOAT_STENCIL8);
        // A software renderer pays for every byte, and the float format is twice the size.
        let depth = if has_float_depth && !gpu.is_software() {
            wgpu::TextureFormat::Depth32FloatStencil8
        } else {
            wgpu::TextureFormat::Depth24PlusStencil8
        };
        let can_multisample = [color, depth].iter().all(|&format| {
            let features = gpu.adapter.get_texture_format_features(format);
            features.flags.sample_count_supported(quality.samples)
        });
        let samples = if can_multisample { quality.samples } else { 1 };
        let output = Output { color, depth, samples, shadows: quality.shadows.is_some() };
        let largest = gpu.device.limits().max_texture_dimension_2d;
        Self {
            gpu: gpu.clone(),
            layouts: layouts.clone(),
            samplers: samplers.clone(),
            shadow_texels: quality.shadows.map_or(1, |shadows| shadows.texels.min(largest)),
            pipelines: Pipelines::new(gpu, layouts, output),
            slots: Vec::new(),
            attachments: None,
            instances: Stream::new(gpu, 0),
            corners: Stream::new(gpu, 0),
        }
    }

    pub(crate) fn color_format(&self) -> wgpu::TextureFormat {
        self.pipelines.output().color
    }

    /// Compiles what a plan needs, without drawing it.
    pub(crate) fn compile_pipelines(&mut self, plan: &Plan) {
        plan.every_draw().for_each(|draw| _ = self.pipelines.get(draw.style));
    }

    pub(crate) fn encode(&mut self, plan: &Plan, target: &Target) -> wgpu::CommandBuffer {
        self.instances.write(&self.gpu, bytemuck::cast_slice(&plan.instances));
        self.corners.write(&self.gpu, bytemuck::cast_slice(&plan.corners));
        while self.slots.len() < plan.views.len() {
            self.slots.push(self.slot());
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for (index, view) in plan.views.iter().enumerate() {
            let slot = &self.slots[index];
            self.gpu.queue.write_buffer(&slot.uniforms, 0, bytemuck::bytes_of(&*view.uniforms));
            if let Some(casters) = &view.casters {
                let pass = shadow_pass(&mut encoder, &slot.shadow_map);
                self.record(pass, casters, |slot| &slot.casting);
            }
        }
        let pass = picture_pass(&mut encoder, plan, target, self.attachments(target));
        self.record(pass, &plan.draws, |slot| &slot.lit);
        encoder.finish()
    }

    /// Sets only what differs from one draw to the next.
    fn record(
        &mut self,
        mut pass: wgpu::RenderPass,
        draws: &[Draw],
        bindings: fn(&ViewSlot) -> &wgpu::BindGroup,
    ) {
        pass.set_vertex_buffer(1, self.instances.0.slice(..));
        let (mut style, mut view, mut level) = (None, None, None);
        let (mut vertices, mut material) = (None, None);
        for draw in draws {
            if changes(&mut style, draw.style) {
                pass.set_pipeline(self.pipelines.get(draw.style));
            }
            if changes(&mut view, draw.view) {
                pass.set_bind_group(0, bindings(&self.slots[draw.view]), &[]);
            }
            if changes(&mut level, draw.level) {
                pass.set_stencil_reference(draw.level);
            }
            let Some((page, bound)) = &draw.mesh else {
                if changes(&mut vertices, &self.corners.0) {
                    pass.set_vertex_buffer(0, self.corners.0.slice(..));
                }
                pass.draw(draw.range.clone(), 0..1);
                continue;
            };
            if changes(&mut vertices, page) {
                pass.set_vertex_buffer(0, page.slice(..));
                pass.set_index_buffer(page.slice(..), wgpu::IndexFormat::Uint32);
            }
            if changes(&mut material, bound) {
                pass.set_bind_group(1, bound, &[]);
            }
            pass.draw_indexed(draw.range.clone(), 0, draw.instances.clone());
        }
    }

    fn slot(&self) -> ViewSlot {
        let uniforms = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("view"),
            size: size_of::<Uniforms>() as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let [shadow_map, no_map] = [self.shadow_texels, 1].map(|side| {
            self.gpu.attachment([side; 2], SHADOW_FORMAT, 1, TextureUsages::TEXTURE_BINDING)
        });
        let [lit, casting] = [&shadow_map, &no_map].map(|map| {
            let resources = [
                uniforms.as_entire_binding(),
                BindingResource::TextureView(map),
                BindingResource::Sampler(&self.samplers.shadow),
            ];
            bind(&self.gpu, &self.layouts.view, resources)
        });
        ViewSlot { uniforms, shadow_map, lit, casting }
    }

    fn attachments(&mut self, target: &Target) -> &Attachments {
        let size = [target.width, target.height];
        let Output { color, depth, samples, .. } = self.pipelines.output();
        let make = |format| self.gpu.attachment(size, format, samples, TextureUsages::empty());
        self.attachments.take_if(|attachments| attachments.size != size);
        self.attachments.get_or_insert_with(|| Attachments {
            size,
            depth: make(depth),
            multisampled: (samples > 1).then(|| make(color)),
        })
    }
}

fn changes<T: Copy + PartialEq>(current: &mut Option<T>, wanted: T) -> bool {
    current.replace(wanted) != Some(wanted)
}

fn cleared<T>(to: T, store: wgpu::StoreOp) -> wgpu::Operations<T> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(to), store }
}

fn shadow_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    map: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("shadows"),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: map,
            depth_ops: Some(cleared(0.0, wgpu::StoreOp::Store)),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn picture_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    plan: &Plan,
    target: &Target,
    attachments: &Attachments,
) -> wgpu::RenderPass<'e> {
    let [r, g, b] = plan.background.to_array().map(f64::from);
    let (view, resolve_target, store) = match &attachments.multisampled {
        Some(samples) => (samples, Some(target.view), wgpu::StoreOp::Discard),
        None => (target.view, None, wgpu::StoreOp::Store),
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: cleared(wgpu::Color { r, g, b, a: 1.0 }, store),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &attachments.depth,
            depth_ops: Some(cleared(0.0, wgpu::StoreOp::Discard)),
            stencil_ops: Some(cleared(plan.first_level, wgpu::StoreOp::Discard)),
        }),
        ..Default::default()
    })
}

/// A vertex buffer that is written afresh each frame, and grows to fit.
struct Stream(wgpu::Buffer);

impl Stream {
    const SMALLEST: usize = 1 << 16;

    fn new(gpu: &Gpu, bytes: usize) -> Self {
        Self(gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("stream"),
            size: bytes.max(Self::SMALLEST).next_power_of_two() as u64,
            usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        if bytes.len() as u64 > self.0.size() {
            *self = Self::new(gpu, bytes.len());
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }
}
