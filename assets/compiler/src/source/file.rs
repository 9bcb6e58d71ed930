//! One file of a source, and pointing at its lines.

use std::{ops::Deref, path::PathBuf};

use serde::Deserialize;
use toml::Spanned;
use types::text::{BACKSLASH, toml_mistake};

use super::{Folder, schema::Document};
use crate::error::{Error, Result, Warning};

/// The newest source format that this compiler reads.
const VERSION: i64 = 1;

#[derive(Debug)]
pub(crate) struct File {
    pub path: PathBuf,
    pub folder: Folder,
    text: String,
    line_ends: Vec<usize>,
    pub document: Document,
}

impl File {
    pub(super) fn parse(path: PathBuf, folder: &Folder, text: &str) -> Result<Self> {
        /// Read first, since a newer file may not have today's shape.
        #[derive(Deserialize)]
        struct Header {
            version: Option<Spanned<i64>>,
        }

        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut file = Self {
            path,
            folder: folder.clone(),
            text: text.to_owned(),
            line_ends,
            document: Document::default(),
        };
        let header: Header = toml::from_str(text).map_err(|error| {
            let offset = offset_of(&error);
            file.mistake_on(file.line_at(offset), slip_at(text, offset).unwrap_or(error.message()))
        })?;
        if let Some(version) = header.version
            && !(1..=VERSION).contains(version.get_ref())
        {
            let cause = format!("this waygate reads sources of version {VERSION}, not {version}");
            return Err(file.mistake(&version, cause));
        }
        file.document = toml::from_str(text)
            .map_err(|error| file.mistake_on(file.line_at(offset_of(&error)), error.message()))?;
        Ok(file)
    }

    pub(crate) fn mistake<T>(&self, at: &Spanned<T>, cause: impl Into<String>) -> Error {
        self.mistake_on(self.line_at(at.span().start), cause)
    }

    pub(crate) fn mistake_on(&self, line: usize, cause: impl Into<String>) -> Error {
        let Warning { file, line, cause } = self.warning_on(line, cause);
        Error::Mistake { file, line, cause }
    }

    pub(crate) fn warning_on(&self, line: usize, cause: impl Into<String>) -> Warning {
        // A cause may quote the source, and is bound for a terminal.
        Warning { file: self.path.clone(), line, cause: types::plain_text(&cause.into()) }
    }

    /// Whether a multi-line string has blanks, and nothing else, after its opening quotes.
    pub(crate) fn opens_with_blanks(&self, text: &Spanned<String>) -> bool {
        let written = self.text.get(text.span()).unwrap_or_default();
        let inside = written.strip_prefix("'''").or_else(|| written.strip_prefix(r#"""""#));
        let first_line = inside.and_then(|inside| inside.lines().next());
        first_line.is_some_and(|line| !line.is_empty() && line.trim().is_empty())
    }

    /// The lines on which a multi-line string's rows stand.
    pub(crate) fn lines_of_rows(&self, text: &Spanned<String>) -> impl Iterator<Item = usize> {
        let [first, last] = [text.span().start, text.span().end].map(|end| self.line_at(end));
        let breaks = text.get_ref().matches('\n').count();
        (0..=breaks).rev().map(move |rows_below| last.saturating_sub(rows_below).max(first))
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    /// A path that is written in this file, with either kind of slash.
    pub(crate) fn beside(&self, relative: &Spanned<String>) -> Result<PathBuf> {
        if relative.get_ref().contains(char::is_control) {
            return Err(self.mistake(relative, BACKSLASH));
        }
        Ok(self.path.with_file_name(relative.get_ref().replace('\\', "/")))
    }

    /// The bytes of a file that this one names.
    pub(crate) fn read_beside(
        &self,
        relative: &Spanned<String>,
        max_bytes: u64,
    ) -> Result<(PathBuf, Vec<u8>)> {
        let path = self.beside(relative)?;
        match self.folder.read(&path, max_bytes) {
            Ok(bytes) => Ok((path, bytes)),
            Err(cause) => Err(self.mistake(relative, format!("{}: {cause}", path.display()))),
        }
    }

    pub(crate) fn quote<'s, T>(&'s self, item: &'s T) -> Written<'s, T> {
        Written { file: self, item }
    }
}

fn offset_of(error: &toml::de::Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

/// The common slip behind an error of syntax, if there is one on its line.
fn slip_at(text: &str, offset: usize) -> Option<&'static str> {
    let before = text.get(..offset)?;
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    // Within a list commas are in order, so the value of the nearest key is also tried alone.
    let value_start = before.rfind('=').unwrap_or(0).max(line_start);
    [line_start, value_start]
        .into_iter()
        .find_map(|start| toml_mistake(text[start..].lines().next()?))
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

    pub(crate) fn warning(self, cause: impl Into<String>) -> Warning {
        self.file.warning_on(self.line(), cause)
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
