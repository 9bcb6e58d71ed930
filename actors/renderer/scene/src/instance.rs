//! One copy of a mesh: where it stands and how it is lit.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2};

use crate::lights::LightSet;

/// Which of the sky's light reaches a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// The sun and the ambient light.
    OpenAir = 0,
    /// The ambient light alone.
    Sheltered = 1,
    /// None.
    Sealed = 2,
}

/// How a copy differs from its materials, and the light that falls on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) opacity: f32,
    pub(crate) luminosity: Option<f32>,
    pub(crate) diffuse: Option<f32>,
    pub(crate) scroll: Vec2,
    pub(crate) exposure: Exposure,
    pub(crate) lights: LightSet,
}

impl Look {
    pub(crate) const OUTDOORS: Self = Self {
        opacity: 1.0,
        luminosity: None,
        diffuse: None,
        scroll: Vec2::ZERO,
        exposure: Exposure::OpenAir,
        lights: LightSet::NONE,
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    rows: [[f32; 4]; 3],
    look: [f32; 4],
    scroll: Vec2,
    lights: LightSet,
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            7 => Float32x4, 8 => Float32x2, 9 => Uint32x2,
        ],
    };

    pub(crate) fn is_lamplit(&self) -> bool {
        self.lights != LightSet::NONE
    }

    pub(crate) fn scrolls(&self) -> bool {
        self.scroll != Vec2::ZERO
    }

    pub(crate) fn new(transform: Affine3A, look: &Look) -> Self {
        let [x, y, z, _] = Mat4::from(transform).transpose().to_cols_array_2d();
        let or_materials = |value: Option<f32>| value.unwrap_or(-1.0);
        let (luminosity, diffuse) = (or_materials(look.luminosity), or_materials(look.diffuse));
        Self {
            rows: [x, y, z],
            look: [look.opacity, luminosity, diffuse, f32::from(look.exposure as u8)],
            scroll: look.scroll,
            lights: look.lights,
        }
    }
}
