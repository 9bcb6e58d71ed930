//! Files that cannot be read for a while, or at all.

use std::{fs, time::Duration};

use dat::{CELL_FILE, DatFile, PORTAL_FILE};
use tempfile::TempDir;
use types::DataId;

use super::*;

/// A copy of the fixture files, which can be spoiled and mended while it is open.
struct Files(TempDir);

impl Files {
    fn new() -> Self {
        let files = Self(tempfile::tempdir().unwrap());
        files.mend();
        files
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn mend(&self) {
        for name in [CELL_FILE, PORTAL_FILE] {
            fs::write(self.path(name), fs::read(fixture_files().join(name)).unwrap()).unwrap();
        }
    }

    fn spoil(&self, name: &str, id: DataId) {
        let entry = DatFile::open(self.path(name)).unwrap().entry(id).unwrap().unwrap();
        let mut bytes = fs::read(self.path(name)).unwrap();
        bytes[entry.offset as usize..][..4].fill(0xFF);
        fs::write(self.path(name), bytes).unwrap();
    }
}

impl Bench {
    fn wait(&mut self, seconds: u64) {
        self.streaming.advance(Duration::from_secs(seconds));
    }

    fn middle(&mut self) -> Arc<Landblock> {
        Arc::clone(self.resident().get(MIDDLE).unwrap())
    }
}

#[test]
fn a_landblock_whose_read_fails_is_not_absent_and_arrives_when_it_can() {
    let files = Files::new();
    let mut bench = Bench::on(files.0.path(), 0, 0, 0);
    fs::write(files.path(CELL_FILE), []).unwrap();
    bench.player_at(MIDDLE);
    bench.wait(2);
    assert!(bench.resident().is_unreadable(MIDDLE) && !bench.resident().is_absent(MIDDLE));

    files.mend();
    bench.wait(1);
    assert_eq!(bench.detail(MIDDLE), Some(Detail::Full));
    assert!(!bench.resident().is_unreadable(MIDDLE));
}

#[test]
fn a_damaged_landblock_is_tried_once_a_minute_and_at_once_for_a_teleport() {
    let files = Files::new();
    files.spoil(CELL_FILE, east(1).terrain_record());
    let mut bench = Bench::on(files.0.path(), 0, 1, 0);
    bench.player_at(MIDDLE);
    bench.wait(100);
    bench.mocks.physics.take();
    let tries = (0..600).filter(|_| {
        bench.wait(1);
        !bench.mocks.physics.take().is_empty()
    });
    assert_eq!(tries.count(), 10);

    files.mend();
    bench.streaming.send(Message::Destination(Some(east(1).cell(1).into())));
    assert_eq!(bench.detail(east(1)), Some(Detail::Full));
}

#[test]
fn what_a_failed_read_left_out_of_a_landblock_is_filled_in_later() {
    let (tree, leaves) = (DataId(0x0200_0002), DataId(0x0800_0018));
    let region = Arc::clone(Assets::open(&fixture_files()).unwrap().region());
    let tile = region.terrain_info.land_surfaces.tex_merge.terrain_desc[0].terrain_tex.texture_id;
    let contents = |landblock: &Landblock| {
        let forms = landblock.outdoor.iter().flat_map(|prop| &prop.model.parts).map(|it| &it.form);
        let levels = forms.filter_map(|form| form.level_at(0.0));
        let materials = levels.flat_map(|level| level.visual.materials.iter().flatten()).count();
        let tile_width = landblock.terrain.textures.tiles[0].image.levels()[0].width;
        (landblock.cells().count(), landblock.outdoor.len(), materials, tile_width)
    };
    let mut sound = Bench::with_radii(0, 0, 0);
    sound.player_at(MIDDLE);
    for (name, id) in [
        (CELL_FILE, MIDDLE.info_record()),
        (CELL_FILE, DataId(MIDDLE.cell(0x101).0)),
        (PORTAL_FILE, tree),
        (PORTAL_FILE, leaves),
        (PORTAL_FILE, tile),
    ] {
        let files = Files::new();
        files.spoil(name, id);
        let mut bench = Bench::on(files.0.path(), 0, 0, 0);
        bench.player_at(MIDDLE);
        let flawed = bench.middle();
        assert_ne!(contents(&flawed), contents(&sound.middle()), "{id}");
        bench.wait(2);
        assert!(Arc::ptr_eq(&flawed, &bench.middle()), "{id}: replaced by one no better");

        files.mend();
        bench.wait(1);
        assert_eq!(contents(&bench.middle()), contents(&sound.middle()), "{id}");
    }
}
