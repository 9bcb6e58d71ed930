//! What the client's logic needs from the data files.

use dat::{DatFile, DatSet};
use rules::Tables;
use wire::DatVersion;

#[derive(Clone, Debug, Default)]
pub struct GameData {
    pub(crate) versions: Vec<DatVersion>,
    pub(crate) tables: Tables,
}

impl GameData {
    pub fn read(files: &DatSet) -> Self {
        let total = |file: &DatFile| file.iteration().ok().map(|it| it.total.cast_signed());
        let portal = total(files.portal()).map(DatVersion::portal);
        let cell = total(files.cell()).map(DatVersion::cell);
        Self { versions: portal.into_iter().chain(cell).collect(), tables: Tables::load(files) }
    }
}
