//! What can go wrong between a world's source and its files.

use std::{collections::BTreeSet, fmt, io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something in the source that its author can put right.
    #[error("{}:{line}: {cause}", file.display())]
    Mistake { file: PathBuf, line: usize, cause: String },

    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: it holds DAT files that waygate did not build; choose another folder", .0.display())]
    Occupied(PathBuf),
    #[error("{}: a world is already there; choose another folder", .0.display())]
    Begun(PathBuf),

    #[error(transparent)]
    Records(#[from] sample::records::Error),
    #[error(transparent)]
    Files(#[from] dat::Error),
    #[error(transparent)]
    Assets(#[from] world::OpenError),
}

/// Something in a source that does not come out as it is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Warning {
    pub file: PathBuf,
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file.display(), self.line, self.cause)
    }
}

/// In the order of the source, and once each however many copies a thing has.
pub(crate) type Warnings = BTreeSet<Warning>;

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
