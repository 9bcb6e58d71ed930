//! A line to type commands or chat into, with Up and Down recalling earlier ones.

use egui::{
    EventFilter, Id, Key, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
};

use crate::widgets::{field, takes};

const LINES_REMEMBERED: usize = 100;

#[derive(Default)]
pub(crate) struct Prompt {
    text: String,
    history: Vec<String>,
    /// How far Up has gone; 0 is the line being written.
    steps_back: usize,
    unfinished: String,
    replaced: bool,
}

impl Prompt {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn replace(&mut self, text: String) {
        (self.text, self.replaced) = (text, true);
    }

    /// Shows the line and keeps the keyboard in it. Returns the line when Enter is pressed.
    pub(crate) fn show(&mut self, ui: &mut Ui, hint: &str, font: TextStyle) -> Option<String> {
        let id = Id::unique(("prompt", hint));
        if takes(ui, Key::ArrowUp) {
            self.recall(self.steps_back + 1);
        } else if takes(ui, Key::ArrowDown) {
            self.recall(self.steps_back.saturating_sub(1));
        }
        if std::mem::take(&mut self.replaced) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let end = CCursor::new(self.text.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), id);
        }
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let all =
            EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        let edit = field(&mut self.text, hint).id(id).font(font).char_limit(1000);
        ui.add(edit.event_filter(all).return_key(None));
        takes(ui, Key::Enter).then(|| self.submit())
    }

    fn recall(&mut self, steps_back: usize) {
        if self.steps_back == 0 {
            self.unfinished.clone_from(&self.text);
        }
        self.steps_back = steps_back.min(self.history.len());
        let line = self.history.get(self.history.len() - self.steps_back);
        self.replace(line.unwrap_or(&self.unfinished).clone());
    }

    fn submit(&mut self) -> String {
        let line = std::mem::take(&mut self.text).trim().to_owned();
        self.steps_back = 0;
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
            self.history.drain(..self.history.len().saturating_sub(LINES_REMEMBERED));
        }
        line
    }
}
