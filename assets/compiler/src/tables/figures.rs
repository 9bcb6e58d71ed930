//! Skills, vitals and experience.

use dat::{Experience, Formula, Skills, Vitals};
use rules::{
    Tables,
    tables::stock::{self, Curve},
};
use sample::records::Records;
use toml::Spanned;
use types::stats::Attribute;

use super::{skill_named, text};
use crate::{
    error::Result,
    source::{Name, Source, Written, tables as written},
};

pub(super) fn compile(source: &Source, tables: &mut Tables, records: &mut Records) -> Result<()> {
    for change in source.all(|it| &it.skill) {
        let id = skill_named(tables, change.part(|it| &it.name))?;
        let mut skills = tables.skills.skills.iter_mut();
        skills.find(|skill| skill.key == id.0).map(|it| change_skill(it, change)).transpose()?;
    }
    if let Some(change) = source.only("[vitals]", |it| &it.vitals)? {
        let Vitals { health, stamina, mana, .. } = &mut tables.vitals;
        let changes = [&change.item.health, &change.item.stamina, &change.item.mana];
        for (vital, written) in [health, stamina, mana].into_iter().zip(changes) {
            *vital = written.as_ref().map_or(Ok(*vital), |it| formula(change.file.quote(it)))?;
        }
    }
    if let Some(change) = source.only("[experience]", |it| &it.experience)? {
        change_experience(&mut tables.experience, change)?;
    }
    records.put(Skills::ID, &tables.skills);
    records.put(Vitals::ID, &tables.vitals);
    records.put(Experience::ID, &tables.experience);
    Ok(())
}

fn change_skill(skill: &mut dat::Skill, change: Written<written::Skill>) -> Result<()> {
    if let Some(description) = change.each(|it| &it.description).next() {
        skill.description = text(description)?;
    }
    if let Some(written) = change.each(|it| &it.formula).next() {
        skill.formula = formula(written)?;
    }
    if let Some(is_usable) = change.usable_untrained {
        skill.min_training = if is_usable { stock::ANYONE } else { stock::IF_TRAINED };
    }
    skill.trained_cost = change.train.map_or(skill.trained_cost, |credits| credits.0);
    skill.specialised_total =
        change.specialise.map_or(skill.specialised_total, |credits| credits.0);
    if skill.specialised_total < skill.trained_cost {
        let (train, specialise) = (skill.trained_cost, skill.specialised_total);
        return Err(change.part(|it| &it.name).mistake(format!(
            "`specialise` includes `train`, so it cannot be {specialise} when that is {train}"
        )));
    }
    Ok(())
}

fn formula(written: Written<Spanned<written::Formula>>) -> Result<Formula> {
    let attributes = written.each(|it| &it.get_ref().attributes).map(attribute_named);
    let attributes = attributes.collect::<Result<Vec<_>>>()?;
    written.limit("attributes in a formula", attributes.len(), 2)?;
    Ok(stock::formula(&attributes, written.get_ref().divisor.0 as u32))
}

fn attribute_named(name: Written<Name>) -> Result<Attribute> {
    let found =
        Attribute::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name.get_ref()));
    found.ok_or_else(|| {
        name.unknown("attribute", name.get_ref(), Attribute::ALL.map(Attribute::name))
    })
}

fn change_experience(table: &mut Experience, change: Written<written::Experience>) -> Result<()> {
    let ranks = [
        (&mut table.attribute, &change.item.attribute, stock::ATTRIBUTE),
        (&mut table.vital, &change.item.vital, stock::VITAL),
        (&mut table.trained, &change.item.trained, stock::TRAINED),
        (&mut table.specialised, &change.item.specialised, stock::SPECIALISED),
    ];
    for (totals, written, stock) in ranks {
        let Some(written) = written else { continue };
        let too_dear = format!("all the ranks together can cost {} at most", u32::MAX);
        let curve = curve(written.get_ref(), stock);
        *totals = curve.totals().ok_or_else(|| change.file.mistake(written, too_dear))?;
    }
    if let Some(written) = &change.level {
        let too_dear = format!("all the levels together can cost {} at most", i64::MAX);
        let totals = curve(written.get_ref(), stock::LEVEL).level_totals();
        let totals = totals.filter(|totals| totals.iter().all(|&it| i64::try_from(it).is_ok()));
        table.level = totals.ok_or_else(|| change.file.mistake(written, too_dear))?;
    }
    let credit_levels = match &change.credit_levels {
        Some(levels) => levels.iter().map(|level| level.0 as u32).collect(),
        None => stock::CREDIT_LEVELS.to_vec(),
    };
    table.skill_credits = stock::skill_credits(table.level.len(), &credit_levels);
    Ok(())
}

fn curve(written: &written::Curve, stock: Curve) -> Curve {
    Curve {
        first: written.first.map_or(stock.first, |it| it.0 as u32),
        step: written.step.map_or(stock.step, |it| it.0 as u32),
        percent: written.percent.map_or(stock.percent, |it| it.0 as u32),
        count: written.count.map_or(stock.count, |it| it.0 as u32),
    }
}
