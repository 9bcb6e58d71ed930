//! The bodies, faces and colours among which a new character chooses.

use dat::{Gender, Look, LookPart, LookTexture, PaletteSet, Setup};
use glam::Vec3;
use types::DataId;

use super::{
    body::{self, Cloth, HAIR, HEAD, IRIS, LOCKS, NOSE, SKIN},
    face::{self, Face, Feature},
    hair,
    head::{self, Head},
};
use crate::{
    art::{builder::AssetBuilder, paint::rgb},
    mesh::Mesh,
    records::Records,
};

const SKIN_SHADES: u8 = 6;
const HAIR_BRIGHTNESS: [f32; 4] = [1.25, 1.08, 0.9, 0.7];

/// What sets one heritage's looks apart from another's. Colours are `0xRRGGBB`.
pub struct Traits {
    /// The lightest and the darkest.
    pub skin: [u32; 2],
    pub hair: Vec<u32>,
    pub eyes: Vec<u32>,
    pub has_pointed_ears: bool,
    pub height_percent: u32,
}

/// A man and a woman, with every face and hair style, and as yet no colours or clothes.
pub struct Bodies {
    /// Each with the head that has pointed ears.
    sexes: [(Gender, LookPart); 2],
}

impl Bodies {
    /// `tables` is a Setup that names the tables that both use.
    pub(super) fn new(
        builder: &mut AssetBuilder<'_>,
        [man, woman]: [DataId; 2],
        tables: &Setup,
        cloth: &Cloth,
        face: &Face,
    ) -> Self {
        let mut sculptor = Sculptor { builder, cloth, face };
        let noses = Vec::from_iter(head::NOSES.iter().map(|nose| {
            let parts = vec![sculptor.part(NOSE, &nose.mesh(cloth))];
            dat::Face { look: Look { parts, ..sculptor.painted(&nose.cheeks) }, icon: DataId::NONE }
        }));
        let named = |key, name: &str, scale_percent, setup| {
            let (sounds, motions) = (tables.default_sound_table, tables.default_motion_table);
            let (scripts, none) = (tables.default_script_table, DataId::NONE);
            let ids = [setup, sounds, none, cloth.palette, none, scripts, motions, none];
            let (name, noses) = (name.to_owned(), noses.clone());
            Gender { key, name, scale_percent, ids, noses, ..Gender::default() }
        };
        let (man, woman) = (named(1, "Male", 100, man), named(2, "Female", 96, woman));
        let man = sculptor.sex(man, head::MAN, &hair::MEN, &face::MENS_EYES, &face::MENS_MOUTHS);
        let (eyes, mouths) = (&face::WOMENS_EYES, &face::WOMENS_MOUTHS);
        Self { sexes: [man, sculptor.sex(woman, head::WOMAN, &hair::WOMEN, eyes, mouths)] }
    }

    /// Stores a heritage's palettes, and gives its two sexes.
    pub fn genders(&self, records: &mut Records, traits: &Traits) -> [Gender; 2] {
        let [light, dark] = traits.skin.map(rgb);
        let between = |shade| light.lerp(dark, f32::from(shade) / f32::from(SKIN_SHADES - 1));
        let skin = palette_set(records, SKIN, (0..SKIN_SHADES).map(between));
        let hair_colours = Vec::from_iter(traits.hair.iter().map(|&colour| {
            palette_set(records, LOCKS, HAIR_BRIGHTNESS.map(|it| rgb(colour) * it)).0
        }));
        let iris = |&colour: &u32| body::palette_of(records, [(IRIS, rgb(colour))]).0;
        let eye_colours: Vec<_> = traits.eyes.iter().map(iris).collect();
        self.sexes.clone().map(|(mut gender, pointed_ears)| {
            gender.ids[Gender::SKIN] = skin;
            gender.scale_percent = gender.scale_percent * traits.height_percent / 100;
            if traits.has_pointed_ears {
                gender.base.parts = vec![pointed_ears];
            }
            Gender {
                hair_colours: hair_colours.clone(),
                eye_colours: eye_colours.clone(),
                ..gender
            }
        })
    }
}

fn palette_set(records: &mut Records, run: u8, colours: impl IntoIterator<Item = Vec3>) -> DataId {
    let palette = |colour| body::palette_of(records, [(run, colour)]);
    let palettes = colours.into_iter().map(palette).collect();
    records.add(|id| PaletteSet { id, palettes })
}

/// Stores changes to the plain figure.
struct Sculptor<'a, 'r> {
    builder: &'a mut AssetBuilder<'r>,
    cloth: &'a Cloth,
    face: &'a Face,
}

impl Sculptor<'_, '_> {
    fn sex(
        &mut self,
        mut gender: Gender,
        head: Head,
        styles: &[hair::Style],
        eyes: &[face::Eyes],
        mouths: &[face::Mouth],
    ) -> (Gender, LookPart) {
        let [round_ears, pointed_ears] = [head, head.with_pointed_ears()]
            .map(|it| self.part(HEAD, &it.mesh(self.cloth, self.face)));
        gender.base.parts = vec![round_ears];
        for style in styles {
            let look = Look { parts: vec![self.part(HAIR, &style(self.cloth))], ..Look::default() };
            gender.hair.push(dat::Hair { look, ..dat::Hair::default() });
        }
        for eyes in eyes {
            let look = self.painted(eyes);
            gender.eyes.push(dat::Eyes { bald_look: look.clone(), look, ..dat::Eyes::default() });
        }
        for mouth in mouths {
            gender.mouths.push(dat::Face { look: self.painted(mouth), icon: DataId::NONE });
        }
        (gender, pointed_ears)
    }

    fn part(&mut self, part: usize, mesh: &Mesh) -> LookPart {
        LookPart { part: part as u8, model: mesh.rounded().store(self.builder.records) }
    }

    fn painted<F: Feature>(&mut self, feature: &F) -> Look {
        let (old, new) =
            (self.face.textures[F::BAND], feature.paint(self.builder, self.cloth.palette));
        Look { textures: vec![LookTexture { part: HEAD as u8, old, new }], ..Look::default() }
    }
}
