//! `top`: what the actors do in one second.

use std::{collections::BTreeMap, time::Duration};

use runtime::{Directory, MailboxReport};
use serde::Serialize;
use serde_json::{Value, json};

use crate::call::{Call, Fields};

const SECOND: Duration = Duration::from_secs(1);

/// All the characters' actors of one name.
#[derive(Default, Serialize)]
struct Row {
    name: &'static str,
    count: usize,

    depth: usize,
    high_water: usize,
    handled: u64,
    busy_us: u64,
    wait_p99_us: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'static str>,
}

/// One sender's messages of one kind.
#[derive(Default, Serialize)]
struct Traffic {
    kind: &'static str,
    from: &'static str,
    handled: u64,
    busy_us: u64,
    max_wait_us: u64,
}

pub(super) async fn top(call: &Call, actor: Option<String>, by: Option<String>) -> Fields {
    let (field, mut rows, columns) = match actor {
        None => ("actors", by_actor(call).await, json!(Row::default())),
        Some(actor) => ("messages", by_kind(call, &actor).await?, json!(Traffic::default())),
    };
    let by = by.unwrap_or_else(|| "busy_us".to_owned());
    if columns.get(&by).is_none() {
        let names = columns.as_object().into_iter().flat_map(|it| it.keys().map(String::as_str));
        return Err(format!(
            "there is no field {by:?}; there are {}",
            Vec::from_iter(names).join(", ")
        )
        .into());
    }
    rows.sort_by_key(|row| {
        (std::cmp::Reverse(row[&by].as_u64()), row[&by].as_str().map(String::from))
    });
    Ok(json!({ field: rows }))
}

fn reports(call: &Call) -> Vec<(Directory, MailboxReport)> {
    let own = &call.shared.directory;
    let others =
        call.shared.party.members().into_iter().map(|it| it.directory).filter(|it| it != own);
    let of = |directory: Directory| {
        let reports = directory.report().into_iter();
        let listed = reports.filter(|it| directory == *own || directory.owns(it.name));
        listed.map(|it| (directory.clone(), it)).collect::<Vec<_>>()
    };
    std::iter::once(own.clone()).chain(others).flat_map(of).collect()
}

async fn by_actor(call: &Call) -> Vec<Value> {
    let before = reports(call);
    call.task.sleep(SECOND).await;
    let mut rows = BTreeMap::<_, Row>::new();
    for (directory, now) in reports(call) {
        let then = before.iter().find(|it| it.0 == directory && it.1.name == now.name);
        let (handled, busy_us) = then.map_or((0, 0), |(_, it)| (it.handled, it.busy_us));
        let row = rows.entry(now.name).or_default();
        *row = Row {
            name: now.name,
            count: row.count + 1,
            state: now.stuck.then_some("stuck").or(row.state).or(now.paused.then_some("paused")),
            depth: row.depth + now.depth,
            high_water: row.high_water.max(now.high_water),
            handled: row.handled + now.handled - handled,
            busy_us: row.busy_us + now.busy_us - busy_us,
            wait_p99_us: row.wait_p99_us.max(now.wait_p99_us),
        };
    }
    rows.into_values().map(|row| json!(row)).collect()
}

async fn by_kind(call: &Call, actor: &str) -> Result<Vec<Value>, String> {
    call.shared.directory.id_of(actor).map_err(|error| error.to_string())?;
    let since = call.task.now();
    call.task.sleep(SECOND).await;
    let mut rows = BTreeMap::<_, Traffic>::new();
    for hop in call
        .shared
        .directory
        .history()
        .iter()
        .filter(|it| it.route.to == actor && it.began() > since)
    {
        let row = rows.entry(hop.route).or_default();
        (row.kind, row.from) = (&hop.route.kind, hop.route.from);
        row.handled += 1;
        row.busy_us += hop.took().as_micros() as u64;
        row.max_wait_us = row.max_wait_us.max(hop.waited().as_micros() as u64);
    }
    Ok(rows.into_values().map(|row| json!(row)).collect())
}
