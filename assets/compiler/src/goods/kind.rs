//! Turns one `[[item]]` into a kind of item, and draws its icon.

use std::collections::BTreeMap;

use content::{Armour, Effect, ItemKind, Requirement, Weapon};
use rules::Tables;
use sample::art::{Dye, Dyed, icon};
use types::{
    item::{Icon, ItemType},
    stats::Attribute,
};

use super::slots;
use crate::{
    context::CompileContext,
    error::Result,
    source::{
        Name, Written,
        goods::{self as written, Item, Slot},
        key_of,
    },
    tables::{skill_named, text},
};

const MAX_PAGES: usize = 100;

pub(super) type Definitions = BTreeMap<String, Definition>;

/// A kind, with what another that is `like` it needs to know.
#[derive(Clone, Default)]
pub(super) struct Definition {
    pub kind: ItemKind,
    model: Option<Dyed>,
    model_name: String,
    dye: Option<Dye>,
    slots: Vec<Slot>,
}

impl Definition {
    pub(super) fn scroll(key: u32, class: u32, context: &mut CompileContext) -> Self {
        let (spell, model) = (&context.tables.spells[&key], context.art.items.dyed("scroll", None));
        let look = model.as_ref().map(|it| it.look.clone()).unwrap_or_default();
        let kind = ItemKind {
            class,
            name: format!("Scroll of {}", spell.name),
            plural: Some(format!("Scrolls of {}", spell.name)),
            description: format!("Read it to learn the spell. {}", spell.description),
            item_type: ItemType::WRITABLE,
            icon: Icon {
                image: icon::image(&mut context.records, &look),
                underlay: spell.icon,
                ..Icon::default()
            },
            look,
            value: 30 + 3 * spell.power,
            burden: 10,
            effect: Some(Effect::Scroll { spell: key }),
            ..ItemKind::default()
        };
        Self { kind, model, model_name: "scroll".to_owned(), ..Self::default() }
    }

    pub(super) fn compile(
        item: Written<Item>,
        class: u32,
        earlier: &Definitions,
        context: &mut CompileContext,
    ) -> Result<Self> {
        let name = item.part(|it| &it.name);
        let mut this = match item.each(|it| &it.like).next() {
            Some(like) => earlier.get(&key_of(like.get_ref())).cloned().ok_or_else(|| {
                like.unknown(
                    "earlier item",
                    like.get_ref(),
                    earlier.values().map(|it| &it.kind.name),
                )
            })?,
            None => Self::default(),
        };
        let kind = &mut this.kind;
        (kind.class, kind.name) = (class, text(name)?.trim().to_owned());
        kind.plural = item.each(|it| &it.plural).next().map(text).transpose()?;
        if let Some(description) = item.each(|it| &it.description).next() {
            kind.description = text(description)?;
        }
        set_figures(kind, item);
        if let Some(written) = item.each(|it| &it.weapon).next() {
            kind.weapon = Some(weapon(kind.weapon.unwrap_or_default(), written, &context.tables)?);
        }
        if let Some(least) = &item.requires {
            let requirement = |(name, least): (_, &crate::source::Whole<0, 10_000>)| {
                requirement(item.file.quote(name), least.0 as u32, &context.tables)
            };
            kind.requirements = least.iter().map(requirement).collect::<Result<_>>()?;
        }
        if let Some(written) = item.each(|it| &it.effect).next() {
            kind.effect = Some(effect(written)?);
        }
        if let Some(spells) = &item.item.spells {
            kind.spells = spells
                .0
                .iter()
                .map(|it| super::lasting_spell(item.file.quote(it), context))
                .collect::<Result<_>>()?;
        }
        this.set_slots(item);
        this.set_picture(item, context)?;
        this.kind.check().map_err(|fault| name.mistake(fault.to_string()))?;
        Ok(this)
    }

    fn set_slots(&mut self, item: Written<Item>) {
        if let Some(worn) = &item.worn {
            self.slots = worn.0.iter().map(|slot| *slot.get_ref()).collect();
        }
        let is_armour = self.kind.item_type == ItemType::ARMOUR;
        let slots = self.slots.iter().map(|&slot| slots::of(slot, is_armour));
        self.kind.locations = slots.clone().map(|it| it.0).collect();
        self.kind.coverage = slots.map(|it| it.1).collect();
    }

