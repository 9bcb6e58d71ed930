//! What makes a legal new character. The client checks before it asks, and the host again.
//!
//! These are ACE's checks, and three that it leaves out: the name's letters, the free skills, and
//! a town that suits the heritage.

mod drafting;
mod name;
mod offer;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use drafting::{
    even_design, fit, follow_template, ready_made, shuffle_looks, unprompted_design,
};
pub use name::{MAX_NAME_CHARACTERS, check_name};
pub use offer::Offer;
use types::{
    creation::{Design, FREE_SKILLS, Feature, Flaw, Garb},
    stats::{Attribute, Training},
};

use crate::Tables;

pub const ATTRIBUTE_RANGE: RangeInclusive<u32> = 10..=100;

/// What a legal design starts with, beside its own choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endowment {
    /// Unspent skill credits are kept. Unspent attribute credits are lost.
    pub skill_credits: u32,
    pub title: Option<u32>,
}

pub fn check(tables: &Tables, design: &Design) -> Result<Endowment, Flaw> {
    let offer = Offer::to(tables, &design.looks)?;
    check_attributes(offer, design)?;
    let skill_credits = check_skills(offer, design)?;
    if tables.char_gen.is_some() {
        check_choices(offer, design)?;
    }
    check_name(tables, &design.name)?;
    let template = offer.heritage.templates.get(design.template as usize);
    Ok(Endowment { skill_credits, title: template.map(|it| it.title).filter(|&title| title != 0) })
}

fn check_attributes(offer: Offer<'_>, design: &Design) -> Result<(), Flaw> {
    let is_out = |it: &Attribute| !ATTRIBUTE_RANGE.contains(&design.attributes[it.index()]);
    if let Some(attribute) = Attribute::ALL.into_iter().find(is_out) {
        let (least, most) = ATTRIBUTE_RANGE.into_inner();
        return Err(Flaw::AttributeRange { attribute, least, most });
    }
    within(offer.attribute_credits_left(design))
        .map(drop)
        .map_err(|over| Flaw::AttributeCredits { over })
}

/// Returns the credits that are left.
fn check_skills(offer: Offer<'_>, design: &Design) -> Result<u32, Flaw> {
    for (&id, &training) in &design.skills {
        let skill =
            offer.skills().find(|it| it.key == id.0).ok_or(Flaw::UnknownSkill { skill: id })?;
        if offer.price(skill, training).is_none() {
            return Err(Flaw::TrainingNotOffered { skill: skill.name.clone() });
        }
    }
    let untrained = FREE_SKILLS.into_iter().filter(|&id| design.training(id) < Training::TRAINED);
    if let Some(skill) =
        untrained.filter_map(|id| offer.tables.skill(id)).find(|it| offer.is_free(it))
    {
        return Err(Flaw::FreeSkillUntrained { skill: skill.name.clone() });
    }
    within(offer.skill_credits_left(design)).map_err(|over| Flaw::SkillCredits { over })
}

/// What is left, or else what is lacking.
fn within(credits: i64) -> Result<u32, u32> {
    let size = u32::try_from(credits.unsigned_abs()).unwrap_or(u32::MAX);
    if credits < 0 { Err(size) } else { Ok(size) }
}

/// ACE meets these mistakes with silence.
fn check_choices(offer: Offer<'_>, design: &Design) -> Result<(), Flaw> {
    let require = |is_offered: bool, choice: &str| {
        is_offered.then_some(()).ok_or_else(|| Flaw::NotOffered { choice: choice.to_lowercase() })
    };
    // The protocol has no way to choose nothing from an empty list.
    let is_listed = |index: u32, count: usize| (index as usize) < count.max(1);
    for feature in Feature::ALL {
        require(is_listed(design.looks.feature(feature), offer.count(feature)), feature.name())?;
    }
    for (garb, attire) in Garb::ALL.into_iter().zip(design.clothes) {
        let is_worn = |style| is_listed(style, offer.gender.gear(garb).len());
        let is_offered = attire.style.map_or(garb == Garb::Hat, is_worn);
        require(is_offered, &format!("style of {}", garb.name()))?;
    }
    let worn = design.clothes.iter().filter(|it| it.style.is_some()).map(|it| it.shade);
    let mut shades = worn.chain([design.looks.skin_shade, design.looks.hair_shade]);
    require(shades.all(|shade| (0.0..=1.0).contains(&shade)), "shade")?;
    require(is_listed(design.template, offer.heritage.templates.len()), "template")?;
    let towns: Vec<_> = offer.towns().map(|(index, _)| index).collect();
    require(towns.is_empty() || towns.contains(&design.town), "town")
}
