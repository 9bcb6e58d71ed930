//! The choices that make a new character. Keys and indices are those of the files' CharGen table.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::stats::{Attribute, SkillId, Training};

/// The protocol has room for the skills with keys below this.
pub const SKILL_COUNT: u32 = 55;

/// Every character is trained in these.
pub const FREE_SKILLS: [SkillId; 6] = [
    SkillId::ARCANE_LORE,
    SkillId::MAGIC_DEFENCE,
    SkillId::JUMP,
    SkillId::RUN,
    SkillId::LOYALTY,
    SkillId::SALVAGING,
];

/// All that a server is told of a new character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub name: String,
    pub looks: Looks,
    /// In the order of [`Garb::ALL`].
    pub clothes: [Attire; 4],
    /// It gives a title, and nothing else.
    pub template: u32,
    /// In the order of [`Attribute::ALL`].
    pub attributes: [u32; 6],
    pub skills: BTreeMap<SkillId, Training>,
    pub town: u32,
}

/// A body with no clothes on. Shades run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Looks {
    pub heritage: u32,
    pub sex: u32,
    pub skin_shade: f64,
    pub hair_style: u32,
    pub hair_colour: u32,
    pub hair_shade: f64,
    pub eyes: u32,
    pub eye_colour: u32,
    pub nose: u32,
    pub mouth: u32,
}

/// One of the looks that are chosen from a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    HairStyle,
    HairColour,
    Eyes,
    EyeColour,
    Nose,
    Mouth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Garb {
    Hat,
    Shirt,
    Trousers,
    Shoes,
}

/// The choice of one garment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attire {
    /// Only a hat can be left off.
    pub style: Option<u32>,
    /// A key of the garment's Clothing record, whose first dye stands in for an unknown one.
    pub dye: u32,
    pub shade: f64,
}

impl Design {
    /// The first of everything, with even attributes: what any server with retail's table takes.
    pub fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            looks: Looks::default(),
            clothes: [None, Some(0), Some(0), Some(0)].map(|style| Attire {
                style,
                dye: 0,
                shade: 0.5,
            }),
            template: 0,
            attributes: [55; 6],
            skills: FREE_SKILLS.map(|skill| (skill, Training::TRAINED)).into(),
            town: 0,
        }
    }

    pub fn training(&self, skill: SkillId) -> Training {
        self.skills.get(&skill).copied().unwrap_or(Training::ABSENT)
    }
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            heritage: 1,
            sex: 1,
            skin_shade: 0.5,
            hair_style: 0,
            hair_colour: 0,
            hair_shade: 0.5,
            eyes: 0,
            eye_colour: 0,
            nose: 0,
            mouth: 0,
        }
    }
}

impl Looks {
    pub fn feature(mut self, feature: Feature) -> u32 {
        *self.feature_mut(feature)
    }

    pub fn feature_mut(&mut self, feature: Feature) -> &mut u32 {
        match feature {
            Feature::HairStyle => &mut self.hair_style,
            Feature::HairColour => &mut self.hair_colour,
            Feature::Eyes => &mut self.eyes,
            Feature::EyeColour => &mut self.eye_colour,
            Feature::Nose => &mut self.nose,
            Feature::Mouth => &mut self.mouth,
        }
    }
}

impl Feature {
    pub const ALL: [Self; 6] =
        [Self::HairStyle, Self::HairColour, Self::Eyes, Self::EyeColour, Self::Nose, Self::Mouth];

    pub const fn name(self) -> &'static str {
        ["Hair style", "Hair colour", "Eyes", "Eye colour", "Nose", "Mouth"][self as usize]
    }
}

impl Garb {
    pub const ALL: [Self; 4] = [Self::Hat, Self::Shirt, Self::Trousers, Self::Shoes];

    pub const fn name(self) -> &'static str {
        ["Hat", "Shirt", "Trousers", "Shoes"][self as usize]
    }
}

/// CharGen and CharacterCreate put coordination before quickness. This converts either way.
pub const fn swap_attribute_order([a, b, c, d, e, f]: [u32; 6]) -> [u32; 6] {
    [a, b, d, c, e, f]
}

/// Why a design is not a legal character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "flaw", rename_all = "snake_case")]
pub enum Flaw {
    NameLength {
        most: usize,
    },
    NameLetter {
        letter: char,
    },
    /// It would come back from a server changed.
    ForeignLetter {
        letter: char,
    },
    TabooName,
    /// Such as a hair style that the table lacks.
    NotOffered {
        choice: String,
    },
    AttributeRange {
        attribute: Attribute,
        least: u32,
        most: u32,
    },
    AttributeCredits {
        over: u32,
    },
    SkillCredits {
        over: u32,
    },
    UnknownSkill {
        skill: SkillId,
    },
    TrainingNotOffered {
        skill: String,
    },
    FreeSkillUntrained {
        skill: String,
    },
}

/// A clause, with no capital and no full stop.
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NameLength { most } => write!(f, "a name has 1 to {most} characters"),
            Self::NameLetter { letter } => {
                write!(f, "a name cannot have \"{}\" in it", letter.escape_debug())
            }
            Self::ForeignLetter { letter } => write!(
                f,
                "a name cannot have \"{letter}\" in it, since the game carries only Western \
                 European letters (Windows-1252)"
            ),
            Self::TabooName => f.write_str("that name is not allowed"),
            Self::NotOffered { choice } => write!(f, "that {choice} is not on offer"),
            Self::AttributeRange { attribute, least, most } => {
                write!(f, "{} must be from {least} to {most}", attribute.name())
            }
            Self::AttributeCredits { over } => {
                write!(f, "the attributes add up to {over} too many")
            }
            Self::SkillCredits { over } => {
                write!(f, "the skills cost {over} more than the credits allow")
            }
            Self::UnknownSkill { skill } => write!(f, "there is no skill {}", skill.0),
            Self::TrainingNotOffered { skill } => {
                write!(f, "a new character cannot take {skill} so far")
            }
            Self::FreeSkillUntrained { skill } => write!(f, "everyone is trained in {skill}"),
        }
    }
}
