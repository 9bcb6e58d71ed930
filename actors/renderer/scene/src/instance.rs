//! One copy of a mesh: where it stands and how it is lit.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2};

use world::Material;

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

/// One copy of one batch. It carries its material, so that batches with no image share a call.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    rows: [[f32; 4]; 3],
    /// These two are negative until the material's own are filled in.
    luminosity: f32,
    diffuse: f32,
    scroll: Vec2,
    color: [u8; 4],
    lights: LightSet,
    exposure: u8,
    cutoff: u8,
    image_alpha: u8,
    _padding: u8,
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
            8 => Unorm8x4, 9 => Uint32x2, 10 => Uint8x4,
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
        Self {
            rows: [x, y, z],
            luminosity: look.luminosity.unwrap_or(-1.0),
            diffuse: look.diffuse.unwrap_or(-1.0),
            scroll: look.scroll,
            color: [0, 0, 0, byte(look.opacity)],
            lights: look.lights,
            exposure: look.exposure as u8,
            ..Self::zeroed()
        }
    }

    /// Gives copies this material, whose colour is `plain` if its image has only that one.
    pub(crate) fn made_of(material: &Material, plain: Option<[u8; 3]>) -> impl Fn(&Self) -> Self {
        let [red, green, blue] = plain.unwrap_or(material.color.to_array().map(byte));
        let (cutoff, image_alpha) =
            (byte(material.cutout.unwrap_or(0.0)), byte(material.image_alpha.into()));
        let or = |own: f32, materials| if own < 0.0 { materials } else { own };
        move |copy| Self {
            luminosity: or(copy.luminosity, material.luminosity),
            diffuse: or(copy.diffuse, material.diffuse),
            color: [red, green, blue, (f32::from(copy.color[3]) * material.opacity + 0.5) as u8],
            cutoff,
            image_alpha,
            ..*copy
        }
    }
}

pub(crate) fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
