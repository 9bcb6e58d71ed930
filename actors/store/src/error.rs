//! Why a store cannot be used.

use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

use crate::schema;

#[derive(Debug, thiserror::Error)]
#[error("the store {} {problem}", path.display())]
pub struct Error {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("is locked by another program; stop the other waygate, or choose another --data-dir")]
    Locked,
    #[error("is damaged ({0}) and was left as it is; restore a backup, or move it aside")]
    Damaged(String),
    #[error("is missing, though part of it is in {}; restore it, or move that aside", .0.display())]
    Orphaned(PathBuf),
    #[error("is newer than this waygate (version {0}, not {max}); upgrade waygate", max = schema::VERSION)]
    Newer(u32),
    #[error("is another program's database and was left as it is; move it aside")]
    Foreign,
    #[error("cannot be opened: {0}")]
    Unavailable(String),
    #[error("was not copied to {}: {cause}", to.display())]
    NotCopied { to: PathBuf, cause: String },
}

impl Problem {
    pub(crate) fn of(self, path: &Path) -> Error {
        Error { path: path.to_owned(), problem: self }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked) => Self::Locked,
            Some(CannotOpen | PermissionDenied | ReadOnly | DiskFull | SystemIoFailure) => {
                Self::Unavailable(error.to_string())
            }
            _ => Self::Damaged(error.to_string()),
        }
    }
}
