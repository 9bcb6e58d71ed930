//! The stages of a build, in order. Nothing is written until the whole source has compiled.

use std::{collections::BTreeMap, fs, path::Path};

use dat::{DayGroup, Frame, LandBlock, Region};
use types::LandblockId;
use world::content::{self, Content};

use crate::{
    building::Blueprint,
    dungeon::Dungeon,
    error::{Error, Result},
    land::{self, Land},
    placement::Placement,
    sky,
    source::{
        Index, Source, Written,
        schema::{Name, Site},
    },
    workshop::Workshop,
};

/// The realm that the host does not list, and that sites are in unless they name another.
const OVERWORLD: &str = "overworld";
/// One for each glyph of a gate's address.
const MOST_REALMS: usize = 38;
const MOST_SITES: usize = 2000;
const MOST_ROAD_STRETCHES: usize = 500;
const MOST_PLANS: usize = 1000;

/// What a build made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub landblocks: usize,
    pub buildings: usize,
    pub cells: usize,
    /// Doors, portals, people and the like, which the host serves.
    pub objects: usize,
}

/// Compiles a world into `out_dir`: the two DAT files and the host's content. The same source
/// always gives the same bytes. `progress` is told the share done and what is being done next.
pub fn build(
    source: &Source,
    out_dir: &Path,
    progress: &mut dyn FnMut(f32, &str),
) -> Result<Summary> {
    progress(0.0, "Painting and carving");
    let mut workshop = Workshop::new();
    let (content, summary) = compile(source, &mut workshop, progress)?;
    progress(0.9, "Writing the files");
    fs::create_dir_all(out_dir).map_err(Error::io(out_dir))?;
    workshop.records.save(out_dir)?;
    content.save(out_dir).map_err(Error::io(out_dir.join(Content::FILE_NAME)))?;
    progress(1.0, "Done");
    Ok(summary)
}

/// Adds a world's records to the workshop's.
pub(crate) fn compile(
    source: &Source,
    workshop: &mut Workshop,
    progress: &mut dyn FnMut(f32, &str),
) -> Result<(Content, Summary)> {
    progress(0.55, "Raising the land");
    let mut atlas = Atlas::survey(source)?;
    let mut region = workshop.art.region(&source.world().name, land::height_table());
    let skies = &mut region.sky_info.get_or_insert_default().day_groups;
    source.all(|it| &it.sky).try_for_each(|sky| sky::apply(sky, skies))?;
    let realms = atlas.realms(skies)?;
    workshop.records.put(Region::ID, &region);

    progress(0.7, "Building");
    let mut placement = Placement::new();
    let blueprints = blueprints(source, workshop)?;
    for site in source.all(|it| &it.site) {
        let realm = atlas.realm_of(site)?;
        placement.site(site, &mut atlas.lands[realm], &blueprints, workshop)?;
    }
    progress(0.8, "Digging");
    dig_dungeons(source, &mut atlas, &mut placement, workshop)?;
    let Placement { population, landblocks, .. } = placement;
    let content = Content { realms, ..population.into_content(source.world(), workshop)? };

    let records = &mut workshop.records;
    for land in &atlas.lands {
        for id in land.landblocks() {
            records.put(id.terrain_record(), &land.record(id, landblocks.contains_key(&id)));
        }
    }
    landblocks.values().for_each(|info| records.put(info.id, info));
    let summary = Summary {
        landblocks: atlas.owners.len(),
        buildings: landblocks.values().map(|info| info.buildings.len()).sum(),
        cells: landblocks.values().map(|info| info.num_cells as usize).sum(),
        objects: content.objects.len(),
    };
    Ok((content, summary))
}

/// Every realm's land, and who has which landblock.
struct Atlas<'s> {
    lands: Vec<Land<'s>>,
    names: Index<usize>,
    owners: BTreeMap<LandblockId, &'s str>,
}

