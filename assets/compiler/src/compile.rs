//! The stages of a build, in order. Nothing is written until the whole source has compiled.

use std::{collections::BTreeSet, path::Path};

use content::{Content, Plot, PlotKind};
use dat::{Frame, LandBlock, Region};
use sample::{art::Ground, records::Records};
use toml::Spanned;
use types::{Heading, LandblockId, Position, places::LandmarkKind};
use world::{Assets, TerrainWord};

use crate::{
    atlas::Atlas,
    building::catalogue::Catalogue,
    context::CompileContext,
    creation,
    dungeon::{self, Dungeon},
    error::{Error, Result, Warning},
    flags::Flags,
    goods,
    import::Imports,
    lint,
    lint::Way,
    magic, monsters, output,
    placement::{self, Placement},
    sky,
    source::Source,
    story, tables,
};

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

/// Builds a source once, with [`Compiler::compile`] and [`Built::save`], and warns of all it can.
pub fn build(
    source: &Source,
    out_dir: &Path,
    progress: &mut dyn FnMut(f32, &str),
) -> Result<Summary> {
    output::check_vacant(out_dir)?;
    let built = Compiler::default().compile(source, progress)?;
    progress(0.85, "Walking through the rooms");
    let mut summary = built.summary.clone();
    summary.warnings.extend(built.barred_ways(&Assets::new(built.files()?)?));
    summary.warnings.sort();
    progress(0.95, "Writing the files");
    built.save(out_dir)?;
    progress(1.0, "Done");
    Ok(summary)
}

/// Keeps the art from one build to the next, since that takes longest.
#[derive(Default)]
pub struct Compiler {
    stock: Option<CompileContext>,
    imports: Imports,
}

impl Compiler {
    /// The same source always gives the same bytes. `progress` is told the share done and what is
    /// being done next.
    pub fn compile(
        &mut self,
        source: &Source,
        progress: &mut dyn FnMut(f32, &str),
    ) -> Result<Built> {
        progress(0.0, "Painting and carving");
        let stock = self.stock.get_or_insert_with(CompileContext::new);
        stock.records.check()?;
        compile(source, self.imports.context_for(source, stock)?, progress)
    }
}

/// A compiled world, in memory.
pub struct Built {
    pub content: Content,
    pub summary: Summary,
    records: Records,
    ways: Vec<Way>,
}

impl Built {
    /// Writes the three DAT files and the host's content. An earlier build there is replaced. DAT
    /// files that have been patched, or have no content beside them, are not: they may be the game's.
    pub fn save(&self, out_dir: &Path) -> Result<()> {
        output::check_vacant(out_dir)?;
        output::replace(out_dir, |dir| {
            self.content.save(dir).map_err(Error::io(dir.join(Content::FILE_NAME)))?;
            Ok(self.records.save(dir)?)
        })
    }

    pub fn files(&self) -> Result<dat::DatSet> {
        Ok(self.records.open()?)
    }

    pub fn has_the_files_of(&self, other: &Self) -> bool {
        self.records.is_same_as(&other.records)
    }

    /// Warnings that are not in the summary, since they take a walk through the finished files.
    pub fn barred_ways(&self, assets: &Assets) -> BTreeSet<Warning> {
        lint::barred(&self.ways, assets).collect()
    }
}

fn compile(
    source: &Source,
    mut own_context: CompileContext,
    progress: &mut dyn FnMut(f32, &str),
) -> Result<Built> {
    progress(0.55, "Raising the land");
    let context = &mut own_context;
    context.tables = tables::compile(source, &mut context.records)?;
    context.spells = magic::spells(source, context)?;
    context.items = goods::items(source, context)?;
    magic::link_components(context);
    context.monsters = monsters::kinds(source, context)?;
    context.flags = Flags::of(source)?;
    let mut atlas = Atlas::survey(source, &mut context.warnings)?;
    // The files cannot hold every script. Players see the name in the host's content.
    let name: String = source.world().name.get_ref().chars().filter(char::is_ascii).collect();
    let mut region = context.art.region(&name, atlas.heights);
    let skies = &mut region.sky_info.get_or_insert_default().day_groups;
    source.all(|it| &it.sky).try_for_each(|sky| sky::apply(sky, skies))?;
    lint::skies(source, skies, &mut context.warnings);
    let (realms, overworld_title) = (atlas.realms(skies)?, atlas.overworld_title()?);
    context.records.put(Region::ID, &region);

    progress(0.7, "Building");
    let mut placement = Placement::new();
    let mut plans = Catalogue::compile(source, context)?;
    for site in source.all(|it| &it.site) {
        let realm = atlas.realm_of(site)?;
        placement.site(site, &mut atlas.lands[realm], &mut plans, context)?;
    }
    progress(0.8, "Digging");
    dig_dungeons(source, &mut atlas, &mut placement, context)?;
    let Placement { mut population, landblocks, footprints, mut plots, ways, .. } = placement;
    plots.extend(atlas.lands.iter().map(|land| land.plot()));
    let placed = std::mem::take(&mut population.placed);
    let kits = goods::kits(source, context)?;
    let mut content = Content {
        realms,
        overworld_title,
        kits,
        plots,
        ..population.into_content(source.world(), context)?
    };
    creation::compile(source, &content, context)?;
    content.story = story::compile(source, &content, context)?;
    tables::store_contracts(&context.tables.contracts, &mut context.records);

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
    let is_stranded = lint::stranded_start(source.world(), &placed, &open_sea, &mut warnings);
    content.start.take_if(|_| is_stranded);
    let warnings = warnings.into_iter().collect();
    let summary = Summary {
        landblocks: atlas.owners.len(),
        buildings: landblocks.values().map(|info| info.buildings.len()).sum(),
        cells: landblocks.values().map(|info| info.num_cells as usize).sum(),
        objects: content.objects.len(),
        warnings,
    };
    own_context.records.check()?;
    Ok(Built { content, summary, records: own_context.records, ways })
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
        let Dungeon { interior, items, ends, tile } = Dungeon::compile(table, context)?;
        let (first, frame) =
            (placement.reserve(landblock, &interior, name)?, Frame::at(written.at.0.extend(0.0)));
        placement.interior(&interior, &items, first, frame, context)?;
        let (origin, kind) = (
            Position::new(first, frame.origin, Heading::NORTH),
            PlotKind::Dungeon { tile, level_height: dungeon::LEVEL },
        );
        placement.plots.push(Plot { name: name.get_ref().clone(), origin, kind });

        for title in written.each(|it| &it.title) {
            placement.population.add_landmark(
                &tables::text(title)?,
                LandmarkKind::Dungeon,
                origin,
                0.0,
            );
        }
        let entrances = items.iter().filter(|it| it.1.is_arrival()).map(|it| it.0);
        let is_joined = interior.cut_off_from(entrances).is_empty();
        placement.ways.extend(ends.into_iter().filter(|_| is_joined).map(|(cell, line)| Way {
            from: placement::arrivals(&items, first, frame).collect(),
            to: placement::floor_of(&interior, cell, first, frame),
            square_metres: 2 * interior.cell_count() * (tile * tile) as usize,
            warning: table.file.warning_on(
                line,
                "nobody can walk to this part of the map: something bars the way",
            ),
        }));

        // Flat land at height 0, with cells and no buildings, is how servers know a dungeon.
        let id = landblock.terrain_record();
        context.records.put(id, &LandBlock { id, has_objects: 1, ..LandBlock::default() });
    }
    Ok(())
}
