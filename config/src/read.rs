//! Reads a config file key by key, so that a mistake costs only the key that it is in.

use std::{io, path::Path};

use serde::Deserialize;
use toml::{Table, Value};

use crate::{Problem, Settings, syntax::Parsed};

/// Room for thousands of saved servers.
const MAX_FILE_BYTES: u64 = 1 << 20;
/// Nobody reads a longer list.
const MAX_REPORTED: usize = 20;
const HOST: &str = "host";

/// A file's settings, and what was wrong with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loaded {
    pub settings: Settings,
    /// Each of these keys has the value that it had before.
    pub mistakes: Vec<Problem>,
    /// Keys that mean nothing.
    pub unknown: Vec<Problem>,
    /// A mistake or unknown key that is, or may have been meant as, one of the host's settings.
    pub host_problem: Option<Problem>,
}

/// Reads a config file, as [`reread`] does.
pub fn load(path: &Path, before: &Settings) -> Result<Loaded, Problem> {
    reread(before, &read_text(path)?)
}

/// Reads a text that must have no mistakes.
pub fn parse(text: &str) -> Result<Loaded, Problem> {
    let loaded = reread(&Settings::default(), text)?;
    loaded.mistakes.first().cloned().map_or(Ok(loaded), Err)
}

/// What the settings `before` become. A key with a mistake keeps its value, and one that is left out
/// takes its default. The host's change only when given, so no lost line opens a closed host.
pub fn reread(before: &Settings, text: &str) -> Result<Loaded, Problem> {
    let parsed = Parsed::new(text)?;
    if parsed.table.get("version").and_then(Value::as_integer) > Some(crate::VERSION.into()) {
        let mut newer = [Problem::with("version", "this file is from a newer waygate")];
        parsed.locate(&mut newer);
        return Err(newer[0].clone());
    }

    let mut reader = Reader::new(before)?;
    for broken in &parsed.broken {
        reader.refuse(broken.problem.clone(), &broken.text);
    }
    for (name, value) in &parsed.table {
        reader.take(&[name], value);
    }
    let mut loaded = reader.finish()?;
    for problems in [&mut loaded.mistakes, &mut loaded.unknown] {
        problems.truncate(MAX_REPORTED);
        parsed.locate(problems);
        problems.sort_by_key(|problem| problem.line);
    }
    parsed.locate(loaded.host_problem.as_mut_slice());
    Ok(loaded)
}

pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    types::text::read(path, MAX_FILE_BYTES)
}

/// Gathers the values that are good by themselves.
struct Reader<'a> {
    before: &'a Settings,
    old: Table,
    good: Table,
    loaded: Loaded,
}

impl<'a> Reader<'a> {
    fn new(before: &'a Settings) -> Result<Self, Problem> {
        let old = Table::try_from(before).map_err(io::Error::other)?;
        let good = Table::from_iter([(HOST.to_owned(), old[HOST].clone())]);
        Ok(Self { before, old, good, loaded: Loaded::default() })
    }

    fn take(&mut self, path: &[&str], value: &Value) {
        match (path, value) {
            (["servers"], Value::Array(servers)) => self.take_servers(servers),
            (["servers"], server) => self.take_servers(std::slice::from_ref(server)),
            (["input", "bindings", _], Value::String(_)) => {
                self.take(path, &Value::Array(vec![value.clone()]));
            }
            (_, Value::Table(keys)) if at(&self.old, path).is_some_and(Value::is_table) => {
                keys.iter().for_each(|(name, value)| self.take(&[path, &[name]].concat(), value));
            }
            _ if self.is_good(path, &path.join("."), value) => put(&mut self.good, path, value),
            _ => {}
        }
    }

    fn take_servers(&mut self, servers: &[Value]) {
        let is_good = |&(index, server): &(usize, &Value)| {
            self.is_good(&["servers"], &format!("servers.{index}"), &vec![server.clone()].into())
        };
        let good = servers.iter().enumerate().filter(is_good).map(|(_, server)| server.clone());
        let good = Value::Array(good.collect());
        put(&mut self.good, &["servers"], &good);
    }

    /// Tries a value in a file of its own, and notes what is wrong with it.
    fn is_good(&mut self, path: &[&str], key: &str, value: &Value) -> bool {
        let (mut alone, mut unknown) = (Table::new(), Vec::new());
        put(&mut alone, path, value);
        let settings = serde_ignored::deserialize(alone, |path| {
            unknown.push(path.to_string().replacen("servers.0", key, 1));
        });
        for key in unknown {
            let problem = Problem::unknown(&key);
            self.doubt_host(&problem, &format!("{key} = {value}"));
            self.loaded.unknown.push(problem);
        }
        let checked = settings
            .map_err(|error| Problem::with(key, error.message()))
            .and_then(|settings: Settings| settings.check_each_key());
        checked.map_err(|problem| self.refuse(problem, &format!("{key} = {value}"))).is_ok()
    }

    /// `written` is what the file had there.
    fn refuse(&mut self, problem: Problem, written: &str) {
        let path: Vec<_> = problem.key.iter().flat_map(|key| key.split('.')).collect();
        if let Some(old) = at(&self.old, &path) {
            put(&mut self.good, &path, old);
        }
        self.doubt_host(&problem, written);
        self.loaded.mistakes.push(problem);
    }

    /// A host's key is known even under another heading, in capitals or with hyphens.
    fn doubt_host(&mut self, problem: &Problem, written: &str) {
        let plain = |text: &str| text.to_lowercase().replace(['-', ' '], "_");
        let (key, written) = (plain(problem.key.as_deref().unwrap_or_default()), plain(written));
        let mut host_keys = self.old[HOST].as_table().into_iter().flat_map(Table::keys);
        if key.starts_with(HOST) || host_keys.any(|name| written.contains(name)) {
            self.loaded.host_problem.get_or_insert_with(|| problem.clone());
        }
    }

    fn finish(self) -> Result<Loaded, Problem> {
        let Self { before, good, mut loaded, .. } = self;
        loaded.settings = Settings::deserialize(good).map_err(io::Error::other)?;
        loaded.mistakes.extend(loaded.settings.environment.order_lightning(&before.environment));
        Ok(loaded)
    }
}

fn at<'t>(table: &'t Table, path: &[&str]) -> Option<&'t Value> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(table.get(*first)?, |value, name| value.get(name))
}

fn put(table: &mut Table, path: &[&str], value: &Value) {
    match path {
        [name] => _ = table.insert((*name).to_owned(), value.clone()),
        [name, rest @ ..] => {
            if let Value::Table(inner) = table.entry(*name).or_insert_with(|| Table::new().into()) {
                put(inner, rest, value);
            }
        }
        [] => {}
    }
}
