//! Stores pictures, surfaces and the other small records that many models need.

use std::collections::BTreeMap;

use dat::{Degrade, GfxObjDegradeInfo, RenderSurface, Surface, SurfaceTexture};
use glam::{Vec2, Vec3, Vec4, vec2};
use types::DataId;

use super::paint::{argb, byte, rgb};
use crate::{
    mesh::{Material, Mesh},
    records::Records,
};

/// Clients start counting a degrade's distance this far from the viewer.
const DEGRADE_START: f32 = 50.0;

/// How a picture with an alpha channel meets what is behind it.
#[derive(Clone, Copy)]
pub(super) enum Blend {
    Over,
    Add,
}

pub(super) struct AssetBuilder<'r> {
    pub records: &'r mut Records,
    plain: BTreeMap<(u32, bool), Material>,
}

impl<'r> AssetBuilder<'r> {
    pub(super) fn new(records: &'r mut Records) -> Self {
        Self { records, plain: BTreeMap::new() }
    }

    /// One colour all over.
    pub(super) fn flat(&mut self, colour: u32) -> Material {
        self.plain(colour, false)
    }

    /// One colour, as bright in the dark as by day.
    pub(super) fn glowing(&mut self, colour: u32) -> Material {
        self.plain(colour, true)
    }

    fn plain(&mut self, colour: u32, glows: bool) -> Material {
        *self.plain.entry((colour, glows)).or_insert_with(|| {
            let surface = self.records.add(|_| Surface {
                surface_type: Surface::SOLID_COLOR,
                color: argb(rgb(colour)),
                luminosity: if glows { 1.0 } else { 0.0 },
                diffuse: 1.0,
                ..Surface::default()
            });
            Material { surface, tile: 1.0 }
        })
    }

    /// A square texture with `N` bytes for each pixel.
    pub(super) fn texture<const N: usize>(
        &mut self,
        format: u32,
        side: u32,
        default_palette_id: DataId,
        pixel: &dyn Fn(Vec2) -> [u8; N],
    ) -> DataId {
        let mut data = Vec::with_capacity((side * side) as usize * N);
        for index in 0..side * side {
            let middle = vec2((index % side) as f32, (index / side) as f32) + 0.5;
            data.extend_from_slice(&pixel(middle / side as f32));
        }
        let (width, height) = (side, side);
        let image =
            RenderSurface { width, height, format, data, default_palette_id, ..Default::default() };
        let image = self.records.add(|id| RenderSurface { id, ..image });
        self.records.add(|id| SurfaceTexture { id, textures: vec![image], ..Default::default() })
    }

    pub(super) fn picture(&mut self, side: u32, colour: &dyn Fn(Vec2) -> Vec3) -> DataId {
        self.texture(RenderSurface::R8G8B8, side, DataId::NONE, &|uv| {
            let colour = colour(uv);
            [byte(colour.z), byte(colour.y), byte(colour.x)]
        })
    }

    pub(super) fn clear_picture(&mut self, side: u32, colour: &dyn Fn(Vec2) -> Vec4) -> DataId {
        self.texture(RenderSurface::A8R8G8B8, side, DataId::NONE, &|uv| {
            let colour = colour(uv);
            [byte(colour.z), byte(colour.y), byte(colour.x), byte(colour.w)]
        })
    }

    /// An opaque surface whose texture repeats every `tile` metres.
    pub(super) fn textured(&mut self, texture_id: DataId, tile: f32) -> Material {
        let surface_type = Surface::IMAGE;
        let surface = Surface { surface_type, texture_id, diffuse: 1.0, ..Surface::default() };
        Material { surface: self.records.add(|_| surface), tile }
    }

    /// A surface that gives its own light and shows what is behind it.
    pub(super) fn luminous(
        &mut self,
        blend: Blend,
        side: u32,
        colour: &dyn Fn(Vec2) -> Vec4,
    ) -> Material {
        let additive = if matches!(blend, Blend::Add) { Surface::ADDITIVE } else { 0 };
        let surface = Surface {
            surface_type: Surface::IMAGE | Surface::ALPHA | additive,
            texture_id: self.clear_picture(side, colour),
            luminosity: 1.0,
            ..Surface::default()
        };
        Material { surface: self.records.add(|_| surface), tile: 1.0 }
    }

    /// Stores a mesh that gives way to each of the others at the distance given with the one
    /// before, and to nothing after the last.
    pub(super) fn levels(&mut self, degrade_mode: u32, levels: &[(&Mesh, f32)]) -> DataId {
        let level = |id, ideal_dist: f32| Degrade {
            id,
            degrade_mode,
            min_dist: ideal_dist * 0.5,
            ideal_dist,
            max_dist: (ideal_dist * 2.0).min(f32::MAX),
        };
        let mut degrades: Vec<_> = levels
            .iter()
            .map(|(mesh, reach)| level(mesh.store(self.records), reach - DEGRADE_START))
            .collect();
        degrades.push(level(DataId::NONE, f32::MAX));
        let list = self.records.add(|id| GfxObjDegradeInfo { id, degrades });
        levels[0].0.clone().degrade(list).store(self.records)
    }

    /// A square that always faces the viewer.
    pub(super) fn sprite(&mut self, material: Material, size: f32) -> DataId {
        const REACH: f32 = 250.0;
        let mut square = Mesh::default();
        square.card(material, Vec3::ZERO, Vec3::X * size / 2.0, Vec3::Z * size / 2.0);
        self.levels(Degrade::FACES_VIEWER, &[(&square, REACH)])
    }
}
