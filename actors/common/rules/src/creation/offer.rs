//! What the CharGen table offers to one heritage and sex, and at what price.

use std::sync::LazyLock;

use dat::{Area, CharGen, Cost, Gender, Heritage, Skill, Template};
use types::{
    creation::{Design, FREE_SKILLS, Feature, Flaw, Looks, SKILL_COUNT},
    stats::{SkillId, Training},
};

use crate::Tables;

/// A price of this or more means that it is not for sale.
const PRICELESS: u32 = 999;

/// For files with no table, such as those of waygate 0.1: retail's credits, and no looks.
static NO_TABLE: LazyLock<CharGen> = LazyLock::new(|| {
    let name = "Adventurer".to_owned();
    let heritage = Heritage {
        key: 1,
        attribute_credits: 330,
        skill_credits: 52,
        costs: vec![Cost { skill: SkillId::ARCANE_LORE.0, train: 0, specialise: 2 }],
        templates: vec![Template { name, attributes: [55; 6], ..Template::default() }],
        genders: vec![Gender { key: 1, ..Gender::default() }],
        ..Heritage::default()
    };
    CharGen { heritages: vec![heritage], ..CharGen::default() }
});

#[derive(Clone, Copy)]
pub struct Offer<'t> {
    pub tables: &'t Tables,
    pub char_gen: &'t CharGen,
    pub heritage: &'t Heritage,
    pub gender: &'t Gender,
}

impl<'t> Offer<'t> {
    /// With no table, there is one offer for everybody.
    pub fn to(tables: &'t Tables, looks: &Looks) -> Result<Self, Flaw> {
        let offer = Self::nearest(tables, looks);
        let lacks = |choice: &str| Err(Flaw::NotOffered { choice: choice.to_owned() });
        match tables.char_gen {
            Some(_) if offer.heritage.key != looks.heritage => lacks("heritage"),
            Some(_) if offer.gender.key != looks.sex => lacks("sex"),
            _ => Ok(offer),
        }
    }

    /// The first heritage or sex stands in for one that the table lacks.
    pub fn nearest(tables: &'t Tables, looks: &Looks) -> Self {
        let within = |char_gen: &'t CharGen| {
            let heritage = char_gen.heritage(looks.heritage).filter(|it| !it.genders.is_empty());
            let heritage =
                heritage.or(char_gen.heritages.iter().find(|it| !it.genders.is_empty()))?;
            let gender = heritage.gender(looks.sex).or(heritage.genders.first())?;
            Some(Self { tables, char_gen, heritage, gender })
        };
        let offer = tables.char_gen.iter().chain([&*NO_TABLE]).find_map(within);
        offer.expect("the stand-in has a heritage with a sex")
    }

    pub fn count(self, feature: Feature) -> usize {
        match feature {
            Feature::HairStyle => self.gender.hair.len(),
            Feature::HairColour => self.gender.hair_colours.len(),
            Feature::Eyes => self.gender.eyes.len(),
            Feature::EyeColour => self.gender.eye_colours.len(),
            Feature::Nose => self.gender.noses.len(),
            Feature::Mouth => self.gender.mouths.len(),
        }
    }

    /// The heritage's own come first.
    pub fn towns(self) -> impl Iterator<Item = (u32, &'t Area)> {
        let Heritage { areas, other_areas, .. } = self.heritage;
        let indices = areas.iter().chain(other_areas.iter().filter(|it| !areas.contains(it)));
        indices.filter_map(move |&index| Some((index, self.char_gen.areas.get(index as usize)?)))
    }

    /// Those of the skill table that the protocol has room for.
    pub fn skills(self) -> impl Iterator<Item = &'t Skill> {
        self.tables.skills.skills.iter().filter(|skill| skill.key < SKILL_COUNT)
    }

    /// The whole price in credits. `None` if a new character cannot have that training.
    pub fn price(self, skill: &Skill, training: Training) -> Option<u32> {
        let own = self.heritage.costs.iter().find(|cost| cost.skill == skill.key);
        let price = match training {
            Training::ABSENT | Training::UNTRAINED => 0,
            Training::TRAINED => own.map_or(skill.trained_cost, |own| own.train),
            Training::SPECIALISED => {
                own.map_or(skill.specialised_total, |own| own.train.saturating_add(own.specialise))
            }
            _ => return None,
        };
        u32::try_from(price).ok().filter(|&price| price < PRICELESS)
    }

    /// Whether everyone is trained in it. A table that puts a price on one makes it a choice.
    pub fn is_free(self, skill: &Skill) -> bool {
        FREE_SKILLS.contains(&SkillId(skill.key)) && self.price(skill, Training::TRAINED) == Some(0)
    }

    pub fn attribute_credits_left(self, design: &Design) -> i64 {
        i64::from(self.heritage.attribute_credits)
            - design.attributes.map(i64::from).iter().sum::<i64>()
    }

    pub fn skill_credits_left(self, design: &Design) -> i64 {
        let price = |skill: &Skill| self.price(skill, design.training(SkillId(skill.key)));
        let spent: i64 = self.skills().filter_map(price).map(i64::from).sum();
        i64::from(self.heritage.skill_credits) - spent
    }
}
