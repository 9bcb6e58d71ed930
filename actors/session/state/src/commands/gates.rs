//! Requests to a waygate host's gate network.

use api::{Answer, Outcome, Refusal};
use types::gate::{GateAction, GateNews};
use wire::ServerMessage;

use crate::task::Task;

pub(super) async fn run(action: GateAction, task: &Task) -> Outcome {
    let asked = task.with(|state| state.gates.request(action, &mut state.out))?;
    let answer = task.until(|message, _| match message {
        ServerMessage::Gate(GateNews::Answer { id, outcome }) if *id == asked => {
            Some(outcome.clone())
        }
        _ => None,
    });
    let refusal = |reason| Refusal::ServerRefused { error: 0, reason: Some(reason) };
    answer.await?.map(Answer::Gate).map_err(refusal)
}
