//! The other end of the control socket: one command, a prompt, or the live mailbox table.

use std::{
    cell::RefCell,
    io::{self, BufRead, BufReader, IsTerminal, Write},
    path::Path,
    thread,
    time::Duration,
};

use interprocess::local_socket::Stream;
use mail::console::Outcome;
use rustyline::{
    CompletionType, Config, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::FileHistory, validate::Validator,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    outcome,
    socket::{self, Request},
};

const TOP_INTERVAL: Duration = Duration::from_secs(1);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub struct Attached(RefCell<BufReader<Stream>>);

impl Attached {
    pub fn to(data_dir: &Path) -> io::Result<Self> {
        socket::connect(data_dir).map(|stream| Self(RefCell::new(BufReader::new(stream))))
    }

    pub fn run(&self, line: &str) -> io::Result<Outcome> {
        self.request(&Request::Run(line.to_owned()))
    }

    /// Reads commands, with completion and a history, until the input ends.
    pub fn prompt(&self, history: &Path, mut show: impl FnMut(&Outcome)) -> io::Result<()> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let mut editor: Editor<_, FileHistory> =
            Editor::with_config(config.build()).map_err(io::Error::other)?;
        editor.set_helper(Some(self));
        editor.load_history(history).ok();
        loop {
            match editor.readline("waygate> ") {
                Ok(line) if line.trim().is_empty() || line.starts_with('#') => {}
                Ok(line) => {
                    editor.append_history(history).ok();
                    show(&self.run(&line)?);
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }

    /// Redraws the mailbox table every second until the program ends. Into a pipe, draws it once.
    pub fn top(&self) -> io::Result<()> {
        let mut stdout = io::stdout();
        let mut before = self.mailboxes()?;
        loop {
            thread::sleep(TOP_INTERVAL);
            let now = self.mailboxes()?;
            let rows: Vec<_> =
                before.iter().zip(&now).map(|(then, now)| rates(then, now)).collect();
            let table = outcome::table(&rows).join("\n");
            if !stdout.is_terminal() {
                return writeln!(stdout, "{table}");
            }
            writeln!(stdout, "{CLEAR_SCREEN}{table}\n\nCtrl-C leaves.")?;
            before = now;
        }
    }

    fn mailboxes(&self) -> io::Result<Vec<Value>> {
        let actors = self.run("mailboxes")?.json.remove("actors");
        Ok(serde_json::from_value(actors.unwrap_or_default())?)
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

fn rates(then: &Value, now: &Value) -> Value {
    let gain = |key| now[key].as_u64().unwrap_or(0).saturating_sub(then[key].as_u64().unwrap_or(0));
    let senders = now["senders"].as_object().into_iter().flat_map(|senders| senders.keys());
    json!({
        "actor": now["name"],
        "thread": now["thread"],
        "state": (["stuck", "paused"].into_iter().find(|&state| now[state] == true)),
        "depth": now["depth"],
        "peak": now["high_water"],
        "msg/s": gain("handled"),
        "busy%": (gain("busy_us") / 1000) as f64 / 10.0,
        "wait_us": now["wait_p99_us"],
        "handle_us": now["handle_p99_us"],
        "refused": now["refused"],
        "restarts": now["restarts"],
        "from": senders.filter(|&sender| now["name"] != *sender).collect::<Vec<_>>(),
    })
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
