//! What is collected from watched actors: the lines of `tap`, and a trace for Perfetto.

use std::{collections::VecDeque, sync::Arc};

use crossbeam_channel::Receiver;
use runtime::{Delivery, Directory};
use serde_json::{Value, json};

const TAP_LINES: usize = 200;
/// About 60 MB. A trace keeps its first so many messages.
const TRACE_MESSAGES: usize = 200_000;

/// The latest tapped messages.
#[derive(Default)]
pub(crate) struct Taps {
    lines: VecDeque<String>,
    unread: usize,
}

impl Taps {
    pub(crate) fn add(
        &mut self,
        Delivery { from, to, at, text, .. }: &Delivery,
    ) -> Arc<Vec<String>> {
        if self.lines.len() == TAP_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(format!("{:.3} {from} > {to}: {text}", at.seconds()));
        self.unread = self.lines.len().min(self.unread + 1);
        Arc::new(self.lines.iter().cloned().collect())
    }

    pub(crate) fn take_unread(&mut self) -> Vec<String> {
        self.lines.range(self.lines.len() - std::mem::take(&mut self.unread)..).cloned().collect()
    }
}

pub(crate) struct Trace {
    directory: Directory,
    deliveries: Receiver<Delivery>,
}

impl Trace {
    pub(crate) fn start(directory: &Directory) -> Self {
        let (sender, deliveries) = crossbeam_channel::bounded(TRACE_MESSAGES);
        for actor in directory.names() {
            let sender = sender.clone();
            directory.watch(actor, "trace", move |seen| _ = sender.try_send(seen.clone())).ok();
        }
        Self { directory: directory.clone(), deliveries }
    }

    /// Events in the Trace Event format: a track for each actor, a slice for each message.
    pub(crate) fn finish(self) -> Vec<Value> {
        let actors = self.directory.names();
        for actor in &actors {
            self.directory.unwatch(actor, "trace").ok();
        }
        let tracks = actors.iter().enumerate().map(|(track, actor)| {
            json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": track + 1, "args": { "name": actor } })
        });
        let slices = self.deliveries.try_iter().map(|Delivery { from, to, at, waited, took, text }| {
            json!({
                "ph": "X",
                "name": text.split(|c: char| !c.is_alphanumeric()).next(),
                "pid": 1,
                "tid": actors.binary_search(&to).map_or(0, |track| track + 1),
                "ts": at.seconds() * 1e6,
                "dur": took.as_secs_f64() * 1e6,
                "args": { "from": from, "waited_us": waited.as_secs_f64() * 1e6, "message": text },
            })
        });
        tracks.chain(slices).collect()
    }
}