    fn set_picture(&mut self, item: Written<Item>, context: &mut CompileContext) -> Result<()> {
        let (models, records, kind) = (&context.art.items, &mut context.records, &mut self.kind);
        let own = &context.own;
        let dyed = |key: &str, dye| {
            own.models.get(key).map(|it| it.item.clone()).or_else(|| models.dyed(key, dye))
        };
        let find = |name: Written<Name>, dye| {
            let known = own.names().chain(models.names().map(String::from));
            dyed(&key_of(name.get_ref()), dye)
                .ok_or_else(|| name.unknown("item model", name.get_ref(), known))
        };
        self.dye = item.dye.or(self.dye);
        let model = match item.each(|it| &it.model).next() {
            Some(name) => {
                self.model_name = key_of(name.get_ref());
                find(name, self.dye)?
            }
            None => dyed(&self.model_name, self.dye).ok_or_else(|| {
                item.part(|it| &it.name)
                    .mistake("an item needs a `model`, or another that it is `like`")
            })?,
        };
        if self.model.as_ref() != Some(&model) {
            kind.icon.image = model.icon.unwrap_or_else(|| icon::image(records, &model.look));
            (kind.look, kind.garment) = (model.look.clone(), model.garment);
            self.model = Some(model);
        }
        if let Some(dye) = item.underlay {
            kind.icon.underlay = icon::underlay(records, dye);
        }
        if let Some(name) = item.each(|it| &it.overlay).next() {
            kind.icon.overlay = icon::overlay(records, &find(name, None)?.look);
        }
        if let Some(name) = item.each(|it| &it.outline).next() {
            let effects = icon::EFFECTS.map(|(name, _)| name);
            let bit = effects.iter().position(|it| *it == key_of(name.get_ref()));
            kind.icon.effects =
                1 << bit.ok_or_else(|| name.unknown("outline", name.get_ref(), effects))?;
        }
        Ok(())
    }
}

pub(super) fn item_type(written: written::ItemType) -> ItemType {
    ItemType::from_bits_retain(written as u32)
}

/// The ranges of the source's numbers are those that make these conversions exact.
fn set_figures(kind: &mut ItemKind, item: Written<Item>) {
    kind.item_type = item.item_type.map_or(kind.item_type, item_type);
    kind.value = item.value.map_or(kind.value, |it| it.0 as u32);
    kind.burden = item.burden.map_or(kind.burden, |it| it.0 as u16);
    kind.max_stack = item.stack.map_or(kind.max_stack, |it| it.0 as u16);
    kind.uses = item.uses.map(|it| it.0 as u16).or(kind.uses);
    kind.capacity = item.capacity.map(|it| it.0 as u8).or(kind.capacity);
    kind.mana = item.mana.map(|it| it.0 as u32).or(kind.mana);
    kind.ammunition = item.ammunition.map(|it| it as u16).or(kind.ammunition);
    kind.material = item.material.map(|it| it as u32).or(kind.material);
    kind.workmanship = item.workmanship.map(|it| it.0 as u8).or(kind.workmanship);
    kind.attuned = item.attuned.unwrap_or(kind.attuned);
    if item.armour.is_some() || item.protection.is_some() {
        let armour = kind.armour.get_or_insert(Armour { level: 0, factors: [1.0; 8] });
        armour.level = item.armour.map_or(armour.level, |it| it.0 as u32);
        armour.factors = item.protection.map_or(armour.factors, |it| it.0.map(|factor| factor.0));
    }
}

fn weapon(like: Weapon, written: Written<written::Weapon>, tables: &Tables) -> Result<Weapon> {
    let skill = written.each(|it| &it.skill).next().map(|name| skill_named(tables, name));
    Ok(Weapon {
        skill: skill.transpose()?.unwrap_or(like.skill),
        damage_type: written.deals.map_or(like.damage_type, Into::into),
        damage: written.damage.map_or(like.damage, |it| it.0 as u32),
        variance: written.variance.map_or(like.variance, |it| it.0),
        speed: written.speed.map_or(like.speed, |it| it.0 as u32),
        attack_factor: written.attack.map_or(like.attack_factor, |it| it.0),
        defence_factor: written.defence.map_or(like.defence_factor, |it| it.0),
        damage_factor: written.multiplier.map_or(like.damage_factor, |it| it.0),
        launch_speed: written.launch_speed.map_or(like.launch_speed, |it| it.0),
    })
}

fn requirement(name: Written<Name>, least: u32, tables: &Tables) -> Result<Requirement> {
    let is_named = |it: &str| it.eq_ignore_ascii_case(name.get_ref());
    Ok(match Attribute::ALL.into_iter().find(|it| is_named(it.name())) {
        Some(attribute) => Requirement::Attribute { attribute, least },
        None if is_named("level") => Requirement::Level { least },
        None => Requirement::Skill { skill: skill_named(tables, name)?, least },
    })
}

fn effect(written: Written<written::Effect>) -> Result<Effect> {
    let file = written.file;
    Ok(match written.item {
        written::Effect::Food { restores, amount } => {
            Effect::Food { vital: (*restores).into(), amount: amount.0 as u32 }
        }
        written::Effect::Potion { restores, amount } => {
            Effect::Potion { vital: (*restores).into(), amount: amount.0 as u32 }
        }
        written::Effect::HealingKit { bonus, factor } => {
            Effect::HealingKit { bonus: bonus.0 as u32, factor: factor.0 }
        }
        written::Effect::ManaStone { efficiency } => Effect::ManaStone { efficiency: efficiency.0 },
        written::Effect::Key { lock } => Effect::Key { lock: key_of(lock.get_ref()) },
        written::Effect::Salvage => Effect::Salvage,
        written::Effect::GateSeed => Effect::GateSeed,
        written::Effect::Book { author, pages } => {
            file.quote(author).limit("pages", pages.len(), MAX_PAGES)?;
            let pages = pages.iter().map(|page| text(file.quote(page))).collect::<Result<_>>()?;
            Effect::Book { author: text(file.quote(author))?, pages }
        }
    })
}
