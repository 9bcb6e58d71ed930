//! The panels that tell a world's story.

use api::ClientState;
use types::Position;

use crate::{banner::Banner, dialogue::Dialogue, journal::Journal, pass::Pass};

#[derive(Default)]
pub(crate) struct StoryPanels {
    pub(crate) journal: Journal,
    pub(crate) dialogue: Dialogue,
    pub(crate) banner: Banner,
}

impl StoryPanels {
    pub(crate) fn on_state(&mut self, state: &ClientState) {
        self.journal.on_state(state);
        self.dialogue.on_state(state);
        self.banner.on_state(state);
    }

    pub(crate) fn show(&mut self, pass: &mut Pass, player: &Position) {
        self.journal.pointer(pass, player);
        self.journal.show(pass);
        self.dialogue.show(pass, player);
        self.banner.show(pass);
    }
}
