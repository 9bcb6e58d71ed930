//! A recording on disk: gzipped JSON lines, a [`Header`] and then each [`Entry`].
//!
//! It holds what the server sent and what the player did, but nothing that was sent to the server,
//! so never the password. It is flushed every second, so it survives a crash.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    iter,
    net::SocketAddr,
    path::Path,
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use client::Peers;
use config::Settings;
use crossbeam_channel::{Receiver, Sender, select, tick};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use runtime::{Entry, Replay};
use serde::{Deserialize, Serialize};

use crate::wiring::{LaunchOptions, Program};

const VERSION: u32 = 1;
const MAX_LINE: u64 = 1 << 20;

/// The actors that decide what happens. The rest show it, or are where input comes from.
macro_rules! each_recorded_port {
    ($peers:expr, |$port:ident| $action:expr) => {
        each_recorded_port!($peers, $port, $action, session physics teleport streaming environment)
    };
    ($peers:expr, $port:ident, $action:expr, $($actor:ident)*) => {
        [$({ let $port = &$peers.$actor; $action }),*]
    };
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    waygate_recording: u32,
    pub(crate) seed: u64,
    pub(crate) server: Option<SocketAddr>,
    pub(crate) account: String,
    #[serde(with = "EntryFormat")]
    pub(crate) entry: session::Entry,
    /// As a config file would have them, so that they are read and checked like one.
    pub(crate) settings: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "session::Entry")]
enum EntryFormat {
    Choose,
    Named(String),
    LastOrCreate(String),
}

/// A recording in progress. Dropping it finishes the file, or tells the program what was lost.
pub(crate) struct Recorder {
    entries: Sender<Option<Entry>>,
    writer: Option<JoinHandle<()>>,
}

impl Recorder {
    /// Call this before the program's actors start. With no client there is nothing to record.
    pub(crate) fn start(
        plan: &LaunchOptions,
        program: &Program,
        own_host: SocketAddr,
    ) -> Result<Option<Self>> {
        let (Some(client), Some(peers)) = (&plan.client, &program.client) else { return Ok(None) };
        let Some(path) = &client.record else { return Ok(None) };
        let header = Header {
            waygate_recording: VERSION,
            seed: program.directory.seed(),
            server: client.server.as_ref().map_or(Some(own_host), |server| server.parse().ok()),
            account: client.account.clone(),
            entry: client.entry.clone(),
            settings: toml::to_string(&Settings { servers: Vec::new(), ..plan.settings.clone() })?,
        };
        let file = types::private::create(path).with_context(|| path.display().to_string())?;
        let (entries, queue) = crossbeam_channel::unbounded();
        let (directory, path) = (program.directory.clone(), path.display().to_string());
        let writer = thread::Builder::new().name("recorder".into()).spawn(move || {
            if let Err(error) = write(file, &header, &queue) {
                tracing::warn!("the recording has stopped: {error}");
                directory.note_loss(format!("the end of the recording {path} is lost: {error}"));
            }
        })?;

        let sender = entries.clone();
        let group = each_recorded_port!(peers, |port| port.name());
        let recorder = runtime::Recorder::new(&group, move |entry| _ = sender.send(Some(entry)));
        each_recorded_port!(peers, |port| recorder.follow(port));
        Ok(Some(Self { entries, writer: Some(writer) }))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.entries.send(None).ok();
        self.writer.take().map(JoinHandle::join);
    }
}

fn write(file: File, header: &Header, entries: &Receiver<Option<Entry>>) -> io::Result<()> {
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
    each_recorded_port!(peers, |port| replay.follow(port));
}

pub(crate) fn read(path: &Path) -> Result<(Header, impl Iterator<Item = Result<Entry>> + use<>)> {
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

    let entries = iter::from_fn(move || match next_line() {
        // The program was killed while it was recording.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => None,
        Err(error) => Some(Err(error.into())),
        Ok(line) => (!line.is_empty()).then(|| Ok(serde_json::from_str(&line)?)),
    });
    Ok((serde_json::from_str(&first)?, entries))
}
