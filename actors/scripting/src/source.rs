//! Where a plugin's code comes from.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use plugins::SHIPPED;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Shipped(&'static str),
    File(PathBuf),
    /// The `lua` command's.
    Typed,
}

/// Changes when a file is saved.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Source {
    pub(crate) origin: Origin,
    pub(crate) stamp: Stamp,
    pub(crate) code: Result<String, String>,
}

impl Origin {
    pub(crate) fn of(typed: &str) -> Self {
        let shipped = SHIPPED.iter().find(|it| it.0.eq_ignore_ascii_case(typed));
        shipped.map_or_else(|| Self::File(typed.into()), |it| Self::Shipped(it.0))
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Shipped(name) => (*name).to_owned(),
            Self::File(path) => {
                types::plain_text(&path.file_stem().unwrap_or_default().to_string_lossy())
            }
            Self::Typed => "lua".to_owned(),
        }
    }

    /// What permissions are granted to.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            _ => self.name(),
        }
    }

    /// Reads the disk.
    pub(crate) fn read(self) -> Source {
        let Self::File(path) = &self else {
            let code = SHIPPED.iter().find(|it| self == Self::Shipped(it.0)).map_or("", |it| it.1);
            return Source { origin: self, stamp: None, code: Ok(code.to_owned()) };
        };
        let (stamp, code) = (stamp(path), types::text::read(path, MAX_BYTES));
        let code = code.map_err(|error| match path.extension() {
            None => format!(
                "{}: {error}. These ship: {}",
                path.display(),
                SHIPPED.map(|it| it.0).join(", ")
            ),
            Some(_) => format!("{}: {error}", path.display()),
        });
        Source {
            origin: Self::File(path.canonicalize().unwrap_or_else(|_| path.clone())),
            stamp,
            code,
        }
    }
}

pub(crate) fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