impl<'s> Atlas<'s> {
    fn survey(source: &'s Source) -> Result<Self> {
        let mut atlas =
            Self { lands: Vec::new(), names: Index::of("realm"), owners: BTreeMap::new() };
        for (index, realm) in source.all(|it| &it.realm).enumerate() {
            let name = realm.part(|realm| &realm.name);
            name.limit("realms", index + 1, MOST_REALMS)?;
            atlas.names.add(name.get_ref(), name, index)?;
            let land = Land::raise(realm)?;
            land.landblocks().try_for_each(|id| atlas.claim(id, name))?;
            atlas.lands.push(land);
        }

        let mut sites = Index::of("site");
        for (index, site) in source.all(|it| &it.site).enumerate() {
            let (name, realm) = (site.part(|site| &site.name), atlas.realm_of(site)?);
            name.limit("sites", index + 1, MOST_SITES)?;
            sites.add(name.get_ref(), name, (realm, site.at.get_ref().0))?;
            atlas.lands[realm].settle(site)?;
        }

        let roads = source.all(|it| &it.road).flat_map(|road| {
            let stops = move || road.each(|road| &road.get_ref().through);
            stops().zip(stops().skip(1))
        });
        for (index, (from, to)) in roads.enumerate() {
            to.limit("stretches of road", index + 1, MOST_ROAD_STRETCHES)?;
            let (&(realm, start), &(far_realm, end)) = (sites.named(from)?, sites.named(to)?);
            if realm != far_realm || !atlas.lands[realm].pave_between(start, end) {
                let (start, end) = (from.get_ref(), to.get_ref());
                return Err(
                    to.mistake(format!("there is no way over land from {start:?} to {end:?}"))
                );
            }
        }
        Ok(atlas)
    }

    fn claim(&mut self, id: LandblockId, name: Written<'s, Name>) -> Result<()> {
        self.owners.insert(id, name.item.get_ref()).map_or(Ok(()), |owner| {
            Err(name.mistake(format!(
                "landblock [{}, {}] already belongs to {owner:?}; a realm also takes 8 landblocks of sea on each side",
                id.x, id.y
            )))
        })
    }

    fn realm_of(&self, site: Written<Site>) -> Result<usize> {
        match site.each(|site| &site.realm).next() {
            Some(realm) => self.names.named(realm).copied(),
            None => self.names.find(OVERWORLD, site.part(|site| &site.name)).copied(),
        }
    }

    fn realms(&self, skies: &[DayGroup]) -> Result<Vec<content::Realm>> {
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

fn blueprints<'s>(source: &'s Source, workshop: &mut Workshop) -> Result<Index<Blueprint<'s>>> {
    let mut blueprints = Index::of("plan");
    for (index, plan) in source.all(|it| &it.plan).enumerate() {
        let name = plan.part(|plan| &plan.name);
        name.limit("plans", index + 1, MOST_PLANS)?;
        let like =
            plan.each(|plan| &plan.like).next().map(|like| blueprints.named(like)).transpose()?;
        let blueprint = Blueprint::compile(plan, like, workshop)?;
        blueprints.add(name.get_ref(), name, blueprint)?;
    }
    Ok(blueprints)
}

fn dig_dungeons<'s>(
    source: &'s Source,
    atlas: &mut Atlas<'s>,
    placement: &mut Placement<'s>,
    workshop: &mut Workshop,
) -> Result<()> {
    for written in source.all(|it| &it.dungeon) {
        let name = written.part(|dungeon| &dungeon.name);
        let [x, y] = written.landblock.0.map(|number| number.0 as u8);
        let landblock = LandblockId::new(x, y);
        atlas.claim(landblock, name)?;
        let Dungeon { interior, items } = Dungeon::compile(written, workshop)?;
        let first = placement.reserve(landblock, &interior, name)?;
        placement.interior(
            &interior,
            &items,
            first,
            Frame::at(written.at.0.extend(0.0)),
            workshop,
        )?;
        // Flat land at height 0, with cells and no buildings, is how servers know a dungeon.
        let id = landblock.terrain_record();
        workshop.records.put(id, &LandBlock { id, has_objects: 1, ..LandBlock::default() });
    }
    Ok(())
}
