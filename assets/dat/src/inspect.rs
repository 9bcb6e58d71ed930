//! Looking at records whose kind is not known in advance, for `dat verify` and `dat dump`.

use serde_json::Value;
use types::DataId;

use crate::{DatFile, DatSet, Error};

/// The outcome of decoding everything.
#[derive(Debug, Default)]
pub struct Verification {
    /// Every entry in every file, those skipped and those that failed included.
    pub records: u64,
    /// Damaged records. A damaged directory node counts as one.
    pub failed: u64,
    /// Records of kinds that we do not decode.
    pub skipped: u64,
    /// The first [`Self::FAILURES_KEPT`] of those that failed.
    pub failures: Vec<Error>,
}

impl Verification {
    pub const FAILURES_KEPT: usize = 100;

    fn check_file(&mut self, file: &DatFile) {
        let mut budget = file.budget();
        for entry in file.entries() {
            let outcome = entry.and_then(|entry| {
                self.records += 1;
                let Some(kind) = file.kind_of(entry.id) else {
                    self.skipped += 1;
                    return Ok(());
                };
                let bytes = file.read(&entry, Some(&mut budget));
                let checked = bytes.and_then(|bytes| kind.check(&bytes, &mut budget));
                checked.map_err(|fault| file.damaged(entry.id, fault))
            });
            if let Err(error) = outcome {
                self.failed += 1;
                if self.failures.len() < Self::FAILURES_KEPT {
                    self.failures.push(error);
                }
            }
        }
    }
}

impl DatSet {
    /// Decodes every record to its last byte, and every image to its pixels. The time that this
    /// takes grows no faster than the files.
    pub fn verify(&self) -> Verification {
        let mut verification = Verification::default();
        self.files().for_each(|file| verification.check_file(file));
        verification
    }

    /// A record as JSON, from the first of [`Self::files`] to have it.
    pub fn dump(&self, id: DataId) -> Result<Value, Error> {
        self.files()
            .find_map(|file| file.dump(id).transpose())
            .unwrap_or(Err(Error::Nowhere { id }))
    }
}

impl DatFile {
    /// A record as JSON; `None` if the file does not have it.
    pub fn dump(&self, id: DataId) -> Result<Option<Value>, Error> {
        let Some(entry) = self.entry(id)? else { return Ok(None) };
        let kind = self.kind_of(id).ok_or(Error::UnknownKind { id })?;
        kind.json(&self.bytes(&entry)?).map(Some).map_err(|fault| self.damaged(id, fault))
    }
}
