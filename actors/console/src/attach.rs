//! The other end of the control socket: commands one by one, or from a prompt.

use std::{
    cell::RefCell,
    io::{self, BufRead, BufReader, Write},
    path::Path,
};

use interprocess::local_socket::Stream;
use rustyline::{
    CompletionType, Config, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::FileHistory, validate::Validator,
};
use serde::de::DeserializeOwned;
use serde_json::json;
use shared::console::{Outcome, without_password};

use crate::socket::{self, Request};

pub struct Attached(RefCell<BufReader<Stream>>);

impl Attached {
    pub fn to(data_dir: &Path) -> io::Result<Self> {
        socket::connect(data_dir).map(|stream| Self(RefCell::new(BufReader::new(stream))))
    }

    /// File names in the line are relative to this process's working folder.
    pub fn run(&self, line: &str) -> io::Result<Outcome> {
        let folder = std::env::current_dir()?.into();
        self.request(&Request::Run { text: line.to_owned(), folder })
    }

    /// Reads commands, with completion and a history, until the input ends.
    pub fn prompt(&self, history: &Path, mut show: impl FnMut(&Outcome)) -> io::Result<()> {
        let config = Config::builder().completion_type(CompletionType::List);
        let mut editor: Editor<_, FileHistory> =
            Editor::with_config(config.build()).map_err(io::Error::other)?;
        editor.set_helper(Some(self));
        editor.load_history(history).ok();
        loop {
            match editor.readline("waygate> ") {
                Ok(line) if line.trim().is_empty() || line.starts_with('#') => {}
                Ok(line) => {
                    editor.add_history_entry(without_password(&line)).ok();
                    editor.append_history(history).ok();
                    show(&self.run(&line)?);
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }

    fn request<T: DeserializeOwned>(&self, request: &Request) -> io::Result<T> {
        let mut stream = self.0.borrow_mut();
        writeln!(stream.get_mut(), "{}", json!(request))?;
        let mut response = String::new();
        if stream.read_line(&mut response)? == 0 {
            return Err(io::Error::other("the program closed its console"));
        }
        Ok(serde_json::from_str(&response)?)
    }
}

impl Completer for &Attached {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.request(&Request::Complete(line[..cursor].to_owned()))?))
    }
}

impl Hinter for &Attached {
    type Hint = String;
}

impl Highlighter for &Attached {}
impl Validator for &Attached {}
impl Helper for &Attached {}
