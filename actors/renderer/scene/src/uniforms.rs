//! The light and fog of one view, laid out as `View` is in `shaders/view.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use world::{Light, snapshot::Sky};

use crate::{
    Camera,
    lights::MAX_LIGHTS,
    shadow::{Cascade, MAX_CASCADES},
};

const MIN_AMBIENT: f32 = 0.2;
/// Meshes, unlike terrain, get this share of the sun's brightness as ambient light.
const SUN_BOUNCE: f32 = 0.2;
const WARM: Vec3 = Vec3::new(1.22, 1.1, 0.88);
const COOL: Vec3 = Vec3::new(0.84, 0.9, 1.02);
const SHELTERED_SHARE: f32 = 0.42;
const LIGHTNING: Vec3 = Vec3::new(0.85, 0.88, 1.0);
/// How much of the sky a flash whites out, and how much light it adds.
const FLASH_ON_SKY: f32 = 0.7;
const FLASH_ON_LAND: f32 = 0.55;
/// Under a sky with no fog, land starts to fade at this share of the way to the horizon.
const HAZE_START: f32 = 0.7;
/// Every ripple in the shaders repeats within this many seconds.
const RIPPLE_PERIOD: f64 = 20.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Uniforms {
    to_clip: Mat4,
    to_shadow: Mat4,
    sun: Vec3,
    fog_start: f32,
    sun_color: Vec3,
    fog_rate: f32,
    land_ambient: Vec3,
    sky_fog: f32,
    pub(crate) mesh_ambient: Vec3,
    sheltered_share: f32,
    pub(crate) fog_color: Vec3,
    seconds: f32,
    cascades: [Vec4; MAX_CASCADES],
    lights: [[Vec4; 2]; 256],
}

impl Uniforms {
    /// A view with no shadows and no point lights.
    pub(crate) fn new(
        camera: &Camera,
        sky: &Sky,
        lightning: f32,
        horizon: f32,
        seconds: f64,
    ) -> Box<Self> {
        let (fog_start, fog_end) = fog(sky, horizon);
        let level = sky.ambient_level.max(MIN_AMBIENT);
        let flash = LIGHTNING * lightning * FLASH_ON_LAND;
        Box::new(Self {
            to_clip: camera.to_clip(),
            to_shadow: Cascade::NOWHERE,
            // No point falls in a cascade with this offset.
            cascades: [Vec4::new(0.0, 2.0, 2.0, 0.0); MAX_CASCADES],
            sun: sky.sun,
            fog_start,
            sun_color: sky.sun_colour,
            fog_rate: (fog_end - fog_start).max(0.01).recip(),
            land_ambient: sky.ambient_colour * level + flash,
            sky_fog: sky.sky_fog.max(lightning * FLASH_ON_SKY),
            mesh_ambient: sky.ambient_colour * (level + SUN_BOUNCE * sky.sun.length()) + flash,
            fog_color: sky.fog_colour.lerp(LIGHTNING, lightning * FLASH_ON_SKY),
            seconds: seconds.rem_euclid(RIPPLE_PERIOD) as f32,
            sheltered_share: 1.0,
            ..Self::zeroed()
        })
    }

    /// Sets warm sun against cool shade, and rooms against the street.
    pub(crate) fn grade(&mut self) {
        self.sun_color *= WARM;
        self.land_ambient *= COOL;
        self.mesh_ambient *= COOL;
        self.sheltered_share = SHELTERED_SHARE;
    }

    pub(crate) fn cast_shadows(&mut self, cascades: &[Cascade]) {
        let Some(widest) = cascades.first() else { return };
        self.to_shadow = widest.to_map;
        for (slot, cascade) in self.cascades.iter_mut().zip(cascades) {
            let scale = widest.reach / cascade.reach;
            let offset = cascade.to_map.w_axis - widest.to_map.w_axis * scale;
            *slot = Vec4::new(scale, offset.x, offset.y, cascade.texel);
        }
    }

    pub(crate) fn shine(&mut self, lights: &[Light]) {
        for (slot, light) in self.lights[..MAX_LIGHTS].iter_mut().zip(lights) {
            let place = light.position.extend(light.falloff.max(0.01).recip());
            *slot = [place, light.color.extend(light.intensity)];
        }
    }
}

/// Where fog starts and ends, drawn in if need be to hide the edge of the land.
pub(crate) fn fog(sky: &Sky, horizon: f32) -> (f32, f32) {
    match sky.fog {
        Some((start, end)) if end <= horizon => (start, end),
        Some((start, end)) => (start * horizon / end, horizon),
        None => (HAZE_START * horizon, horizon),
    }
}
