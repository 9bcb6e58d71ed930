//! What it costs to open a cell file of retail's size and to read from it, beside the small test
//! file. The two take turns, so that a busy machine slows both alike.

use std::{error::Error, hint::black_box, path::Path, time::Instant};

use types::{DataId, LandblockId};
use waygate_dat::{CELL_FILE, DatFile, DatWriter, EnvCell, LandBlock};

const CELLS: usize = 735_000;
const ROUNDS: usize = 1001;

fn main() -> Result<(), Box<dyn Error>> {
    let dir = tempfile::tempdir()?;
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/dat");
    let paths = [fixtures.join(CELL_FILE), dir.path().join(CELL_FILE)];
    retail_sized()?.save(&paths[1])?;

    let files = [DatFile::open(&paths[0])?, DatFile::open(&paths[1])?];
    // Far apart, so that no read finds the directory where the last one left it.
    let lands = [(0xA9, 0xB4), (0x01, 0x23)].map(|(x, y)| LandblockId::new(x, y).terrain_record());
    let opening = medians(|which| drop(black_box(DatFile::open(&paths[which]))));
    let reading =
        medians(|which| drop(black_box(lands.map(|id| files[which].find::<LandBlock>(id)))));
    for (which, file) in files.iter().enumerate() {
        let bytes = allocation_counter::measure(|| drop(DatFile::open(&paths[which]))).bytes_max;
        println!(
            "{:>7} records, {:>9} bytes: open {:5.1} µs in {bytes} bytes, read two landblocks {:5.1} µs",
            file.entries().count(),
            file.header().file_size,
            opening[which],
            reading[which],
        );
    }
    Ok(())
}

fn retail_sized() -> Result<DatWriter, waygate_dat::Error> {
    let mut writer = DatWriter::cell();
    let map = || LandblockId::new(0, 0).around(LandblockId::LAST);
    for id in map().map(LandblockId::terrain_record) {
        writer.insert(id, &LandBlock { id, ..LandBlock::default() })?;
    }
    let cells = (0x100..).flat_map(|index| map().map(move |landblock| landblock.cell(index)));
    for id in cells.take(CELLS).map(|cell| DataId(cell.0)) {
        writer.insert(id, &EnvCell { id, id_again: id, ..EnvCell::default() })?;
    }
    Ok(writer)
}

/// Microseconds for `work(0)` and for `work(1)`.
fn medians(work: impl Fn(usize)) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for which in (0..2 * ROUNDS).map(|turn| turn % 2) {
        let start = Instant::now();
        work(which);
        times[which].push(start.elapsed());
    }
    times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e6)
}
