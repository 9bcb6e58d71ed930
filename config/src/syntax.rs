//! Parses a config file's TOML, leaving out each statement that is not TOML.

use std::{io, ops::Range};

use toml::Table;
use types::text::toml_mistake;

use crate::Problem;

/// Each costs another parse. A file with more is not a config file.
const MAX_BROKEN_STATEMENTS: usize = 20;
const MAX_STEPS_BACK: usize = 4;

pub(crate) struct Parsed {
    pub(crate) table: Table,
    /// With the broken statements blanked, so that every line keeps its number.
    text: String,
    pub(crate) broken: Vec<Broken>,
}

pub(crate) struct Broken {
    pub(crate) problem: Problem,
    /// All that was left out.
    pub(crate) text: String,
}

impl Parsed {
    pub(crate) fn new(text: &str) -> Result<Self, Problem> {
        let mut lines: Vec<_> = text.trim_start_matches('\u{FEFF}').lines().collect();
        let mut broken = Vec::<Broken>::new();
        while let Some((mut statement, mut problem)) = blame(&lines) {
            // A list or string that is left open is noticed only in some later statement.
            for _ in 0..MAX_STEPS_BACK {
                let Some(earlier) = blame(&lines[..statement.start]) else { break };
                (statement, problem) = earlier;
            }
            broken.push(Broken { problem, text: lines[statement.clone()].join("\n") });
            if broken.len() > MAX_BROKEN_STATEMENTS {
                return Err(broken.swap_remove(0).problem);
            }
            lines[statement].fill("");
        }
        let text = lines.join("\n");
        Ok(Self { table: text.parse().map_err(io::Error::other)?, text, broken })
    }

    /// Gives each problem the line of its key.
    pub(crate) fn locate(&self, problems: &mut [Problem]) {
        let Ok(document) = toml_edit::Document::parse(&self.text) else { return };
        let line_of = |key: &str| {
            let item = key.split('.').try_fold(document.as_item(), |item, name| {
                item.get(name).or_else(|| item.get(name.parse::<usize>().ok()?))
            })?;
            Some(line_at(&self.text, item.span()?.start))
        };
        for problem in problems {
            problem.line = problem.line.or_else(|| line_of(problem.key.as_deref()?));
        }
    }
}

/// The statement at which the parser gives up, if it does.
fn blame(lines: &[&str]) -> Option<(Range<usize>, Problem)> {
    let text = lines.join("\n");
    let error = text.parse::<Table>().err()?;
    let opening = text.rfind(r#"""""#).max(text.rfind("'''"));
    let unclosed = opening.filter(|_| error.message().starts_with("invalid multi-line"));
    let at = line_at(&text, unclosed.or(error.span().map(|span| span.start)).unwrap_or(0)) - 1;
    let statement = statement_at(lines, at);
    let slip = lines[statement.start..=at].iter().find_map(|line| toml_mistake(line));
    let problem = Problem {
        line: Some(at + 1),
        key: key_on(&lines[..=statement.start]),
        cause: slip.unwrap_or(error.message()).to_owned(),
    };
    Some((statement, problem))
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The lines that go with the one at fault. Under a broken heading that is the whole section,
/// whose keys would otherwise fall into the one above.
fn statement_at(lines: &[&str], at: usize) -> Range<usize> {
    let begins = |line: &&str| heading(line).is_some() || assigned(line).is_some();
    let start = lines[..=at].iter().rposition(begins).unwrap_or(0);
    let start = if lines[start..at].join("\n").parse::<Table>().is_ok() { at } else { start };
    let ends = |line: &&str| match heading(lines[start]) {
        Some(_) => heading(line).is_some(),
        None => begins(line),
    };
    let more = lines[at + 1..].iter().position(ends);
    start..more.map_or(lines.len(), |more| at + 1 + more)
}

/// The dotted key of the last of these lines, or as much of it as can be told.
fn key_on(lines: &[&str]) -> Option<String> {
    let section = lines.iter().rev().find_map(|line| heading(line));
    let name = lines.last().and_then(|line| assigned(line));
    let parts: Vec<_> = section.into_iter().chain(name).collect();
    (!parts.is_empty()).then(|| parts.join("."))
}

fn heading(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.trim_start_matches('[');
    name.split([']', '#']).next().map(str::trim)
}

fn assigned(line: &str) -> Option<&str> {
    let name = line.split_once('=')?.0.trim();
    (!name.contains(['#', '[', '{'])).then_some(name)
}
