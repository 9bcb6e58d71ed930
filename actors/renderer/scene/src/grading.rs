//! The passes that turn a scene which is brighter than white into the picture.

use glam::Vec4;
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use crate::{
    Gpu, Target,
    bindings::{Layouts, Samplers, bind},
};

/// Its alpha holds distances, which a gate's far side has too. The depth buffer has the gate's own.
pub(crate) const SCENE_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

const OCCLUSION_FORMAT: TextureFormat = TextureFormat::R8Unorm;

pub(crate) struct Grading {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    lens: wgpu::Buffer,
    /// In the order in which they are drawn.
    pipelines: [wgpu::RenderPipeline; 5],
    images: Option<Images>,
}

struct Images {
    size: [u32; 2],
    scene: TextureView,
    /// What each pass reads, and where it draws. The last draws on the target.
    passes: [(wgpu::BindGroup, Option<TextureView>); 5],
}

impl Grading {
    pub(crate) fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        samplers: &Samplers,
        target: TextureFormat,
    ) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("shaders/grading.wgsl"));
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layouts.grading)],
            ..Default::default()
        });
        let pipeline = |(entry, format): (&str, TextureFormat)| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let passes = [
            ("occlusion", OCCLUSION_FORMAT),
            ("glare", SCENE_FORMAT),
            ("blur_across", SCENE_FORMAT),
            ("blur_down", SCENE_FORMAT),
            ("compose", target),
        ];
        Self {
            gpu: gpu.clone(),
            layout: layouts.grading.clone(),
            sampler: samplers.mask.clone(),
            lens: gpu.buffer(size_of::<Vec4>(), wgpu::BufferUsages::UNIFORM),
            pipelines: passes.map(pipeline),
            images: None,
        }
    }

    /// What to draw the scene on.
    pub(crate) fn scene(&mut self, size: [u32; 2]) -> TextureView {
        let images =
            self.images.take().filter(|it| it.size == size).unwrap_or_else(|| self.images(size));
        self.images.insert(images).scene.clone()
    }

    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder, zoom: f32, target: &Target) {
        self.gpu.queue.write_buffer(&self.lens, 0, bytemuck::bytes_of(&Vec4::splat(zoom)));
        for (pipeline, (inputs, output)) in
            self.pipelines.iter().zip(self.images.iter().flat_map(|it| &it.passes))
        {
            let view = output.as_ref().unwrap_or(target.view);
            let attachment = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("grading"),
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, inputs, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    fn images(&self, size: [u32; 2]) -> Images {
        let image = |divisor: u32, format| {
            self.gpu.attachment(
                size.map(|side| side.div_ceil(divisor)),
                format,
                1,
                TextureUsages::TEXTURE_BINDING,
            )
        };
        let (scene, occlusion) = (image(1, SCENE_FORMAT), image(2, OCCLUSION_FORMAT));
        let [glare, blur] = [(); 2].map(|()| image(4, SCENE_FORMAT));
        let reading = |images: [&TextureView; 3]| {
            let [first, second, third] = images.map(BindingResource::TextureView);
            bind(
                &self.gpu,
                &self.layout,
                [
                    first,
                    second,
                    third,
                    BindingResource::Sampler(&self.sampler),
                    self.lens.as_entire_binding(),
                ],
            )
        };
        let step = |from, to: &TextureView| (reading([from; 3]), Some(to.clone()));
        let passes = [
            step(&scene, &occlusion),
            step(&scene, &glare),
            step(&glare, &blur),
            step(&blur, &glare),
            (reading([&scene, &occlusion, &glare]), None),
        ];
        Images { size, scene, passes }
    }
}
