//! How the time and memory of loading grow with ten times the landblocks, and ten times the cells.

use std::{
    error::Error,
    path::Path,
    time::{Duration, Instant},
};

use dat::{DatFile, DatSet, DatWriter, EnvCell, LandBlock, LandBlockInfo, PORTAL_FILE};
use glam::Vec3;
use types::{CellId, DataId, LandblockId};
use waygate_world::{Assets, Detail, Resident};

const ROUNDS: usize = 7;
const WOODED_HILLS: LandblockId = LandblockId::new(0xAA, 0xB4);
const DUNGEON: LandblockId = LandblockId::new(0x01, 0x23);

type Outcome<T> = Result<T, Box<dyn Error>>;
/// Writes a world of this size from the fixtures' records, and returns its landblocks.
type Generator = fn(&DatSet, &mut DatWriter, u16) -> Outcome<Vec<LandblockId>>;

fn hills(fixtures: &DatSet, cells: &mut DatWriter, count: u16) -> Outcome<Vec<LandblockId>> {
    let land: LandBlock = fixtures.get(WOODED_HILLS.terrain_record())?;
    let ids: Vec<_> =
        (0..count).map(|at| LandblockId::new((at % 10) as u8, (at / 10) as u8)).collect();
    for id in ids.iter().map(|id| id.terrain_record()) {
        cells.insert(id, &LandBlock { id, has_objects: 0, ..land.clone() })?;
    }
    Ok(ids)
}

/// A row of furnished vaults, each leading to the next.
fn dungeon(fixtures: &DatSet, cells: &mut DatWriter, count: u16) -> Outcome<Vec<LandblockId>> {
    let land: LandBlock = fixtures.get(DUNGEON.terrain_record())?;
    let info = LandBlockInfo { num_cells: count.into(), ..fixtures.get(DUNGEON.info_record())? };
    cells.insert(land.id, &land)?;
    cells.insert(info.id, &info)?;
    let mut vault: EnvCell = fixtures.get(DataId(DUNGEON.cell(0x102).0))?;
    for index in (CellId::FIRST_INDOOR_INDEX..).take(count.into()) {
        vault.id = DataId(DUNGEON.cell(index).0);
        vault.position.origin += Vec3::X * 10.0;
        vault.static_objects.iter_mut().for_each(|stab| stab.frame.origin += Vec3::X * 10.0);
        vault.cell_portals.iter_mut().for_each(|portal| portal.other_cell_id = index + 1);
        cells.insert(vault.id, &vault)?;
    }
    Ok(vec![DUNGEON])
}

fn load(assets: &Assets, ids: &[LandblockId]) -> Resident {
    let mut resident = Resident::default();
    for &id in ids {
        let landblock = assets.load_landblock(id, Detail::Full).ok().flatten();
        resident.insert(landblock.expect("it has just been written"));
    }
    resident
}

/// The best time to load it all, and the most bytes in use meanwhile.
fn measure(generate: Generator, size: u16) -> Outcome<(Duration, u64)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/dat");
    let mut cells = DatWriter::cell();
    let ids = generate(&DatSet::open(&folder)?, &mut cells, size)?;
    let assets = Assets::new(DatSet::new(
        DatFile::open(folder.join(PORTAL_FILE))?,
        cells.into_file()?,
        None,
    ))?;
    let time = |_| {
        let began = Instant::now();
        let _resident = load(&assets, &ids);
        began.elapsed()
    };
    let best = (0..ROUNDS).map(time).min().unwrap_or_default();
    Ok((best, allocation_counter::measure(|| drop(load(&assets, &ids))).bytes_max))
}

fn main() -> Outcome<()> {
    for (what, generate, size) in [("landblocks", hills as Generator, 100), ("cells", dungeon, 500)]
    {
        let (few, many) = (measure(generate, size)?, measure(generate, 10 * size)?);
        for (count, (time, bytes)) in [(size, few), (10 * size, many)] {
            println!("{count} {what}: {time:.1?}, {} kB", bytes / 1000);
        }
        let (slower, larger) = (many.0.div_duration_f64(few.0), many.1 as f64 / few.1 as f64);
        println!("ten times the {what}: {slower:.1} x the time, {larger:.1} x the memory");
    }
    Ok(())
}
