//! The control socket: local, for the owning user only, one JSON line each way for each request.

use std::{
    ffi::OsString,
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use interprocess::local_socket::{ListenerOptions, Name, Stream, prelude::*};
use runtime::{Answer, Port, Reply};
use serde::{Deserialize, Serialize};
use shared::console::{CommandLine, Message};
use types::private;

const MAX_REQUEST: u64 = 64 * 1024;
/// Accepting fails at once for as long as the process is out of descriptors.
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Run { text: String, folder: OsString },
    Complete(String),
}

type Console = Arc<dyn Fn() -> Option<Port<Message>> + Send + Sync>;

/// Serves until it is dropped.
pub struct ControlSocket {
    path: PathBuf,
    is_closed: Arc<AtomicBool>,
    accepting: Option<JoinHandle<()>>,
}

impl ControlSocket {
    /// Fails if another waygate that uses this data folder is running. `console` is asked for each
    /// request, since the client that has it may leave.
    pub fn open(
        data_dir: &Path,
        console: impl Fn() -> Option<Port<Message>> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let console: Console = Arc::new(console);
        let path = socket_path(data_dir);
        if connect(data_dir).is_ok() {
            let cause = "another waygate that uses the same data folder has it";
            return Err(io::Error::new(io::ErrorKind::AddrInUse, cause));
        }
        // The folder is closed first, so that there is no moment at which others could connect.
        private::create_dir(&path.with_file_name(""))?;
        // Nobody answered, so any socket there was left by a process that was killed.
        fs::remove_file(&path).ok();
        let listener =
            ListenerOptions::new().name(name(&path)?).reclaim_name(false).create_sync()?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        let is_closed = Arc::<AtomicBool>::default();
        let watched = Arc::clone(&is_closed);
        let accept = move || accept(listener.incoming(), &console, &watched);
        let accepting = Some(thread::Builder::new().name("control".into()).spawn(accept)?);
        Ok(Self { path, is_closed, accepting })
    }
}

impl Drop for ControlSocket {
    fn drop(&mut self) {
        self.is_closed.store(true, SeqCst);
        // Only a caller wakes the listener.
        let call = name(&self.path).and_then(Stream::connect);
        if let Some(accepting) = self.accepting.take().filter(|_| call.is_ok()) {
            accepting.join().ok();
        }
        fs::remove_file(&self.path).ok();
    }
}

pub(crate) fn connect(data_dir: &Path) -> io::Result<Stream> {
    Stream::connect(name(&socket_path(data_dir))?)
}

fn socket_path(data_dir: &Path) -> PathBuf {
    data_dir.join("control").join("socket")
}

#[cfg(unix)]
fn name(path: &Path) -> io::Result<Name<'_>> {
    path.to_fs_name::<interprocess::local_socket::GenericFilePath>()
}

/// A named pipe lives outside the file system, and by default only its owner may write to it.
#[cfg(not(unix))]
fn name(path: &Path) -> io::Result<Name<'_>> {
    let pipe = std::path::absolute(path)?.to_string_lossy().replace(['\\', ':'], "/");
    pipe.to_ns_name::<interprocess::local_socket::GenericNamespaced>()
}

pub(crate) fn accept(
    callers: impl Iterator<Item = io::Result<Stream>>,
    console: &Console,
    is_closed: &AtomicBool,
) {
    for stream in callers.take_while(|_| !is_closed.load(SeqCst)) {
        let (console, thread) = (console.clone(), thread::Builder::new().name("control".into()));
        if stream.and_then(|stream| thread.spawn(move || serve(&stream, &console))).is_err() {
            thread::sleep(PAUSE_AFTER_FAILED_ACCEPT);
        }
    }
}

fn serve(mut stream: &Stream, console: &Console) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let mut line = String::new();
        reader.by_ref().take(MAX_REQUEST).read_line(&mut line)?;
        let response = match serde_json::from_str(&line)? {
            Request::Run { text, folder } => {
                let line = CommandLine { text, folder: folder.into() };
                ask(console, |reply| Message::Run(line, reply))?
            }
            Request::Complete(typed) => ask(console, |reply| Message::Complete(typed, reply))?,
        };
        writeln!(stream, "{response}")?;
    }
}

fn ask<T: Serialize + Send + 'static>(
    console: &Console,
    question: impl FnOnce(Reply<T>) -> Message,
) -> io::Result<String> {
    let (reply, answer) = Answer::awaited();
    console().ok_or(io::ErrorKind::NotConnected)?.send_or_drop(question(reply));
    Ok(serde_json::to_string(&answer.wait().ok_or(io::ErrorKind::ConnectionAborted)?)?)
}
