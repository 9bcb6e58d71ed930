//! What can go wrong, worded for the person who has to put it right.

use std::{io, path::PathBuf};

use types::DataId;

const RESTORE: &str = "The file may be damaged; restore it from where you got it";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} has no {name}", dir.display())]
    MissingFile { dir: PathBuf, name: &'static str },
    #[error("{file} is not a usable DAT file: {fault}")]
    Header { file: String, fault: Fault },
    #[error("{file}: the directory at offset {offset} cannot be read: {fault}. {RESTORE}")]
    Directory { file: String, offset: u32, fault: Fault },
    #[error("{file}: record {id} cannot be read: {fault}. {RESTORE}")]
    Record { file: String, id: DataId, fault: Fault },
    #[error("{file} has no record {id}")]
    Absent { file: String, id: DataId },
    #[error("none of the data files has a record {id}")]
    Nowhere { id: DataId },
    #[error("{id} is not the id of a {expected} record")]
    WrongKind { id: DataId, expected: String },
    #[error("record {id} is of a kind that waygate does not decode")]
    UnknownKind { id: DataId },
    #[error("record {id} cannot be used: {fault}")]
    Content { id: DataId, fault: Fault },
    #[error("the master id map has nothing for key {key:#X} of group {group}")]
    Unmapped { group: u32, key: u32 },
    #[error("record {id} cannot be written: {fault}")]
    Unwritable { id: DataId, fault: Fault },
    #[error("the records need more than the 2 GiB that a DAT file can hold")]
    FileTooLarge,
}

/// What is wrong with some bytes or some record, and in which of its fields.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", self.0.place(), self.0.problem)]
pub struct Fault(Box<Located>);

#[derive(Debug, PartialEq, Eq)]
struct Located {
    problem: Problem,
    /// Innermost first.
    fields: Vec<&'static str>,
}

impl Located {
    fn place(&self) -> String {
        let names: Vec<_> = self.fields.iter().rev().copied().collect();
        if names.is_empty() { String::new() } else { format!("{}: ", names.join(".")) }
    }
}

impl Fault {
    /// Enough to find the spot, without reciting the whole of a deep tree.
    const FIELDS_NAMED: usize = 5;

    pub(crate) fn within(mut self, field: &'static str) -> Self {
        if self.0.fields.len() < Self::FIELDS_NAMED {
            self.0.fields.push(field);
        }
        self
    }
}

impl From<Problem> for Fault {
    #[cold]
    fn from(problem: Problem) -> Self {
        Self(Box::new(Located { problem, fields: Vec::new() }))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{wanted} bytes are needed at byte {at}, but only {left} remain")]
    Truncated { at: usize, wanted: usize, left: usize },
    #[error("{count} items are claimed at byte {at}, but only {left} bytes remain")]
    Count { at: usize, count: usize, left: usize },
    #[error("{0} bytes are left over")]
    LeftOver(usize),
    #[error("it is nested more than {0} deep")]
    TooDeep(usize),
    #[error("{what} {value:#X} is not known")]
    Unknown { what: &'static str, value: u32 },
    #[error("{what} is {value}, and the limit is {limit}")]
    Limit { what: &'static str, value: u64, limit: u64 },
    #[error("it has {actual} items where {expected} are called for")]
    Length { actual: usize, expected: usize },
    #[error("its block chain {0}")]
    Chain(&'static str),
    #[error("{0}")]
    Invalid(&'static str),
    #[error("{0}")]
    Reported(String),
}

impl Problem {
    /// What a library or the operating system had to say.
    pub(crate) fn reported(error: impl ToString) -> Self {
        Self::Reported(error.to_string())
    }
}

/// Passes `value` if it is within `limit`.
pub(crate) fn at_most(what: &'static str, value: u64, limit: u64) -> Result<(), Fault> {
    if value <= limit { Ok(()) } else { Err(Problem::Limit { what, value, limit }.into()) }
}
