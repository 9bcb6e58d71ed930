//! Reads and writes Asheron's Call's DAT files.
//!
//! A [`DatSet`] opens a game folder and decodes records on demand; a [`DatWriter`] makes a file.
//! Records are plain structs that mirror the stored layout field for field. No input, however
//! damaged, causes a panic, an endless loop or an allocation larger than its bytes justify.
//! What the records mean in play belongs to the `world` crate.

mod codec;
mod container;
mod error;
mod record;
mod set;
#[cfg(test)]
mod tests;
mod verification;

pub use container::{
    CELL_FILE, DatFile, DatWriter, Entry, HIGHRES_FILE, Header, LANGUAGE_FILE, PORTAL_FILE,
};
pub use error::{Error, Fault};
pub use record::*;
pub use set::DatSet;
pub use verification::Verification;

/// Changes with this crate's code.
pub const FINGERPRINT: &str = env!("FINGERPRINT");
