//! Forgets what stays out of sight, since servers do not say when a thing has been left behind.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use client::session::Message;
use parking_lot::Mutex;
use state::{Client, ObjectPool, State, place_of};
use types::{CellId, Moment, ObjectId};
use wire::{ObjectDesc, ObjectNews};
use world::{Assets, Sightlines, Visibility};

use crate::Ctx;

/// ACE counts on us to keep things for 25 s, and does not send them again within that time.
const KEPT_OUT_OF_RANGE: Duration = Duration::from_secs(27);
const SWEEP_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Forgetting {
    visibility: Visibility,
    /// Every cell looked from since the last sweep: even a glimpse restarts the server's count.
    viewpoints: BTreeSet<CellId>,
    out_of_range_since: BTreeMap<ObjectId, Moment>,
    /// `None` outside the world.
    sweep_at: Option<Moment>,
    /// Where the player was at the last sweep, if that left nothing to wait for and nothing has been heard since.
    settled_in: Option<CellId>,
}

impl Forgetting {
    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.sweep_at.filter(|_| self.settled_in.is_none())
    }

    pub(crate) fn on_files_replaced(&mut self) {
        self.visibility.read_again();
        self.settled_in = None;
    }

    pub(crate) fn on_sightlines(&mut self, sightlines: Sightlines) {
        self.visibility.insert(sightlines);
    }

    pub(crate) fn note_viewpoint(&mut self, state: &State) {
        self.viewpoints.extend(state.objects.player_position().map(|here| here.cell));
        self.settled_in = None;
    }

    /// The server counts from when it last described a thing.
    pub(crate) fn note_news(&mut self, guid: ObjectId, news: &ObjectNews) {
        if matches!(news, ObjectNews::Created(_)) {
            self.out_of_range_since.remove(&guid);
        }
    }

    pub(crate) fn poll(
        &mut self,
        client: &mut Client,
        assets: &Arc<Assets>,
        pool: &Mutex<ObjectPool>,
        ctx: &mut Ctx,
    ) {
        let (now, state) = (ctx.now(), client.state());
        let Some(here) = state.objects.player_position() else { return self.sweep_at = None };
        self.viewpoints.insert(here.cell);
        self.settled_in.take_if(|cell| *cell != here.cell);
        if self.settled_in.is_some() || self.sweep_at.is_some_and(|at| at > now) {
            return;
        }
        self.sweep_at = Some(now + SWEEP_EVERY);
        let had_moved = self.viewpoints.len() > 1;
        self.viewpoints.extend(state.gates.cells_seen_from(here.landblock()));
        let expired = self.sweep(&state, now);
        drop(state);
        let is_settled =
            self.out_of_range_since.is_empty() && !self.visibility.is_reading() && !had_moved;
        self.settled_in = is_settled.then_some(here.cell);
        expired.into_iter().for_each(|guid| client.forget(guid));
        client.share_objects(&mut pool.lock());
        for landblock in self.visibility.take_wanted() {
            let assets = Arc::clone(assets);
            ctx.spawn(move || Message::Sightlines(Sightlines::read(&assets, landblock)));
        }
    }

    fn sweep(&mut self, state: &State, now: Moment) -> Vec<ObjectId> {
        let near = self.viewpoints.iter().flat_map(|cell| cell.landblock().around(1)).collect();
        self.visibility.keep_only(&near);
        let cells = state.objects.iter().filter_map(|desc| Some(desc.physics.position?.cell));
        let cells = cells.filter(|cell| near.contains(&cell.landblock()));
        cells.chain(self.viewpoints.iter().copied()).for_each(|cell| self.visibility.want(cell));
        if self.visibility.is_reading() {
            return Vec::new();
        }
        let sight = self.visibility.sight_from(std::mem::take(&mut self.viewpoints));
        // What is carried stays for as long as its carrier does.
        let is_in_range = |desc: &ObjectDesc| match place_of(desc) {
            Some(at) => self.visibility.is_in(&sight, at.cell),
            None => state.is_present(desc),
        };
        let since = |guid| (guid, self.out_of_range_since.get(&guid).copied().unwrap_or(now));
        let away =
            state.objects.iter().filter(|desc| !is_in_range(desc)).map(|desc| since(desc.guid));
        self.out_of_range_since = away.collect();
        let expired =
            self.out_of_range_since.iter().filter(|&(_, &since)| now - since >= KEPT_OUT_OF_RANGE);
        expired.map(|(&guid, _)| guid).collect()
    }
}
