//! Commands for the gate network. A client's go through its host, like any player's.

use client::session;
use glam::Vec3;
use records::gates::Asker;
use serde_json::json;
use server::gates;
use types::{
    Heading, Position,
    gate::{GateAction, GateListing, GateOutcome},
};

use super::{Args, Fields, player::point};
use crate::call::Call;

/// Session waits this long for the server, and then says so itself.
const SERVER_PATIENCE: std::time::Duration = std::time::Duration::from_secs(30);

pub(super) async fn list(call: Call, args: Args) -> Fields {
    request(call, GateAction::List, args).await
}

pub(super) async fn build(call: Call, mut args: Args) -> Fields {
    let cell = args.parse()?;
    let point = [args.number()?, args.number()?, args.number()?].map(|metres| metres as f32);
    let origin = Position::new(cell, Vec3::from(point), Heading::NORTH);
    request(call, GateAction::Build { origin, facing: args.parse()? }, args).await
}

pub(super) async fn dial(call: Call, mut args: Args) -> Fields {
    request(call, GateAction::DialFrom { from: args.word()?, to: args.word()? }, args).await
}

pub(super) async fn close(call: Call, mut args: Args) -> Fields {
    request(call, GateAction::Close { from: args.word()? }, args).await
}

pub(super) async fn demolish(call: Call, mut args: Args) -> Fields {
    request(call, GateAction::Demolish { gate: args.word()? }, args).await
}

pub(super) async fn iris(call: Call, mut args: Args) -> Fields {
    let action = GateAction::Iris { gate: args.word()?, shut: args.either("shut", "open")? };
    request(call, action, args).await
}

async fn request(call: Call, action: GateAction, args: Args) -> Fields {
    args.end()?;
    let outcome = match (&call.shared.client, &call.shared.host) {
        (None, Some(host)) => {
            let asker = Asker::host();
            call.ask(&host.gates, |reply| gates::Message::Request { asker, action, reply }).await
        }
        _ => {
            let request = |reply| session::Message::Gate(action, reply);
            call.ask_slow(SERVER_PATIENCE, &call.client()?.session, request).await
        }
    };
    Ok(match outcome?? {
        GateOutcome::Done(message) => json!({ "message": message }),
        GateOutcome::Gate(address) => json!({ "address": address }),
        GateOutcome::Dhd(screen) => json!({ "address": screen.gate }),
        GateOutcome::Listing(listing) => describe(&listing),
    })
}

fn describe(listing: &GateListing) -> serde_json::Value {
    let gates = listing.gates.iter().map(|gate| {
        json!({
            "address": gate.address,
            "realm": gate.realm,
            "cell": gate.site.origin.cell,
            "position": point(&gate.site.origin),
            "facing": gate.site.facing,
            "state": gate.state,
            "peer": gate.peer,
            "iris": if gate.iris_shut { "shut" } else { "open" },
        })
    });
    json!({ "gates": gates.collect::<Vec<_>>(), "tickets": listing.tickets.len() })
}
