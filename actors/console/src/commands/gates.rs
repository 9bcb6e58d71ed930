//! Commands for the gate network. A client's go through its host, like any player's.

use api::Answer;

use records::gates::Asker;
use serde_json::json;
use server::gates;
use types::gate::{GateAction, GateListing, GateOutcome};

use super::player::{perform, point};

use crate::call::{Call, Fields};

pub(super) async fn request(call: &Call, action: GateAction) -> Fields {
    let outcome = match (&call.shared.client, &call.shared.host) {
        (None, Some(host)) => {
            let asker = Asker::host();
            call.ask(&host.gates, |reply| gates::Message::Request {
                asker: asker.into(),
                action,
                reply,
            })
            .await??
        }
        _ => match perform(call, action.into()).await? {
            Answer::Gate(outcome) => outcome,
            other => return Ok(json!(other)),
        },
    };
    Ok(match outcome {
        GateOutcome::Done(message) | GateOutcome::Dialled { message, .. } => {
            json!({ "message": message })
        }
        GateOutcome::Gate(address) => json!({ "address": address }),
        GateOutcome::Dhd(screen) => json!({ "address": screen.gate }),
        GateOutcome::Listing(listing) => describe(&listing),
    })
}

fn describe(listing: &GateListing) -> serde_json::Value {
    let gates = listing.gates.iter().map(|gate| {
        json!({
            "address": gate.address,
            "name": gate.name,
            "realm": gate.realm,
            "cell": gate.site.origin.cell,
            "position": point(&gate.site.origin),
            "facing": gate.site.facing,
            "state": gate.state,
            "peer": gate.peer,
            "iris": if gate.iris_shut { "shut" } else { "open" },
        })
    });
    json!({ "gates": gates.collect::<Vec<_>>(), "tickets": listing.tickets.len(), "fragments": listing.fragments })
}
