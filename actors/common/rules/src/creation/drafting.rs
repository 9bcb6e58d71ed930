//! Ways of filling in a design, for those who would rather not make every choice.

use std::collections::BTreeMap;

use types::{
    creation::{Design, Feature, Garb, swap_attribute_order},
    stats::{SkillId, Training},
};

use super::{ATTRIBUTE_RANGE, Offer};
use crate::Tables;

/// The table's first choices and even attributes, with the skill credits kept for later.
pub fn even_design(tables: &Tables, name: &str) -> Design {
    let mut design = Design::plain(name);
    let offer = fit(tables, &mut design);
    let (least, most) = ATTRIBUTE_RANGE.into_inner();
    design.attributes = [(offer.heritage.attribute_credits / 6).clamp(least, most); 6];
    design.skills = only_free_skills(offer);
    design.town = offer.towns().next().map_or(0, |(index, _)| index);
    design
}

/// For a script, or `--character`: even attributes, and looks that follow from the name.
pub fn unprompted_design(tables: &Tables, name: &str) -> Design {
    let mut design = even_design(tables, name);
    if tables.char_gen.is_some() {
        shuffle_looks(
            Offer::nearest(tables, &design.looks),
            &mut design,
            dat::name_hash(name).into(),
        );
    }
    design
}

/// For someone who just wants to play: the first template that has a speciality, and any looks.
pub fn ready_made(tables: &Tables, name: &str, seed: u64) -> Design {
    let mut design = even_design(tables, name);
    let sexes = &fit(tables, &mut design).heritage.genders;
    design.looks.sex = sexes[seed as usize % sexes.len()].key;
    let offer = fit(tables, &mut design);
    if let Some(index) = offer.heritage.templates.iter().position(|it| !it.specialised.is_empty()) {
        design.template = index as u32;
        follow_template(offer, &mut design);
    }
    shuffle_looks(offer, &mut design, seed);
    design
}

/// After a change of heritage or sex, replaces each choice that is no longer on offer.
pub fn fit<'t>(tables: &'t Tables, design: &mut Design) -> Offer<'t> {
    let offer = Offer::nearest(tables, &design.looks);
    (design.looks.heritage, design.looks.sex) = (offer.heritage.key, offer.gender.key);
    let wrap = |index: &mut u32, count: usize| *index %= count.max(1) as u32;
    for feature in Feature::ALL {
        wrap(design.looks.feature_mut(feature), offer.count(feature));
    }
    for (garb, attire) in Garb::ALL.into_iter().zip(&mut design.clothes) {
        attire.style.iter_mut().for_each(|style| wrap(style, offer.gender.gear(garb).len()));
        if !offer.gender.dyes.contains(&attire.dye) {
            attire.dye = offer.gender.dyes.first().copied().unwrap_or_default();
        }
    }
    wrap(&mut design.template, offer.heritage.templates.len());
    if offer.towns().all(|(index, _)| index != design.town) {
        design.town = offer.towns().next().map_or(0, |(index, _)| index);
    }
    offer
}

/// Takes the attributes and skills of the design's template. Attribute credits that it leaves
/// unspent would be lost, so they are spread evenly.
pub fn follow_template(offer: Offer<'_>, design: &mut Design) {
    let Some(template) = offer.heritage.templates.get(design.template as usize) else { return };
    let (least, most) = ATTRIBUTE_RANGE.into_inner();
    design.attributes = swap_attribute_order(template.attributes).map(|it| it.clamp(least, most));
    for _ in 0..offer.attribute_credits_left(design).min(i64::from(6 * most)) {
        let lowest = design.attributes.iter_mut().min_by_key(|value| **value);
        lowest.into_iter().for_each(|value| *value = most.min(*value + 1));
    }
    design.skills = only_free_skills(offer);
    for (keys, training) in
        [(&template.trained, Training::TRAINED), (&template.specialised, Training::SPECIALISED)]
    {
        let skills = offer.skills().filter(|skill| keys.contains(&skill.key));
        let offered = skills.filter(|skill| offer.price(skill, training).is_some());
        design.skills.extend(offered.map(|skill| (SkillId(skill.key), training)));
    }
}

/// Chooses the face, colours and clothes at random. The same seed gives the same choices.
pub fn shuffle_looks(offer: Offer<'_>, design: &mut Design, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    for feature in Feature::ALL {
        *design.looks.feature_mut(feature) = random.u32(..offer.count(feature).max(1) as u32);
    }
    (design.looks.skin_shade, design.looks.hair_shade) = (random.f64(), random.f64());
    for (garb, attire) in Garb::ALL.into_iter().zip(&mut design.clothes) {
        let style = random.u32(..offer.gender.gear(garb).len().max(1) as u32);
        attire.style = Some(style).filter(|_| garb != Garb::Hat);
        attire.dye = random.choice(&offer.gender.dyes).copied().unwrap_or_default();
        attire.shade = random.f64();
    }
}

fn only_free_skills(offer: Offer<'_>) -> BTreeMap<SkillId, Training> {
    let training =
        |skill| if offer.is_free(skill) { Training::TRAINED } else { Training::UNTRAINED };
    offer.skills().map(|skill| (SkillId(skill.key), training(skill))).collect()
}
