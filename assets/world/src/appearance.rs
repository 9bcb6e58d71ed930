//! Dresses a model: other parts, then other textures, then other colours.
//!
//! A change that names a part or a record that does not exist is skipped.

use std::sync::Arc;

use dat::{Argb, Palette};
use serde::{Deserialize, Serialize};
use types::{DataId, PaletteRange, PartSwap, TextureSwap};

use crate::{Assets, Form, Material, Model};

/// Palette ranges are counted in runs of this many colours.
const COLORS_IN_A_RUN: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    /// Only parts whose own palette is this one are recoloured.
    pub palette: DataId,
    pub palette_ranges: Vec<PaletteRange>,
    pub textures: Vec<TextureSwap>,
    pub parts: Vec<PartSwap>,
}

/// The recipe for a palette.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Dye {
    base: DataId,
    ranges: Arc<[PaletteRange]>,
}

impl Dye {
    pub(crate) fn colors(&self, read: impl Fn(DataId) -> Option<Palette>) -> Option<Vec<Argb>> {
        let mut colors = read(self.base)?.colors;
        for range in self.ranges.iter() {
            let Some(source) = read(range.palette) else { continue };
            let runs = if range.length == 0 { 256 } else { usize::from(range.length) };
            let pairs = colors.iter_mut().zip(source.colors);
            let skipped = COLORS_IN_A_RUN * usize::from(range.offset);
            pairs
                .skip(skipped)
                .take(COLORS_IN_A_RUN * runs)
                .for_each(|(ours, theirs)| *ours = theirs);
        }
        Some(colors)
    }
}

impl Assets {
    pub fn dressed(&self, id: DataId, appearance: &Appearance) -> Option<Arc<Model>> {
        if *appearance == Appearance::default() {
            return self.model(id);
        }
        self.models.get_or_load((id, appearance.clone()), || {
            let plain = self.model(id)?;
            let mut parts = plain.parts.clone();
            for swap in &appearance.parts {
                if let Some(part) = parts.get_mut(usize::from(swap.part))
                    && let Some(form) = self.form(swap.model)
                {
                    part.form = form;
                }
            }
            let dye =
                Dye { base: appearance.palette, ranges: appearance.palette_ranges[..].into() };
            for (index, part) in parts.iter_mut().enumerate() {
                let swaps = appearance.textures.iter();
                self.retexture(
                    &mut part.form,
                    swaps.filter(|swap| usize::from(swap.part) == index),
                );
                self.recolour(&mut part.form, &dye);
            }
            Some(Model::new(id, plain.setup.clone(), parts))
        })
    }

    fn retexture<'a>(
        &self,
        form: &mut Arc<Form>,
        swaps: impl DoubleEndedIterator<Item = &'a TextureSwap> + Clone,
    ) {
        if swaps.clone().next().is_none() {
            return;
        }
        for material in textured_materials(form) {
            let mut latest_first = swaps.clone().rev().filter(|swap| swap.old == material.texture);
            let swapped = |swap: &TextureSwap| self.altered_material(material, swap.new, None);
            if let Some(swapped) = latest_first.find_map(swapped) {
                *material = swapped;
            }
        }
    }

    fn recolour(&self, form: &mut Arc<Form>, dye: &Dye) {
        if dye.ranges.is_empty() || own_palette(form) != Some(dye.base) {
            return;
        }
        for material in textured_materials(form).filter(|material| palette_of(material).is_some()) {
            if let Some(dyed) = self.altered_material(material, material.texture, Some(dye)) {
                *material = dyed;
            }
        }
    }
}

/// Makes the form this model's own, so that its materials can be replaced.
fn textured_materials(form: &mut Arc<Form>) -> impl Iterator<Item = &mut Arc<Material>> {
    *form = Arc::new(Form::clone(form));
    let levels = Arc::make_mut(form).levels.iter_mut().filter_map(|(_, level)| level.as_mut());
    let materials = levels.flat_map(|level| level.visual.materials.iter_mut().flatten());
    materials.filter(|material| material.image.is_some())
}

/// The palette of the first indexed image at the nearest level of detail.
fn own_palette(form: &Form) -> Option<DataId> {
    let nearest = form.levels.first()?.1.as_ref()?;
    nearest.visual.materials.iter().flatten().find_map(|material| palette_of(material))
}

fn palette_of(material: &Material) -> Option<DataId> {
    material.image.as_ref()?.palette
}
