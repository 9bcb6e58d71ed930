//! A book, a page at a time.

use api::books::Command;
use egui::{Button, Color32, Frame, RichText};
use types::ObjectId;

use crate::{
    pass::Pass,
    widgets::{Side, line, list, list_height, note, window},
};

const PAPER: Color32 = Color32::from_rgb(226, 212, 180);
const INK: Color32 = Color32::from_rgb(48, 36, 24);

#[derive(Default)]
pub(crate) struct Reader {
    book: ObjectId,
    page: usize,
}

impl Reader {
    pub(crate) fn show(&mut self, pass: &mut Pass) {
        let Some(book) = &pass.state.book else { return };
        if std::mem::replace(&mut self.book, book.guid) != book.guid
            || self.page >= book.pages.len()
        {
            self.page = 0;
        }
        let page = book.pages.get(self.page);
        let shown = window(pass.egui, "book", &book.name, Side::Middle, 360.0, |ui| {
            Frame::new().fill(PAPER).corner_radius(3).inner_margin(14).show(ui, |ui| {
                let text =
                    page.map_or("Its pages are blank.", |page| page.text.as_deref().unwrap_or("…"));
                list(ui, "page", list_height(ui, 240.0, 130.0), |ui| {
                    _ = ui.label(RichText::new(text).color(INK))
                });
            });
            line(ui, note(page.map_or("", |page| &page.author)), |ui| {
                if book.pages.len() > 1 {
                    self.page += usize::from(
                        ui.add_enabled(self.page + 1 < book.pages.len(), Button::new("Next"))
                            .clicked(),
                    );
                    ui.label(note(format!("{} of {}", self.page + 1, book.pages.len())));
                    self.page -=
                        usize::from(ui.add_enabled(self.page > 0, Button::new("Back")).clicked());
                }
            });
        });
        if shown.closed {
            pass.send(Command::Close);
        }
    }
}
