//! Works out the body that a character's looks give it, from the files' CharGen table.

use std::collections::BTreeMap;

use dat::{CharGen, Gender, PaletteSet};
use types::{DataId, PaletteRange, PartSwap, TextureSwap, creation::Looks};

use crate::{Appearance, Assets};

/// Where skin, hair and eyes lie in a body's palette: an offset and a length, in runs of eight.
pub const SKIN: [u8; 2] = [0, 24];
pub const HAIR: [u8; 2] = [24, 8];
pub const EYES: [u8; 2] = [32, 8];

/// A character with no clothes on.
#[derive(Clone, Debug, PartialEq)]
pub struct Physique {
    pub setup: DataId,
    pub motion_table: DataId,
    pub sound_table: DataId,
    pub effect_table: DataId,
    pub scale: f32,
    pub appearance: Appearance,
}

/// The table's sets of skin and hair palettes, read beforehand so that nobody waits for the disk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Complexions(BTreeMap<DataId, Vec<DataId>>);

impl Complexions {
    /// A set that cannot be read is left out, and the body's own colours show.
    pub fn load<'a>(assets: &Assets, genders: impl IntoIterator<Item = &'a Gender>) -> Self {
        let mut sets = BTreeMap::new();
        for gender in genders {
            for id in gender.hair_colours.iter().map(|&id| DataId(id)).chain([gender.skin()]) {
                let read = || assets.record::<PaletteSet>(id).map(|set| set.palettes.clone());
                sets.entry(id).or_insert_with(|| read().unwrap_or_default());
            }
        }
        Self(sets)
    }

    /// As ACE would make it. `None` if the table has no such heritage or sex; any other choice
    /// that it lacks is skipped, since a world's table may change under its characters.
    pub fn physique(&self, table: &CharGen, looks: &Looks) -> Option<Physique> {
        let gender = table.heritage(looks.heritage)?.gender(looks.sex)?;
        let hair = gender.hair.get(looks.hair_style as usize);
        let is_bald = hair.is_some_and(|hair| hair.bald != 0);
        let eyes = gender.eyes.get(looks.eyes as usize);
        let features = [
            Some(&gender.base),
            hair.map(|hair| &hair.look),
            eyes.map(|eyes| if is_bald { &eyes.bald_look } else { &eyes.look }),
            gender.noses.get(looks.nose as usize).map(|nose| &nose.look),
            gender.mouths.get(looks.mouth as usize).map(|mouth| &mouth.look),
        ];
        let mut appearance = Appearance { palette: gender.palette(), ..Appearance::default() };
        features.into_iter().flatten().for_each(|look| apply(look, &mut appearance));

        let nth = |ids: &[u32], index: u32| ids.get(index as usize).map(|&id| DataId(id));
        let shaded = |set, shade: f64| PaletteSet::pick(self.0.get(&set)?, shade as f32);
        let hair_set = nth(&gender.hair_colours, looks.hair_colour);
        for (palette, [offset, length]) in [
            (shaded(gender.skin(), looks.skin_shade), SKIN),
            (hair_set.and_then(|set| shaded(set, looks.hair_shade)), HAIR),
            (nth(&gender.eye_colours, looks.eye_colour), EYES),
        ] {
            let range = palette.map(|palette| PaletteRange { palette, offset, length });
            appearance.palette_ranges.extend(range);
        }
        Some(Physique {
            setup: hair.and_then(|hair| hair.other_setup.some()).unwrap_or(gender.setup()),
            motion_table: gender.ids[Gender::MOTION_TABLE],
            sound_table: gender.ids[Gender::SOUND_TABLE],
            effect_table: gender.ids[Gender::EFFECT_TABLE],
            scale: gender.scale_percent.clamp(10, 1000) as f32 / 100.0,
            appearance,
        })
    }
}

fn apply(look: &dat::Look, appearance: &mut Appearance) {
    for &dat::LookPart { part, model } in &look.parts {
        appearance.parts.retain(|earlier| earlier.part != part);
        appearance.parts.push(PartSwap { part, model });
    }
    for &dat::LookTexture { part, old, new } in &look.textures {
        appearance.textures.push(TextureSwap { part, old, new });
    }
    for &dat::LookPalette { palette, offset, length } in &look.palettes {
        appearance.palette_ranges.push(PaletteRange { palette, offset, length });
    }
}
