//! `tap`: watching messages as actors handle them.

use std::time::Duration;

use api::actors::Tap;
use runtime::Delivery;
use shared::console::Message;

use crate::call::{Call, Fields};

/// An empty answer after this long shows a follower that the program is still there.
const FOLLOW_LIMIT: Duration = Duration::from_secs(1);

pub(super) fn start(call: &Call, tap: Tap) -> Fields {
    for actor in meant(call, &tap.actor)? {
        let (console, tap) = (call.own_ports()?.0.clone(), tap.clone());
        let pass_on = move |seen: &Delivery| {
            if wants(&tap, seen) {
                console.send_or_drop(Message::Tapped(seen.clone()));
            }
        };
        call.shared.directory.watch(actor, "tap", pass_on).map_err(|error| error.to_string())?;
    }
    Ok(call.shared.taps.borrow_mut().take_unread())
}

pub(super) fn stop(call: &Call, actor: &str) -> Fields {
    for actor in meant(call, actor)? {
        call.shared.directory.unwatch(actor, "tap").map_err(|error| error.to_string())?;
    }
    Ok(call.shared.taps.borrow_mut().take_unread())
}

pub(super) async fn after(call: &Call, number: u64) -> Fields {
    let is_news = async || Ok(call.shared.taps.borrow().last != number);
    // That some actor is paused is no fault here.
    call.until(FOLLOW_LIMIT, is_news).await.ok();
    Ok(call.shared.taps.borrow().after(number))
}

fn meant(call: &Call, actor: &str) -> Result<Vec<&'static str>, String> {
    let (directory, console) = (&call.shared.directory, call.own_ports()?.0.name());
    match actor {
        "all" => Ok(directory.names().into_iter().filter(|&it| it != console).collect()),
        _ if actor == console => {
            Err("tapping the console would feed it its own taps for ever".into())
        }
        _ => Ok(vec![directory.id_of(actor).map_err(|error| error.to_string())?.name()]),
    }
}

fn wants(tap: &Tap, seen: &Delivery) -> bool {
    let (kind, from) = (&*seen.hop.route.kind, seen.hop.route.from);
    // The renderer is told of every tap, so showing those would never end.
    kind != "Taps"
        && tap
            .kind
            .as_ref()
            .map_or(!crate::taps::is_routine(seen), |it| it.eq_ignore_ascii_case(kind))
        && tap.from.as_ref().is_none_or(|it| it == from)
}
