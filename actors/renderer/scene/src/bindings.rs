//! What the shaders are given: the layouts of their bind groups, and the samplers.

use wgpu::{AddressMode, BindingType, FilterMode, TextureSampleType, TextureViewDimension};

use crate::{Gpu, quality::Quality};

#[derive(Clone)]
pub(crate) struct Layouts {
    pub(crate) view: wgpu::BindGroupLayout,
    pub(crate) material: wgpu::BindGroupLayout,
    pub(crate) land: wgpu::BindGroupLayout,
    pub(crate) grading: wgpu::BindGroupLayout,
}

impl Layouts {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let color = TextureSampleType::Float { filterable: true };
        let image = texture(color, TextureViewDimension::D2);
        let images = texture(color, TextureViewDimension::D2Array);
        let depths = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        let filter = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let compare = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            view: layout(gpu, &[uniform, depths, compare]),
            material: layout(gpu, &[image, filter]),
            grading: layout(gpu, &[image, image, image, filter, uniform]),
            land: layout(gpu, &[images, filter, images, filter]),
        }
    }
}

fn layout(gpu: &Gpu, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

/// Binds `resources` in the order of `layout`.
pub(crate) fn bind<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

#[derive(Clone)]
pub(crate) struct Samplers {
    pub(crate) repeating: wgpu::Sampler,
    pub(crate) clamped: wgpu::Sampler,
    pub(crate) mask: wgpu::Sampler,
    pub(crate) shadow: wgpu::Sampler,
}

impl Samplers {
    pub(crate) fn new(gpu: &Gpu, quality: &Quality) -> Self {
        let bilinear = wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        };
        // A software renderer takes seconds over one anisotropic frame.
        let anisotropy_clamp = if gpu.is_software() { 1 } else { quality.anisotropy };
        let for_images = |address_mode| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address_mode,
                address_mode_v: address_mode,
                mipmap_filter: quality.mipmap_filter,
                anisotropy_clamp,
                ..bilinear.clone()
            })
        };
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        Self {
            repeating: for_images(AddressMode::Repeat),
            clamped: for_images(AddressMode::ClampToEdge),
            mask: gpu.device.create_sampler(&bilinear),
            shadow: gpu.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..bilinear }),
        }
    }
}
