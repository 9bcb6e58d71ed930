//! The pages of choices for a new character.

use egui::{Button, RichText, Slider, Ui, vec2};
use rules::creation::{self, ATTRIBUTE_RANGE, Offer};
use types::{
    creation::{Design, Feature, Garb},
    stats::{Attribute, SkillId, Training},
};

use crate::{
    theme::{GOLD, RED},
    widgets::{line, note, plain, subheading},
};

pub(super) fn origin(ui: &mut Ui, offer: Offer, design: &mut Design) {
    let (heritages, heritage) = (&offer.char_gen.heritages, offer.heritage);
    choose(
        ui,
        "Heritage",
        &mut design.looks.heritage,
        heritages.iter().map(|it| (it.key, &it.name)),
    );
    choose(ui, "Sex", &mut design.looks.sex, heritage.genders.iter().map(|it| (it.key, &it.name)));
    if choose(
        ui,
        "Calling",
        &mut design.template,
        (0..).zip(heritage.templates.iter().map(|it| &it.name)),
    ) {
        creation::follow_template(offer, design);
    }
    let specialised =
        offer.skills().filter(|it| design.training(SkillId(it.key)) == Training::SPECIALISED);
    let names: Vec<_> = specialised.map(|skill| plain(&skill.name)).collect();
    ui.label(note(match names.is_empty() {
        true => {
            "A calling fills in the attributes and skills, which you can then change.".to_owned()
        }
        false => format!("Specialised in {}.", names.join(", ")),
    }));
    choose(
        ui,
        "Starting town",
        &mut design.town,
        offer.towns().map(|(index, area)| (index, &area.name)),
    );
}

pub(super) fn face(ui: &mut Ui, offer: Offer, design: &mut Design) {
    shade(ui, "Skin", &mut design.looks.skin_shade);
    for feature in Feature::ALL {
        let (count, index) = (offer.count(feature), design.looks.feature_mut(feature));
        step(ui, feature.name(), index, count, &format!("{} of {count}", *index + 1));
    }
    shade(ui, "Hair shade", &mut design.looks.hair_shade);
}

pub(super) fn clothes(ui: &mut Ui, offer: Offer, design: &mut Design) {
    let dyes = &offer.gender.dyes;
    for (garb, attire) in Garb::ALL.into_iter().zip(&mut design.clothes) {
        let gear = offer.gender.gear(garb);
        // One past the last hat is no hat.
        let mut style = attire.style.unwrap_or(gear.len() as u32);
        let name = gear.get(style as usize).map_or("None".to_owned(), |it| plain(&it.name));
        step(ui, garb.name(), &mut style, gear.len() + usize::from(garb == Garb::Hat), &name);
        attire.style =
            Some(style).filter(|&style| garb != Garb::Hat || (style as usize) < gear.len());
        if attire.style.is_some() {
            let mut dye = dyes.iter().position(|&key| key == attire.dye).unwrap_or(0) as u32;
            let number = format!("{} of {}", dye + 1, dyes.len());
            step(ui, &format!("{} colour", garb.name()), &mut dye, dyes.len(), &number);
            attire.dye = dyes.get(dye as usize).copied().unwrap_or(attire.dye);
            shade(ui, &format!("{} shade", garb.name()), &mut attire.shade);
        }
    }
}

pub(super) fn attributes(ui: &mut Ui, offer: Offer, design: &mut Design) {
    credits(ui, offer.attribute_credits_left(design), "Points that you do not spend are lost.");
    for attribute in Attribute::ALL {
        let most = i64::from(design.attributes[attribute.index()])
            + offer.attribute_credits_left(design).max(0);
        let value = &mut design.attributes[attribute.index()];
        line(ui, attribute.name(), |ui| {
            _ = ui.add(Slider::new(value, ATTRIBUTE_RANGE)).accessible_name(attribute.name())
        });
        *value = (*value).min(most as u32);
    }
    let stats = rules::Stats::new(offer.tables, design.attributes, &[], 0);
    let vitals = types::stats::Vital::ALL.map(|it| {
        format!("{} {}", it.name(), rules::Figures::plain(offer.tables, &stats).vital(it).base)
    });
    ui.label(note(vitals.join("     ")));
}

pub(super) fn skills(ui: &mut Ui, offer: Offer, design: &mut Design) {
    let left = offer.skill_credits_left(design);
    credits(ui, left, "Credits that you do not spend are kept.");
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    let mut skills: Vec<_> = offer.skills().collect();
    skills.sort_by_key(|skill| &skill.name);
    for skill in skills {
        let (id, name) = (SkillId(skill.key), plain(&skill.name));
        let (chosen, paid) =
            (design.training(id), offer.price(skill, design.training(id)).unwrap_or(0));
        let label = line(ui, &name, |ui| {
            for (training, word) in [
                (Training::SPECIALISED, "Specialise"),
                (Training::TRAINED, "Train"),
                (Training::UNTRAINED, "No"),
            ] {
                let price = offer
                    .price(skill, training)
                    .filter(|_| training != Training::UNTRAINED || !offer.is_free(skill));
                let is_within_means =
                    price.is_some_and(|price| price <= paid || i64::from(price - paid) <= left);
                let text = price
                    .filter(|_| training != Training::UNTRAINED)
                    .map_or(word.to_owned(), |it| format!("{word} {it}"));
                let button = Button::selectable(chosen == training, RichText::new(text).size(13.0));
                let width = [0.0, 30.0, 62.0, 96.0][training.0 as usize];
                let button = ui.add_enabled(is_within_means, button.min_size(vec2(width, 0.0)));
                if button.accessible_name(format!("{word} {name}")).clicked() {
                    design.skills.insert(id, training);
                }
            }
        });
        label.on_hover_text(plain(&skill.description));
    }
}

/// Returns whether one was clicked.
fn choose<'a>(
    ui: &mut Ui,
    heading: &str,
    chosen: &mut u32,
    all: impl Iterator<Item = (u32, &'a String)>,
) -> bool {
    let all: Vec<_> = all.filter(|(_, name)| !name.is_empty()).collect();
    if !all.is_empty() {
        subheading(ui, heading);
    }
    let row = ui.horizontal_wrapped(|ui| {
        all.iter()
            .filter(|(key, name)| ui.selectable_value(chosen, *key, plain(name)).clicked())
            .count()
    });
    row.inner > 0
}

/// Arrows that go round a list.
fn step(ui: &mut Ui, label: &str, index: &mut u32, count: usize, shown: &str) {
    let Some(count) = u32::try_from(count).ok().filter(|&count| count > 1) else { return };
    line(ui, label, |ui| {
        let next = ui.button("›").accessible_name(format!("Next {label}")).clicked();
        ui.add_sized([120.0, 22.0], egui::Label::new(shown).truncate());
        let previous = ui.button("‹").accessible_name(format!("Previous {label}")).clicked();
        *index = (*index + count + u32::from(next) - u32::from(previous)) % count;
    });
}

fn shade(ui: &mut Ui, label: &str, shade: &mut f64) {
    line(ui, label, |ui| {
        _ = ui.add(Slider::new(shade, 0.0..=1.0).show_value(false)).accessible_name(label)
    });
}

fn credits(ui: &mut Ui, left: i64, advice: &str) {
    line(ui, note(advice), |ui| {
        _ = ui.colored_label(if left < 0 { RED } else { GOLD }, format!("{left} left"))
    });
}
