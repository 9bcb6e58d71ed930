//! The records of a world being built, and their ids.

use std::{collections::BTreeMap, path::Path};

use dat::{DatSet, DatWriter, Kind, Record};
use types::DataId;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the world does not fit the file format: {0}")]
    TooLarge(String),
    #[error(transparent)]
    Files(#[from] dat::Error),
}

/// Collects records for all the files. Adding never fails; the first fault is reported on saving.
pub struct Records {
    portal: DatWriter,
    cell: DatWriter,
    language: DatWriter,
    last_ids: BTreeMap<Kind, DataId>,
    fault: Option<Error>,
}

impl Default for Records {
    fn default() -> Self {
        let (portal, cell) = (DatWriter::portal(), DatWriter::cell());
        Self {
            portal,
            cell,
            language: DatWriter::language(),
            last_ids: BTreeMap::new(),
            fault: None,
        }
    }
}

impl Records {
    /// Stores a record under the next id of its kind. The first ends in 1.
    pub fn add<T: Record>(&mut self, record: impl FnOnce(DataId) -> T) -> DataId {
        let last = self.last_ids.entry(T::KIND).or_insert_with(|| first_of_range(T::KIND));
        last.0 += 1;
        let id = *last;
        self.put(id, &record(id));
        id
    }

    /// Stores a record whose id is fixed.
    pub fn put<T: Record>(&mut self, id: DataId, record: &T) {
        let file = match T::KIND {
            Kind::LandBlock | Kind::LandBlockInfo | Kind::EnvCell => &mut self.cell,
            Kind::StringTable => &mut self.language,
            _ => &mut self.portal,
        };
        if let Err(fault) = file.insert(id, record) {
            self.fail(fault.into());
        }
    }

    /// Reads back a record of the portal file.
    pub fn find<T: Record>(&self, id: DataId) -> Option<T> {
        self.portal.find(id)
    }

    pub fn fail(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    /// Fails if any record could not be stored.
    pub fn check(&mut self) -> Result<(), Error> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// A copy to add to, of records that have passed [`Self::check`].
    pub fn fork(&self) -> Self {
        let Self { portal, cell, language, last_ids, .. } = self;
        Self {
            portal: portal.clone(),
            cell: cell.clone(),
            language: language.clone(),
            last_ids: last_ids.clone(),
            fault: None,
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.cell, &self.portal, &self.language) == (&other.cell, &other.portal, &other.language)
    }

    pub fn portal_bytes(&self) -> usize {
        self.portal.bytes_held()
    }

    /// The files, in memory.
    pub fn open(&self) -> Result<DatSet, Error> {
        let open = |name, writer: &DatWriter| dat::DatFile::from_bytes(name, writer.to_bytes()?);
        let files = DatSet::new(
            open(dat::PORTAL_FILE, &self.portal)?,
            open(dat::CELL_FILE, &self.cell)?,
            None,
        );
        Ok(files.with_language(open(dat::LANGUAGE_FILE, &self.language)?))
    }

    pub fn save(&self, dir: &Path) -> Result<(), Error> {
        self.portal.save(dir.join(dat::PORTAL_FILE))?;
        self.language.save(dir.join(dat::LANGUAGE_FILE))?;
        Ok(self.cell.save(dir.join(dat::CELL_FILE))?)
    }
}

fn first_of_range(kind: Kind) -> DataId {
    let mut ranges = (0..=0xFF).map(|top_byte| DataId(top_byte << 24));
    ranges.find(|&id| Kind::in_portal_file(id) == Some(kind)).expect("a kind with numbered records")
}
