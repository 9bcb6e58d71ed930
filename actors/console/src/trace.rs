//! A trace of every actor's messages, for Perfetto.

use std::collections::BTreeMap;

use crossbeam_channel::Receiver;
use runtime::{Delivery, Directory, Hop};
use serde_json::{Value, json};

/// About 60 MB. A trace keeps its first so many messages.
const TRACE_MESSAGES: usize = 200_000;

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

    /// Events in the Trace Event format: a track for each actor, a slice for each message, and an arrow from its cause.
    pub(crate) fn finish(self) -> Vec<Value> {
        let actors = self.directory.names();
        for actor in &actors {
            self.directory.unwatch(actor, "trace").ok();
        }
        let tracks = actors.iter().enumerate().map(|(track, actor)| {
            json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": track + 1, "args": { "name": actor } })
        });
        let deliveries: Vec<_> = self.deliveries.try_iter().collect();
        let event = |phase: &str, hop: &Hop| {
            json!({
                "ph": phase,
                "name": hop.route.kind,
                "pid": 1,
                "tid": actors.binary_search(&hop.route.to).map_or(0, |track| track + 1),
                "ts": hop.began().seconds() * 1e6,
            })
        };
        let slices = deliveries.iter().map(|Delivery { hop, text, .. }| {
let mut slice = event("X", hop);
slice["dur"] = json!(hop.took().as_secs_f64() * 1e6);
slice["args"] = json!({ "from": hop.route.from, "waited_us": hop.waited().as_secs_f64() * 1e6, "message": text });
slice
});
        let by_id: BTreeMap<_, _> = deliveries.iter().map(|it| (it.hop.id, &it.hop)).collect();
        let effects = by_id.values().filter(|hop| !hop.is_timer);
        let arrows = effects
            .filter_map(|hop| Some((by_id.get(&hop.cause)?, hop)))
            .zip(1..)
            .flat_map(|((cause, effect), number)| {
                [("s", cause), ("f", effect)].map(|(phase, hop)| {
                    let mut end = event(phase, hop);
                    (end["name"], end["cat"]) = ("cause".into(), "cause".into());
                    (end["id"], end["bp"]) = (number.into(), "e".into());
                    end
                })
            });
        tracks.chain(slices).chain(arrows).collect()
    }
}
