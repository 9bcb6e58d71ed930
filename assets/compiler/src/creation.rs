//! The CharGen table: heritages, templates, first clothes and starting towns.

use content::{Content, Items};
use dat::{Area, CharGen, CombatTable, Cost, Frame, Gear, Gender, Heritage, Place, Template};
use rules::{
    Tables,
    creation::{self, Offer},
};
use sample::art::{Dye, Traits};
use types::{DataId, Position, stats::SkillId};

use crate::{
    context::CompileContext,
    error::Result,
    goods,
    source::{List, Name, Source, Written, creation as written},
    tables::{STOCK, by_id, skill_named, text, title_named},
};

const MAX_CHOICES: usize = 32;

/// Comes last, since it names items and places.
pub(crate) fn compile(
    source: &Source,
    content: &Content,
    context: &mut CompileContext,
) -> Result<()> {
    let stock = STOCK.only("[creation]", |it| &it.creation)?;
    let choices = Choices(
        [source.only("[creation]", |it| &it.creation)?, stock].into_iter().flatten().collect(),
    );
    let areas = choices.towns(content)?;
    let templates =
        by_id(source, "template", |it| &it.template, |it| (it.id.get_ref().0, &it.name))?;
    let shared = Heritage {
        attribute_credits: choices
            .0
            .iter()
            .find_map(|it| it.attribute_credits)
            .unwrap_or_default()
            .0 as u32,
        skill_credits: choices.0.iter().find_map(|it| it.skill_credits).unwrap_or_default().0
            as u32,
        areas: (0..areas.len() as u32).collect(),
        // As in the game's own table, everyone is trained in it.
        costs: vec![Cost { skill: SkillId::ARCANE_LORE.0, train: 0, specialise: 2 }],
        templates: templates.values().map(|&it| template(it, context)).collect::<Result<_>>()?,
        ..Heritage::default()
    };
    let clothes = choices.clothes(&content.items)?;
    let heritages =
        by_id(source, "heritage", |it| &it.heritage, |it| (it.id.get_ref().0, &it.name))?;
    let heritages = heritages.into_values().map(|it| heritage(it, &shared, &clothes, context));
    let table = CharGen {
        id: CharGen::ID,
        areas,
        heritages: heritages.collect::<Result<_>>()?,
        ..CharGen::default()
    };
    context.tables.char_gen = Some(table);
    sift_templates(source, templates.into_values(), &mut context.tables)?;
    context.tables.char_gen.iter().for_each(|table| context.records.put(table.id, table));
    Ok(())
}

/// The source's `[creation]`, if it has one, and then the stock's.
struct Choices<'s>(Vec<Written<'s, written::Creation>>);

impl Choices<'_> {
    fn towns(&self, content: &Content) -> Result<Vec<Area>> {
        let area = |name, at: &Position| {
            let frame = Frame { origin: at.point, orientation: at.rotation };
            Area { name, locations: vec![Place { cell: at.cell.0, frame }] }
        };
        let mut areas = Vec::new();
        for town in self.0.iter().flat_map(|it| it.each(|it| &it.towns)) {
            let place = town.part(|it| &it.place);
            place.limit("towns", areas.len() + 1, MAX_CHOICES)?;
            let unknown = || place.unknown("place", place.get_ref(), content.places.keys());
            areas.push(area(
                text(town.part(|it| &it.name))?,
                content.place(place.get_ref()).ok_or_else(unknown)?,
            ));
        }
        if areas.is_empty() {
            areas.extend(content.start.iter().map(|start| area("The start".to_owned(), start)));
        }
        Ok(areas)
    }

    /// A sex with nothing but its clothes and their dyes.
    fn clothes(&self, items: &Items) -> Result<Gender> {
        let gear = |pick: fn(&written::Creation) -> &Option<List<String>>| {
            let names = self.0.iter().find_map(|it| it.each(pick).next());
            let names = names.into_iter().flat_map(|it| it.each(|list| &list.0));
            names
                .enumerate()
                .map(|(index, name)| {
                    name.limit("choices of clothes", index + 1, MAX_CHOICES)?;
                    gear(items, name)
                })
                .collect::<Result<Vec<_>>>()
        };
        Ok(Gender {
            hats: gear(|it| &it.hats)?,
            shirts: gear(|it| &it.shirts)?,
            trousers: gear(|it| &it.trousers)?,
            shoes: gear(|it| &it.shoes)?,
            dyes: Dye::CLOTH.map(|dye| dye as u32).into(),
            ..Gender::default()
        })
    }
}

