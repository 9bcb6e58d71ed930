//! Reading. A sign that is no book has its words in its appraisal.

use std::sync::Arc;

use api::{
    Answer, Outcome, Refusal,
    books::{Book, Command, Page},
};
use types::ObjectId;
use wire::ObjectFlags;

use super::{appraisal::appraise, uses};
use crate::{
    names::Among,
    task::{ANSWER_LIMIT, Task},
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    let Command::Read(target) = command else {
        return task
            .with(|state| state.book.take())
            .map(|_| Answer::Done)
            .ok_or(Refusal::NothingOpen);
    };
    let guid = task.find(&target, Among::Anything)?;
    let is_book = task.weenie(guid)?.flags.contains(ObjectFlags::BOOK);
    if is_book { read_book(task, guid).await } else { read_sign(task, guid).await }
        .map(Answer::Book)
}

async fn read_book(task: &Task, guid: ObjectId) -> Result<Book, Refusal> {
    task.with(|state| state.book = None);
    uses::use_object(task, guid).await?;
    if task.with(|state| state.book.is_none()) {
        return Err(Refusal::NotOpened { name: task.name(guid) });
    }
    task.wait_for(ANSWER_LIMIT, |state| {
        state
            .book
            .as_deref()
            .filter(|book| book.pages.iter().all(|page| page.text.is_some()))
            .cloned()
    })
    .await
}

async fn read_sign(task: &Task, guid: ObjectId) -> Result<Book, Refusal> {
    let appraisal = appraise(task, guid, task.name(guid)).await?;
    let text = |key| Some(appraisal.properties.get(key)?.as_str()?.to_owned());
    let words = text("inscription").or(text("description"));
    let words = words.ok_or(Refusal::NothingToRead { name: appraisal.name.clone() })?;
    let page = Page { author: text("inscribed_by").unwrap_or_default(), text: Some(words) };
    let book = Book { guid, name: appraisal.name, pages: vec![page] };
    task.with(|state| state.book = Some(Arc::new(book.clone())));
    Ok(book)
}
