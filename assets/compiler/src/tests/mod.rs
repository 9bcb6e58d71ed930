//! Worlds are compiled, loaded as a client loads them, and then walked through.

mod art;
mod explorer;
mod goods;
mod interiors;
mod mistakes;
mod own_world;
mod sample_world;
mod spelling;
mod tables;
mod warnings;

use std::{
    fs,
    path::Path,
    sync::{LazyLock, Mutex, PoisonError},
};

use content::Content;
use dat::{DatFile, DatSet};
use types::{LandblockId, Position};
use world::{Assets, Detail, Resident};

use crate::{Compiler, Error, Source, Summary, build};

const SAMPLE_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sample/world");

/// The sample world, built from its folder as anyone's world would be.
static SAMPLE: LazyLock<Built> = LazyLock::new(|| Built::from_dir(SAMPLE_DIR.as_ref()).unwrap());

/// Compiles a source in `dir` and writes no files. The art takes longest, so it is made once.
fn compile_text(text: &str, dir: &Path) -> Result<(Content, Summary), Error> {
    static COMPILER: LazyLock<Mutex<Compiler>> = LazyLock::new(Mutex::default);
    fs::write(dir.join("world.toml"), text).unwrap();
    let mut compiler = COMPILER.lock().unwrap_or_else(PoisonError::into_inner);
    compiler
        .compile(&Source::load(dir)?, &mut |_, _| ())
        .map(|built| (built.content, built.summary))
}

/// A compiled world, read back into memory.
struct Built {
    summary: Summary,
    assets: Assets,
    content: Content,
}

impl Built {
    fn from_dir(source: &Path) -> Result<Self, Error> {
        let dir = tempfile::tempdir().unwrap();
        let summary = build(&Source::load(source)?, dir.path(), &mut |_, _| ())?;
        let file =
            |name| DatFile::from_bytes(name, fs::read(dir.path().join(name)).unwrap()).unwrap();
        let files = DatSet::new(file(dat::PORTAL_FILE), file(dat::CELL_FILE), None)
            .with_language(file(dat::LANGUAGE_FILE));
        Ok(Self {
            summary,
            assets: Assets::new(files).unwrap(),
            content: Content::load(dir.path()).unwrap(),
        })
    }

    fn place(&self, name: &str) -> Position {
        *self.content.place(name).unwrap_or_else(|| panic!("no place is named {name}"))
    }

    /// A landblock and those around it.
    fn around(&self, centre: LandblockId) -> Resident {
        let mut resident = Resident::default();
        for id in centre.around(1) {
            match self.assets.load_landblock(id, Detail::Full).unwrap() {
                Some(landblock) => resident.insert(landblock),
                None => resident.mark_absent(id),
            }
        }
        resident
    }
}