fn gear(items: &Items, name: Written<Name>) -> Result<Gear> {
    let (_, kind) = goods::named(items, name)?;
    let garment = kind.garment.filter(|_| !kind.locations.is_empty());
    let garment = garment
        .ok_or_else(|| name.mistake(format!("{:?} is not a garment that is `worn`", kind.name)))?;
    Ok(Gear { name: kind.name.clone(), clothing_table: garment.table, class_id: kind.class })
}

fn template(written: Written<written::Template>, context: &CompileContext) -> Result<Template> {
    let skills = |names: &Vec<Name>| {
        names
            .iter()
            .map(|name| Ok(skill_named(&context.tables, written.file.quote(name))?.0))
            .collect::<Result<Vec<_>>>()
    };
    let title = written.each(|it| &it.title).next().map(|name| title_named(&context.tables, name));
    Ok(Template {
        name: text(written.part(|it| &it.name))?,
        icon: DataId::NONE,
        title: title.transpose()?.unwrap_or_default(),
        attributes: written.attributes.0.map(|it| it.0 as u32),
        trained: skills(&written.trained)?,
        specialised: skills(&written.specialised)?,
    })
}

fn heritage(
    written: Written<written::Heritage>,
    shared: &Heritage,
    clothes: &Gender,
    context: &mut CompileContext,
) -> Result<Heritage> {
    let name = written.part(|it| &it.name);
    let [hair, eyes] = [&written.hair, &written.eyes]
        .map(|colours| Vec::from_iter(colours.iter().map(|it| it.get_ref().0 as u32)));
    if [&hair, &eyes].iter().any(|colours| !(1..=MAX_CHOICES).contains(&colours.len())) {
        return Err(name.mistake(format!("`hair` and `eyes` each have 1 to {MAX_CHOICES} colours")));
    }
    let traits = Traits {
        skin: written.skin.0.map(|it| it.0 as u32),
        hair,
        eyes,
        has_pointed_ears: written.pointed_ears,
        height_percent: written.height.map_or(100, |it| it.0 as u32),
    };
    let genders = context.art.bodies.genders(&mut context.records, &traits).map(|mut gender| {
        let Gender { hats, shirts, trousers, shoes, dyes, .. } = clothes.clone();
        gender.ids[Gender::COMBAT_TABLE] = CombatTable::HUMAN;
        Gender { hats, shirts, trousers, shoes, dyes, ..gender }
    });
    Ok(Heritage {
        key: written.id.get_ref().0 as u32,
        name: text(name)?,
        ids: [DataId::NONE, genders[0].setup(), DataId::NONE],
        genders: genders.into(),
        ..shared.clone()
    })
}

/// Refuses a template that no character could be made from. A stock one can come to that through
/// the source's credits or prices, and is then left out.
fn sift_templates<'s>(
    source: &Source,
    written: impl Iterator<Item = Written<'s, written::Template>>,
    tables: &mut Tables,
) -> Result<()> {
    let mut is_legal = Vec::new();
    for (index, template) in (0..).zip(written) {
        let mut design = creation::even_design(tables, "Example");
        design.template = index;
        creation::follow_template(Offer::nearest(tables, &design.looks), &mut design);
        let flaw = creation::check(tables, &design).err();
        let is_own = source.all(|it| &it.template).any(|own| std::ptr::eq(own.item, template.item));
        if let Some(flaw) = flaw.as_ref().filter(|_| is_own) {
            return Err(template.part(|it| &it.name).mistake(flaw.to_string()));
        }
        is_legal.push(flaw.is_none());
    }
    for heritage in tables.char_gen.iter_mut().flat_map(|table| &mut table.heritages) {
        let mut is_legal = is_legal.iter();
        heritage.templates.retain(|_| is_legal.next() == Some(&true));
    }
    Ok(())
}
