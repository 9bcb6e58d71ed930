//! Before the world: comparing data files, and listing and creating characters.

use types::{
    ObjectId,
    creation::{Attire, Design, Looks, SKILL_COUNT, swap_attribute_order},
    stats::{SkillId, Training},
};

use super::CreateResult;
use crate::codec::{Reader, Result, Wire, Writer, layout};

layout! {
    pub struct CharacterList {
        pub status: u32,
        /// Most recently played first.
        pub characters: Vec<CharacterSummary>,
        pub deleted: Vec<CharacterSummary>,
        pub slots: u32,
        /// A client must spell the account this way from here on.
        pub account: String,
        pub global_chat: bool,
        pub has_expansion: bool,
    }
}

impl CharacterList {
    pub fn new(account: String, characters: Vec<CharacterSummary>, slots: u32) -> Self {
        let deleted = Vec::new();
        Self {
            status: 0,
            characters,
            deleted,
            slots,
            account,
            global_chat: true,
            has_expansion: true,
        }
    }
}

layout! {
    #[derive(Eq)]
    pub struct CharacterSummary {
        pub guid: ObjectId,
        pub name: String,
        /// Nonzero while the character is being deleted.
        pub deleting: u32,
    }
}

layout! {
    /// The server asks which versions of the data files the client has.
    pub struct DddInterrogation {
        pub region: u32,
        pub name_language: u32,
        pub product: u32,
        pub languages: Vec<u32>,
    }
}

impl Default for DddInterrogation {
    fn default() -> Self {
        Self { region: 1, name_language: 1, product: 1, languages: vec![0, 1] }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DddResponse {
    pub dats: Vec<DatVersion>,
}

impl Wire for DddResponse {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (_language, dats) = from.get::<(u32, _)>()?;
        from.get_if_any::<(Vec<DatVersion>, Option<u32>)>()?;
        Ok(Self { dats })
    }

    fn write(&self, to: &mut Writer) {
        let (english, no_unkeyed_dats, no_flags) = (1u32, 0u32, 0u32);
        to.put(&english).put(&self.dats).put(&no_unkeyed_dats).put(&no_flags);
    }
}

/// The patches that one data file has had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DatVersion {
    pub kind: i32,
    pub id: i32,
    pub total: i32,
    /// A negative `-n` starts a run of `n` patches from the number after it.
    pub runs: Vec<i32>,
}

impl DatVersion {
    pub fn portal(total: i32) -> Self {
        Self::whole(0, 1, total)
    }

    pub fn cell(total: i32) -> Self {
        Self::whole(1, 2, total)
    }

    fn whole(kind: i32, id: i32, total: i32) -> Self {
        let runs = match total {
            ..=0 => Vec::new(),
            1 => vec![1],
            _ => vec![-total, 1],
        };
        Self { kind, id, total, runs }
    }
}

impl Wire for DatVersion {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [kind, id, total] = from.get()?;
        let (mut runs, mut counted) = (Vec::new(), 0);
        while counted < i64::from(total) {
            let run: i32 = from.get()?;
            counted += if run < 0 { -i64::from(run) - 1 } else { 1 };
            runs.push(run);
        }
        Ok(Self { kind, id, total, runs })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&[self.kind, self.id, self.total]).each(&self.runs);
    }
}

layout! {
    /// Styles, colours, template and start area index the data files' character tables.
    pub struct CharacterCreate {
        pub account: String,
        pub version: u32,
        pub heritage: u32,
        /// 1 male, 2 female.
        pub gender: u32,
        /// Eyes, nose, mouth, hair colour, eye colour, hair style.
        pub face: [u32; 6],
        /// Style and colour of hat, shirt, trousers and shoes.
        pub clothes: [[u32; 2]; 4],
        /// Skin, hair, hat, shirt, trousers, shoes.
        pub shades: [f64; 6],
        pub template: i32,
        /// Strength, endurance, coordination, quickness, focus, self: not their usual order.
        pub attributes: [u32; 6],
        pub slot: u32,
        pub class: u32,
        /// By skill id. ACE drops a client that does not send [`SKILL_COUNT`] of them.
        pub skills: Vec<Training>,
        pub name: String,
        pub start_area: u32,
        pub admin: bool,
        pub sentinel: bool,
        /// Sent by the retail client; servers do not read it.
        pub checksum: Option<u32>,
    }
}

impl CharacterCreate {
    const NO_STYLE: u32 = u32::MAX;
    /// The class of every player's object.
    const HUMAN: u32 = 1;

    pub fn new(account: String, design: &Design) -> Self {
        let Design { name, looks, clothes, .. } = design;
        let [hat, shirt, trousers, shoes] = clothes.map(|attire| attire.shade);
        let Looks { eyes, nose, mouth, hair_colour, eye_colour, hair_style, .. } = *looks;
        Self {
            account,
            version: 1,
            heritage: looks.heritage,
            gender: looks.sex,
            face: [eyes, nose, mouth, hair_colour, eye_colour, hair_style],
            clothes: clothes.map(|attire| [attire.style.unwrap_or(Self::NO_STYLE), attire.dye]),
            shades: [looks.skin_shade, looks.hair_shade, hat, shirt, trousers, shoes],
            template: design.template.cast_signed(),
            attributes: swap_attribute_order(design.attributes),
            slot: 0,
            class: Self::HUMAN,
            skills: (0..SKILL_COUNT).map(|key| design.training(SkillId(key))).collect(),
            name: name.clone(),
            start_area: design.town,
            admin: false,
            sentinel: false,
            checksum: None,
        }
    }

    pub fn design(&self) -> Design {
        let [eyes, nose, mouth, hair_colour, eye_colour, hair_style] = self.face;
        let [skin_shade, hair_shade, shades @ ..] = self.shades;
        let attire = |index: usize| {
            let [style, dye] = self.clothes[index];
            Attire { style: (style != Self::NO_STYLE).then_some(style), dye, shade: shades[index] }
        };
        let skills = (0..).map(SkillId).zip(self.skills.iter().copied());
        Design {
            name: self.name.clone(),
            looks: Looks {
                heritage: self.heritage,
                sex: self.gender,
                skin_shade,
                hair_style,
                hair_colour,
                hair_shade,
                eyes,
                eye_colour,
                nose,
                mouth,
            },
            clothes: std::array::from_fn(attire),
            template: self.template.cast_unsigned(),
            attributes: swap_attribute_order(self.attributes),
            skills: skills.filter(|&(_, training)| training != Training::ABSENT).collect(),
            town: self.start_area,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum CreateResponse {
    Created(CharacterSummary),
    Refused(CreateResult),
}

impl Wire for CreateResponse {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok(match from.get()? {
            CreateResult::DONE => Self::Created(from.get()?),
            refusal => Self::Refused(refusal),
        })
    }

    fn write(&self, to: &mut Writer) {
        match self {
            Self::Created(character) => to.put(&CreateResult::DONE).put(character),
            Self::Refused(refusal) => to.put(refusal),
        };
    }
}
