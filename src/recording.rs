//! A recording on disk: gzipped JSON lines, a [`Header`] and then each [`Line`].
//!
//! It holds what the server sent and what the player did, but nothing that was sent to the server,
//! so never the password. It is flushed every second, so it survives a crash.

mod format;
mod messages;
mod rewind;
#[cfg(test)]
mod tests;
mod version_1;

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    iter,
    path::Path,
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use client::Peers;
use crossbeam_channel::{Receiver, Sender, select, tick};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use runtime::{Directory, Entry, Replay};
use serde::Deserialize;

use self::format::{Line, VERSION};
pub(crate) use self::{
    format::{Header, Input},
    messages::send,
    rewind::Rewind,
};

/// Room for a command that holds the largest loot profile.
const MAX_LINE: u64 = 32 << 20;

/// The actors that decide what happens. The rest show it, or are where input comes from.
macro_rules! each_recorded_port {
    ($peers:expr, |$port:ident, $input_of:pat_param| $action:expr) => {
        each_recorded_port!($peers, $port, $input_of, $action, session physics teleport streaming environment)
    };
    ($peers:expr, $port:ident, $input_of:pat_param, $action:expr, $($actor:ident)*) => {
        [$({ let ($port, $input_of) = (&$peers.$actor, messages::$actor); $action }),*]
    };
}

pub(crate) struct Recording<Entries> {
    pub(crate) header: Header,
    pub(crate) entries: Entries,
}

/// A recording in progress. Dropping it finishes the file, or tells the program what was lost.
pub(crate) struct Recorder {
    entries: Sender<Option<Line>>,
    writer: Option<JoinHandle<()>>,
}

impl Recorder {
    /// Call this before the client's actors start.
    pub(crate) fn start(
        path: &Path,
        header: Header,
        directory: &Directory,
        peers: &Peers,
    ) -> Result<Self> {
        let file = types::private::create(path).with_context(|| path.display().to_string())?;
        let (entries, queue) = crossbeam_channel::unbounded();
        let (directory, path) = (directory.clone(), path.display().to_string());
        let writer = thread::Builder::new().name("recorder".into()).spawn(move || {
            if let Err(error) = write(file, &header, &queue) {
                tracing::warn!("the recording has stopped: {error}");
                directory.note_loss(format!("the end of the recording {path} is lost: {error}"));
            }
        })?;

        let sender = entries.clone();
        let group = each_recorded_port!(peers, |port, _| port.name());
        let keep = move |entry: Entry<Input>| _ = sender.send(Some(entry.into()));
        let recorder = runtime::Recorder::new(&group, keep);
        each_recorded_port!(peers, |port, input_of| recorder.follow(port, input_of));
        Ok(Self { entries, writer: Some(writer) })
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.entries.send(None).ok();
        self.writer.take().map(JoinHandle::join);
    }
}

fn write(file: File, header: &Header, entries: &Receiver<Option<Line>>) -> io::Result<()> {
    let mut out = BufWriter::new(GzEncoder::new(file, Compression::fast()));
    writeln!(out, "{}", serde_json::to_string(header)?)?;
    let each_second = tick(Duration::from_secs(1));
    loop {
        select! {
            recv(entries) -> entry => match entry.ok().flatten() {
                Some(entry) => writeln!(out, "{}", serde_json::to_string(&entry)?)?,
                None => return out.into_inner()?.finish().map(drop),
            },
            recv(each_second) -> _ => out.flush()?,
        }
    }
}

pub(crate) fn follow(replay: &mut Replay, peers: &Peers) {
    each_recorded_port!(peers, |port, _| replay.follow(port));
}

pub(crate) fn read(
    path: &Path,
) -> Result<Recording<impl Iterator<Item = Result<Entry<Input>>> + use<>>> {
    /// Read first, since a newer header may not have today's shape.
    #[derive(Deserialize)]
    struct Version {
        waygate_recording: u32,
    }

    let mut file = BufReader::new(GzDecoder::new(File::open(path)?));
    let mut next_line = move || {
        let mut line = String::new();
        file.by_ref().take(MAX_LINE).read_line(&mut line).map(|_| line)
    };
    let first = next_line().context("this is not a recording")?;
    let Version { waygate_recording } =
        serde_json::from_str(&first).context("this is not a recording")?;
    ensure!(waygate_recording <= VERSION, "it was made by a newer waygate");

    let parse = move |text: &str| match waygate_recording {
        1 => version_1::upgrade(text),
        _ => Ok(serde_json::from_str::<Line>(text)?),
    };
    let entries = iter::from_fn(move || match next_line() {
        // The program was killed while it was recording.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => None,
        Err(error) => Some(Err(error.into())),
        Ok(line) => (!line.is_empty()).then(|| parse(&line).map(Entry::from)),
    });
    Ok(Recording { header: serde_json::from_str(&first)?, entries })
}
