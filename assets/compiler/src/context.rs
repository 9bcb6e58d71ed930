//! What every part of the compiler works with: the art to choose from, and the records so far.

use std::{collections::BTreeMap, sync::Arc};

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
    flags::Flags,
    own_art::OwnArt,
    source::{Kind, Name, Thing, Written, key_of},
};

pub(crate) struct CompileContext {
    pub art: Arc<Art>,
    /// It comes before the stock's, so that a source can replace that.
    pub own: OwnArt,
    pub records: Records,
    /// The world's own, once the first stage has run.
    pub tables: Tables,
    pub spells: BTreeMap<u32, Magic>,
    pub items: Items,
    pub monsters: BTreeMap<String, MonsterKind>,
    pub flags: Flags,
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
        Self::with_art(art.into(), OwnArt::default(), records)
    }

    /// A context with this one's art, and nothing else.
    pub(crate) fn fork(&self) -> Self {
        Self::with_art(Arc::clone(&self.art), self.own.clone(), self.records.fork())
    }

    fn with_art(art: Arc<Art>, own: OwnArt, records: Records) -> Self {
        Self {
            art,
            own,
            records,
            tables: Tables::default(),
            spells: BTreeMap::new(),
            items: Items::default(),
            monsters: BTreeMap::new(),
            flags: Flags::default(),
            warnings: Warnings::new(),
        }
    }

    /// The material that the source names or, if it names none, a stock one.
    pub(crate) fn material(&self, name: Option<Written<Name>>, stock: &str) -> Result<Material> {
        let Some(name) = name else { return Ok(self.stock_material(stock)) };
        let known = self.own.materials.names().chain(self.art.material_names().map(String::from));
        let found = self
            .own
            .materials
            .get(name.get_ref())
            .copied()
            .or(self.art.material(&name.get_ref().to_lowercase()));
        found.ok_or_else(|| name.unknown("material", name.get_ref(), known))
    }

    pub(crate) fn stock_material(&self, name: &str) -> Material {
        self.art.material(name).unwrap_or_else(|| panic!("the art has no material {name}"))
    }

    pub(crate) fn model(&self, name: &str, thing: Written<Spanned<Thing>>) -> Result<Look> {
        let known = self.own.names().chain(self.art.model_names().map(String::from));
        let own = self.own.models.get(name).map(|it| it.scenery.clone());
        own.or(self.art.model(name)).ok_or_else(|| thing.unknown("model", name, known))
    }

    /// One of the source's own models, as something that walks.
    pub(crate) fn creature(&self, name: &str) -> Option<Look> {
        self.own.models.get(name.trim()).map(|it| it.creature.clone())
    }

    pub(crate) fn outfit(&self, name: &str, thing: Written<Spanned<Thing>>) -> Result<Look> {
        let known = self.own.names().chain(self.art.outfit_names().map(String::from));
        self.creature(name)
            .or(self.art.outfit(name))
            .ok_or_else(|| thing.unknown("outfit", name, known))
    }

    pub(crate) fn missile(&self, name: Written<Name>) -> Result<Look> {
        let own = self.own.models.get(name.get_ref()).map(|it| it.item.look.clone());
        let found = own.or(self.art.missiles.get(&*key_of(name.get_ref())).cloned());
        found.ok_or_else(|| name.unknown("missile", name.get_ref(), self.art.missiles.keys()))
    }

    pub(crate) fn stock_model(&self, name: &str) -> Look {
        self.art.model(name).unwrap_or_else(|| panic!("the art has no model {name}"))
    }
}

impl<'s> Item<'s> {
    pub(crate) fn is_rings(&self) -> bool {
        matches!(self.what, What::Thing(thing) if matches!(thing.get_ref().kind, Kind::Rings { .. }))
    }

    /// Whether players can appear here.
    pub(crate) fn is_arrival(&self) -> bool {
        self.is_rings()
            || matches!(self.what, What::Thing(thing) if matches!(thing.get_ref().kind, Kind::Place { .. }))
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
