//! Reads a config file, or says where and why it cannot be read.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::Settings;

/// Room for thousands of saved servers.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// Something wrong with a setting, located as closely as its cause allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub key: Option<String>,
    pub cause: String,
}

impl Problem {
    pub(crate) fn with(key: &str, cause: impl Into<String>) -> Self {
        Self { line: None, key: Some(key.to_owned()), cause: cause.into() }
    }

    pub(crate) fn unknown(key: &str) -> Self {
        Self::with(key, "unknown key")
    }

    fn located_in(self, text: &str) -> Self {
        Self { line: self.key.as_deref().and_then(|key| line_of_key(text, key)), ..self }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self { line: None, key: None, cause: error.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(key) = &self.key {
            write!(f, "{}: ", key.escape_debug())?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

/// A good file's settings, and the keys in it that mean nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loaded {
    pub settings: Settings,
    pub unknown: Vec<Problem>,
}

impl Settings {
    /// Reads a config file. A key that it leaves out keeps its default.
    pub fn load(path: &Path) -> Result<Loaded, Problem> {
        Self::parse(&read_text(path)?)
    }

    pub fn parse(text: &str) -> Result<Loaded, Problem> {
        let document = toml::Deserializer::parse(text).map_err(|error| {
            let line = error.span().map(|span| line_at(text, span.start));
            let key = line.and_then(|line| key_on_line(text, line));
            Problem { line, key, cause: error.message().to_owned() }
        })?;
        let mut unknown = Vec::new();
        let mut note = |path: serde_ignored::Path<'_>| {
            unknown.push(Problem::unknown(&path.to_string()));
        };
        let noting = serde_ignored::Deserializer::new(document, &mut note);
        let settings: Self = serde_path_to_error::deserialize(noting).map_err(|error| Problem {
            line: error.inner().span().map(|span| line_at(text, span.start)),
            key: Some(error.path().to_string()),
            cause: error.inner().message().to_owned(),
        })?;
        settings.check().map_err(|problem| problem.located_in(text))?;
        // Locating one costs a parse, and nobody reads a longer list.
        unknown.truncate(20);
        let unknown = unknown.into_iter().map(|problem| problem.located_in(text)).collect();
        Ok(Loaded { settings, unknown })
    }
}

pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(io::Error::other("the file is over the limit of 1 MiB"));
    }
    io::read_to_string(file.take(MAX_FILE_BYTES))
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn line_of_key(text: &str, key: &str) -> Option<usize> {
    let document = toml_edit::Document::parse(text).ok()?;
    let item = key.split('.').try_fold(document.as_item(), |item, name| {
        item.get(name).or_else(|| item.get(name.parse::<usize>().ok()?))
    })?;
    Some(line_at(text, item.span()?.start))
}

/// The key that a line assigns to, in a file too broken to parse.
fn key_on_line(text: &str, line: usize) -> Option<String> {
    let lines: Vec<_> = text.trim_start_matches('\u{FEFF}').lines().take(line).collect();
    let name = lines.last()?.split_once('=')?.0.trim();
    let heading = |line: &&str| Some(line.trim().strip_prefix('[')?.split_once(']')?.0.to_owned());
    Some(match lines.iter().rev().find_map(heading) {
        Some(section) => format!("{}.{name}", section.trim_start_matches('[')),
        None => name.to_owned(),
    })
}
