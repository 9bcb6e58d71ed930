//! Decoding every record of a file, for `dat verify`.

use crate::{DatFile, Error};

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

    pub(crate) fn check_file(&mut self, file: &DatFile) {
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
