//! Carries out a plan on the graphics device: a pass for each shadow map, one for the scene, then its grading.

use wgpu::{BufferUsages, TextureUsages, util::DrawIndexedIndirectArgs};

use crate::{
    Gpu, Target,
    bindings::{Layouts, Samplers},
    grading::{self, Grading},
    pipelines::{Output, Pipelines},
    plan::{Draw, Plan},
    quality::{Quality, Shadows},
    shadow_map::ViewSlot,
};

struct Attachments {
    size: [u32; 2],
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

pub(crate) struct Passes {
    gpu: Gpu,
    layouts: Layouts,
    samplers: Samplers,
    shadows: Option<Shadows>,
    pub(crate) target_format: wgpu::TextureFormat,
    pub(crate) pipelines: Pipelines,
    grading: Option<Grading>,
    /// Each draw's ranges, where the device can draw a list of them in one call.
    lists: Option<Stream>,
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
        target_format: wgpu::TextureFormat,
    ) -> Self {
        let color = if quality.is_graded { grading::SCENE_FORMAT } else { target_format };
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
        let output = Output {
            color,
            depth,
            samples,
            shadows: quality.shadows.is_some(),
            is_graded: quality.is_graded,
        };
        Self {
            gpu: gpu.clone(),
            layouts: layouts.clone(),
            samplers: samplers.clone(),
            shadows: quality.shadows,
            target_format,
            grading: quality.is_graded.then(|| Grading::new(gpu, layouts, samplers, target_format)),
            lists: gpu.draws_lists().then(|| Stream::new(gpu, 0, BufferUsages::INDIRECT)),
            pipelines: Pipelines::new(gpu, layouts, output),
            slots: Vec::new(),
            attachments: None,
            instances: Stream::new(gpu, 0, BufferUsages::VERTEX),
            corners: Stream::new(gpu, 0, BufferUsages::VERTEX),
        }
    }

    /// Also gives the number of draw calls.
    pub(crate) fn encode(&mut self, plan: &Plan, target: &Target) -> (wgpu::CommandBuffer, usize) {
        self.upload(plan);
        let size = [target.width, target.height];
        let scene = self.grading.as_mut().map_or_else(|| target.view.clone(), |it| it.scene(size));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut first, mut calls) = (0, 0);
        for (view, slot) in plan.views.iter().zip(&self.slots) {
            for cascade in slot.cascades.iter().take(view.cascades.len()) {
                calls += self.record(
                    shadow_pass(&mut encoder, &cascade.layer),
                    &view.casters,
                    first,
                    |_| &cascade.bindings,
                );
            }
            first += view.casters.len();
        }
        let pass = picture_pass(&mut encoder, plan, &scene, self.attachments(target));
        calls += self.record(pass, &plan.draws, first, |view| &self.slots[view].bindings);
        self.grading.iter().for_each(|it| it.encode(&mut encoder, plan.zoom, target));
        (encoder.finish(), calls)
    }

    fn upload(&mut self, plan: &Plan) {
        let gpu = &self.gpu;
        self.instances.write(gpu, bytemuck::cast_slice(&plan.instances));
        self.corners.write(gpu, bytemuck::cast_slice(&plan.corners));
        if let Some(lists) = &mut self.lists {
            let entry = |Draw { range, instances, .. }: &Draw| DrawIndexedIndirectArgs {
                index_count: range.len() as u32,
                instance_count: instances.len() as u32,
                first_index: range.start,
                base_vertex: 0,
                first_instance: instances.start,
            };
            lists.write(
                gpu,
                bytemuck::cast_slice(&plan.every_draw().map(entry).collect::<Vec<_>>()),
            );
        }
        while self.slots.len() < plan.views.len() {
            self.slots.push(ViewSlot::new(gpu, &self.layouts, &self.samplers, self.shadows));
        }
        for (view, slot) in plan.views.iter().zip(&self.slots) {
            gpu.queue.write_buffer(&slot.uniforms, 0, bytemuck::bytes_of(&*view.uniforms));
            for (to_map, cascade) in view.cascades.iter().zip(&slot.cascades) {
                gpu.queue.write_buffer(&cascade.uniforms, 0, bytemuck::bytes_of(to_map));
            }
        }
    }

    /// Sets only what differs from one call to the next, and counts the calls. `first` is where these
    /// draws begin among all of the plan's.
    fn record<'a>(
        &self,
        mut pass: wgpu::RenderPass,
        draws: &[Draw],
        mut first: usize,
        bindings: impl Fn(usize) -> &'a wgpu::BindGroup,
    ) -> usize {
        pass.set_vertex_buffer(1, self.instances.0.slice(..));
        let (mut style, mut view, mut level) = (None, None, None);
        let (mut vertices, mut material, mut calls) = (None, None, 0);
        for list in draws.chunk_by(|a, b| self.lists.is_some() && a.shares_state_with(b)) {
            let (draw, offset) = (&list[0], first * size_of::<DrawIndexedIndirectArgs>());
            (first, calls) = (first + list.len(), calls + 1);
            if changes(&mut style, draw.style) {
                pass.set_pipeline(self.pipelines.get(draw.style));
            }
            if changes(&mut view, draw.view) {
                pass.set_bind_group(0, bindings(draw.view), &[]);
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
            match self.lists.as_ref().filter(|_| list.len() > 1) {
                Some(lists) => {
                    pass.multi_draw_indexed_indirect(&lists.0, offset as u64, list.len() as u32)
                }
                None => pass.draw_indexed(draw.range.clone(), 0, draw.instances.clone()),
            }
        }
        calls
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
    scene: &wgpu::TextureView,
    attachments: &Attachments,
) -> wgpu::RenderPass<'e> {
    let [r, g, b] = plan.background.to_array().map(f64::from);
    let (view, resolve_target, store) = match &attachments.multisampled {
        Some(samples) => (samples, Some(scene), wgpu::StoreOp::Discard),
        None => (scene, None, wgpu::StoreOp::Store),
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

/// A buffer that is written afresh each frame, and grows to fit.
struct Stream(wgpu::Buffer);

impl Stream {
    const SMALLEST: usize = 1 << 16;

    fn new(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> Self {
        Self(gpu.buffer(bytes.max(Self::SMALLEST).next_power_of_two(), usage))
    }

    fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        if bytes.len() as u64 > self.0.size() {
            *self = Self::new(gpu, bytes.len(), self.0.usage());
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }
}
