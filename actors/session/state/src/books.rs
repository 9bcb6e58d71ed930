//! The book that is open.

use std::sync::Arc;

use api::books::{Book, Page};
use wire::{Action, Event, ServerMessage};

use crate::{
    objects::Objects,
    output::{Output, plain, plain_lines},
};

const MAX_PAGES: usize = 1000;

pub(crate) fn on_message(
    open: &mut Option<Arc<Book>>,
    message: &ServerMessage,
    objects: &Objects,
    out: &mut Output,
) {
    let ServerMessage::Event { event, .. } = message else { return };
    match event {
        Event::Book(book) => {
            let pages: Vec<_> = book.pages.iter().take(MAX_PAGES).map(page).collect();
            for (number, _) in (0..).zip(&pages).filter(|(_, page)| page.text.is_none()) {
                out.act(Action::ReadPage { book: book.guid, number });
            }
            *open = Some(Arc::new(Book { guid: book.guid, name: objects.name(book.guid), pages }));
        }
        Event::Page { book, number, page: sent } => {
            let open = open.as_mut().filter(|open| open.guid == *book).map(Arc::make_mut);
            if let Some(known) = open.and_then(|open| open.pages.get_mut(*number as usize)) {
                *known = page(sent);
            }
        }
        _ => {}
    }
}

fn page(page: &wire::Page) -> Page {
    Page { author: plain(&page.author_name), text: page.text.as_deref().map(plain_lines) }
}
