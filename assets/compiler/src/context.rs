//! What every part of the compiler works with: the art to choose from, and the records so far.

use std::collections::BTreeMap;

use content::{Items, Look, Magic, MonsterKind};
use dat::Frame;
use rules::Tables;
use sample::{
    art::{self, Art},
    mesh::Material,
    records::Records,
};
use toml::Spanned;
use types::DataId;

use crate::{
    error::{Result, Warnings},
    source::{Kind, Thing, Written, key_of, schema::Name},
};

pub(crate) struct CompileContext {
    pub art: Art,
    pub records: Records,
    /// The world's own, once the first stage has run.
    pub tables: Tables,
    pub spells: BTreeMap<u32, Magic>,
    pub items: Items,
    pub monsters: BTreeMap<String, MonsterKind>,
    pub warnings: Warnings,
}

/// Something to be set down, in the space of the building or dungeon that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Item<'s> {
    pub what: What<'s>,
    pub frame: Frame,
}

#[derive(Clone, Copy)]
pub(crate) enum What<'s> {
    /// A model that the compiler adds of its own accord, such as a railing.
    Fixture(DataId),
    Door,
    Thing(Written<'s, Spanned<Thing>>),
}

impl CompileContext {
    pub(crate) fn new() -> Self {
        let mut records = Records::default();
        let art = art::build(&mut records);
        Self {
            art,
            records,
            tables: Tables::default(),
            spells: BTreeMap::new(),
            items: Items::default(),
            monsters: BTreeMap::new(),
            warnings: Warnings::new(),
        }
    }

    /// The material that the source names or, if it names none, a stock one.
    pub(crate) fn material(&self, name: Option<Written<Name>>, stock: &str) -> Result<Material> {
        let Some(name) = name else { return Ok(self.stock_material(stock)) };
        let unknown = || name.unknown("material", name.get_ref(), self.art.material_names());
        self.art.material(&name.get_ref().to_lowercase()).ok_or_else(unknown)
    }

    pub(crate) fn stock_material(&self, name: &str) -> Material {
        self.art.material(name).unwrap_or_else(|| panic!("the art has no material {name}"))
    }

    pub(crate) fn model(&self, name: &str, thing: Written<Spanned<Thing>>) -> Result<Look> {
        self.art.model(name).ok_or_else(|| thing.unknown("model", name, self.art.model_names()))
    }

    pub(crate) fn outfit(&self, name: &str, thing: Written<Spanned<Thing>>) -> Result<Look> {
        self.art.outfit(name).ok_or_else(|| thing.unknown("outfit", name, self.art.outfit_names()))
    }

    pub(crate) fn missile(&self, name: Written<Name>) -> Result<Look> {
        let found = self.art.missiles.get(&*key_of(name.get_ref())).cloned();
        found.ok_or_else(|| name.unknown("missile", name.get_ref(), self.art.missiles.keys()))
    }

    pub(crate) fn stock_model(&self, name: &str) -> Look {
        self.art.model(name).unwrap_or_else(|| panic!("the art has no model {name}"))
    }
}

impl<'s> Item<'s> {
    /// Whether players can arrive there.
    pub(crate) fn is_place(&self) -> bool {
        matches!(self.what, What::Thing(thing) if matches!(thing.get_ref().kind, Kind::Place { .. }))
    }

    /// An item for each copy of a thing, within `holder`.
    pub(crate) fn copies(
        thing: Written<'s, Spanned<Thing>>,
        holder: Frame,
    ) -> impl Iterator<Item = Self> {
        let item = move |frame| Self { what: What::Thing(thing), frame: holder.then(frame) };
        thing.item.get_ref().frames().map(item)
    }
}
