//! Dresses a model: other parts, then other textures, then other colours.
//!
//! A change that names a part or a record that does not exist is skipped.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use types::{DataId, PaletteRange, PartSwap, TextureSwap};

use crate::{Form, Material, dye::Dye, form::Forms, material::Materials};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    /// Only parts whose own palette is this one are recoloured.
    pub palette: DataId,
    pub palette_ranges: Vec<PaletteRange>,
    pub textures: Vec<TextureSwap>,
    pub parts: Vec<PartSwap>,
}

impl Appearance {
    /// Changes the forms of a model's parts, which are given in order.
    pub(crate) fn dress<'a>(&self, parts: impl Iterator<Item = &'a mut Arc<Form>>, forms: &Forms) {
        let dye = Dye { base: self.palette, ranges: self.palette_ranges[..].into() };
        for (index, form) in parts.enumerate() {
            let swaps = self.parts.iter().filter(|swap| usize::from(swap.part) == index);
            if let Some(swapped) = swaps.rev().find_map(|swap| forms.get(swap.model)) {
                *form = swapped;
            }
            let swaps = self.textures.iter().filter(|swap| usize::from(swap.part) == index);
            retexture(&forms.materials, form, swaps);
            recolour(&forms.materials, form, &dye);
        }
    }
}

fn retexture<'a>(
    materials: &Materials,
    form: &mut Arc<Form>,
    swaps: impl DoubleEndedIterator<Item = &'a TextureSwap> + Clone,
) {
    if swaps.clone().next().is_none() {
        return;
    }
    for material in textured_materials(form) {
        let mut latest_first = swaps.clone().rev().filter(|swap| swap.old == material.texture);
        let swapped = |swap: &TextureSwap| materials.altered(material, swap.new, None);
        if let Some(swapped) = latest_first.find_map(swapped) {
            *material = swapped;
        }
    }
}

fn recolour(materials: &Materials, form: &mut Arc<Form>, dye: &Dye) {
    if dye.ranges.is_empty() || own_palette(form) != Some(dye.base) {
        return;
    }
    for material in textured_materials(form).filter(|material| palette_of(material).is_some()) {
        if let Some(dyed) = materials.altered(material, material.texture, Some(dye)) {
            *material = dyed;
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
