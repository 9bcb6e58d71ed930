//! A character's figure, turning. It is a few thousand triangles at most, so egui draws them,
//! farthest first, and the preview needs no scene.

use std::sync::Arc;

use dat::Pixels;
use egui::{
    Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureId, TextureOptions, epaint,
    pos2, vec2,
};
use glam::{Mat3, Vec3};
use rules::{Tables, creation::Offer};
use types::{
    creation::{Design, Garb},
    item::{Coverage, Garment},
};
use world::{Appearance, Assets, Vertex, Wardrobe, creation::Complexions};

/// Towards the light, from a figure that is seen along -Y.
const LIGHT: Vec3 = Vec3::new(0.4, 0.8, 0.45);

/// Whom a portrait is of.
#[derive(Clone, Debug, PartialEq)]
pub enum Sitter {
    Designed(Arc<Tables>, Box<Design>),
    Seen(Arc<api::lobby::Body>),
}

pub struct Portrait {
    /// With the index of each one's surface.
    triangles: Vec<([Vertex; 3], usize)>,
    surfaces: Vec<Surface>,
    height: f32,
    /// The textures of the context that it was last drawn in.
    textures: Option<(egui::Context, Vec<Option<TextureHandle>>)>,
}

struct Surface {
    image: Option<Arc<ColorImage>>,
    colour: Vec3,
    repeats: bool,
}

pub(crate) fn image(pixels: &Pixels) -> Arc<ColorImage> {
    let size = [pixels.width, pixels.height].map(|side| side as usize);
    Arc::new(ColorImage::from_rgba_unmultiplied(size, &pixels.rgba))
}

impl Portrait {
    /// `None` if the files have no body for it.
    pub(crate) fn load(assets: &Assets, sitter: Sitter) -> Option<Self> {
        match sitter {
            Sitter::Designed(tables, design) => Self::of_design(assets, &tables, &design),
            Sitter::Seen(body) => {
                let api::lobby::Body { setup, palette, palette_ranges, textures, parts } =
                    Arc::unwrap_or_clone(body);
                Self::of_model(
                    assets,
                    setup,
                    &Appearance { palette, palette_ranges, textures, parts },
                )
            }
        }
    }

    /// As the server will make it.
    fn of_design(assets: &Assets, tables: &Tables, design: &Design) -> Option<Self> {
        let offer = Offer::nearest(tables, &design.looks);
        let body =
            Complexions::load(assets, [offer.gender]).physique(offer.char_gen, &design.looks)?;
        let layers =
            [Coverage::HEAD, Coverage::UNDER_CHEST, Coverage::UNDER_THIGHS, Coverage::FEET];
        let worn = Garb::ALL.into_iter().zip(design.clothes).zip(layers).filter_map(
            |((garb, attire), layer)| {
                let table = offer.gender.gear(garb).get(attire.style? as usize)?.clothing_table;
                Some((Garment { table, dye: attire.dye, shade: attire.shade as f32 }, layer))
            },
        );
        let wardrobe = Wardrobe::load(assets, worn.clone().map(|(garment, _)| garment.table));
        Self::of_model(assets, body.setup, &wardrobe.dress(body.setup, body.appearance, worn))
    }

    fn of_model(assets: &Assets, setup: types::DataId, appearance: &Appearance) -> Option<Self> {
        let model = assets.dressed(setup, appearance)?;

        let (mut triangles, mut surfaces) = (Vec::new(), Vec::new());
        for part in &model.parts {
            let Some(level) = part.form.level_at(0.0) else { continue };
            let mesh = &level.visual.mesh;
            let corner = |index: u32| {
                let Vertex { position, normal, uv } = mesh.vertices[index as usize];
                Vertex {
                    position: part.rest.apply(position * part.scale),
                    normal: part.rest.orientation * normal,
                    uv,
                }
            };
            for (batch, material) in level.visual.batches() {
                let indices =
                    &mesh.indices[batch.indices.start as usize..batch.indices.end as usize];
                triangles.extend(
                    indices.as_chunks().0.iter().map(|it| (it.map(corner), surfaces.len())),
                );
                let pixels = material.image.as_ref().and_then(|it| it.levels().first());
                surfaces.push(Surface {
                    image: pixels.map(image),
                    colour: material.color,
                    repeats: batch.repeats,
                });
            }
        }
        let corners = triangles.iter().flat_map(|(corners, _)| corners);
        let height = corners.map(|corner| corner.position.z).fold(0.1, f32::max);
        Some(Self { triangles, surfaces, height, textures: None })
    }

    /// `closeness` runs from 0, the whole body, to 1, the face.
    pub(crate) fn paint(&mut self, painter: &Painter, rect: Rect, radians: f32, closeness: f32) {
        let textures = self.textures(painter.ctx());
        let span = self.height * egui::lerp(1.12..=0.3, closeness);
        let middle = self.height * egui::lerp(0.5..=0.9, closeness);
        let turn = Mat3::from_rotation_z(radians);
        let turned =
            |it: Vertex| Vertex { position: turn * it.position, normal: turn * it.normal, ..it };
        let all = self.triangles.iter().map(|&(corners, surface)| (corners.map(turned), surface));
        let faces_us = |[a, b, c]: &[Vertex; 3]| {
            (b.position - a.position).cross(c.position - a.position).y > 0.0
        };
        let mut seen: Vec<_> = all.filter(|(corners, _)| faces_us(corners)).collect();
        let nearness = |corners: &[Vertex; 3]| corners.iter().map(|it| it.position.y).sum::<f32>();
        seen.sort_by(|a, b| nearness(&a.0).total_cmp(&nearness(&b.0)));

        for run in seen.chunk_by(|a, b| a.1 == b.1) {
            let (texture, colour) = (textures[run[0].1], self.surfaces[run[0].1].colour);
            let mut mesh = Mesh::with_texture(texture.unwrap_or_default());
            for corner in run.iter().flat_map(|(corners, _)| corners) {
                let lit = colour
                    * 255.0
                    * (0.5 + 0.55 * corner.normal.normalize_or_zero().dot(LIGHT).max(0.0));
                mesh.indices.push(mesh.vertices.len() as u32);
                mesh.vertices.push(epaint::Vertex {
                    pos: rect.center()
                        - vec2(corner.position.x, corner.position.z - middle) * rect.height()
                            / span,
                    uv: texture.map_or(epaint::WHITE_UV, |_| pos2(corner.uv.x, corner.uv.y)),
                    color: Color32::from_rgb(lit.x as u8, lit.y as u8, lit.z as u8),
                });
            }
            painter.add(mesh);
        }
    }

    fn textures(&mut self, egui: &egui::Context) -> Vec<Option<TextureId>> {
        self.textures.take_if(|(context, _)| context != egui);
        let load = |surface: &Surface| {
            let options = if surface.repeats {
                TextureOptions::LINEAR_REPEAT
            } else {
                TextureOptions::LINEAR
            };
            Some(egui.load_texture("portrait", surface.image.clone()?, options))
        };
        let (_, handles) = self
            .textures
            .get_or_insert_with(|| (egui.clone(), self.surfaces.iter().map(load).collect()));
        handles.iter().map(|handle| handle.as_ref().map(TextureHandle::id)).collect()
    }
}
