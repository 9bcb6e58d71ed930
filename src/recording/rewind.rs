//! The last few minutes of play, in bounded memory, and saving them as a recording.
//!
//! They are kept in segments, each of which begins with a keyframe, so the oldest can be dropped whole.

use std::{
    collections::VecDeque,
    fmt,
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use client::{
    Peers,
    rewind::{Keyframe, Note},
};
use config::Settings;
use flate2::{Compression, write::GzEncoder};
use parking_lot::Mutex;
use types::Moment;

use super::{
    format::{Act, Header, Input, Line, Question},
    messages,
};

const KEPT: Duration = Duration::from_secs(5 * 60);
const SEGMENT: Duration = Duration::from_secs(60);
const MAX_BYTES: usize = 32 << 20;
const MAX_SEGMENT_BYTES: usize = MAX_BYTES / 8;
/// Seconds. The slowest way into the world is over by then.
const LEAD_IN: u8 = 10;

pub(crate) struct Rewind {
    segments: Mutex<Segments>,
    settings: Arc<Settings>,
    folder: PathBuf,
}

#[derive(Default)]
struct Segments {
    kept: VecDeque<Segment>,
    /// The keys that are held, with which the next segment must begin.
    keys: Option<Input>,
}

#[derive(Clone)]
struct Segment {
    began: Moment,
    entry: Vec<Input>,
    surroundings: Vec<Input>,
    inputs: Vec<(Moment, Input)>,
    bytes: usize,
}

impl Rewind {
    /// Call this before the client's actors start.
    pub(crate) fn start(peers: &Peers, settings: Arc<Settings>, folder: PathBuf) -> Arc<Self> {
        let rewind = Arc::new(Self { segments: Mutex::default(), settings, folder });
        let own = Arc::clone(&rewind);
        runtime::note_messages(&peers.physics, move |at, message| {
            match messages::physics(message) {
                None | Some(Input::Frame | Input::Asked(_)) => {}
                Some(input) => own.segments.lock().add(at, input),
            }
        });
        rewind
    }

    fn write(&self, now: Moment, file: Option<PathBuf>) -> Result<(PathBuf, Duration)> {
        let segments = self.segments.lock().kept.clone();
        let first = segments.front().context("nothing has happened in the world yet")?;
        let (began, lead_in) = (first.began, Duration::from_secs(LEAD_IN.into()));
        // Half a second leaves session time to read its tables.
        let entry = first.entry.iter().map(|it| (Duration::from_millis(500), it));
        let surroundings = first.surroundings.iter().map(|it| (lead_in, it));
        let inputs =
            segments.iter().flat_map(|it| &it.inputs).map(|(at, it)| (lead_in + (*at - began), it));
        let end = (lead_in + (now - began), &Input::Asked(Question::Location));

        let path = file.map_or_else(|| claim_name(&self.folder), Ok)?;
        let write = || {
            let mut out =
                BufWriter::new(GzEncoder::new(types::private::create(&path)?, Compression::fast()));
            writeln!(
                out,
                "{}",
                serde_json::to_string(&Header::of_rewind(&self.settings, LEAD_IN)?)?
            )?;
            for (at, input) in entry.chain(surroundings).chain(inputs).chain([end]) {
                let is_sessions =
                    matches!(input, Input::Message(_) | Input::Clock(_) | Input::Player(_));
                let actor = if is_sessions { "session" } else { "physics" };
                let line = Line(at.as_nanos() as u64, actor.into(), Act::Input(input.clone()));
                writeln!(out, "{}", serde_json::to_string(&line)?)?;
            }
            anyhow::Ok(out.into_inner()?.finish()?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok((path, now - began))
    }
}

/// Making the file claims its name, should two be saved at once.
fn claim_name(folder: &Path) -> Result<PathBuf> {
    let cannot = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot)?;
    let mut names = (1..10_000).map(|number| folder.join(format!("waygate-{number:04}.wgr")));
    names.find(|path| File::create_new(path).is_ok()).with_context(cannot)
}

impl Segments {
    fn add(&mut self, at: Moment, input: Input) {
        if let Input::Keys { .. } = input {
            self.keys = Some(input.clone());
        }
        let Some(last) = self.kept.back_mut() else { return };
        last.bytes += bytes_of(&input);
        // Session and physics each read the clock before they wait for their turn here.
        last.inputs.push((at.max(last.inputs.last().map_or(last.began, |it| it.0)), input));
        self.trim(at);
    }

    fn trim(&mut self, now: Moment) {
        while self.kept.get(1).is_some_and(|next| now - next.began >= KEPT)
            || self.kept.iter().map(|it| it.bytes).sum::<usize>() > MAX_BYTES
        {
            self.kept.pop_front();
        }
    }
}

fn bytes_of(input: &Input) -> usize {
    // Twice, since a vector may be half empty.
    2 * size_of::<(Moment, Input)>()
        + match input {
            Input::Message(bytes) => bytes.capacity(),
            Input::Follow(corners, _) => size_of_val(&corners[..]),
            _ => 0,
        }
}

impl client::rewind::Rewind for Rewind {
    fn clear(&self) {
        self.segments.lock().kept.clear();
    }

    fn wants_keyframe(&self, now: Moment) -> bool {
        let segments = self.segments.lock();
        segments.kept.back().is_none_or(|last| {
            // A keyframe's own size does not count, or a crowd would ask for one after another.
            let input_bytes = || {
                last.bytes
                    - last.entry.iter().chain(&last.surroundings).map(bytes_of).sum::<usize>()
            };
            now - last.began >= SEGMENT
                || last.bytes > MAX_SEGMENT_BYTES && input_bytes() > MAX_SEGMENT_BYTES
        })
    }

    fn add_keyframe(&self, now: Moment, keyframe: Keyframe) {
        let mut segments = self.segments.lock();
        let [entry, mut surroundings] = [keyframe.entry, keyframe.surroundings]
            .map(|notes| notes.into_iter().map(messages::note).collect::<Vec<_>>());
        surroundings.extend(segments.keys.clone());
        let bytes = entry.iter().chain(&surroundings).map(bytes_of).sum();
        segments.kept.push_back(Segment {
            began: now,
            entry,
            surroundings,
            inputs: Vec::new(),
            bytes,
        });
        segments.trim(now);
    }

    fn add(&self, now: Moment, note: Note) {
        self.segments.lock().add(now, messages::note(note));
    }

    fn save(&self, now: Moment, file: Option<PathBuf>) -> Result<(PathBuf, Duration), String> {
        self.write(now, file).map_err(|error| format!("{error:#}"))
    }
}

impl fmt::Debug for Rewind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewind").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use client::rewind::Rewind as _;

    use super::*;

    /// The seconds and bytes that are kept after an hour with a message of this size every 100 ms.
    fn after_an_hour(size: usize) -> (u64, usize) {
        let rewind =
            Rewind::start(&client::Mocks::default().peers(), Arc::default(), PathBuf::new());
        let mut now = Moment::START;
        for _ in 0..36_000 {
            now += Duration::from_millis(100);
            if rewind.wants_keyframe(now) {
                rewind.add_keyframe(now, Keyframe { entry: Vec::new(), surroundings: Vec::new() });
            }
            rewind.add(now, Note::Message(Vec::with_capacity(size)));
        }
        let kept = &rewind.segments.lock().kept;
        ((now - kept[0].began).as_secs(), kept.iter().map(|it| it.bytes).sum())
    }

    #[test]
    fn five_minutes_are_kept_or_as_much_as_fits() {
        assert!(matches!(after_an_hour(100), (300..=360, ..4_000_000)));
        let (seconds, bytes) = after_an_hour(100_000);
        assert!((25..35).contains(&seconds) && bytes <= MAX_BYTES, "{seconds} s, {bytes} bytes");
    }
}
