//! A glTF file's materials, as the game's surfaces: a colour or a picture, and how it lets light by.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::{self, Index, material::AlphaMode, validation::Checked::Valid};
use image::RgbaImage;
use sample::{
    art::imported::{self, Alpha},
    mesh::{Material, Sides},
    records::Records,
};
use types::DataId;

use super::{
    Flaw,
    document::Document,
    pictures::{self, Textures},
};

const MAX_PICTURES: usize = 32;

pub(super) struct Surfaces<'a> {
    document: &'a Document,
    textures: &'a mut Textures,
    records: &'a mut Records,
    /// By material.
    pictures: BTreeMap<usize, (RgbaImage, DataId)>,
    colours: BTreeMap<([u8; 4], bool), DataId>,
}

/// One material.
pub(super) struct Finish {
    pub sides: Sides,
    /// Which texture coordinates it uses, and what is done to them.
    pub uv_set: u32,
    pub uv_transform: Affine2,
    picture: Option<usize>,
    colour: Vec4,
    glows: bool,
}

impl<'a> Surfaces<'a> {
    pub(super) fn new(
        document: &'a Document,
        textures: &'a mut Textures,
        records: &'a mut Records,
    ) -> Self {
        Self { document, textures, records, pictures: BTreeMap::new(), colours: BTreeMap::new() }
    }

    pub(super) fn finish(&mut self, index: Option<Index<json::Material>>) -> Result<Finish, Flaw> {
        let usual = json::Material::default();
        let material = index.map_or(Ok(&usual), |it| self.document.get(it))?;
        let alpha = match material.alpha_mode {
            Valid(AlphaMode::Mask) => Alpha::CutOut,
            Valid(AlphaMode::Blend) => Alpha::Blended,
            _ => Alpha::Opaque,
        };
        let base = &material.pbr_metallic_roughness;
        let colour = Vec4::from(base.base_color_factor.0);
        let mut finish = Finish {
            sides: if material.double_sided { Sides::Both } else { Sides::Front },
            uv_set: 0,
            uv_transform: Affine2::IDENTITY,
            picture: None,
            colour: colour.with_w(if alpha == Alpha::Blended { colour.w } else { 1.0 }),
            glows: material.emissive_texture.is_none()
                && Vec3::from(material.emissive_factor.0).max_element() > 0.5,
        };
        let Some((texture, index)) = base.base_color_texture.as_ref().zip(index) else {
            return Ok(finish);
        };
        (finish.uv_set, finish.picture) = (texture.tex_coord, Some(index.value()));
        if let Some(moved) =
            texture.extensions.as_ref().and_then(|it| it.texture_transform.as_ref())
        {
            finish.uv_set = moved.tex_coord.unwrap_or(finish.uv_set);
            finish.uv_transform = Affine2::from_translation(moved.offset.0.into())
                * Affine2::from_angle(-moved.rotation.0)
                * Affine2::from_scale(moved.scale.0.into());
        }
        if !self.pictures.contains_key(&index.value()) {
            if self.pictures.len() == MAX_PICTURES {
                return Err(format!("the limit is {MAX_PICTURES} materials with pictures"));
            }
            let mut picture =
                pictures::decode(&self.document.image(self.document.get(texture.index)?.source)?)?;
            let cutoff =
                (alpha == Alpha::CutOut).then(|| material.alpha_cutoff.map_or(0.5, |it| it.0));
            tint(&mut picture, displayed(finish.colour), cutoff);
            let stored = self.textures.store(&picture, alpha, self.records);
            let surface = imported::textured(self.records, stored, alpha, finish.glows.into());
            self.pictures.insert(index.value(), (picture, surface));
        }
        Ok(finish)
    }

    /// The surface and the colour of a triangle whose middle is at `uv`, and has this vertex colour.
    pub(super) fn at(
        &mut self,
        finish: &Finish,
        uv: Vec2,
        vertex_colour: Vec4,
    ) -> (Material, Vec3) {
        let (surface, colour) = match finish.picture.map(|it| &self.pictures[&it]) {
            Some((picture, surface)) => {
                let pixel = image::imageops::sample_nearest(
                    picture,
                    uv.x.rem_euclid(1.0),
                    uv.y.rem_euclid(1.0),
                );
                (
                    *surface,
                    pixel
                        .map_or(Vec3::ONE, |it| Vec4::from(it.0.map(f32::from)).truncate() / 255.0),
                )
            }
            None => {
                // Each colour is a surface, so those of vertices are taken coarsely.
                let coarse = ((displayed(vertex_colour) * 15.0).round() / 15.0).with_w(1.0);
                let colour = displayed(finish.colour) * coarse;
                let key = (colour.to_array().map(|it| (it * 255.0) as u8), finish.glows);
                let store = || {
                    imported::coloured(
                        self.records,
                        colour.truncate(),
                        colour.w,
                        finish.glows.into(),
                    )
                };
                (*self.colours.entry(key).or_insert_with(store), colour.truncate())
            }
        };
        (Material { surface, tile: 1.0 }, colour)
    }
}

/// glTF's factors are linear, and the game's colours are as a screen shows them.
fn displayed(linear: Vec4) -> Vec4 {
    let linear = linear.clamp(Vec4::ZERO, Vec4::ONE);
    linear.truncate().powf(1.0 / 2.2).extend(linear.w)
}

fn tint(picture: &mut RgbaImage, colour: Vec4, cutoff: Option<f32>) {
    for pixel in picture.pixels_mut().filter(|_| colour != Vec4::ONE || cutoff.is_some()) {
        let tinted = Vec4::from(pixel.0.map(f32::from)) * colour;
        let alpha =
            cutoff.map_or(tinted.w, |least| if tinted.w >= 255.0 * least { 255.0 } else { 0.0 });
        pixel.0 = tinted.with_w(alpha).to_array().map(|it| it as u8);
    }
}
