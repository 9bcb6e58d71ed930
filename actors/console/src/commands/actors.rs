//! Commands that watch, configure and disturb the actors themselves.

use std::{io::Write, time::Duration};

use runtime::{Control, Delivery, MailboxReport, Port, Shutdown};
use serde_json::{Value, json};

use shared::{console, settings};

use crate::{
    call::{Call, Fields},
    watch::Trace,
};

/// Longer than the longest back-off.
const REBUILD_LIMIT: Duration = Duration::from_secs(10);

pub(super) async fn config_get(call: &Call, key: String) -> Fields {
    let value =
        call.ask(own_ports(call)?.1, |reply| settings::Message::Get { key, reply }).await??;
    Ok(json!({ "value": value }))
}

pub(super) async fn config_set(call: &Call, key: String, value: String) -> Fields {
    let set = |reply| settings::Message::Set { key, value, reply };
    Ok(json!({ "value": call.ask(own_ports(call)?.1, set).await?? }))
}

pub(super) async fn top(call: &Call) -> Fields {
    let before = call.shared.directory.report();
    call.task.sleep(Duration::from_secs(1)).await;
    let rows = before.into_iter().zip(call.shared.directory.report()).map(rates);
    Ok(json!({ "actors": rows.collect::<Vec<_>>() }))
}

fn rates((then, now): (MailboxReport, MailboxReport)) -> Value {
    json!({
        "actor": now.name,
        "thread": now.thread,
        "state": now.stuck.then_some("stuck").or(now.paused.then_some("paused")),
        "depth": now.depth,
        "peak": now.high_water,
        "msg/s": now.handled - then.handled,
        "busy%": ((now.busy_us - then.busy_us) / 1000) as f64 / 10.0,
        "wait_us": now.wait_p99_us,
        "handle_us": now.handle_p99_us,
        "refused": now.refused,
        "restarts": now.restarts,
        "from": now.senders.keys().filter(|&&sender| sender != now.name).collect::<Vec<_>>(),
    })
}

pub(super) fn tap(call: &Call, actor: &str, on: bool) -> Fields {
    let console = own_ports(call)?.0.clone();
    if actor == console.name() {
        return Err("tapping the console would feed it its own taps for ever".into());
    }
    let directory = &call.shared.directory;
    let tapped = if !on {
        directory.unwatch(actor, "tap")
    } else {
        directory.watch(actor, "tap", move |seen: &Delivery| {
            // The renderer is told of every tap, so showing those would never end either.
            if seen.from != console.name() || !seen.text.starts_with("Taps") {
                console.send_or_drop(console::Message::Tapped(seen.clone()));
            }
        })
    };
    tapped.map_err(|error| error.to_string())?;
    Ok(json!({ "lines": call.shared.taps.borrow_mut().take_unread() }))
}

pub(super) fn pause(call: &Call, actor: &str) -> Fields {
    if actor == own_ports(call)?.0.name() {
        return Err("a paused console could not be told to resume".into());
    }
    order(call, actor, Control::Pause)
}

pub(super) async fn crash(call: &Call, actor: &str) -> Fields {
    let restarts = || {
        let report = call.shared.directory.report();
        report.iter().find(|row| row.name == actor).map(|row| row.restarts)
    };
    let before = restarts();
    order(call, actor, Control::Crash)?;
    // The console must answer before it crashes, since this command goes down with it.
    let is_this_console = actor == own_ports(call)?.0.name();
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
    let trace = call.shared.trace.take().ok_or("nothing is being traced; `trace start` first")?;
    call.task
        .job(move || {
            let events = trace.finish();
            let saved = json!({ "file": file, "events": events.len() });
            let text = json!({ "traceEvents": events }).to_string();
            let written =
                types::private::create(&path).and_then(|mut it| it.write_all(text.as_bytes()));
            written.map(|()| saved).map_err(|error| format!("{file}: {error}").into())
        })
        .await
}

pub(super) fn quit(call: &Call) -> Fields {
    call.shared.directory.shut_down(Shutdown::Asked);
    Ok(json!({}))
}

pub(super) fn order(call: &Call, actor: &str, order: Control) -> Fields {
    call.shared.directory.order(actor, order).map_err(|error| error.to_string())?;
    Ok(json!({}))
}

/// The two actors that a client and its embedded host share.
fn own_ports(call: &Call) -> Result<(&Port<console::Message>, &Port<settings::Message>), String> {
    match &call.shared.host {
        Some(host) => Ok((&host.console, &host.settings)),
        None => call.client().map(|client| (&client.console, &client.settings)),
    }
}
