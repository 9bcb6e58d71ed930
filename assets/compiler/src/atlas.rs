//! Lays out the map: each realm's land with its sites and roads, and nothing overlapping.

use std::collections::BTreeMap;

use dat::DayGroup;
use glam::Vec2;
use types::LandblockId;

use crate::{
    error::{Result, Warnings},
    land::{self, Land},
    sky,
    source::{Index, Name, Source, Written, schema::Site},
};

/// The realm that the host does not list, and that sites are in unless they name another.
const OVERWORLD: &str = "overworld";
/// One for each glyph of a gate's address.
const MAX_REALMS: usize = types::gate::GLYPHS.len();
const MAX_SITES: usize = 2000;
const MAX_ROAD_STRETCHES: usize = 500;

/// Every realm's land, and who has which landblock.
pub(crate) struct Atlas<'s> {
    pub lands: Vec<Land<'s>>,
    names: Index<usize>,
    pub owners: BTreeMap<LandblockId, &'s str>,
    /// The heights that a vertex can have, in any realm.
    pub heights: [f32; 256],
}

impl<'s> Atlas<'s> {
    pub(crate) fn survey(source: &'s Source, warnings: &mut Warnings) -> Result<Self> {
        let mut atlas = Self {
            lands: Vec::new(),
            names: Index::of("realm"),
            owners: BTreeMap::new(),
            heights: [0.0; 256],
        };
        for (index, realm) in source.all(|it| &it.realm).enumerate() {
            let name = realm.part(|realm| &realm.name);
            name.limit("realms", index + 1, MAX_REALMS)?;
            atlas.names.add(name.get_ref(), name, index)?;
            let land = Land::raise(realm, warnings)?;
            land.landblocks().try_for_each(|id| atlas.claim(id, name))?;
            atlas.lands.push(land);
        }
        let sites = atlas.settle_sites(source, warnings)?;
        atlas.lay_roads(source, &sites)?;
        let stubs = source.all(|it| &it.road).filter(|road| road.get_ref().through.len() < 2);
        warnings
            .extend(stubs.map(|road| road.warning("this road is left out: it needs two sites")));

        let mut peak = 0.0;
        for land in &atlas.lands {
            peak = land.peak(warnings)?.max(peak);
        }
        atlas.heights = land::height_table(peak);
        atlas.lands.iter_mut().for_each(|land| land.heights = atlas.heights);
        Ok(atlas)
    }

    /// Returns each site's realm and middle.
    fn settle_sites(
        &mut self,
        source: &Source,
        warnings: &mut Warnings,
    ) -> Result<Index<(usize, Vec2)>> {
        let mut sites = Index::of("site");
        for (index, site) in source.all(|it| &it.site).enumerate() {
            let (name, realm) = (site.part(|site| &site.name), self.realm_of(site)?);
            name.limit("sites", index + 1, MAX_SITES)?;
            sites.add(name.get_ref(), name, (realm, site.at.get_ref().0))?;
            land::sites::settle(&mut self.lands[realm], site, warnings)?;
        }
        Ok(sites)
    }

    fn lay_roads(&mut self, source: &Source, sites: &Index<(usize, Vec2)>) -> Result<()> {
        let roads = source.all(|it| &it.road).flat_map(|road| {
            let stops = move || road.each(|road| &road.get_ref().through);
            stops().zip(stops().skip(1))
        });
        for (index, (from, to)) in roads.enumerate() {
            to.limit("stretches of road", index + 1, MAX_ROAD_STRETCHES)?;
            let (&(realm, start), &(far_realm, end)) = (sites.named(from)?, sites.named(to)?);
            if realm != far_realm || !land::roads::pave_between(&mut self.lands[realm], start, end)
            {
                let (start, end) = (from.get_ref(), to.get_ref());
                return Err(
                    to.mistake(format!("there is no way over land from {start:?} to {end:?}"))
                );
            }
        }
        Ok(())
    }

    pub(crate) fn claim(&mut self, id: LandblockId, name: Written<'s, Name>) -> Result<()> {
        self.owners.insert(id, name.item.get_ref()).map_or(Ok(()), |owner| {
            Err(name.mistake(format!(
                "landblock [{}, {}] already belongs to {owner:?}; \
                 a realm also takes 8 landblocks of sea on each side",
                id.x, id.y
            )))
        })
    }

    pub(crate) fn realm_of(&self, site: Written<Site>) -> Result<usize> {
        match site.each(|site| &site.realm).next() {
            Some(realm) => self.names.named(realm).copied(),
            None => self.names.find(OVERWORLD, site.part(|site| &site.name)).copied(),
        }
    }

    pub(crate) fn overworld_title(&self) -> Result<Option<String>> {
        let is_overworld = |it: &&Land| it.realm.name.get_ref().eq_ignore_ascii_case(OVERWORLD);
        let mut titles =
            self.lands.iter().filter(is_overworld).flat_map(|it| it.realm.each(|it| &it.title));
        titles.next().map(crate::tables::text).transpose()
    }

    /// What the host needs to know of the others.
    pub(crate) fn realms(&self, skies: &[DayGroup]) -> Result<Vec<content::Realm>> {
        let mut realms = Vec::new();
        for land in &self.lands {
            let (name, sky) =
                (land.realm.name.get_ref(), land.realm.each(|realm| &realm.sky).next());
            if !name.eq_ignore_ascii_case(OVERWORLD) {
                let sky = sky.map(|sky| sky::find(sky, skies)).transpose()?;
                let day_group = sky.map(|index| skies[index].day_name.clone());
                realms.push(content::Realm {
                    name: name.clone(),
                    landblocks: land.landblocks().collect(),
                    fog: 0,
                    title: land
                        .realm
                        .each(|it| &it.title)
                        .next()
                        .map(crate::tables::text)
                        .transpose()?,
                    day_group,
                });
            } else if let Some(sky) = sky {
                return Err(sky.mistake(
                    "the overworld's sky changes daily; give each [[sky]] a `chance` instead",
                ));
            }
        }
        Ok(realms)
    }
}
