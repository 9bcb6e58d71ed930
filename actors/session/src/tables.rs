//! Reads the game's tables from the data files, and again whenever those are replaced.

use std::{any::Any, sync::Arc};

use client::session::Message;
use shared::link::{NotOpened, Opened};
use state::GameData;
use world::Assets;

use crate::Ctx;

#[derive(Default)]
pub(crate) struct Tables {
    asked: u32,
    read: u32,
    /// A login uses the tables, so the link's answer waits here while they are being read.
    pub(crate) held: Option<Result<Opened, NotOpened>>,
}

impl Tables {
    pub(crate) fn read(&mut self, assets: &Arc<Assets>, ctx: &mut Ctx) {
        self.asked += 1;
        let (number, assets) = (self.asked, Arc::clone(assets));
        ctx.spawn(move || Message::Loaded(Box::new((number, assets.derived(GameData::read)))));
    }

    pub(crate) fn are_current(&self) -> bool {
        self.read == self.asked
    }

    /// Gives them unless they are outdated already, with whether they are the first.
    pub(crate) fn receive(&mut self, loaded: Box<dyn Any + Send>) -> Option<(Arc<GameData>, bool)> {
        let (number, data): (u32, _) = *loaded.downcast().expect("its own job read the tables");
        (number == self.asked).then(|| (data, std::mem::replace(&mut self.read, number) == 0))
    }
}
