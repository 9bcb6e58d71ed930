//! The stages of a build, in order. Nothing is written until the whole source has compiled.

use std::{collections::BTreeSet, path::Path};

use content::Content;
use dat::{Frame, LandBlock, Region};
use sample::art::Ground;
use toml::Spanned;
use types::LandblockId;
use world::TerrainWord;

use crate::{
    atlas::Atlas,
    building::Blueprint,
    context::CompileContext,
    creation,
    dungeon::Dungeon,
    error::{Error, Result, Warning},
    goods, lint, magic, monsters, output,
    placement::Placement,
    sky,
    source::{Index, Source},
    tables,
};

const MAX_PLANS: usize = 1000;

/// What a build made.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub landblocks: usize,
    pub buildings: usize,
    pub cells: usize,
    /// Doors, portals, people and the like, which the host serves.
    pub objects: usize,
    pub warnings: Vec<Warning>,
}

/// Compiles a world into `out_dir`: the three DAT files and the host's content. The same source
/// always gives the same bytes. `progress` is told the share done and what is being done next.
///
/// An earlier build there is replaced if this one succeeds. DAT files that have been patched, or
/// have no content beside them, are not: they may be the game's own.
pub fn build(
    source: &Source,
    out_dir: &Path,
    progress: &mut dyn FnMut(f32, &str),
) -> Result<Summary> {
    output::finish_build(out_dir)?;
    let has = |name| out_dir.join(name).exists();
    let is_unclaimed = output::FILES.into_iter().any(has) && !has(Content::FILE_NAME);
    let is_patched = dat::DatSet::open(out_dir)
        .is_ok_and(|files| files.portal().iteration().is_ok_and(|it| it.total > 1));
    if is_unclaimed || is_patched {
        return Err(Error::Occupied(out_dir.to_owned()));
    }
    progress(0.0, "Painting and carving");
    let mut context = CompileContext::new();
    let (content, summary) = compile(source, &mut context, progress)?;
    context.records.check()?;
    progress(0.9, "Writing the files");
    output::replace(out_dir, |dir| {
        content.save(dir).map_err(Error::io(dir.join(Content::FILE_NAME)))?;
        Ok(context.records.save(dir)?)
    })?;
    progress(1.0, "Done");
    Ok(summary)
}

/// Adds a world's records to the context's.
pub(crate) fn compile(
    source: &Source,
    context: &mut CompileContext,
    progress: &mut dyn FnMut(f32, &str),
) -> Result<(Content, Summary)> {
    progress(0.55, "Raising the land");
    context.warnings.clear();
    context.tables = tables::compile(source, &mut context.records)?;
    context.spells = magic::spells(source, context)?;
    context.items = goods::items(source, context)?;
    magic::link_components(context);
    context.monsters = monsters::kinds(source, context)?;
    let mut atlas = Atlas::survey(source, &mut context.warnings)?;
    // The files cannot hold every script. Players see the name in the host's content.
    let name: String = source.world().name.get_ref().chars().filter(char::is_ascii).collect();
    let mut region = context.art.region(&name, atlas.heights);
    let skies = &mut region.sky_info.get_or_insert_default().day_groups;
    source.all(|it| &it.sky).try_for_each(|sky| sky::apply(sky, skies))?;
    lint::skies(source, skies, &mut context.warnings);
    let realms = atlas.realms(skies)?;
    context.records.put(Region::ID, &region);

    progress(0.7, "Building");
    let mut placement = Placement::new();
    let blueprints = blueprints(source, context)?;
    for site in source.all(|it| &it.site) {
        let realm = atlas.realm_of(site)?;
        placement.site(site, &mut atlas.lands[realm], &blueprints, context)?;
    }
    progress(0.8, "Digging");
    dig_dungeons(source, &mut atlas, &mut placement, context)?;
    let Placement { mut population, landblocks, footprints, .. } = placement;
    let placed = std::mem::take(&mut population.placed);
    let kits = goods::kits(source, context)?;
    let mut content = Content { realms, kits, ..population.into_content(source.world(), context)? };
    creation::compile(source, &content, context)?;

    let records = &mut context.records;
    let mut open_sea = BTreeSet::new();
    for land in &atlas.lands {
        for id in land.landblocks() {
            let record = land.record(id, landblocks.contains_key(&id));
            open_sea
                .extend(record.terrain.iter().all(|&it| TerrainWord(it).is_water()).then_some(id));
            let is_lava =
                record.terrain.iter().map(|&it| TerrainWord(it).kind() == Ground::Lava as u8);
            let lava = is_lava.rev().fold(0, |bits, is_lava| bits << 1 | u128::from(is_lava));
            content.lava.extend((lava != 0).then_some((id, lava)));
            records.put(id.terrain_record(), &record);
        }
    }
    landblocks.values().for_each(|info| records.put(info.id, info));

    let mut warnings = std::mem::take(&mut context.warnings);
    lint::texts(source.world(), &placed, &mut warnings);
    lint::goods(source, &placed, &content, &mut warnings);
    lint::monsters(&placed, &content, &mut warnings);
    lint::positions(&placed, &footprints, &open_sea, &mut warnings);
    let warnings = lint::require_playable_start(source.world(), &placed, &open_sea, warnings)?;
    let summary = Summary {
        landblocks: atlas.owners.len(),
        buildings: landblocks.values().map(|info| info.buildings.len()).sum(),
        cells: landblocks.values().map(|info| info.num_cells as usize).sum(),
        objects: content.objects.len(),
        warnings,
    };
    Ok((content, summary))
}

fn blueprints<'s>(
    source: &'s Source,
    context: &mut CompileContext,
) -> Result<Index<Blueprint<'s>>> {
    let mut blueprints = Index::of("plan");
    for (index, plan) in source.all(|it| &it.plan).enumerate() {
        let name = plan.part(|plan| &plan.name);
        name.limit("plans", index + 1, MAX_PLANS)?;
        let like =
            plan.each(|plan| &plan.like).next().map(|like| blueprints.named(like)).transpose()?;
        let blueprint = Blueprint::compile(plan, like, context)?;
        blueprints.add(name.get_ref(), name, blueprint)?;
    }
    Ok(blueprints)
}

fn dig_dungeons<'s>(
    source: &'s Source,
    atlas: &mut Atlas<'s>,
    placement: &mut Placement<'s>,
    context: &mut CompileContext,
) -> Result<()> {
    for table in source.all(|it| &it.dungeon) {
        let written = table.part(Spanned::get_ref);
        let name = written.part(|dungeon| &dungeon.name);
        let [x, y] = written.landblock.0.map(|number| number.0 as u8);
        let landblock = LandblockId::new(x, y);
        atlas.claim(landblock, name)?;
        let Dungeon { interior, items } = Dungeon::compile(table, context)?;
        let first = placement.reserve(landblock, &interior, name)?;
        placement.interior(
            &interior,
            &items,
            first,
            Frame::at(written.at.0.extend(0.0)),
            context,
        )?;
        // Flat land at height 0, with cells and no buildings, is how servers know a dungeon.
        let id = landblock.terrain_record();
        context.records.put(id, &LandBlock { id, has_objects: 1, ..LandBlock::default() });
    }
    Ok(())
}
