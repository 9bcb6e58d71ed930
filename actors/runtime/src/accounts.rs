//! Books each message that an actor handles: in its counters, the history, and for its watchers.

use std::{
    mem::{Discriminant, discriminant},
    ptr,
};

use arrayvec::ArrayVec;
use types::Moment;

use crate::{
    ActorId, Directory, Hop, HopId, Message, Route,
    history::History,
    message::kind_of,
    metrics::{Metrics, nanos},
};

/// The history's lock is taken once for so many messages, or at the end of a batch.
const PAGE: usize = 16;

pub(crate) struct Accounts<M> {
    actor: ActorId,
    last: HopId,
    routes: Vec<(Discriminant<M>, Line)>,
    page: ArrayVec<Hop, PAGE>,
}

/// A route, and where its sender is counted.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) route: &'static Route,
    pub(crate) sender: usize,
}

impl<M: Message> Accounts<M> {
    pub(crate) fn new(actor: ActorId) -> Self {
        Self { actor, last: HopId::new_range(), routes: Vec::new(), page: ArrayVec::new() }
    }

    pub(crate) fn next_id(&mut self) -> HopId {
        self.last.0 += 1;
        self.last
    }

    pub(crate) fn line(&mut self, from: &'static str, message: &M, metrics: &Metrics) -> Line {
        let variant = discriminant(message);
        let is_from = |line: &Line| ptr::eq(line.route.from, from) || line.route.from == from;
        if let Some(&(_, line)) = self.routes.iter().find(|it| it.0 == variant && is_from(&it.1)) {
            return line;
        }
        let route = Route { from, to: self.actor.name, kind: kind_of(message).into() }.interned();
        let line = Line { route, sender: metrics.sender_slot(from) };
        self.routes.push((variant, line));
        line
    }

    #[inline]
    pub(crate) fn book(
        &mut self,
        [id, cause]: [HopId; 2],
        route: &'static Route,
        is_timer: bool,
        times: [Moment; 3],
        history: &History,
    ) -> &Hop {
        if self.page.is_full() {
            history.add(&self.page);
            self.page.clear();
        }
        let [sent, began, ended] = times.map(nanos);
        self.page.push(Hop {
            id,
            cause,
            route,
            is_timer,
            directory: self.actor.directory,
            began_nanos: began,
            waited_micros: (began.saturating_sub(sent) / 1000).try_into().unwrap_or(u32::MAX),
            took_nanos: ended.saturating_sub(began).try_into().unwrap_or(u32::MAX),
        });
        &self.page[self.page.len() - 1]
    }

    pub(crate) fn flush(&mut self, directory: &Directory) {
        if !self.page.is_empty() {
            directory.history_book().add(&self.page);
            self.page.clear();
        }
    }
}
