//! Asking the server to appraise something.

use api::Refusal;
use types::ObjectId;
use wire::{Action, Appraisal, Event};

use crate::task::Task;

pub(super) async fn ask(task: &Task, guid: ObjectId) -> Result<Appraisal, Refusal> {
    task.act(Action::Appraise(guid));
    let answer = task.until_event(|event, _| match event {
        Event::Appraisal(it) if it.guid == guid => Some(Appraisal::clone(it)),
        _ => None,
    });
    answer.await
}
