//! The log: to the terminal, and to a private file that cannot outgrow its limit.

use std::{
    fmt::Debug,
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use tracing::{Level, field::Field};
use tracing_subscriber::{
    filter::Targets,
    fmt::{self, FormatFields, format::Writer},
    prelude::*,
};
use types::{plain_text, private};

/// A log that reaches this is set aside, in place of the last such.
const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_FIELD_CHARS: usize = 2000;

pub(crate) fn start(path: &Path, on_terminal: Option<Targets>) -> io::Result<()> {
    private::create_dir(&path.with_file_name(""))?;
    let file = LogFile(path.to_owned());
    file.open()?;

    let ours = |level| Targets::new().with_target("waygate", level);
    let terminal = fmt::layer().with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    let terminal = terminal.without_time().with_target(false).fmt_fields(plain_fields());
    let file =
        fmt::layer().with_writer(Mutex::new(file)).with_ansi(false).fmt_fields(plain_fields());
    tracing_subscriber::registry()
        .with(terminal.with_filter(on_terminal.unwrap_or_else(|| ours(Level::WARN))))
        .with(file.with_filter(ours(Level::INFO).with_default(Level::WARN)))
        .init();
    Ok(())
}

/// An event begins with its actor's name. Whatever it quotes, it stays one short line of plain text.
fn plain_fields() -> impl for<'w> FormatFields<'w> {
    fmt::format::debug_fn(|out: &mut Writer<'_>, field: &Field, value: &dyn Debug| {
        let text = plain_text(&format!("{value:?}"));
        match field.name() {
            "message" => {
                let actor = runtime::current_actor().map(|actor| format!("{actor}: "));
                write!(out, "{}{text:.MAX_FIELD_CHARS$}", actor.unwrap_or_default())
            }
            name if name.starts_with("log.") => Ok(()),
            name => write!(out, " {name}={text:.MAX_FIELD_CHARS$}"),
        }
    })
}

/// Opened for each line, so that programs which share a data folder agree on when it is full.
struct LogFile(PathBuf);

impl LogFile {
    fn open(&self) -> io::Result<File> {
        if self.0.metadata().is_ok_and(|log| log.len() >= MAX_FILE_BYTES) {
            fs::rename(&self.0, self.0.with_extension("old.log"))?;
        }
        private::open(&self.0, File::options().append(true))
    }
}

impl Write for LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.open()?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_log_stays_within_two_files_of_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile(folder.path().join("waygate.log"));
        for _ in 0..14 {
            log.write_all(&vec![b'x'; 1 << 20]).unwrap();
        }
        let size = |name| folder.path().join(name).metadata().unwrap().len() >> 20;
        assert_eq!((size("waygate.log"), size("waygate.old.log")), (2, 4));
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
