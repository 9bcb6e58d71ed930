//! Changes single keys of a config file, and leaves the rest of it as its owner wrote it.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use crate::{
    DEFAULT_TOML, Problem, Settings, Value,
    read::{parse, read_text},
};

/// A new value for one dotted key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub key: String,
    /// The value as TOML. `None` removes the key, which restores its default.
    value: Option<String>,
}

impl Edit {
    pub fn set(key: impl Into<String>, value: &impl Serialize) -> Self {
        let mut text = String::new();
        let written = value.serialize(toml::ser::ValueSerializer::new(&mut text)).is_ok();
        // The one setting that TOML cannot write is an option that is unset.
        Self { key: key.into(), value: written.then_some(text) }
    }

    pub fn reset(key: impl Into<String>) -> Self {
        Self { key: key.into(), value: None }
    }

    /// The edit meant by `config set KEY TEXT`, where the text is a TOML value or a bare word.
    /// `default` restores the default, and `none` unsets an option.
    pub fn typed(key: &str, text: &str) -> Result<Self, Problem> {
        let default = Settings::default().get(key)?;
        let text = text.trim();
        Ok(match (text, default) {
            ("default", _) | ("none" | "null", Value::Null) => Self::reset(key),
            ("none", Value::Array(_)) => Self::set(key, &[""; 0]),
            (_, Value::Array(_)) if !text.starts_with('[') => {
                let words = text.split([' ', ',', '"']).filter(|word| !word.is_empty());
                Self::set(key, &words.collect::<Vec<_>>())
            }
            _ if text.parse::<toml_edit::Value>().is_ok() => {
                Self { key: key.to_owned(), value: Some(text.to_owned()) }
            }
            _ => match types::text::toml_mistake(text) {
                Some(slip) => return Err(Problem::with(key, slip)),
                None => Self::set(key, &text),
            },
        })
    }

    /// Makes the change, if the result is valid. On failure nothing changes.
    pub fn apply(&self, settings: &mut Settings) -> Result<(), Problem> {
        let unwritable = |error: &dyn ToString| Problem::with(&self.key, error.to_string());
        let text = toml::to_string(settings).map_err(|error| unwritable(&error))?;
        let mut document = text.parse().map_err(|error| unwritable(&error))?;
        self.write_into(&mut document)?;
        // The line would be one of a text that nobody sees.
        let loaded =
            parse(&document.to_string()).map_err(|problem| Problem { line: None, ..problem })?;
        if let Some(problem) = loaded.unknown.into_iter().next() {
            return Err(Problem { line: None, ..problem });
        }
        *settings = loaded.settings;
        Ok(())
    }

    fn write_into(&self, document: &mut DocumentMut) -> Result<(), Problem> {
        let (sections, name) = self.key.rsplit_once('.').unwrap_or(("", &self.key));
        let mut table: &mut dyn TableLike = document.as_table_mut();
        for section in sections.split_terminator('.') {
            let item = table.entry(section).or_insert(Item::Table(Table::new()));
            table = item.as_table_like_mut().ok_or_else(|| Problem::unknown(&self.key))?;
        }
        let Some(text) = &self.value else {
            let above = table.key(name).and_then(|key| key.leaf_decor().prefix()?.as_str());
            let comments = above.unwrap_or_default().to_owned();
            table.remove(name);
            // Comments belong to the key below them, and would go with it.
            document.set_trailing(
                document.trailing().as_str().unwrap_or_default().to_owned() + &comments,
            );
            return Ok(());
        };
        let parsed = text.parse::<toml_edit::Value>();
        let mut value = parsed.map_err(|error| Problem::with(&self.key, error.message()))?;
        let slot = table.entry(name).or_insert(Item::None);
        if let Some(old) = slot.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        // A list of tables, such as the servers, reads best as `[[servers]]` blocks.
        let item = Item::Value(value).into_array_of_tables();
        *slot = item.map_or_else(|other| other, Item::ArrayOfTables);
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{} was not saved: {problem}", path.display())]
pub struct SaveError {
    path: PathBuf,
    problem: Problem,
}

/// Writes the commented defaults to `path`, unless there is a file there already.
pub fn create_if_missing(path: &Path) -> io::Result<()> {
    if path.try_exists()? {
        return Ok(());
    }
    fs::create_dir_all(folder_of(path))?;
    replace(path, DEFAULT_TOML)
}

/// Writes `edits` into the file, keeping its comments, order and line endings. The file is
/// replaced all at once, and only by one that loads.
pub fn save(path: &Path, edits: &[Edit]) -> Result<(), SaveError> {
    let write = || -> Result<(), Problem> {
        create_if_missing(path)?;
        let text = edited(&read_text(path)?, edits)?;
        // Through a symbolic link, not over it.
        Ok(replace(&fs::canonicalize(path)?, &text)?)
    };
    write().map_err(|problem| SaveError { path: path.to_owned(), problem })
}

fn edited(text: &str, edits: &[Edit]) -> Result<String, Problem> {
    parse(text)?;
    let mut document: DocumentMut = text.parse().map_err(io::Error::other)?;
    edits.iter().try_for_each(|edit| edit.write_into(&mut document))?;
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let new: String = document.to_string().lines().flat_map(|line| [line, ending]).collect();
    parse(&new)?;
    Ok(new)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
