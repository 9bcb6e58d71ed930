//! One file of a source, and pointing at its lines.

use std::{ops::Deref, path::PathBuf};

use serde::{Deserialize, de::DeserializeOwned};
use toml::Spanned;

use super::schema::Document;
use crate::error::{Error, Result};

/// The newest source format that this compiler reads.
const VERSION: i64 = 1;

#[derive(Debug)]
pub(crate) struct File {
    pub path: PathBuf,
    line_ends: Vec<usize>,
    pub document: Document,
}

impl File {
    pub(super) fn parse(path: PathBuf, text: &str) -> Result<Self> {
        /// Read first, since a newer file may not have today's shape.
        #[derive(Deserialize)]
        struct Header {
            version: Option<Spanned<i64>>,
        }

        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut file = Self { path, line_ends, document: Document::default() };
        if let Some(version) = file.read::<Header>(text)?.version
            && !(1..=VERSION).contains(version.get_ref())
        {
            let cause = format!("this waygate reads sources of version {VERSION}, not {version}");
            return Err(file.mistake(&version, cause));
        }
        file.document = file.read(text)?;
        Ok(file)
    }

    fn read<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.mistake_on(self.line_at(offset), error.message())
        })
    }

    pub(crate) fn mistake<T>(&self, at: &Spanned<T>, cause: impl Into<String>) -> Error {
        self.mistake_on(self.line_at(at.span().start), cause)
    }

    pub(crate) fn mistake_on(&self, line: usize, cause: impl Into<String>) -> Error {
        // A cause may quote the source, and is bound for a terminal.
        let cause = cause.into().replace(char::is_control, " ");
        Error::Mistake { file: self.path.clone(), line, cause }
    }

    /// The line on which a multi-line string's row stands.
    pub(crate) fn line_of_row(&self, text: &Spanned<String>, row: usize) -> usize {
        let last_line = self.line_at(text.span().end);
        let rows_below = text.get_ref().matches('\n').count().saturating_sub(row);
        last_line.saturating_sub(rows_below).max(self.line_at(text.span().start))
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    /// A path that is written in this file.
    pub(crate) fn beside(&self, relative: &str) -> PathBuf {
        self.path.with_file_name(relative)
    }

    pub(crate) fn quote<'s, T>(&'s self, item: &'s T) -> Written<'s, T> {
        Written { file: self, item }
    }
}

/// Part of a source, along with the file to blame for it.
pub(crate) struct Written<'s, T> {
    pub file: &'s File,
    pub item: &'s T,
}

impl<'s, T> Written<'s, T> {
    /// Something within this part.
    pub(crate) fn part<U>(self, pick: impl FnOnce(&'s T) -> &'s U) -> Written<'s, U> {
        self.file.quote(pick(self.item))
    }

    /// Each item of a list within this part.
    pub(crate) fn each<U: 's, List: IntoIterator<Item = &'s U>>(
        self,
        pick: impl FnOnce(&'s T) -> List,
    ) -> impl Iterator<Item = Written<'s, U>> {
        pick(self.item).into_iter().map(|item| self.file.quote(item))
    }
}

impl<T> Written<'_, Spanned<T>> {
    pub(crate) fn mistake(self, cause: impl Into<String>) -> Error {
        self.file.mistake(self.item, cause)
    }

    pub(crate) fn line(self) -> usize {
        self.file.line_at(self.span().start)
    }

    /// Refuses more than `most` of `what`.
    pub(crate) fn limit(self, what: &str, count: usize, most: usize) -> Result<()> {
        if count > most {
            return Err(self.mistake(format!("the limit is {most} {what}, and this makes {count}")));
        }
        Ok(())
    }

    /// The mistake of naming a `kind` of thing that does not exist.
    pub(crate) fn unknown(
        self,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Error {
        let known: Vec<_> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let choices = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        self.mistake(format!("there is no {kind} named {name:?}; the choices are: {choices}"))
    }
}

impl<T> Clone for Written<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Written<'_, T> {}

impl<T> Deref for Written<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.item
    }
}
