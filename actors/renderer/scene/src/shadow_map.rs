//! One view's uniforms and shadow map on the graphics device.

use wgpu::{BindingResource, BufferUsages, TextureUsages, TextureView, TextureViewDimension};

use crate::{
    Gpu,
    bindings::{Layouts, Samplers, bind},
    pipelines::SHADOW_FORMAT,
    quality::Shadows,
    uniforms::Uniforms,
};

pub(crate) struct ViewSlot {
    pub(crate) uniforms: wgpu::Buffer,
    pub(crate) bindings: wgpu::BindGroup,
    pub(crate) cascades: Vec<CascadeSlot>,
}

pub(crate) struct CascadeSlot {
    pub(crate) layer: TextureView,
    /// Only the first field is filled in, with the cascade's own projection.
    pub(crate) uniforms: wgpu::Buffer,
    /// Without the shadow map, which cannot be read while it is drawn.
    pub(crate) bindings: wgpu::BindGroup,
}

impl ViewSlot {
    pub(crate) fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        samplers: &Samplers,
        shadows: Option<Shadows>,
    ) -> Self {
        let (texels, cascades) = shadows.map_or((1, 0), |it| (it.texels, it.reaches.len() as u32));
        let (map, no_map) = (depths(gpu, texels, cascades), depths(gpu, 1, 0));
        let reading = |map: &wgpu::Texture| {
            let uniforms = gpu.buffer(size_of::<Uniforms>(), BufferUsages::UNIFORM);
            let map = map.create_view(&Default::default());
            let resources = [
                uniforms.as_entire_binding(),
                BindingResource::TextureView(&map),
                BindingResource::Sampler(&samplers.shadow),
            ];
            (bind(gpu, &layouts.view, resources), uniforms)
        };
        let cascade = |base_array_layer| {
            let one = wgpu::TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            };
            let (bindings, uniforms) = reading(&no_map);
            CascadeSlot { layer: map.create_view(&one), uniforms, bindings }
        };
        let (bindings, uniforms) = reading(&map);
        Self { uniforms, bindings, cascades: (0..cascades).map(cascade).collect() }
    }
}

fn depths(gpu: &Gpu, side: u32, layers: u32) -> wgpu::Texture {
    let side = side.min(gpu.device.limits().max_texture_dimension_2d);
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("shadows"),
        // OpenGL takes one layer for a plain texture.
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers.max(2) },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: SHADOW_FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}
