//! Commands that look into one actor, and disturb it.

use std::{io::Write, time::Duration};

use runtime::{Control, Inspection, Probe, Waiting};
use serde_json::json;

use crate::{
    call::{Call, Fields},
    trace::Trace,
};

/// Longer than the longest back-off.
const REBUILD_LIMIT: Duration = Duration::from_secs(10);

const MAX_PEEKED: usize = 200;

pub(super) async fn inspect(call: &Call, actor: &str) -> Fields {
    let Inspection { state, timers, jobs, is_paused, breaks_on } =
        call.probe(actor, Probe::Inspect).await?;
    let timer =
        |(kind, time): &(String, Duration)| json!({ "kind": kind, "due_in": time.as_secs_f64() });
    let job = |(kind, time): &(String, Duration)| json!({ "started_by": kind, "running_for": time.as_secs_f64() });
    Ok(json!({
        "state": state,
        "timers": timers.iter().map(timer).collect::<Vec<_>>(),
        "jobs": jobs.iter().map(job).collect::<Vec<_>>(),
        "paused": is_paused,
        "breaks_on": breaks_on,
    }))
}

pub(super) async fn peek(call: &Call, actor: &str) -> Fields {
    let waiting = call.probe(actor, Probe::Peek).await?;
    let row = |Waiting { from, kind, waited, text }: &Waiting| json!({ "kind": kind, "from": from, "waited_us": waited.as_micros() as u64, "message": text });
    let messages: Vec<_> = waiting.iter().take(MAX_PEEKED).map(row).collect();
    Ok(json!({ "messages": messages, "waiting": waiting.len() }))
}

pub(super) async fn step(call: &Call, actor: &str, count: usize) -> Fields {
    if !call.probe(actor, Probe::Inspect).await?.is_paused {
        return Err(format!("{actor} is running; `pause {actor}` first").into());
    }
    Ok(json!({ "handled": call.probe(actor, move |reply| Probe::Step(count, reply)).await? }))
}

pub(super) fn set_breakpoint(call: &Call, actor: &str, kind: Option<String>) -> Fields {
    refuse_console(call, actor)?;
    call.shared.directory.probe(actor, Probe::Break(kind)).map_err(|error| error.to_string())?;
    Ok(json!({}))
}

pub(super) fn pause(call: &Call, actor: &str) -> Fields {
    refuse_console(call, actor)?;
    order(call, actor, Control::Pause)
}

pub(super) fn resume(call: &Call, actor: &str) -> Fields {
    order(call, actor, Control::Resume)
}

fn refuse_console(call: &Call, actor: &str) -> Result<(), String> {
    if actor == call.own_ports()?.0.name() {
        return Err("a paused console could not be told to resume".into());
    }
    Ok(())
}

pub(super) async fn crash(call: &Call, actor: &str) -> Fields {
    let restarts = || {
        let report = call.shared.directory.report();
        report.iter().find(|row| row.name == actor).map(|row| row.restarts)
    };
    let before = restarts();
    order(call, actor, Control::Crash)?;
    // The console must answer before it crashes, since this command goes down with it.
    let is_this_console = actor == call.own_ports()?.0.name();
    if is_this_console || call.until(REBUILD_LIMIT, async || Ok(restarts() > before)).await? {
        return Ok(json!({}));
    }
    Err(format!("{actor} has not been rebuilt").into())
}

pub(super) fn trace_start(call: &Call) -> Fields {
    call.shared.trace.replace(Some(Trace::start(&call.shared.directory)));
    Ok(json!({}))
}

pub(super) async fn trace_save(call: &Call, file: String) -> Fields {
    let path = call.path(&file);
    let (idle, name) = ("nothing is being traced; `trace start` first", file.clone());
    call.shared.trace.borrow().as_ref().ok_or(idle)?;
    // The file comes first, so that a bad path does not cost the trace.
    let created = call.task.job(move || types::private::create(&path)).await;
    let mut out = created.map_err(|error| format!("{name}: {error}"))?;
    let trace = call.shared.trace.take().ok_or(idle)?;
    call.task
        .job(move || {
            let events = trace.finish();
            let saved = json!({ "file": file, "events": events.len() });
            let written = out.write_all(json!({ "traceEvents": events }).to_string().as_bytes());
            written.map(|()| saved).map_err(|error| format!("{file}: {error}").into())
        })
        .await
}

fn order(call: &Call, actor: &str, order: Control) -> Fields {
    call.shared.directory.order(actor, order).map_err(|error| error.to_string())?;
    Ok(json!({}))
}
