//! Turns typed choices, such as `template soldier`, into a design.

use rules::{
    Tables,
    creation::{self, Offer},
};
use types::{
    creation::{Design, Feature, Flaw},
    stats::{Attribute, SkillId, Training},
};

use crate::names::pick;

/// A choice resets those that depend on it, so these are made first, in this order.
const FIRST: [&str; 4] = ["heritage", "sex", "template", "looks"];

pub(super) fn design(
    tables: &Tables,
    name: &str,
    choices: &[(String, String)],
) -> Result<Design, Flaw> {
    let mut design = creation::even_design(tables, name);
    let mut choices: Vec<_> = choices.iter().collect();
    choices.sort_by_key(|(key, _)| FIRST.iter().position(|it| it == key).unwrap_or(FIRST.len()));
    for (key, value) in choices {
        let offer = creation::fit(tables, &mut design);
        choose(offer, &mut design, key, value)
            .ok_or_else(|| Flaw::NotOffered { choice: format!("choice of {key} ({value})") })?;
    }
    creation::fit(tables, &mut design);
    Ok(design)
}

fn choose(offer: Offer<'_>, design: &mut Design, key: &str, value: &str) -> Option<()> {
    let (heritages, Offer { heritage, .. }) = (&offer.char_gen.heritages, offer);
    match key {
        "heritage" => {
            design.looks.heritage =
                heritages[pick(heritages.iter().map(|it| &*it.name), value)?].key
        }
        "sex" => {
            design.looks.sex =
                heritage.genders[pick(heritage.genders.iter().map(|it| &*it.name), value)?].key
        }
        "template" => {
            design.template = pick(heritage.templates.iter().map(|it| &*it.name), value)? as u32;
            creation::follow_template(offer, design);
        }
        "looks" => creation::shuffle_looks(offer, design, value.parse().ok()?),
        "town" => {
            design.town = offer.towns().nth(pick(offer.towns().map(|(_, it)| &*it.name), value)?)?.0
        }
        "train" | "specialise" | "specialize" | "untrain" => {
            let skill = offer.skills().nth(pick(offer.skills().map(|it| &*it.name), value)?)?;
            let training = match key {
                "train" => Training::TRAINED,
                "untrain" => Training::UNTRAINED,
                _ => Training::SPECIALISED,
            };
            design.skills.insert(SkillId(skill.key), training);
        }
        _ => {
            let is_key = |name: &str| name.replace(' ', "_").eq_ignore_ascii_case(key);
            let number: u32 = value.parse().ok()?;
            match Attribute::ALL.into_iter().find(|it| is_key(it.name())) {
                Some(attribute) => design.attributes[attribute.index()] = number,
                None => {
                    let feature = Feature::ALL.into_iter().find(|it| is_key(it.name()))?;
                    let index =
                        number.checked_sub(1).filter(|&it| (it as usize) < offer.count(feature));
                    *design.looks.feature_mut(feature) = index?;
                }
            }
        }
    }
    Some(())
}
