//! Surfaces and their pictures, decoded to what a renderer needs.

use std::sync::Arc;

use dat::{Argb, Palette, Surface};
use glam::Vec3;
use types::{DataId, EPSILON};

use crate::{Image, cache::Cache, dye::Dye, picture::Alpha, records::Records};

const INDEXED_CUT_OUT_BELOW: f32 = 100.0 / 255.0;
const DIRECT_CUT_OUT_BELOW: f32 = 200.0 / 255.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    Opaque,
    Alpha,
    InverseAlpha,
    Additive,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub image: Option<Arc<Image>>,
    /// White when there is an image.
    pub color: Vec3,
    pub opacity: f32,
    pub blend: Blend,
    /// Whether the image's alpha takes part in blending.
    pub image_alpha: bool,
    /// Texels with less alpha than this are discarded.
    pub cutout: Option<f32>,
    pub luminosity: f32,
    pub diffuse: f32,
    surface: DataId,
    /// The SurfaceTexture behind `image`.
    pub(crate) texture: DataId,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ImageKey {
    texture: DataId,
    cut_out: bool,
    alpha: Alpha,
    dye: Option<Dye>,
}

impl ImageKey {
    fn new(texture: DataId, cut_out: bool, image_alpha: bool, dye: Option<&Dye>) -> Self {
        let alpha = if image_alpha { Alpha::Coverage } else { Alpha::Ignored };
        Self { texture, cut_out, alpha, dye: dye.cloned() }
    }

    /// What an image whose own palette is `own` looks its pixels up in.
    fn colors(
        &self,
        own: Option<DataId>,
        read: impl Fn(DataId) -> Option<Palette>,
    ) -> Option<Vec<Argb>> {
        match (own, &self.dye) {
            (None, _) => Some(Vec::new()),
            (Some(_), Some(dye)) => dye.colors(read),
            (Some(own), None) => Some(read(own)?.colors),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct MaterialKey {
    surface: DataId,
    /// What an appearance puts in place of the surface's own picture.
    picture: Option<ImageKey>,
}

impl Material {
    fn new(id: DataId, surface: &Surface, texture: DataId, image: Option<Arc<Image>>) -> Self {
        let (blend, image_alpha) = blending(surface);
        let is_cut_out = surface.surface_type & Surface::CUT_OUT != 0;
        let cutout = image.as_ref().filter(|_| is_cut_out).map(|image| match image.palette {
            Some(_) => INDEXED_CUT_OUT_BELOW,
            None => DIRECT_CUT_OUT_BELOW,
        });
        Self {
            color: if image.is_some() { Vec3::ONE } else { surface.color.rgb() },
            opacity: 1.0 - at_least_zero(surface.translucency).min(1.0),
            luminosity: at_least_zero(surface.luminosity),
            diffuse: at_least_zero(surface.diffuse),
            surface: id,
            image,
            blend,
            image_alpha,
            cutout,
            texture,
        }
    }
}

/// How a surface is blended, and whether its image's alpha takes part.
fn blending(surface: &Surface) -> (Blend, bool) {
    let has = |flags: u32| surface.surface_type & flags != 0;
    let translucent = has(Surface::TRANSLUCENT) || surface.translucency > EPSILON;
    if has(Surface::ADDITIVE) {
        (Blend::Additive, has(Surface::ALPHA))
    } else if has(Surface::INVERSE_ALPHA) {
        (Blend::InverseAlpha, true)
    } else if has(Surface::ALPHA) || translucent {
        (Blend::Alpha, true)
    } else {
        (Blend::Opaque, has(Surface::CUT_OUT))
    }
}

fn at_least_zero(stored: f32) -> f32 {
    if stored.is_finite() { stored.max(0.0) } else { 0.0 }
}

pub(crate) struct Materials {
    records: Arc<Records>,
    /// Otherwise a picture is read again when it is first drawn.
    keeps_pictures: bool,
    images: Cache<ImageKey, Image>,
    cache: Cache<MaterialKey, Material>,
}

impl Materials {
    pub(crate) fn new(records: Arc<Records>, keeps_pictures: bool) -> Self {
        Self { records, keeps_pictures, images: Cache::default(), cache: Cache::default() }
    }

    pub(crate) fn picture(&self, texture: DataId) -> Option<Arc<Image>> {
        self.image(&ImageKey::new(texture, false, false, None))
    }

    pub(crate) fn get(&self, surface: DataId) -> Option<Arc<Material>> {
        self.load(MaterialKey { surface, picture: None })
    }

    /// `plain` with another picture, or with other colours.
    pub(crate) fn altered(
        &self,
        plain: &Material,
        texture: DataId,
        dye: Option<&Dye>,
    ) -> Option<Arc<Material>> {
        let picture = ImageKey::new(texture, plain.cutout.is_some(), plain.image_alpha, dye);
        self.load(MaterialKey { surface: plain.surface, picture: Some(picture) })
    }

    fn load(&self, key: MaterialKey) -> Option<Arc<Material>> {
        self.cache.get_or_load(key.clone(), || {
            let surface = self.records.read::<Surface>(key.surface)?;
            if surface.surface_type & Surface::TEXTURED == 0 {
                return Some(Material::new(key.surface, &surface, DataId::NONE, None));
            }
            let cut_out = surface.surface_type & Surface::CUT_OUT != 0;
            let (_, image_alpha) = blending(&surface);
            let own = ImageKey::new(surface.texture_id, cut_out, image_alpha, None);
            let picture = key.picture.unwrap_or(own);
            let image = self.image(&picture)?;
            Some(Material::new(key.surface, &surface, picture.texture, Some(image)))
        })
    }

    fn image(&self, key: &ImageKey) -> Option<Arc<Image>> {
        self.images.get_or_load(key.clone(), || {
            let stored =
                self.records.or_warn(key.texture, self.records.files.image(key.texture.some()?))?;
            let palette = stored.is_indexed().then_some(stored.default_palette_id);
            let colors = key.colors(palette, |id| self.records.read(id))?;
            let pixels = self.records.or_warn(key.texture, stored.decode(&colors, key.cut_out))?;
            if self.keeps_pictures {
                let image = Image::on_demand(palette, key.alpha, || pixels);
                // Made now, in a job, so that the renderer has only to copy them.
                image.levels();
                return Some(image);
            }
            let (records, key) = (self.records.clone(), key.clone());
            Some(Image::on_demand(palette, key.alpha, move || {
                let files = &records.files;
                let colors = key.colors(palette, |id| files.get(id).ok()).unwrap_or_default();
                (files.image(key.texture).and_then(|stored| stored.decode(&colors, key.cut_out)))
                    .inspect_err(|cause| tracing::warn!("a picture can no longer be read: {cause}"))
                    .unwrap_or_default()
            }))
        })
    }
}
