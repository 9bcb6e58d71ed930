//! Reading events, and waiting for them.

use std::time::Duration;

use api::{Event, Refusal};
use serde_json::{Value, json};

use super::player::state;
use crate::call::{Call, Fields};

const WAIT_LIMIT: Duration = Duration::from_secs(300);
/// An empty answer after this long shows a follower that the program is still there.
const FOLLOW_LIMIT: Duration = Duration::from_secs(2);

pub(super) async fn unseen(call: &Call) -> Fields {
    let events = &state(call).await?.events;
    let unseen = events.since(call.shared.last_event.replace(events.last_number()));
    Ok(json!({ "events": unseen.map(|(_, event)| event).collect::<Vec<_>>() }))
}

/// `missed` counts those that were no longer kept.
pub(super) async fn after(call: &Call, number: u64) -> Fields {
    let is_news = async || Ok(state(call).await?.events.last_number() != number);
    call.until(FOLLOW_LIMIT, is_news).await?;
    let log = &state(call).await?.events;
    let events: Vec<_> = log.since(number).map(|(_, event)| event).collect();
    let missed = log.last_number().saturating_sub(number) - events.len() as u64;
    Ok(json!({ "events": events, "last": log.last_number(), "missed": missed }))
}

/// The first that no wait has had and `events` has not shown, so one that came early is not missed.
pub(super) async fn wait(call: &Call, kind: &str, text: Option<&str>) -> Fields {
    let text = text.map(str::to_lowercase);
    let fits = |event: &Event| {
        let Value::Object(fields) = json!(event) else { return false };
        let words = || fields.iter().filter(|it| it.0 != "kind").filter_map(|it| it.1.as_str());
        fields["kind"] == kind
            && text.as_ref().is_none_or(|text| words().any(|it| it.to_lowercase().contains(text)))
    };
    let looked =
        std::cell::Cell::new(call.shared.last_awaited.get().max(call.shared.last_event.get()));
    let found = std::cell::Cell::new(None);
    let has_come = async || {
        let log = &state(call).await?.events;
        let first = log.since(looked.replace(log.last_number())).find(|(_, event)| fits(event));
        first.iter().for_each(|&(number, event)| found.set(Some((number, json!(event)))));
        Ok(first.is_some())
    };
    call.until(WAIT_LIMIT, has_come).await?;
    let (number, event) =
        found.take().ok_or(Refusal::from(format!("no such event came within {WAIT_LIMIT:?}")))?;
    call.shared.last_awaited.set(number);
    Ok(json!({ "event": event }))
}
